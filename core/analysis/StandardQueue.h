#pragma once

#include "core/analysis/AnalyticModels.h"

namespace poolscope {

/// A probability below this counts as zero, so a buffer that overflows less often is treated as unbounded.
inline constexpr double probabilityEpsilon = 1e-12;

/// A pool that behaves as the M/G/c/K queue of the literature.
struct StandardQueue {
    double rate;
    Distribution work;
    double meanWorkSeconds;
    int serverCount;
    /// K - c. The item of a blocked producer acts as one extra slot, and arrivals pause while it is occupied.
    int slotCount;
    OverflowPolicy overflow;
    /// The TTL, if items are discarded at it.
    std::optional<double> timeoutSeconds;

    /// Empty if the pool is not such a queue.
    static std::optional<StandardQueue> create(const Settings& settings);

    double getLoad() const { return rate * meanWorkSeconds; }
    double getCapacity() const { return serverCount / meanWorkSeconds; }
    bool isExponential() const { return work.family == Distribution::Family::Exponential; }

    /// The result that follows from the probability that all slots are occupied and their mean occupancy.
    AnalyticResult createResult(const QString& model, double full, double meanQueued) const;
};

} // namespace poolscope
