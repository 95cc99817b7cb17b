#include "core/stats/PooledStatistics.h"

#include <boost/math/distributions/binomial.hpp>

#include <numeric>
#include <ranges>

namespace poolscope {
namespace {

/// The weight of one replication in the pooled mean of a metric.
double getWeight(Metric::Basis basis, const Report& report, const Histogram& wait, const Histogram& latency)
{
    switch (basis) {
    case Metric::Basis::Outcomes:
    case Metric::Basis::WorstClass: return static_cast<double>(report.counts.getFinishedCount());
    case Metric::Basis::Waits: return static_cast<double>(wait.getCount());
    case Metric::Basis::Latencies: return static_cast<double>(latency.getCount());
    case Metric::Basis::Time: return toSeconds(report.measured);
    case Metric::Basis::Runs:
    case Metric::Basis::RunTotal:
    case Metric::Basis::RunMaximum: return 1;
    }
    std::unreachable();
}

auto sumOver(const auto& groups, auto member)
{
    return std::ranges::fold_left_first(groups | std::views::transform(member), std::plus()).value_or(0);
}

} // namespace

/// Inverts the interval for the fraction of items above a threshold (Woodruff's method).
class PooledStatistics::QuantileEstimator {
public:
    QuantileEstimator(std::span<const Group> groups, Histogram Group::* histogram)
    {
        for (const Group& group : groups) {
            Histogram::Counts& counts = cumulativeCounts_.emplace_back((group.*histogram).getCounts());
            std::partial_sum(counts.begin(), counts.end(), counts.begin());
            bucketCount_ = std::max(bucketCount_, counts.size());
            max_ = std::max(max_, (group.*histogram).getMax());
        }
    }

    ConfidenceInterval estimateQuantile(double quantile, const SamplingRisk& risk) const
    {
        if (bucketCount_ == 0)
            return {};
        const auto findThreshold = [&](double ConfidenceInterval::* end) -> double {
            const auto buckets = std::views::iota(std::size_t{0}, bucketCount_);
            const auto bucket = std::ranges::partition_point(buckets, [&](std::size_t index) {
                // The tolerance keeps exactly 1 item in 100 from exceeding 1 - 0.99.
                return estimateFractionAbove(index, risk).*end > 1 - quantile + 1e-12;
            });
            return bucket == buckets.end() ? INFINITY : getSeconds(*bucket);
        };
        double high = findThreshold(&ConfidenceInterval::high);
        if (const double bound = risk.negligibleTailFactor * toSeconds(max_);
            bound < high && risk.getUnsampledFraction(bound) < (1 - quantile) / 2)
            high = bound;
        return {findThreshold(&ConfidenceInterval::mean), findThreshold(&ConfidenceInterval::low), high};
    }

private:
    double getSeconds(std::size_t bucket) const
    {
        return toSeconds(std::min(Histogram::getBucketValue(bucket), max_));
    }

    ConfidenceInterval estimateFractionAbove(std::size_t bucket, const SamplingRisk& risk) const
    {
        std::vector<RatioSample> samples;
        for (const Histogram::Counts& counts : cumulativeCounts_) {
            const std::int64_t total = counts.empty() ? 0 : counts.back();
            const std::int64_t above = bucket < counts.size() ? total - counts[bucket] : 0;
            samples.emplace_back(static_cast<double>(above), static_cast<double>(total));
        }
        ConfidenceInterval fraction = estimateRatio(samples, risk.delayClusterSize);
        fraction.high += risk.getUnsampledFraction(getSeconds(bucket));
        return fraction;
    }

