#include "ui/views/compare/ComparisonCharts.h"

#include "core/analysis/ClassLoad.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "core/report/DiagnosisText.h"
#include "core/report/TimeSeriesCsv.h"
#include "core/stats/Metric.h"
#include "ui/render/RunCharts.h"

#include <ranges>
#include <span>

namespace poolscope {

namespace {

/// A quantity that can be charted: the sum of `seriesIds`.
struct ComparedQuantity {
    QString title;
    Unit unit;
    std::vector<SeriesId> seriesIds;

    MinMeanMax computeValue(const Sample& sample) const
    {
        MinMeanMax sum = MinMeanMax::fromValue(0);
        for (const SeriesId seriesId : seriesIds) {
            const auto [min, mean, max] = sample.series[seriesId];
            sum = {sum.min + min, sum.mean + mean, sum.max + max};
        }
        return sum;
    }
};

/// In order of importance: those whose means differ between `cases`, then those that are not zero.
std::vector<ComparedQuantity> selectQuantities(const std::vector<ComparisonCase>& cases)
{
    using enum SeriesId;
    std::vector<ComparedQuantity> quantities{
        {Tr::tr("Loss, items/s"), Unit::Number, {Dropped, Expired, Late}},
        {Tr::tr("Time throttled"), Unit::Fraction, {Throttled}},
        {Tr::tr("Goodput, items/s"), Unit::Number, {Completed}},
        {Tr::tr("Wait p99"), Unit::Seconds, {WaitP99}},
        {Tr::tr("Items in the buffer"), Unit::Count, {Buffer}},
        {Tr::tr("Consumers working"), Unit::Count, {Working}}};
    std::vector<Sample> wholeRuns;
    for (const ComparisonCase& comparisonCase : cases)
        wholeRuns.append_range(comparisonCase.timeSeries.resample(0ns, maxDuration, maxDuration));
    std::ranges::stable_sort(quantities, std::greater{}, [&](const ComparedQuantity& quantity) {
        float minMean = INFINITY;
        float maxMean = 0;
        for (const Sample& wholeRun : wholeRuns) {
            minMean = std::min(minMean, quantity.computeValue(wholeRun).mean);
            maxMean = std::max(maxMean, quantity.computeValue(wholeRun).mean);
        }
        return std::pair(minMean < 0.98F * maxMean, maxMean > 0);
    });
    return quantities;
}

/// The starved and the slow class of the first case that has classes, or else its first two.
QStringList selectClassNames(const std::vector<ComparisonCase>& cases)
{
    for (const ComparisonCase& comparisonCase : cases) {
        if (const auto slowClass = findSlowClass(comparisonCase.scenario, 1))
            return {slowClass->starved.trafficClass.name, slowClass->slow.trafficClass.name};
        if (!comparisonCase.timeSeries.classNames.isEmpty())
            return comparisonCase.timeSeries.classNames.mid(0, 2);
    }
    return {};
}

/// The threads that exist on average, whatever their state.
double computeMeanThreadCount(const ComparisonCase& comparisonCase)
{
    double sum = 0;
    for (const GaugeId gaugeId : {GaugeId::Waiting, GaugeId::Blocked, GaugeId::Working, GaugeId::Starting})
        sum += comparisonCase.report.gauges[gaugeId].mean;
    return sum;
}

void appendComparedColumn(QList<QStringList>& rows, const std::vector<ComparisonCase>& cases,
                          const QString& title, Unit unit,
                          const std::function<double(const ComparisonCase&)>& getValue)
{
    rows[0] << title;
    const double baseline = getValue(cases.front());
    for (int row = 1; const ComparisonCase& comparisonCase : cases) {
        const double value = getValue(comparisonCase);
        const double delta = value - baseline;
        const QString difference =
            std::abs(delta) > 0
                ? QString("  (%1%2)").arg(delta > 0 ? "+" : "−", formatValue(std::abs(delta), unit))
                : "";
        rows[row++] << (std::isnan(value) ? "–" : formatValue(value, unit) + difference);
    }
}

bool hasDifferentPools(const std::vector<ComparisonCase>& cases)
{
    return std::ranges::any_of(cases, [&](const ComparisonCase& other) {
        return other.scenario.settings.pool != cases.front().scenario.settings.pool;
    });
}

} // namespace

std::vector<ChartData> createComparisonCharts(const std::vector<ComparisonCase>& cases,
                                              const TimeRange& range, int columnCount)
{
    constexpr std::array colorRoles{ColorRole::First, ColorRole::Second, ColorRole::Third, ColorRole::Fourth,
                                    ColorRole::Fifth};
    const QStringList classNames = selectClassNames(cases);
    std::vector<ComparedQuantity> quantities = selectQuantities(cases);
    quantities.resize(4 - classNames.size());
    std::vector<ChartData> charts;
    const auto addChart = [&](const QString& title, Unit unit) {
        charts.push_back({.title = title,
                          .unit = unit,
                          .x = range.getAxis(),
                          .hasEndLabels = true,
                          .hasBandsOnHoverOnly = true});
    };
    for (const QString& className : classNames)
        addChart(Tr::tr("Mean wait of “%1”").arg(formatClassName(className)), Unit::Seconds);
    for (const ComparedQuantity& quantity : quantities)
        addChart(quantity.title, quantity.unit);
    for (const auto& [comparisonCase, colorRole] : std::views::zip(cases, colorRoles)) {
        // Longer intervals than in the live charts, so that noise does not hide the differences.
        const std::vector<Sample> samples =
            resampleRange(comparisonCase.timeSeries, range, std::min(columnCount / 2, 60));
        for (auto [chart, className] : std::views::zip(charts, classNames)) {
            if (const auto index = static_cast<int>(comparisonCase.timeSeries.classNames.indexOf(className));
                index >= 0)
                chart.series.push_back(
                    createClassSeries(samples, range, index, comparisonCase.name, colorRole));
        }
        for (auto [chart, quantity] :
             std::views::zip(charts | std::views::drop(classNames.size()), quantities)) {
            chart.series.push_back({comparisonCase.name, colorRole});
            for (const Sample& sample : samples)
                chart.series.back().points.push_back({range.toAxisValue(sample.begin),
                                                      range.toAxisValue(sample.end),
                                                      quantity.computeValue(sample)});
        }
    }
    return charts;
}

QList<QStringList> createComparisonTable(const std::vector<ComparisonCase>& cases)
{
    QList<QStringList> rows{{Tr::tr("Run")}};
    for (const ComparisonCase& comparisonCase : cases)
        rows.append(QStringList(comparisonCase.name));
    const auto appendMetricColumn = [&](const Metric& metric) {
        appendComparedColumn(rows, cases, metric.getLabel(), metric.unit,
                             [&](const ComparisonCase& each) { return metric.getValue(each.report); });
    };
    const QStringList classNames = selectClassNames(cases);
    for (const char* name : {"wait.p99", "loss"}) {
        for (const QString& className : classNames)
            appendMetricColumn(getClassMetric(className, getMetric(name)));
    }

    QStringList metricNames =
        classNames.isEmpty() ? QStringList{"goodput", "loss", "wait.p99"} : QStringList{"goodput"};
    // The wait for a connection and the slowdown are part of the latency only.
    if (std::ranges::any_of(
            cases, [](const ComparisonCase& each) { return each.scenario.settings.hasSharedResources(); }))
        metricNames << "latency.p99";
    // The backlog and the cost are what start-up time and autoscaling trade against each other.
    const bool showsCost =
        !hasDifferentPools(cases) && std::ranges::any_of(cases, [](const ComparisonCase& each) {
            return each.scenario.settings.pool == PoolKind::Autoscale ||
                   each.scenario.settings.spawnTime > 0ns;
        });
    if (showsCost)
        metricNames << "buffer.max" << "workers.hours";
    if ((classNames.isEmpty() && !showsCost) ||
        std::ranges::any_of(cases, [](const ComparisonCase& each) { return each.report.throttled > 0ns; }))
        metricNames << "throttled";
    for (const QString& name : metricNames)
        appendMetricColumn(getMetric(name));
    if (hasDifferentPools(cases))
        appendComparedColumn(rows, cases, Tr::tr("Mean threads"), Unit::Number, computeMeanThreadCount);
    rows[0] << Tr::tr("Settings that differ");
    for (int row = 1; const ComparisonCase& comparisonCase : cases)
        rows[row++] << describeDifferences(comparisonCase, cases);
    return rows;
}

QByteArray formatComparisonCsv(const std::vector<ComparisonCase>& cases)
{
    QByteArray csv = "run,max-work,overflow";
    for (const Metric& metric : getMetrics())
        csv += "," + metric.getCsvColumnName();
    if (hasDifferentPools(cases))
        csv += ",pool";
    QStringList classNames;
    for (const ComparisonCase& comparisonCase : cases)
        classNames << comparisonCase.timeSeries.classNames;
    classNames.removeDuplicates();
    const std::array classMetricNames{"goodput",  "loss",         "wait.mean",
                                      "wait.p99", "latency.mean", "latency.p99"};
    for (const auto& [className, metricName] : std::views::cartesian_product(classNames, classMetricNames))
        csv += "," + formatClassColumnName(className, getMetric(metricName).getCsvColumnName());
    for (int runNumber = 1; const ComparisonCase& comparisonCase : cases) {
        const Settings& settings = comparisonCase.scenario.settings;
        csv += QString("\n%1,%2,%3")
                   .arg(runNumber++)
                   .arg(settings.maxWork)
                   .arg(getParameter("overflow").serialize(settings))
                   .toUtf8();
        for (const Metric& metric : getMetrics())
            csv += "," + formatCsvNumber(metric.getValue(comparisonCase.report));
        if (hasDifferentPools(cases))
            csv += "," + getParameter("pool").serialize(settings).toUtf8();
        for (const auto& [className, metricName] :
             std::views::cartesian_product(classNames, classMetricNames))
            csv +=
                "," + formatCsvNumber(
                          getClassMetric(className, getMetric(metricName)).getValue(comparisonCase.report));
    }
    return csv + "\n";
}

QString describeDifferences(const ComparisonCase& comparisonCase, const std::vector<ComparisonCase>& cases)
{
    const Scenario& scenario = comparisonCase.scenario;
    // The first case is the baseline of the others, as in the columns of figures.
    const auto references = std::span(cases).first(&comparisonCase == &cases.front() ? cases.size() : 1);
    QStringList parts;
    for (const Parameter& parameter : getParameters()) {
        if (!parameter.appliesTo(scenario.settings.pool))
            continue;
        for (const QString& value : parameter.serializeValues(scenario.settings)) {
            if (std::ranges::any_of(references, [&](const ComparisonCase& other) {
                    return !parameter.serializeValues(other.scenario.settings).contains(value);
                }))
                parts << parameter.name + "=" +
                             (parameter.codec.isList ? value : parameter.summarize(scenario.settings));
        }
    }
    if (std::ranges::any_of(references, [&](const ComparisonCase& other) {
            return other.scenario.timeline != scenario.timeline;
        }))
        parts << Tr::tr("timeline entries: %1").arg(scenario.timeline.size());
    return parts.isEmpty() ? Tr::tr("None") : parts.join(", ");
}

} // namespace poolscope
