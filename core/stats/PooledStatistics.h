#pragma once

#include "core/stats/ConfidenceInterval.h"
#include "core/stats/Metric.h"
#include "core/stats/Statistics.h"

namespace poolscope {

/// What a finite sample can miss. It widens the upper ends of intervals.
struct SamplingRisk {
    /// The items in one unobserved cluster of losses, and in one of long waits.
    double lossClusterSize = 1;
    double delayClusterSize = 1;
    /// The fraction of items that wait over this many seconds in overloads too rare to have been sampled.
    std::function<double(double)> getUnsampledFraction = [](double) { return 0.0; };
    /// What those overloads add to the loss and to the mean wait.
    double unsampledLoss = 0;
    double unsampledWaitSeconds = 0;
    /// In a sample of many relaxation times, the tail of the queue falls geometrically apart from those
    /// overloads. It is then negligible at this multiple of the greatest value observed.
    double negligibleTailFactor = INFINITY;
};

/// The items of independent replications, pooled: a percentile is over all items, not a mean of percentiles.
/// Intervals come from the differences between groups of replications, so correlated items are not counted as
/// independent.
class PooledStatistics {
public:
    static constexpr int groupCount = 32;

    /// Calls for different groups may be concurrent.
    void addReplication(int groupIndex, const Report& report, const Histogram& wait,
                        const Histogram& latency);

    int getReplicationCount() const;
    std::int64_t getFinishedItemCount() const;
    double getMeasuredSeconds() const;
    EnumArray<GaugeId, int> getPeaks() const;
    /// Whether any item was dropped or expired, or the producer blocked.
    bool hasShedLoad() const;
    /// The growth of the buffer after the timeline, for each item produced.
    ConfidenceInterval estimateBufferGrowth() const;

    /// In the order of getMetrics(). One replication gives exact values. The metric of the worst class is
    /// left to the caller.
    std::vector<ConfidenceInterval> estimateMetrics(const SamplingRisk& risk) const;

private:
    struct Group {
        int replicationCount = 0;
        std::int64_t finishedItemCount = 0;
        double measuredSeconds = 0;
        EnumArray<GaugeId, int> peaks{};
        bool hasShedLoad = false;
        RatioSample bufferGrowth{};
        /// For a maximum, the numerator is the greatest value and the denominator counts the runs.
        std::vector<RatioSample> metricSums{};
        Histogram wait{};
        Histogram latency{};
    };
    class QuantileEstimator;

    /// The groups that have a replication.
    std::span<const Group> getGroups() const;
    ConfidenceInterval estimateMean(const Metric& metric, const SamplingRisk& risk) const;
    ConfidenceInterval getMaximum(const Metric& metric) const;

    std::array<Group, groupCount> groups_{};
};

} // namespace poolscope
