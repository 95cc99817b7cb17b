#pragma once

#include "core/config/TimelineEvent.h"
#include "core/model/ActivityRecorder.h"
#include "core/model/TimeSeriesRecorder.h"

namespace poolscope {

/// A run at one instant, as a plain value that can cross threads.
struct Snapshot {
    enum class State { Running, Paused, Finished, Failed };
    /// A buffer is shown item by item up to this depth.
    static constexpr int maxQueuedItemCount = 256;

    State state = State::Running;
    QString errorMessage;
    TimePoint now{};
    /// Set while virtual time skips ahead, from 0 to 1.
    std::optional<double> skipProgress;

    Settings settings;
    /// Past and future events, user input included.
    Timeline timeline;
    /// When the timeline last changed the run, counting each step of a ramp; zero if it has not.
    TimePoint lastStepTime{};

    Report report;
    /// Warm-up included.
    ItemCounts totals;
    /// At most the last ten seconds. Never includes time before the last change of `settings`.
    WindowStatistics recent;

    EnumArray<GaugeId, int> gauges;
    /// See QueueingModel::countDelayedItems().
    std::int64_t delayedItemCount = 0;
    int freeWaitPermits = 0;
    int freeWorkPermits = 0;
    /// The factor by which shared resources slow the work.
    double slowdown = 1;
    /// The producer is blocked, or works on an item.
    bool throttled = false;
    bool stalled = false;
    /// The timer thread has recently skipped arrivals.
    bool isProducerLagging = false;
    Duration workClock{};
    /// The front of the buffer, oldest first.
    std::vector<Item> queuedItems;
    std::vector<ActivityInterval> activityIntervals;
    Duration activityRetentionStart{};
};

} // namespace poolscope
