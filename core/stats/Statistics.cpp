#include "core/stats/Statistics.h"

namespace poolscope {

std::optional<Report::DurationSummary> summarizeDurations(const Histogram& histogram)
{
    if (histogram.getCounts().empty())
        return {};
    Report::DurationSummary summary{};
    summary.mean = histogram.getMean();
    summary.max = histogram.getMax();
    const std::int64_t count = histogram.getCount();
    for (const Percentile& percentile : reportedPercentiles)
        summary.*percentile.member = std::min(
            Histogram::computePercentile(histogram.getCounts(), count, percentile.quantile), summary.max);
    return summary;
}

Histogram::Counts Statistics::getWaitCounts() const
{
    Histogram::Counts counts = measuredItems.wait.getCounts();
    const Histogram::Counts& warmupCounts = warmupItems.wait.getCounts();
    counts.resize(std::max(counts.size(), warmupCounts.size()));
    std::transform(warmupCounts.begin(), warmupCounts.end(), counts.begin(), counts.begin(), std::plus());
    return counts;
}

void Statistics::startMeasuring(TimePoint now)
{
    for (Gauge& gauge : gauges.values)
        gauge.resetPeak();
    baseline_ = {now, gauges, throttle};
    startedWorkerCount = 0;
}

void Statistics::restartMeasuring(TimePoint now)
{
    const std::int64_t unfinishedCount = measuredItems.getUnfinishedCount();
    outstandingRequestOffset_ += measuredItems.getOutstandingRequestCount() - unfinishedCount;
    measuredItems = {};
    measuredItems.produced = unfinishedCount;
    for (ClassStatistics& statistics : classes)
        statistics = {{statistics.getUnfinishedCount()}, statistics.name, {}, {}};
    startMeasuring(now);
}

Report Statistics::getReport(TimePoint now) const
{
    Report report;
    if (!baseline_)
        return report;
    report.measured = now - baseline_->time;
    report.throttled = fromNanoseconds(throttle.getArea(now) - baseline_->throttle.getArea(baseline_->time));
    for (const GaugeId gaugeId : getEnumValues<GaugeId>()) {
        const double area =
            gauges[gaugeId].getArea(now) - baseline_->gauges[gaugeId].getArea(baseline_->time);
        report.gauges[gaugeId] = {area / static_cast<double>(std::max(report.measured, 1ns).count()),
                                  gauges[gaugeId].getPeak()};
    }
    report.bufferGrowth = gauges[GaugeId::Buffer].getValue() - baseline_->gauges[GaugeId::Buffer].getValue();
    report.counts = static_cast<const ItemCounts&>(measuredItems);
    report.wait = summarizeDurations(measuredItems.wait);
    report.latency = summarizeDurations(measuredItems.latency);
    report.connectionWait = summarizeDurations(measuredItems.connectionWait);
    report.connectionTimeouts = measuredItems.connectionTimeouts;
    report.startedWorkerCount = startedWorkerCount;
    for (const ClassStatistics& statistics : classes)
        report.classes.push_back({statistics.name, static_cast<const ItemCounts&>(statistics),
                                  summarizeDurations(statistics.wait),
                                  summarizeDurations(statistics.latency)});
    report.retries = measuredItems.retries;
    report.succeededRequests = measuredItems.outcomes[ItemOutcome::Completed] - measuredItems.warmupRequests;
    report.failedRequests = measuredItems.failedRequests;
    return report;
}

} // namespace poolscope
