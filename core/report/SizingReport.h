#pragma once

#include "core/experiment/Sizing.h"

namespace poolscope {

/// An answer as people read it: in the window, on the command line and on the exported page.
struct SizingReport {
    SizingReport(const SizingRequest& request, const SizingResult& result);

    QString headline;
    /// The targets, the figures at the answer and at the current value, and whatever qualifies the answer or
    /// explains why there is none.
    QStringList remarks;
    /// The answer as the settings of the scenario's system. Both are empty without an answer or a system.
    QString configurationTitle;
    QStringList configuration;
    /// How the figures were obtained. It is empty if there are none.
    QStringList method;
    /// Follows the method, except on the command line, which prints it when it reads the trace.
    QStringList traceSummary;

    /// The value of each row: the current one, and the answer or the nearest miss with its neighbours.
    std::vector<double> sizes;
    std::vector<const Metric*> metrics;
    QStringList header;
    QList<QStringList> rows;
};

/// The answer or, without one, the evaluated value that came nearest. `result` must have evaluations.
double findBestValue(const SizingResult& result);
/// The label of the sought parameter, or of both.
QString formatSoughtLabels(const SizingRequest& request);
/// Not rounded, unlike formatValue().
QString formatSize(double value);
/// The verdict, or the cause of a failure that the metrics do not show.
QString describeVerdict(const Evaluation& evaluation);
/// "Targets: ...". Those of `targets` after the first `statedCount` are marked as implied.
QString describeTargets(const Targets& targets, std::size_t statedCount);
QString getLabel(Verdict verdict);

} // namespace poolscope
