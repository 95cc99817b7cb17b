#pragma once

#include "core/config/Settings.h"

namespace poolscope {

struct PoolLoad {
    int queuedCount = 0;
    int busyCount = 0;
    /// Workers that are not yet usable, and will then take a queued item.
    int startingCount = 0;
    /// Idle, busy and starting.
    int workerCount = 0;
};

struct WorkerLimits {
    int min = 0;
    int max = 0;
};

/// The rules that differ between worker pools. A policy derives from this and hides the members that it
/// changes. WorkerPool carries out its decisions, on either clock.
struct PoolPolicy {
    /// Whether an item that finds the buffer full starts a worker for itself.
    static constexpr bool growsOnOverflow = false;
    /// Whether a worker above the minimum exits after `idle-timeout`.
    static constexpr bool hasIdleTimeout = false;

    /// Workers start until there are `min`, and retire until there are `max`.
    static WorkerLimits getLimits(const Settings& settings)
    {
        return {std::min(settings.minWorkers, settings.maxWork), settings.maxWork};
    }
    /// Asked while no worker is idle and the pool is below its maximum.
    static bool needsWorker(const PoolLoad& /*load*/) { return false; }

    static TimePoint getTimerTime(const Settings& /*settings*/) { return infiniteTime; }
    static void handleTimer(const PoolLoad& /*load*/, const Settings& /*settings*/, TimePoint /*now*/) {}
};

} // namespace poolscope
