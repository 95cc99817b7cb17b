#include "ui/render/RunCharts.h"

#include "core/analysis/AnalyticModels.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/report/DiagnosisText.h"

namespace poolscope {
namespace {

using Style = ChartData::Series::Style;

/// Dragging a slider generates many events. Keeps only the last of each burst.
Timeline debounceEvents(const Timeline& timeline, TimePoint from, TimePoint to)
{
    Timeline debounced;
    for (auto event = std::ranges::lower_bound(timeline, from, {}, &TimelineEvent::time);
         event != timeline.end() && event->time <= to; ++event) {
        if (!debounced.isEmpty() && !event->isStall() && debounced.back().name == event->name &&
            event->time - debounced.back().time < 400ms)
            debounced.pop_back();
        debounced << *event;
    }
    return debounced;
}

void addAnalyticLines(std::vector<ChartData>& charts, const Settings& settings)
{
    const auto analytic = solveAnalytically(settings);
    if (!analytic)
        return;
    const QString meanLabel = Tr::tr("%1 mean").arg(analytic->model);
    charts[0].addHorizontalLine(meanLabel, ColorRole::Working, Style::Theory, analytic->working);
    charts[1].addHorizontalLine(meanLabel, ColorRole::Buffer, Style::Theory, analytic->buffer);
    const double rate = analytic->closedLoopRate.value_or(settings.rate * settings.scale);
    if (const double shedFraction = analytic->dropped + analytic->expired; shedFraction > 0.005)
        charts[2].addHorizontalLine(Tr::tr("%1 shed/s").arg(analytic->model), ColorRole::Dropped,
                                    Style::Theory, rate * shedFraction);
    if (analytic->throttled > 0.005)
        charts[2].addHorizontalLine(Tr::tr("%1 made/s").arg(analytic->model), ColorRole::Produced,
                                    Style::Theory, rate * (1 - analytic->throttled));
    if (analytic->waitP99Seconds)
        charts[3].addHorizontalLine(analytic->model + " p99", ColorRole::P99, Style::Theory,
                                    *analytic->waitP99Seconds);
    else if (analytic->waitMeanSeconds)
        charts[3].addHorizontalLine(meanLabel, ColorRole::P50, Style::Theory, *analytic->waitMeanSeconds);
}

/// Inserts the offered rate before the produced rate, if the producer can be throttled in `samples`.
void addOfferedSeries(ChartData& chart, const std::vector<Sample>& samples, const TimeRange& range,
                      const Settings& settings)
{
    ChartData::Series offered =
        createSeries(samples, range, SeriesId::Offered, Tr::tr("offered"), ColorRole::Blocked);
    const bool isThrottled = std::ranges::any_of(samples, [](const Sample& sample) {
        return sample.series[SeriesId::Offered].mean > sample.series[SeriesId::Produced].mean;
    });
    if (!isThrottled &&
        (settings.overflow != OverflowPolicy::Block || settings.hasTrace() || settings.isSaturated()))
        return;
    offered.shadesGapToNext = true;
    chart.title = Tr::tr("Items/s, with totals; throttling shaded");
    chart.series.insert(chart.series.begin(), std::move(offered));
}

/// Replaces the blended p50, which says little about any class. More lines than these would be unreadable.
void addClassSeries(ChartData& chart, const std::vector<Sample>& samples, const TimeRange& range,
                    const QStringList& classNames)
{
    constexpr int maxSeriesCount = 4;
    chart.title = classNames.size() > maxSeriesCount
                      ? Tr::tr("Wait: p99, and means of the first %1 classes").arg(maxSeriesCount)
                      : Tr::tr("Wait: p99, and the mean of each class");
    chart.series.erase(chart.series.begin());
    for (int i = 0; i < std::min<qsizetype>(classNames.size(), maxSeriesCount); ++i)
        chart.series.push_back(
            createClassSeries(samples, range, i, formatClassName(classNames[i]), getClassColorRole(i)));
}

void addPinnedSeries(std::vector<ChartData>& charts, const std::vector<Sample>& samples,
                     const TimeRange& range)
{
    const auto addSeries = [&](ChartData& chart, SeriesId seriesId, ColorRole colorRole) {
        chart.series.push_back(createSeries(samples, range, seriesId, Tr::tr("pinned"), colorRole));
        chart.series.back().style = Style::Pinned;
    };
    addSeries(charts[0], SeriesId::Working, ColorRole::Working);
    addSeries(charts[1], SeriesId::Buffer, ColorRole::Buffer);
    addSeries(charts[2], SeriesId::Completed, ColorRole::Completed);
    addSeries(charts[2], SeriesId::Dropped, ColorRole::Dropped);
    addSeries(charts[3], SeriesId::WaitP99, ColorRole::P99);
}

QString formatCount(std::int64_t value)
{
    return value < 100'000 ? formatInteger(value) : formatValue(static_cast<double>(value));
}

} // namespace

std::vector<Sample> resampleRange(const TimeSeries& timeSeries, const TimeRange& range, int columnCount)
{
    // The width changes only by factors of two, so that lines do not jitter while the range grows.
    constexpr Duration baseWidth = 20ms;
    const double ratio = computeRatio(std::max<Duration>(range.getSpan() / columnCount, 1us), baseWidth);
    return timeSeries.resample(std::max(range.from, 0ns), range.to,
                               scaleDuration(baseWidth, std::exp2(std::round(std::log2(ratio)))));
}

ChartData::Series createSeries(const std::vector<Sample>& samples, const TimeRange& range, SeriesId seriesId,
                               const QString& name, ColorRole colorRole)
{
    ChartData::Series result{name, colorRole};
    result.points.reserve(samples.size());
    for (const Sample& sample : samples)
        result.points.push_back(
            {range.toAxisValue(sample.begin), range.toAxisValue(sample.end), sample.series[seriesId]});
    return result;
}

ChartData::Series createClassSeries(const std::vector<Sample>& samples, const TimeRange& range,
                                    int classIndex, const QString& name, ColorRole colorRole)
{
    ChartData::Series result{name, colorRole};
    result.points.reserve(samples.size());
    for (const Sample& sample : samples)
        result.points.push_back({range.toAxisValue(sample.begin), range.toAxisValue(sample.end),
                                 MinMeanMax::fromValue(sample.classes.at(classIndex).meanWait.mean)});
    return result;
}

std::vector<ChartData> createRunCharts(const Snapshot& snapshot, const TimeSeries& timeSeries,
                                       const TimeRange& range, int columnCount,
                                       const TimeSeries& pinnedSeries)
{
    const std::vector<Sample> samples = resampleRange(timeSeries, range, columnCount);
    const Settings& settings = snapshot.settings;
    const auto createRunSeries = [&](SeriesId seriesId, const QString& name, ColorRole colorRole,
                                     const QString& legendValue, Style style = Style::Measured) {
        ChartData::Series result = createSeries(samples, range, seriesId, name, colorRole);
        result.legendValue = legendValue;
        result.style = style;
        return result;
    };
    const auto createGaugeSeries = [&](GaugeId gaugeId) {
        return createRunSeries(getSeriesId(gaugeId), getLabel(gaugeId, settings.hasWorkerPool()),
                               getColorRole(gaugeId), formatCount(snapshot.gauges[gaugeId]));
    };

    std::vector<ChartData> charts{
        {settings.hasWorkerPool() ? Tr::tr("Workers") : Tr::tr("Consumers"), Unit::Count},
        {Tr::tr("Items in the buffer"), Unit::Count},
        {Tr::tr("Items/s, with totals"), Unit::Number},
        {Tr::tr("Wait before work"), Unit::Seconds}};
    const EnumArray<GaugeId, bool> showsConsumerGauge{
        {true, !settings.hasWorkerPool(), true, false, settings.hasElasticPool(), settings.hasElasticPool()}};
    for (const GaugeId gaugeId : getEnumValues<GaugeId>()) {
        if (showsConsumerGauge[gaugeId])
            charts[0].series.push_back(createGaugeSeries(gaugeId));
    }
    if (!settings.hasWorkerPool())
        charts[0].series.push_back(
            createRunSeries(SeriesId::MaxWait, "MAX_WAIT", ColorRole::Waiting, {}, Style::Limit));
    charts[0].series.push_back(createRunSeries(SeriesId::MaxWork,
                                               getParameterLabel(getParameter("max-work"), settings),
                                               ColorRole::Working, {}, Style::Limit));
    charts[1].series = {createGaugeSeries(GaugeId::Buffer),
                        createRunSeries(SeriesId::Capacity, Tr::tr("capacity"), ColorRole::Buffer,
                                        formatCount(settings.buffer), Style::Limit)};
    charts[2].series = {createRunSeries(SeriesId::Produced, Tr::tr("produced"), ColorRole::Produced,
                                        formatCount(snapshot.totals.produced))};
    for (const ItemOutcome outcome :
         {ItemOutcome::Completed, ItemOutcome::Dropped, ItemOutcome::Expired, ItemOutcome::Late})
        charts[2].series.push_back(createRunSeries(getSeriesId(outcome), getLabel(outcome),
                                                   getColorRole(outcome),
                                                   formatCount(snapshot.totals.outcomes[outcome])));
    charts[3].series = {createRunSeries(SeriesId::WaitP50, "p50", ColorRole::P50, {}),
                        createRunSeries(SeriesId::WaitP99, "p99", ColorRole::P99, {})};
    if (settings.ttl || std::ranges::any_of(samples, [](const Sample& sample) {
            return sample.series[SeriesId::Ttl].hasValue();
        }))
        charts[3].series.push_back(createRunSeries(SeriesId::Ttl, "TTL", ColorRole::Expired,
                                                   settings.ttl ? formatValue(*settings.ttl) : "",
                                                   Style::Limit));

    if (settings.connections)
        charts.push_back(
            {Tr::tr("Connections"),
             Unit::Count,
             {createGaugeSeries(GaugeId::Connections), createGaugeSeries(GaugeId::ConnectionWaiters),
              createRunSeries(SeriesId::ConnectionLimit, Tr::tr("capacity"), ColorRole::Connection,
                              formatCount(*settings.connections), Style::Limit)}});
    if (settings.hasSlowdown())
        charts.push_back({Tr::tr("Slowdown of work"),
                          Unit::Number,
                          {createRunSeries(SeriesId::Slowdown, Tr::tr("slowdown"), ColorRole::Dropped,
                                           formatValue(snapshot.slowdown))}});

    if (!timeSeries.classNames.isEmpty())
        addClassSeries(charts[3], samples, range, timeSeries.classNames);
    addOfferedSeries(charts[2], samples, range, settings);
    if (pinnedSeries.getEnd() > 0ns)
        addPinnedSeries(charts, resampleRange(pinnedSeries, range, columnCount), range);

    const Axis x = range.getAxis();
    const Timeline events = debounceEvents(snapshot.timeline, range.from, std::min(range.to, snapshot.now));
    for (ChartData& chart : charts) {
        chart.x = x;
        chart.hasEndLabels = true;
        for (const TimelineEvent& event : events)
            chart.markers.push_back({range.toAxisValue(event.time), event.formatLabel()});
    }

    // Analytic values apply to the current settings only, so their series start at the last timeline event.
    addAnalyticLines(charts, settings);
    const double lastEventX = range.toAxisValue(snapshot.lastStepTime);
    for (ChartData& chart : charts) {
        if (ChartData::Series& lastSeries = chart.series.back();
            lastSeries.style == Style::Theory && lastEventX < x.high)
            lastSeries.points.front().from = std::max(x.low, lastEventX);
        else if (lastSeries.style == Style::Theory)
            lastSeries.points.clear();
    }
    return charts;
}

QList<QStringList> createClassTable(const Report& report)
{
    if (report.classes.empty())
        return {};
    QList<QStringList> rows{{Tr::tr("Class, over the whole run"), Tr::tr("Goodput, items/s"), Tr::tr("Loss"),
                             Tr::tr("Mean wait"), Tr::tr("Wait p99"), Tr::tr("Latency p99")}};
    for (const auto& [name, counts, wait, latency] : report.classes)
        rows.append({replaceControlCharacters(name),
                     formatValue(report.computeRate(counts.outcomes[ItemOutcome::Completed])),
                     formatPercent(counts.getLoss()), wait ? formatValue(wait->mean) : "–",
                     wait ? formatValue(wait->p99) : "–", latency ? formatValue(latency->p99) : "–"});
    return rows;
}

ExportPage createRunPage(const Scenario& scenario, const Snapshot& snapshot, std::vector<ExportPanel> panels)
{
    const Report& report = snapshot.report;
    const QString caption{
        Tr::tr("Over %1: goodput %2 items/s, loss %3, wait p99 %4.")
            .arg(formatValue(report.measured),
                 formatValue(report.computeRate(report.counts.outcomes[ItemOutcome::Completed])),
                 formatPercent(report.counts.getLoss()), report.wait ? formatValue(report.wait->p99) : "–")};
    Scenario recorded = scenario;
    recorded.timeline = debounceEvents(snapshot.timeline, 0ns, snapshot.now);
    const QStringList footnotes = describeScenario(recorded)
                                  << Tr::tr("In charts, lines are means and bands show the extremes.");
    return {getPageTitle(scenario), footnotes, std::move(panels), {}, caption, createClassTable(report)};
}

ExportPage createRunPage(const Scenario& scenario, const Snapshot& snapshot, const TimeSeries& timeSeries,
                         const TimeRange& range)
{
    return createRunPage(scenario, snapshot, createPanels(createRunCharts(snapshot, timeSeries, range, 300)));
}

} // namespace poolscope
