#include "core/io/trace/LogFileReader.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/io/trace/RecordClassifier.h"
#include "core/io/trace/RowFilter.h"
#include "core/io/trace/RowParser.h"

#include <map>
#include <numeric>

namespace poolscope::trace {
namespace {

using RowStatus = TableReader::RowStatus;

/// Counts the rows skipped for one reason, and records the first.
struct SkippedRows {
    QString reason;
    std::int64_t count = 0;
    std::int64_t firstLine = 0;
    QString firstText{};

    void add(const TableReader& table, std::string_view text)
    {
        if (count++ == 0) {
            firstLine = table.getLineNumber();
            firstText = quoteForMessage(poolscope::toString(text));
        }
    }

    QString toString() const
    {
        return Tr::tr("Rows skipped for %1: %2, the first at line %3 (%4).")
            .arg(reason, formatInteger(count), QString::number(firstLine), firstText);
    }
};

void checkLineNumber(std::int64_t lineNumber, std::int64_t maxLineCount, const QString& path)
{
    if (lineNumber > maxLineCount)
        throw InputError(Tr::tr("%1 has more than the limit of %2 lines; split it")
                             .arg(path, formatInteger(maxLineCount)));
}

/// Counting lines is much faster than parsing them, so a file whose estimated line count is near or above
/// `maxLineCount` is counted first.
void checkLineCount(const QString& path, std::int64_t maxLineCount,
                    const std::function<void(double)>& reportProgress)
{
    LineReader lines(path);
    while (!lines.readBlock().empty()) {
        checkLineNumber(lines.getLineNumber(), maxLineCount, path);
        reportProgress(0);
        if (lines.getLineNumber() > 16'384 &&
            static_cast<double>(lines.getLineNumber()) <
                0.9 * lines.getFractionRead() * static_cast<double>(maxLineCount))
            return;
    }
}

/// Converts the rows of one table to the records of a LogFile.
class RowCollector {
public:
    RowCollector(TableReader& table, const ColumnMapping& columns, const TraceOptions& options,
                 LabelTable& labels)
        : table_(table), columns_(columns), labels_(labels), parser_(table, columns, options),
          classifier_(table, columns.status), filter_(options.filter)
    {
        for (const QString& name : filter_.getColumnNames())
            filterColumns_.push_back(getColumnIndex(table, name, "filter"));
        if (!options.classColumn.isEmpty() && columns.rate)
            throw InputError(Tr::tr(
                "class-column needs one row for each request, so it cannot be combined with rate-column"));
        if (!options.classColumn.isEmpty())
            classColumn_ = getColumnIndex(table, options.classColumn, "class-column");
        filterCells_.resize(filterColumns_.size());
        std::vector<int> selected = classifier_.getColumns();
        selected.append_range(filterColumns_);
        for (const std::optional<int> column : {std::optional(columns.time), columns.date, columns.duration,
                                                columns.fallbackDuration, columns.rate, classColumn_}) {
            if (column)
                selected.push_back(*column);
        }
        table.selectColumns(selected);
        invalidValue_.reason =
            Tr::tr("an unreadable value in %1")
                .arg(quoteColumnName(columns.rate.value_or(columns.duration.value_or(columns.time))));
    }

    void addRow(RowStatus status)
    {
        if (status == RowStatus::Malformed)
            malformed_.add(table_, table_.rowText);
        else if (status == RowStatus::Read && classifier_.isRequest())
            addRequest();
        else if (status != RowStatus::None)
            ++otherRecordCount_;
    }

    const RowParser& getParser() const { return parser_; }

