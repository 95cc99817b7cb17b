#pragma once

#include "core/analysis/AnalyticModels.h"

#include <vector>

namespace poolscope {

/// A metastable pool passes only if its mean time to collapse is at least this.
inline constexpr Duration requiredTimeToCollapse = 30 * 24h;
/// A pool is metastable if it does not recover from a full buffer within about this many arrivals.
inline constexpr double maxRecoveryItemCount = 30'000;

/// The Markov chain of the number of items in a pool with exponential work, whose rates depend on that
/// number because of shared resources or a closed loop.
///
/// If the pool is metastable and runs for `requiredTimeToCollapse`, the results are those before the
/// collapse.
class BirthDeathChain {
public:
    /// Empty if the chain is not exact, or if its rates are constant, for which there are closed forms.
    static std::optional<BirthDeathChain> create(const Settings& settings);

    const AnalyticResult& getMeans() const { return means_; }
    double getThroughput() const { return throughput_; }
    /// Empty unless served items leave the buffer in FIFO order.
    std::optional<double> computeWaitQuantile(double quantile) const;
    /// Empty unless the pool is metastable.
    std::optional<double> getSecondsToCollapse() const { return secondsToCollapse_; }

private:
    BirthDeathChain(const Settings& settings, int maxItemCount);

    double getArrivalRate(int itemCount) const;
    double getDepartureRate(int itemCount) const;
    /// Returns false if states with a significant weight are left out.
    bool computeLogWeights();
    /// Sets `secondsToCollapse_`. Returns whether the states of the collapse were removed.
    bool removeCollapsedStates();
    void computeMeans();
    /// The probability that an item waits over `seconds` for one of `serverCount` servers, where it has at
    /// most `maxPosition` departures to wait for.
    double computeWaitTail(int serverCount, int maxPosition, double seconds) const;

    Settings settings_;
    double meanWorkSeconds_;
    /// The most items that progress at once, and the most in the pool.
    int serverCount_;
    int maxItemCount_;
    /// By item count: the unnormalized stationary probabilities, and those that an admitted item finds.
    std::vector<double> logWeights_;
    std::vector<double> admissionProbabilities_;
    AnalyticResult means_;
    double throughput_ = 0;
    std::optional<double> secondsToCollapse_;
};

} // namespace poolscope
