#include "core/report/EvaluationCsv.h"

#include <ranges>

namespace poolscope {

namespace {

QByteArrayList formatIntervalColumnNames(const Metric& metric)
{
    QByteArrayList names;
    for (const char* suffix : {"", "_low", "_high"}) {
        QByteArray name = metric.getCsvColumnName() + suffix;
        // A class name is arbitrary text. The prefix keeps a spreadsheet from reading it as a formula.
        names << (metric.overallMetric ? "\"class:" + name.replace('"', "\"\"") + '"' : name);
    }
    return names;
}

QByteArrayList formatIntervalCells(const ConfidenceInterval& interval)
{
    QByteArrayList cells;
    for (const double value : {interval.mean, interval.low, interval.high})
        cells << formatCsvNumber(std::isinf(value) ? NAN : value);
    return cells;
}

/// The metrics up to `unrecovered` precede `summary`, and all others follow it, so that a new metric moves no
/// released column.
QByteArray joinCsvColumns(const QStringList& keys, const QByteArrayList& summary,
                          const std::vector<const Metric*>& classMetrics, const auto& formatMetric)
{
    QByteArrayList row{keys.join(',').toUtf8()};
    for (const Metric& metric : getMetrics()) {
        row << formatMetric(metric);
        if (metric.name == "unrecovered")
            row << summary;
    }
    for (const Metric* metric : classMetrics)
        row << formatMetric(*metric);
    return row.join(',') + '\n';
}

} // namespace

QByteArray formatCsvHeader(const QStringList& names, const std::vector<const Metric*>& classMetrics)
{
    return joinCsvColumns(names, {"runs", "settled", "verdict"}, classMetrics, formatIntervalColumnNames);
}

QByteArray formatCsvRow(const QStringList& values, const Evaluation& evaluation, const Targets& targets,
                        const std::vector<const Metric*>& classMetrics)
{
    const QByteArrayList summary{QByteArray::number(evaluation.replicationCount),
                                 evaluation.isUnstable ? "false" : "true",
                                 targets.empty() ? "" : getName(evaluation.verdict)};
    return joinCsvColumns(values, summary, classMetrics,
                          [&](const Metric& metric) { return formatIntervalCells(evaluation[metric]); });
}

QByteArray toCsv(const Sweep& sweep)
{
    const std::vector<const Metric*> classMetrics = sweep.getClassMetrics();
    QByteArray csv = formatCsvHeader(sweep.getNames(), classMetrics);
    for (const auto& [index, cell] : std::views::enumerate(sweep.getCells())) {
        if (cell)
            csv += formatCsvRow(sweep.getCellValues(static_cast<int>(index)), *cell, sweep.getTargets(),
                                classMetrics);
    }
    return csv;
}

} // namespace poolscope