    LogFile finishFile()
    {
        file_.format = table_.format.name;
        file_.clock = LogClock::fromTimestamp(firstTimeCell_, parser_.isEpoch());
        file_.skippedRowCount = malformed_.count + invalidTime_.count + invalidValue_.count;
        describeUnusedRows();
        const std::int64_t usedCount = std::ssize(file_.requests.records) + std::ssize(file_.rates);
        if (usedCount < file_.skippedRowCount)
            throw InputError(
                Tr::tr("too few rows contain a valid request. %1").arg(file_.unusedRows.join(' ')));
        describeColumns();
        if (table_.format.hasAdditiveSeries)
            sumSeries(file_.rates);
        RequestLog& log = file_.requests;
        log.hasDurations = columns_.duration.has_value();
        log.timestampPosition = columns_.timestampPosition;
        log.timestampResolution = parser_.getTimestampResolution();
        if (log.hasDurations && !columns_.isDurationWork)
            discardDurations(log);
        return std::move(file_);
    }

private:
    void addRequest()
    {
        table_.skipNestedRows();
        std::ranges::transform(filterColumns_, filterCells_.begin(),
                               [&](int column) { return table_.getCell(column); });
        const bool isSelected = filter_.matchesRow(filterCells_);
        // A sample that the filter excludes must still claim its sub-samples.
        if (!isSelected && !table_.format.hasSubSamples) {
            ++filteredRowCount_;
            return;
        }
        const std::string_view timeCell = getTimeCell();
        if (timeCell.empty() && table_.format.syntax == TraceSyntax::Json &&
            table_.getCell(columns_.duration.value_or(columns_.time)).empty()) {
            ++otherRecordCount_;
            return;
        }
        const auto timestamp = parser_.parseTimestamp(timeCell);
        if (!timestamp)
            return invalidTime_.add(table_, timeCell);
        if (firstTimeCell_.empty())
            firstTimeCell_ = timeCell;
        if (columns_.rate)
            return addRate(*timestamp);

        const bool isRejected = columns_.duration && classifier_.isRejected();
        const auto duration = columns_.duration ? parseDuration(*timestamp) : 0ns;
        if (!duration && !isRejected && columns_.isDurationWork)
            invalidValue_.add(table_, table_.getCell(*columns_.duration));
        else if (classifier_.detectSubSample(*timestamp, duration.value_or(0ns)))
            ++subSampleCount_;
        else if (!isSelected)
            ++filteredRowCount_;
        else
            file_.requests.records.push_back(
                {*timestamp, isRejected ? RequestLog::rejected : duration.value_or(0ns),
                 classColumn_ ? labels_.addLabel(table_.getCell(*classColumn_)) : 0});
    }

    void addRate(TimePoint timestamp)
    {
        const std::string_view cell = table_.getCell(*columns_.rate);
        if (const auto rate = parser_.parseRate(cell))
            file_.rates.push_back({timestamp, *rate});
        else
            invalidValue_.add(table_, cell);
    }

    std::string_view getTimeCell()
    {
        if (!columns_.date)
            return table_.getCell(columns_.time);
        dateAndTime_ = table_.getCell(*columns_.date);
        (dateAndTime_ += ' ') += table_.getCell(columns_.time);
        // The W3C format prescribes UTC.
        if (table_.format.syntax == TraceSyntax::W3c)
            dateAndTime_ += 'Z';
        return dateAndTime_;
    }

    std::optional<Duration> parseDuration(TimePoint timestamp)
    {
        const std::string_view cell = table_.getCell(*columns_.duration);
        if (columns_.isEndTimestamp) {
            const auto end = parser_.parseEndTimestamp(cell, timestamp);
            return end >= timestamp && *end - timestamp <= maxDuration ? std::optional(*end - timestamp)
                                                                       : std::nullopt;
        }
        const auto duration = parser_.parseWork(cell);
        return duration || !columns_.fallbackDuration
                   ? duration
                   : parser_.parseWork(table_.getCell(*columns_.fallbackDuration));
    }

    static void sumSeries(std::vector<RateSample>& samples)
    {
        std::map<TimePoint, double> totals;
        for (const auto& [timestamp, rate] : samples)
            totals[timestamp] += rate;
        samples.clear();
        for (const auto& [timestamp, rate] : totals)
            samples.push_back({timestamp, rate});
    }

    /// Moves end timestamps to the start, which only the durations can do.
    static void discardDurations(RequestLog& log)
    {
        const Duration step = std::max(log.timestampResolution, 1ns);
        for (auto& [timestamp, duration, label] : log.records)
            timestamp -= (std::max(std::exchange(duration, 0ns), 0ns) + step / 2) / step * step;
        log.hasDurations = false;
        log.timestampPosition = TimestampPosition::Start;
    }

    QString quoteColumnName(int column) const { return quoteForMessage(table_.columns[column]); }

