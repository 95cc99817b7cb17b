#pragma once

#include "core/config/Scenario.h"

/// Approximations for steady traffic. They plan simulations and bound what those can miss; none is an answer.
namespace poolscope {

/// The items of one class, or all items if there are no classes.
struct WorkComponent {
    double arrivalFraction;
    Distribution work;
    std::optional<int> bulkhead{};

    bool isHeavyTailed() const { return work.family == Distribution::Family::Lognormal && work.isRandom(); }
};

/// In the order of the classes.
std::vector<WorkComponent> getWorkMixture(const Settings& settings);

/// The slowdown at the mean number of progressing items.
double estimateSlowdown(const Scenario& scenario);

/// The highest concurrency at which the throughput matches the rate, or else that of the peak.
double findMaxStableConcurrency(const Scenario& scenario);

/// The pool as it runs until its buffer is first full: with queue-first, a fixed pool of `min-workers`.
Scenario createUngrownPool(Scenario scenario);

/// The fewest workers, between its minimum and maximum, with which a queue-first pool can run for an hour
/// before a full buffer starts another. Empty for other pools, and if the minimum itself is enough for that.
std::optional<int> findPersistentWorkerCount(const Scenario& scenario);

/// The time that an elastic pool takes to start the workers that its load needs.
double estimateRampSeconds(const Scenario& scenario);

/// The time in which an elastic pool grows and shrinks again. It is 0 if that cannot change the metrics.
double estimatePoolCycleSeconds(const Scenario& scenario, bool measuresWorkers);

/// The time scales of the queue under Kingman's diffusion approximation, in arrivals.
struct QueueTimeScales {
    /// The time that the queue takes to forget its state.
    double relaxationItemCount = 0;
    /// The items that one overflow loses.
    double lossClusterSize = 0;
};

/// Includes the queue of each bulkhead, and that of a queue-first pool before it grows.
QueueTimeScales estimateTimeScales(const Settings& settings, double utilization);

/// The depth at which items start to be dropped, expire or block the producer.
double getMaxQueueDepth(const Settings& settings);

/// With light-tailed work, each further buffer slot divides the odds of a loss by a constant, which follows
/// from the Cramér-Lundberg equation. So the loss of a small buffer, which is quick to simulate, gives that
/// of any larger.
class GeometricLossTail {
public:
    /// Empty unless the pool is a plain queue near its capacity, with a buffer beyond the anchor.
    static std::optional<GeometricLossTail> create(const Settings& settings);

    /// The smallest buffer at which the tail is geometric.
    int getAnchorCapacity() const { return anchorCapacity_; }
    /// The loss with `slotCount` more slots; fewer if it is negative.
    double extrapolateLoss(double loss, int slotCount) const;

private:
    double utilization_ = 0;
    double decayRate_ = 0;
    int anchorCapacity_ = 0;
};

/// With heavy-tailed work or a slow class, a pool fails when enough long items overlap to leave too few
/// consumers for the rest. Returns the fraction of time for which that holds and will last `seconds` more,
/// from the M/G/∞ model.
double computeLongOverloadFraction(const Settings& settings, double seconds);

} // namespace poolscope
