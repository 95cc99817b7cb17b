#include "ui/render/SweepCharts.h"

#include "core/base/Tr.h"
#include "core/report/SizingReport.h"
#include "ui/render/HeatMap.h"

#include <ranges>

namespace poolscope {
namespace {

/// With the implied ones, unless the sweep has no targets.
Targets getJudgedTargets(const Sweep& sweep)
{
    return sweep.getTargets().empty() ? Targets()
                                      : addImpliedTargets(sweep.getScenario(), sweep.getTargets());
}

} // namespace

ChartData createCurve(const std::vector<CurvePoint>& points, const Axis& xAxis, const Metric& metric,
                      const Targets& targets)
{
    ChartData chart{metric.getLabel(), metric.unit, {{Tr::tr("exact"), ColorRole::P99}}};
    chart.x = xAxis;
    double maxValue = 0;
    for (const auto& [x, from, to, evaluation] : points) {
        if (!evaluation)
            continue;
        if (const auto [mean, low, high] = (*evaluation)[metric]; std::isfinite(mean)) {
            chart.series[0].points.push_back(
                {x, x, {static_cast<float>(low), static_cast<float>(mean), static_cast<float>(high)}});
            maxValue = std::max(maxValue, std::isfinite(high) ? high : mean);
            if (low < high || evaluation->replicationCount > 1)
                chart.series[0].name = Tr::tr("estimate, %1 interval").arg(formatPercent(confidenceLevel));
        }
        if (targets.empty() || evaluation->verdict != Verdict::Pass)
            continue;
        if (!chart.regions.empty() && chart.regions.back().to == from)
            chart.regions.back().to = to;
        else
            chart.regions.push_back({from, to, {}});
    }
    if (!chart.regions.empty())
        chart.x.title = Tr::tr("%1; shaded where every target is met").arg(chart.x.title);
    for (const Target& target : targets) {
        if (target.metric != &metric)
            continue;
        chart.addHorizontalLine(Tr::tr("target"), ColorRole::Dropped, ChartData::Series::Style::Limit,
                                target.limit);
        // A limit of 100% lifts a target.
        if (metric.unit != Unit::Fraction || target.limit < 1)
            maxValue = std::max(maxValue, target.limit);
    }
    chart.maxY = maxValue;
    return chart;
}

ChartData createSweepCurve(const Sweep& sweep, const Metric& metric)
{
    const auto& [parameter, values] = sweep.getAxes().front();
    const Sweep::Cells cells = sweep.getCells();
    Axis xAxis{-0.5,
               static_cast<double>(cells.size()) - 0.5,
               {},
               formatAxisTitle(*parameter, sweep.getScenario().settings)};
    const qsizetype maxLength = std::ranges::max(values, {}, &QString::size).size();
    const qsizetype tickInterval = (values.size() * (maxLength + 3) + 79) / 80;
    std::vector<CurvePoint> points;
    std::vector<ChartData::Marker> unstableMarkers;
    for (const auto& [index, cell] : std::views::enumerate(cells)) {
        const auto x = static_cast<double>(index);
        if (index % tickInterval == 0)
            xAxis.ticks.push_back({x, values[index]});
        if (cell && cell->isUnstable)
            unstableMarkers.push_back({x, Tr::tr("backlog grows")});
        points.push_back({x, x - 0.5, x + 0.5, cell.get()});
    }
    ChartData chart = createCurve(points, xAxis, metric, getJudgedTargets(sweep));
    chart.markers = unstableMarkers;
    return chart;
}

ExportPage createSweepPage(const std::shared_ptr<const Sweep>& sweep, const Metric& metric)
{
    const QStringList variedNames = sweep->getNames();
    Scenario scenario = sweep->getScenario();
    scenario.settings.clock = ClockMode::Virtual;
    ExportPage page{getPageTitle(scenario),
                    QStringList(describeTargets(getJudgedTargets(*sweep), sweep->getTargets().size())) +
                        describeScenario(scenario, variedNames),
                    {}};
    if (variedNames.size() == 1)
        page.panels = createPanels({createSweepCurve(*sweep, metric)});
    else
        page.panels = {{metric.getLabel(),
                        [heatMap = HeatMap(sweep, metric)](QPainter& painter, const QRectF& area,
                                                           const RenderStyle& style) {
                            heatMap.paint(painter, area, style);
                        },
                        0.5}};
    return page;
}

} // namespace poolscope
