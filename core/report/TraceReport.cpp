#include "core/report/TraceReport.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/report/TextTable.h"

#include <QByteArrayList>
#include <QFileInfo>

namespace poolscope {
namespace {

QString describeFit(const Trace& trace)
{
    if (!trace.recordedWorkerCount)
        return trace.fit->isConsistent
                   ? Tr::tr("No queueing was removed, so the logged durations are replayed as work.")
                   : Tr::tr("The model does not fit this log, so a size is only an estimate.");
    if (trace.fit->isConsistent && !trace.fit->isPoolSizeConfirmed)
        return Tr::tr("A replay with %1 workers reproduces the logged latency, but so would other sizes. "
                      "Every answer depends on that being the size that was configured.")
            .arg(formatInteger(*trace.recordedWorkerCount));
    return (trace.fit->isConsistent
                ? Tr::tr("The model fits this log: a replay with %1 workers reproduces the logged latency.")
                : Tr::tr("The model does not fit this log with %1 workers, so a size is only an estimate."))
        .arg(formatInteger(*trace.recordedWorkerCount));
}

QStringList formatLatencyRow(const QString& label, const Report::DurationSummary& latency)
{
    QStringList row{label};
    for (const Duration value : {latency.mean, latency.p50, latency.p90, latency.p99, latency.max})
        row << formatValue(value);
    return row;
}

} // namespace

TraceReport::TraceReport(const Trace& trace)
{
    if (!trace.fit)
        return;
    conclusion = describeFit(trace);
    header = QStringList{Tr::tr("Latency"), Tr::tr("mean"), "p50", "p90", "p99", Tr::tr("max")};
    rows = {formatLatencyRow(Tr::tr("logged"), trace.fit->logged),
            formatLatencyRow(Tr::tr("replayed"), trace.fit->replayed)};
}

QString TraceReport::formatText() const
{
    return rows.isEmpty() ? QString() : conclusion + "\n" + formatTable(QList<QStringList>{header} + rows);
}

bool hasInconsistentFit(const Trace* trace)
{
    return trace && trace->fit && !trace->fit->isConsistent;
}

QString describeTraceFiles(const TraceOptions& options)
{
    const QStringList paths = options.getPaths();
    const QString name = QFileInfo(paths.value(0)).fileName();
    return paths.size() > 1 ? Tr::tr("%1 and %2 more").arg(name, formatInteger(paths.size() - 1)) : name;
}

QByteArray toCsv(const LatencyFit& fit)
{
    QByteArray csv = "begin_s,end_s,logged_latency_mean_s,replayed_latency_mean_s,work_mean_s\n";
    for (const auto& [begin, end, logged, replayed, work] : fit.intervals) {
        QByteArrayList row;
        for (const Duration value : {begin, end, logged, replayed, work})
            row << formatCsvNumber(toSeconds(value));
        csv += row.join(',') + '\n';
    }
    return csv;
}

} // namespace poolscope
