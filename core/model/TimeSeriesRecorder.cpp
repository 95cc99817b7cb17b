#include "core/model/TimeSeriesRecorder.h"

#include <numeric>
#include <ranges>

namespace poolscope {
namespace {

/// Rates and percentiles of a few milliseconds would be noise.
constexpr Duration smoothingWindow = 1s;
constexpr Duration snapshotInterval = 100ms;

MinMeanMax toMinMeanMax(std::optional<Duration> time)
{
    return time ? MinMeanMax::fromValue(toSeconds(*time)) : MinMeanMax{};
}

bool hasGauge(const Settings& settings, GaugeId gaugeId)
{
    switch (gaugeId) {
    case GaugeId::Workers: return settings.hasWorkerPool();
    case GaugeId::Starting: return settings.hasElasticPool();
    case GaugeId::Connections:
    case GaugeId::ConnectionWaiters: return settings.connections.has_value();
    default: return true;
    }
}

} // namespace

void TimeSeriesRecorder::closeSample(Statistics& statistics, const Settings& settings, TimePoint now)
{
    if (now <= closedAt_)
        return;
    CounterSnapshot counters = captureCounters(statistics, now);
    Sample sample{closedAt_, now, {}, counters.totals};
    for (const GaugeId gaugeId : getEnumValues<GaugeId>()) {
        const auto [low, high] = statistics.gauges[gaugeId].takeMinMax();
        if (!hasGauge(settings, gaugeId))
            continue;
        const double mean = (counters.areas[gaugeId] - closedAreas_[gaugeId]) /
                            static_cast<double>((now - closedAt_).count());
        sample.series[getSeriesId(gaugeId)] = {static_cast<float>(low),
                                               static_cast<float>(std::clamp<double>(mean, low, high)),
                                               static_cast<float>(high)};
    }

    WindowStatistics recentWindow = computeWindowStatistics(findCounters(now - smoothingWindow), counters);
    const double throttledSeconds = recentWindow.throttledFraction * toSeconds(recentWindow.span);
    // One item in the first millisecond is not a thousand a second.
    recentWindow.span = std::max(recentWindow.span, smoothingWindow);
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>())
        sample.series[getSeriesId(outcome)] =
            MinMeanMax::fromValue(recentWindow.computeRate(recentWindow.counts.outcomes[outcome]));
    const double producedRate = recentWindow.computeRate(recentWindow.counts.produced);
    const double throttledFraction = throttledSeconds / toSeconds(recentWindow.span);
    sample.series[SeriesId::Produced] = MinMeanMax::fromValue(producedRate);
    sample.series[SeriesId::Throttled] = MinMeanMax::fromValue(throttledFraction);
    // The producer's clock stops while it is throttled, so the suppressed arrivals are an expected value.
    if (!settings.hasTrace() && !settings.isSaturated() && !settings.isClosedLoop() &&
        settings.overflow != OverflowPolicy::CallerRuns)
        sample.series[SeriesId::Offered] =
            MinMeanMax::fromValue(producedRate + throttledFraction * settings.rate * settings.scale);
    sample.series[SeriesId::WaitP50] = toMinMeanMax(recentWindow.waitP50);
    sample.series[SeriesId::WaitP99] = toMinMeanMax(recentWindow.waitP99);
    if (!settings.hasWorkerPool())
        sample.series[SeriesId::MaxWait] = MinMeanMax::fromValue(settings.maxWait);
    sample.series[SeriesId::MaxWork] = MinMeanMax::fromValue(settings.maxWork);
    sample.series[SeriesId::Capacity] = MinMeanMax::fromValue(settings.buffer);
    sample.series[SeriesId::Ttl] = toMinMeanMax(settings.ttl);
    if (settings.hasSlowdown())
        sample.series[SeriesId::Slowdown] = MinMeanMax::fromValue(statistics.slowdown);
    if (settings.connections)
        sample.series[SeriesId::ConnectionLimit] = MinMeanMax::fromValue(*settings.connections);
    for (const auto& [window, classCounters] : std::views::zip(recentWindow.classes, counters.classes))
        sample.classes.push_back({toMinMeanMax(window.meanWait), classCounters.totals});
    for (const ClassCounters& classCounters :
         counters.classes | std::views::drop(timeSeries_.classNames.size()))
        timeSeries_.classNames << classCounters.name;
    timeSeries_.append(sample);