    std::vector<Histogram::Counts> cumulativeCounts_;
    std::size_t bucketCount_ = 0;
    Duration max_{};
};

void PooledStatistics::addReplication(int groupIndex, const Report& report, const Histogram& wait,
                                      const Histogram& latency)
{
    Group& group = groups_.at(groupIndex);
    ++group.replicationCount;
    group.finishedItemCount += report.counts.getFinishedCount();
    group.measuredSeconds += toSeconds(report.measured);
    for (const GaugeId gauge : getEnumValues<GaugeId>())
        group.peaks[gauge] = std::max(group.peaks[gauge], report.gauges[gauge].max);
    group.hasShedLoad = group.hasShedLoad || report.throttled > 0ns ||
                        report.counts.getLostCount() > report.counts.outcomes[ItemOutcome::Late];
    group.bufferGrowth.numerator += report.bufferGrowth;
    group.bufferGrowth.denominator += static_cast<double>(report.counts.produced);
    group.wait.merge(wait);
    group.latency.merge(latency);

    group.metricSums.resize(getMetrics().size());
    for (auto&& [metric, sum] : std::views::zip(getMetrics(), group.metricSums)) {
        const bool neverRecovers =
            report.recovery == Report::Recovery::NotRecovered && metric.name == "recovery";
        const double value = neverRecovers ? INFINITY : metric.getValue(report);
        if (metric.quantile > 0 || metric.basis == Metric::Basis::WorstClass || std::isnan(value))
            continue;
        if (metric.basis == Metric::Basis::RunMaximum) {
            sum = {std::max(sum.numerator, value), sum.denominator + 1};
        } else {
            const double weight = getWeight(metric.basis, report, wait, latency);
            sum.numerator += value * weight;
            sum.denominator += weight;
        }
    }
}

int PooledStatistics::getReplicationCount() const
{
    return sumOver(groups_, &Group::replicationCount);
}

std::int64_t PooledStatistics::getFinishedItemCount() const
{
    return sumOver(groups_, &Group::finishedItemCount);
}

double PooledStatistics::getMeasuredSeconds() const
{
    return sumOver(groups_, &Group::measuredSeconds);
}

EnumArray<GaugeId, int> PooledStatistics::getPeaks() const
{
    EnumArray<GaugeId, int> peaks;
    for (const Group& group : groups_) {
        for (const GaugeId gauge : getEnumValues<GaugeId>())
            peaks[gauge] = std::max(peaks[gauge], group.peaks[gauge]);
    }
    return peaks;
}

bool PooledStatistics::hasShedLoad() const
{
    return std::ranges::any_of(groups_, &Group::hasShedLoad);
}

ConfidenceInterval PooledStatistics::estimateBufferGrowth() const
{
    return estimateRatio(
        getGroups() | std::views::transform(&Group::bufferGrowth) | std::ranges::to<std::vector>(), 0);
}

std::vector<ConfidenceInterval> PooledStatistics::estimateMetrics(const SamplingRisk& risk) const
{
    const QuantileEstimator waits(getGroups(), &Group::wait);
    const QuantileEstimator latencies(getGroups(), &Group::latency);
    std::vector<ConfidenceInterval> intervals;
    for (const Metric& metric : getMetrics()) {
        const QuantileEstimator& estimator = metric.basis == Metric::Basis::Waits ? waits : latencies;
        intervals.push_back(metric.quantile > 0 ? estimator.estimateQuantile(metric.quantile, risk)
                            : metric.basis == Metric::Basis::RunMaximum ? getMaximum(metric)
                                                                        : estimateMean(metric, risk));
    }
    return intervals;
}

std::span<const PooledStatistics::Group> PooledStatistics::getGroups() const
{
    return {groups_.begin(), std::ranges::find(groups_, 0, &Group::replicationCount)};
}

ConfidenceInterval PooledStatistics::getMaximum(const Metric& metric) const
{
    double maximum = NAN;
    for (const Group& group : getGroups()) {
        if (const auto [value, runCount] = group.metricSums[metric.getIndex()]; runCount > 0)
            maximum = std::fmax(maximum, value);
    }
    return ConfidenceInterval::createExact(maximum);
}

ConfidenceInterval PooledStatistics::estimateMean(const Metric& metric, const SamplingRisk& risk) const
{
    const auto samples =
        getGroups() |
        std::views::transform([&](const Group& group) { return group.metricSums[metric.getIndex()]; }) |
        std::ranges::to<std::vector>();
    const int replicationCount = getReplicationCount();
    ConfidenceInterval interval =
        estimateRatio(samples, metric.basis == Metric::Basis::Outcomes ? risk.lossClusterSize : 0);
    if (metric.basis == Metric::Basis::Runs && replicationCount > 1) {
        // Clopper and Pearson's interval for a binomial proportion.
        const double count = std::round(interval.mean * replicationCount);
        const double tailProbability = (1 - confidenceLevel) / 2;
        interval.low = boost::math::binomial::find_lower_bound_on_p(replicationCount, count, tailProbability);
        interval.high =
            boost::math::binomial::find_upper_bound_on_p(replicationCount, count, tailProbability);
    } else if (metric.basis == Metric::Basis::Time && metric.unit == Unit::Fraction) {
        // The producer is throttled where a dropping pool would lose items.
        const double secondsPerItem = getMeasuredSeconds() / static_cast<double>(getFinishedItemCount() + 1);
        interval = estimateRatio(samples, risk.lossClusterSize * secondsPerItem);
    }
    if (metric.unit == Unit::Fraction)
        interval.high = std::min(interval.high + risk.unsampledLoss, 1.0);
    else if (metric.unit == Unit::Seconds)
        interval.high += risk.unsampledWaitSeconds;
    return interval;
}

} // namespace poolscope
