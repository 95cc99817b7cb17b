#include "ui/render/SizingPage.h"

#include "core/base/Tr.h"
#include "core/report/SizingReport.h"
#include "core/report/TraceReport.h"
#include "ui/render/SweepCharts.h"

#include <ranges>

namespace poolscope {
namespace {

/// `curveValues`, and the current value if it is near enough to leave them readable.
std::vector<CurvePoint> createSizingPoints(const SizingRequest& request, const SizingResult& result)
{
    std::vector<double> values = result.curveValues;
    const double span = values.back() - values.front();
    const double current = result.currentValue;
    if (!result.pair && result.evaluations.contains(current) && !std::ranges::contains(values, current) &&
        current >= values.front() - span / 2 && current <= values.back() + span / 2)
        values.insert(std::ranges::lower_bound(values, current), current);

    const double margin = span > 0 ? span / static_cast<double>(2 * values.size()) : 0.5;
    const double halfUnit = request.seeksLargest() ? 0 : 0.5;
    std::vector<CurvePoint> points;
    for (const double value : values) {
        CurvePoint point{value, value - margin, value + margin, &result.evaluations.at(value)};
        // The shading ends at the last passing value, because those up to the next point may fail.
        if (!points.empty())
            point.from = points.back().to =
                point.evaluation->verdict == Verdict::Pass ? value - halfUnit : points.back().x + halfUnit;
        points.push_back(point);
    }
    return points;
}

Axis createSizingAxis(const std::vector<CurvePoint>& points, const SizingRequest& request)
{
    Axis axis{points.front().from,
              points.back().to,
              {},
              formatAxisTitle(*request.parameter, request.scenario.settings)};
    const double step =
        std::max(roundUpToNiceNumber((axis.high - axis.low) / 8), request.seeksLargest() ? 0.0 : 1.0);
    for (int index = static_cast<int>(std::ceil(std::max(axis.low, 0.0) / step)); index * step <= axis.high;
         ++index)
        axis.ticks.push_back({index * step, formatSize(roundToDigits(index * step, 9))});
    return axis;
}

/// Near the capacity a metric is orders of magnitude above its limit, which would flatten the rest of the
/// curve.
void clipToLimit(ChartData& chart, const Target& target)
{
    ChartData::Series& series = chart.series.front();
    if (target.isLowerBound || target.limit == 0 || series.points.empty())
        return;
    const auto [minMean, maxMean] =
        std::ranges::minmax(series.points | std::views::transform([](const ChartData::DataPoint& point) {
                                return point.value.mean;
                            }));
    chart.maxY = std::min(*chart.maxY, std::max(4.8 * target.limit, 3.0 * minMean));
    if (maxMean > chart.computeYAxis().high)
        series.name = Tr::tr("%1, clipped at the top").arg(series.name);
}

std::vector<ChartData::Marker> createSizingMarkers(const SizingResult& result, const Axis& axis)
{
    std::vector<ChartData::Marker> markers;
    const double current = result.currentValue;
    if (result.answer)
        markers.push_back({*result.answer, Tr::tr("%1 (answer)").arg(formatSize(*result.answer))});
    if (current != result.answer && !result.pair)
        markers.push_back({std::isinf(current) ? 2 * axis.high : current,
                           (current < axis.low ? "← " : "") +
                               Tr::tr("%1 (current)").arg(formatSize(current)) +
                               (current > axis.high ? " →" : "")});
    std::ranges::sort(markers, {}, &ChartData::Marker::x);
    return markers;
}

} // namespace

std::vector<ChartData> createSizingCurves(const SizingRequest& request, const SizingResult& result)
{
    if (result.curveValues.empty())
        return {};
    const std::vector<CurvePoint> points = createSizingPoints(request, result);
    const Axis axis = createSizingAxis(points, request);
    std::vector<ChartData> charts;
    for (const Target& target : result.targets) {
        if (std::ranges::contains(charts, target.metric->getLabel(), &ChartData::title))
            continue;
        ChartData& chart = charts.emplace_back(createCurve(points, axis, *target.metric, result.targets));
        if (hasInconsistentFit(request.scenario.trace.get()) && chart.series.front().name == Tr::tr("exact"))
            chart.series.front().name = Tr::tr("replayed");
        chart.markers = createSizingMarkers(result, axis);
        clipToLimit(chart, target);
    }
    return charts;
}

ExportPage createSizingPage(const SizingRequest& request, const SizingResult& result)
{
    const SizingReport report(request, result);
    const QString question =
        (request.second           ? Tr::tr("%1: which %2 meet the targets at the least cost?")
         : request.seeksLargest() ? Tr::tr("%1: what is the largest %2 that meets the targets?")
                                  : Tr::tr("%1: what is the smallest %2 that meets the targets?"))
            .arg(getPageTitle(request.scenario), formatSoughtLabels(request));
    QStringList omittedNames{request.parameter->name, "clock"};
    if (request.second)
        omittedNames << request.second->parameter->name;
    QStringList captionLines = QStringList(question) + report.remarks;
    if (!report.configuration.isEmpty())
        captionLines << report.configurationTitle << report.configuration;
    return {.title = report.headline,
            .footnotes =
                describeScenario(request.scenario, omittedNames) + report.method + report.traceSummary,
            .panels = createPanels(createSizingCurves(request, result)),
            .caption = captionLines.join('\n'),
            .table = report.rows.isEmpty() ? report.rows : QList<QStringList>{report.header} + report.rows};
}

} // namespace poolscope