    closedAt_ = now;
    closedAreas_ = counters.areas;
    if (now - counterSnapshots_.back().time >= snapshotInterval)
        counterSnapshots_.push_back(std::move(counters));
    while (counterSnapshots_.size() > 2 && counterSnapshots_[1].time <= now - retentionWindow)
        counterSnapshots_.pop_front();
}

void TimeSeriesRecorder::amendTotals(const Statistics& statistics)
{
    Sample sample{closedAt_, closedAt_, {}, statistics.getTotals()};
    for (const ItemCounts& classTotals : statistics.classes)
        sample.classes.push_back({{}, classTotals});
    if (closedAt_ > 0ns)
        timeSeries_.append(sample);
}

WindowStatistics TimeSeriesRecorder::getWindowStatistics(const Statistics& statistics, TimePoint since,
                                                         TimePoint now) const
{
    const CounterSnapshot& first = findCounters(since);
    return computeWindowStatistics(first.time > windowStart_.time ? first : windowStart_,
                                   captureCounters(statistics, now));
}

TimeSeriesRecorder::CounterSnapshot TimeSeriesRecorder::captureCounters(const Statistics& statistics,
                                                                        TimePoint now)
{
    CounterSnapshot counters{
        now, statistics.getTotals(), {}, statistics.throttle.getArea(now), statistics.getWaitCounts()};
    for (const GaugeId gaugeId : getEnumValues<GaugeId>())
        counters.areas[gaugeId] = statistics.gauges[gaugeId].getArea(now);
    for (const ClassStatistics& each : statistics.classes)
        counters.classes.push_back({each.name, static_cast<const ItemCounts&>(each), each.wait.getCount(),
                                    each.wait.getSumSeconds()});
    return counters;
}

/// The last snapshot at or before `time`, or the oldest one.
const TimeSeriesRecorder::CounterSnapshot& TimeSeriesRecorder::findCounters(TimePoint time) const
{
    return *(std::ranges::upper_bound(counterSnapshots_.begin() + 1, counterSnapshots_.end(), time, {},
                                      &CounterSnapshot::time) -
             1);
}

WindowStatistics TimeSeriesRecorder::computeWindowStatistics(const CounterSnapshot& first,
                                                             const CounterSnapshot& last)
{
    WindowStatistics recent;
    recent.span = last.time - first.time;
    recent.counts = last.totals.subtractCounts(first.totals);
    const auto nanoseconds = static_cast<double>(std::max(recent.span, 1ns).count());
    for (const GaugeId gaugeId : getEnumValues<GaugeId>())
        recent.mean[gaugeId] = (last.areas[gaugeId] - first.areas[gaugeId]) / nanoseconds;
    recent.throttledFraction = (last.throttleArea - first.throttleArea) / nanoseconds;

    for (std::size_t i = 0; i < last.classes.size(); ++i) {
        // The snapshot of the start of the run has no classes.
        const ClassCounters before = first.classes.empty() ? ClassCounters{} : first.classes[i];
        const ClassCounters& after = last.classes[i];
        recent.classes.push_back({after.name, after.totals.subtractCounts(before.totals), {}});
        if (const auto count = static_cast<double>(after.waitCount - before.waitCount); count > 0)
            recent.classes.back().meanWait =
                fromSeconds((after.waitSumSeconds - before.waitSumSeconds) / count);
    }

    Histogram::Counts waits = last.waits;
    std::transform(first.waits.begin(), first.waits.end(), waits.begin(), waits.begin(),
                   [](std::int64_t before, std::int64_t after) { return after - before; });
    if (const std::int64_t total = std::reduce(waits.begin(), waits.end()); total > 0) {
        recent.waitP50 = Histogram::computePercentile(waits, total, 0.5);
        recent.waitP99 = Histogram::computePercentile(waits, total, 0.99);
    }
    return recent;
}

} // namespace poolscope
