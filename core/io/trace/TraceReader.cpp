#include "core/io/trace/TraceReader.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/io/trace/LogFileReader.h"
#include "core/io/trace/TraceBuilder.h"

#include <QFileInfo>

namespace poolscope {
namespace {

using namespace trace;

std::vector<LogFile> readLogFiles(const TraceOptions& options, JobControl& jobControl,
                                  std::int64_t maxLineCount, LabelTable& labels)
{
    const QStringList paths = options.getPaths();
    std::vector<LogFile> files;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        // Rotation leaves an empty file until the next request.
        if (paths.size() > 1 && LineReader(paths[index]).readBlock().empty())
            continue;
        files.push_back(readLogFile(paths[index], options, maxLineCount, labels, [&](double fraction) {
            jobControl.throwIfCancelled();
            jobControl.reportProgress(0.9 * (static_cast<double>(index) + fraction) /
                                      static_cast<double>(paths.size()));
        }));
    }
    return files;
}

/// The import summary's lines about the files.
QStringList describeLogFiles(const std::vector<LogFile>& files)
{
    QStringList lines;
    for (const LogFile& file : files)
        lines << file.interpretation;
    lines.removeDuplicates();
    for (const LogFile& file : files) {
        for (const QString& line : file.unusedRows)
            lines << (files.size() > 1 ? QFileInfo(file.path).fileName() + ": " + line : line);
    }
    return lines;
}

/// Appends the other files to the earliest one.
LogFile mergeLogFiles(std::vector<LogFile> files)
{
    std::ranges::stable_sort(files, {}, [](const LogFile& file) {
        return !file.rates.empty() ? file.rates.front().timestamp : file.requests.records.front().timestamp;
    });
    LogFile merged = std::move(files.front());
    RequestLog& log = merged.requests;
    bool hasOverlap = false;
    for (LogFile& file : std::span(files).subspan(1)) {
        const RequestLog next = std::move(file.requests);
        if (next.hasDurations != log.hasDurations || next.timestampPosition != log.timestampPosition ||
            file.clock.origin != merged.clock.origin)
            throw InputError(
                Tr::tr("%1 (%2) and %3 (%4) differ in their durations or timestamps, so they cannot "
                       "form one trace")
                    .arg(merged.path, merged.format, file.path, file.format));
        hasOverlap = hasOverlap ||
                     (!next.records.empty() && next.records.front().timestamp < log.records.back().timestamp);
        log.timestampResolution = std::min(log.timestampResolution, next.timestampResolution);
        log.records.append_range(next.records);
        merged.rates.append_range(file.rates);
    }
    if (hasOverlap)
        std::ranges::stable_sort(log.records, {}, &RequestLog::Record::timestamp);
    return merged;
}

} // namespace

std::shared_ptr<const Trace> readTrace(const TraceOptions& options, JobControl& jobControl,
                                       std::int64_t maxLineCount)
{
    const TimeRangeFilter timeRange(options);
    const QString location = options.getPaths().join(", ");
    LabelTable labels;
    std::vector<LogFile> files = readLogFiles(options, jobControl, maxLineCount, labels);
    QStringList description = describeLogFiles(files);
    const std::int64_t skippedRowCount =
        std::ranges::fold_left(files, std::int64_t{0}, [](std::int64_t sum, const LogFile& file) {
            return sum + file.skippedRowCount;
        });
    std::erase_if(files,
                  [](const LogFile& file) { return file.requests.records.empty() && file.rates.empty(); });
    if (files.empty())
        throw InputError(
            Tr::tr("%1: no row contains a request. %2").arg(location, description.join(' ')).trimmed());

    LogFile file = mergeLogFiles(std::move(files));
    const auto trace = std::make_shared<Trace>(runWithErrorContext(location, [&] {
        if (!file.rates.empty())
            return buildRateTrace(std::move(file.rates), file.clock, options, jobControl);
        description << timeRange.applyTo(file.requests, file.clock);
        if (!options.classColumn.isEmpty())
            file.requests.classNames = labels.assignClasses(file.requests);
        return buildTrace(std::move(file.requests), options, jobControl);
    }));
    trace->format = file.format;
    trace->skippedRowCount = skippedRowCount;
    trace->summary << description;
    if (skippedRowCount == 0)
        trace->summary << Tr::tr("No rows were skipped.");
    return trace;
}

TracePreview previewTrace(const TraceOptions& options)
{
    constexpr int previewRowCount = 50;
    const auto table = TableReader::open(options.getPaths().value(0), options);
    TracePreview preview{table->columns.mid(0, TableReader::maxColumnCount),
                         readSampleRows(*table, previewRowCount), table->format.name};
    for (QStringList& row : preview.rows)
        row.resize(preview.columns.size());
    return preview;
}

} // namespace poolscope
