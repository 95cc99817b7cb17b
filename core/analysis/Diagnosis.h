#pragma once

#include "core/analysis/Bottleneck.h"
#include "core/analysis/ClassLoad.h"
#include "core/config/Scenario.h"
#include "core/model/Snapshot.h"

namespace poolscope {

/// The classification of the pool's current state, and the values that it is based on.
struct Diagnosis {
    enum class Kind {
        Idle,
        /// The settings alone do not determine the state, and too little has been measured with them.
        Measuring,
        Stable,
        /// Backlog arrivals, limited by max-work.
        Saturated,
        Draining,
        Stalled,
        FetchLimited,
        Throttled,
        RetryStorm,
        /// The load equals max-work.
        CriticallyLoaded,
        Overloaded,
        /// Overloaded with overflow=block, before the buffer is full.
        OverloadedBeforeThrottling,
        OverloadedAndExpiring,
        Expiring,
        /// Peaks overflow the buffer although the load is below max-work.
        Overflowing,
        /// With overflow=caller-runs, the producer works on items.
        CallerRunning,
        /// The clients of a closed loop would send more than the pool's capacity.
        ClosedLoopOverloaded,
        /// More workers alone would not help; see `bottleneck`.
        ResourceLimited,
        WorkersStarting,
        /// A queue-first pool is below max-work, because its buffer is not full.
        QueueNotFull,
        AutoscalerLagging,
        BulkheadFull,
        /// The items of a slow class hold the workers that faster ones wait for.
        ClassStarved,
        /// On real threads, the producer thread cannot achieve the rate.
        ProducerLagging,
        /// On real threads, scheduling latency adds to the loss or the throttling.
        MachineLimited,
        /// An edited scheme has no consumer waiting, although fewer than max-work are working.
        SchemeLimited,
    };
    enum class HealthStatus { Healthy, Degraded, Failing, Unknown };

    Kind kind = Kind::Idle;
    Settings settings{};
    /// P/C, without retries.
    double load = 0;
    int maxWork = 0;
    int maxWait = 0;
    int queuedCount = 0;
    double meanQueuedCount = 0;
    /// The usable workers of an elastic pool; otherwise max-work.
    int workerCount = 0;
    int startingCount = 0;
    double meanFetchSeconds = 0;
    double throttledFraction = 0;
    /// The scheduling latency of real threads, as a fraction of the drawn work time.
    double overheadFraction = 0;

    // In items/s.
    /// The configured rate P, or the recent rate of a trace.
    double offeredRate = 0;
    /// Measured, including retries.
    double producedRate = 0;
    /// Expired and late items.
    double staleRate = 0;
    double dropRate = 0;

    /// The throughput while all workers are busy.
    double capacity = 0;
    /// The highest throughput with up to max-work workers.
    double peakCapacity = 0;

    /// The count of progressing items at `peakCapacity`.
    int peakConcurrency = 0;
    Bottleneck bottleneck = Bottleneck::Workers;
    /// The smallest max-work whose capacity exceeds `offeredRate`, if there is one.
    std::optional<std::int64_t> minStableMaxWork{};
    /// Set for BulkheadFull.
    std::optional<ClassLoad> bulkheadClass{};
    /// Set for ClassStarved, with the recent mean wait of the starved class.
    std::optional<SlowClass> slowClass{};
    Duration starvedWait{};

    HealthStatus getHealth() const;
    /// More consumers shorten only the time in the buffer.
    bool hasQueue() const { return meanQueuedCount > 0.1; }
    /// Whether no worker count up to max-work can keep up.
    bool isOverloaded() const { return offeredRate >= peakCapacity * (1 - 1e-9); }
    /// The part of `offeredRate` that exceeds the capacity of an overloaded pool.
    double getExcessRate() const { return offeredRate - capacity; }
    /// The throughput limit that max-wait and the fetch time impose.
    double getMaxFetchRate() const { return maxWait / meanFetchSeconds; }
};

// These functions take the trace from `scenario` and the settings from `snapshot`.

/// The current P. For a trace, it is measured over the snapshot's recent window.
double getCurrentRate(const Scenario& scenario, const Snapshot& snapshot);
Diagnosis diagnosePool(const Scenario& scenario, const Snapshot& snapshot);

} // namespace poolscope