    void describeColumns()
    {
        QStringList& lines = file_.interpretation;
        lines << Tr::tr("Read as %1. Times are from %2, as %3.")
                     .arg(file_.format, quoteColumnName(columns_.time), parser_.describeTimestamps());
        if (columns_.timestampPosition == TimestampPosition::End)
            lines.back() += " " + Tr::tr("They mark the end of each request.");
        if (columns_.rate)
            lines << Tr::tr("Rates are from %1.").arg(quoteColumnName(*columns_.rate));
        else if (!columns_.duration || !columns_.isDurationWork)
            lines << Tr::tr("There is no work-column, so work times are drawn from the work parameter.");
        else if (columns_.isEndTimestamp)
            lines << Tr::tr("Each request ends at %1.").arg(quoteColumnName(*columns_.duration));
        else
            lines << Tr::tr("Durations are from %1.")
                         .arg(columns_.durationUnit ? Tr::tr("%1, in units of %2")
                                                          .arg(quoteColumnName(*columns_.duration),
                                                               formatValue(*columns_.durationUnit))
                                                    : quoteColumnName(*columns_.duration));
    }

    void describeUnusedRows()
    {
        const auto addCount = [&](const QString& text, std::int64_t count) {
            if (count > 0)
                file_.unusedRows << text.arg(formatInteger(count));
        };
        addCount(Tr::tr("Lines that are inside quotation marks, and so part of the row above: %1."),
                 table_.continuationLineCount);
        addCount(Tr::tr("Records that are not requests: %1."), otherRecordCount_);
        addCount(Tr::tr("Sub-samples, which are part of their parent request: %1."), subSampleCount_);
        addCount(Tr::tr("Rows that the filter excludes: %1."), filteredRowCount_);
        for (const SkippedRows* rows : {&malformed_, &invalidTime_, &invalidValue_}) {
            if (rows->count > 0)
                file_.unusedRows << rows->toString();
        }
    }

    TableReader& table_;
    const ColumnMapping& columns_;
    LabelTable& labels_;
    std::optional<int> classColumn_;
    RowParser parser_;
    RecordClassifier classifier_;
    RowFilter filter_;
    std::vector<int> filterColumns_;
    std::vector<std::string_view> filterCells_;
    std::string dateAndTime_;
    std::string firstTimeCell_;

    LogFile file_;
    SkippedRows malformed_{Tr::tr("not fitting the columns")};
    SkippedRows invalidTime_{Tr::tr("an unreadable time")};
    SkippedRows invalidValue_;
    std::int64_t otherRecordCount_ = 0;
    std::int64_t subSampleCount_ = 0;
    std::int64_t filteredRowCount_ = 0;
};

} // namespace

LogFile readLogFile(const QString& path, const TraceOptions& options, std::int64_t maxLineCount,
                    LabelTable& labels, const std::function<void(double)>& reportProgress)
{
    constexpr int sampleRowCount = 200;
    const SampleRows samples = readSampleRows(*TableReader::open(path, options), sampleRowCount);
    const auto table = TableReader::open(path, options);
    const ColumnMapping columns =
        runWithErrorContext(path, [&] { return chooseColumns(*table, samples, options); });
    auto collector = runWithErrorContext(
        path, [&] { return std::make_unique<RowCollector>(*table, columns, options, labels); });
    checkLineCount(path, maxLineCount, reportProgress);

    std::int64_t rowCount = 0;
    for (RowStatus status = table->readRow(); status != RowStatus::End; status = table->readRow()) {
        checkLineNumber(++rowCount, maxLineCount, path);
        if (rowCount % 4096 == 0)
            reportProgress(table->lines.getFractionRead());
        try {
            collector->addRow(status);
        } catch (const InputError& error) {
            throw InputError(
                QString("%1:%2: %3").arg(path, QString::number(table->getLineNumber()), error.getMessage()));
        }
    }
    if (const auto reparseOptions =
            runWithErrorContext(path, [&] { return collector->getParser().getReparseOptions(); })) {
        collector.reset();
        return readLogFile(path, *reparseOptions, maxLineCount, labels, reportProgress);
    }
    LogFile file = runWithErrorContext(path, [&] { return collector->finishFile(); });
    file.path = path;
    return file;
}

SampleRows readSampleRows(TableReader& table, int maxRowCount)
{
    std::vector<int> columns(table.columns.size());
    std::ranges::iota(columns, 0);
    table.selectColumns(columns);
    const RecordClassifier classifier(table, std::nullopt);
    SampleRows rows;
    for (int i = 0; i < 10 * TableReader::leadingRowCount && rows.size() < maxRowCount; ++i) {
        const RowStatus status = table.readRow();
        if (status == RowStatus::End)
            break;
        if (status != RowStatus::Read || !classifier.isRequest())
            continue;
        table.skipNestedRows();
        QStringList& row = rows.emplace_back();
        for (const int column : columns)
            row << toString(table.getCell(column).substr(0, 200));
    }
    return rows;
}

} // namespace poolscope::trace
