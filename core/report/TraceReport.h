#pragma once

#include "core/config/Trace.h"
#include "core/config/TraceOptions.h"

namespace poolscope {

/// Logged against replayed latency, for the window, the command line and the exported page. Every field is
/// empty if the trace has no fit.
struct TraceReport {
    explicit TraceReport(const Trace& trace);

    /// The conclusion, followed by the table in aligned columns.
    QString formatText() const;

    /// Whether the model fits the log, and at which pool size.
    QString conclusion;
    QStringList header;
    QList<QStringList> rows;
};

/// Whether a replay at the recorded pool size disagrees with the log. `trace` may be null.
bool hasInconsistentFit(const Trace* trace);
/// The name of the first file, and the number of other files.
QString describeTraceFiles(const TraceOptions& options);
/// One row for each interval.
QByteArray toCsv(const LatencyFit& fit);

} // namespace poolscope
