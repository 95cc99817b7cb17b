#pragma once

#include "core/model/ActivityRecorder.h"
#include "core/model/Features.h"
#include "core/policy/AutoscalePolicy.h"
#include "core/policy/FixedPolicy.h"
#include "core/policy/GrowFirstPolicy.h"
#include "core/policy/QueueFirstPolicy.h"
#include "core/stats/Statistics.h"

#include <variant>

namespace poolscope {

/// Workers that outlive their items. It starts, reuses and retires them as its policy decides. It is empty
/// for the two-semaphore scheme.
class WorkerPool {
public:
    /// What an operation reads and records. It is passed to each call, so that a run can be copied.
    struct Context {
        const Settings& settings;
        Statistics& statistics;
        /// Null unless activity is recorded.
        ActivityRecorder* activityRecorder;
        int queuedCount;
        TimePoint now;
    };

    explicit WorkerPool(const Settings& settings);

    /// Creates the minimum number of workers, which are usable at once.
    void createInitialWorkers(const Context& context);
    /// Starts and retires workers until the pool is within the policy's limits.
    void applyLimits(const Context& context);
    /// Starts the workers that the policy asks for, while none is idle.
    void startNeededWorkers(const Context& context);

    int getIdleCount() const { return idleCount_; }
    /// The items whose workers are starting.
    int getReservedCount() const { return reservedCount_; }
    bool isBelowMaximum() const { return getWorkerCount() < limits_.max; }

    /// Requires an idle worker. Returns its lane.
    template <FeatureSet features = allFeatures>
    std::uint8_t takeIdleWorker()
    {
        --idleCount_;
        ++busyCount_;
        return tracksIdleWorkers<features>() ? popIdleWorker(idleOrder_) : 0;
    }

    /// The worker in `lane` has finished an item. Returns false if it is surplus, which the caller then
    /// passes to retireBusyWorker().
    template <FeatureSet features = allFeatures>
    bool tryMakeIdle(std::uint8_t lane, TimePoint now)
    {
        if (features.containsAny({Feature::Incident, Feature::ElasticPool}) && getWorkerCount() > limits_.max)
            return false;
        --busyCount_;
        ++idleCount_;
        if (tracksIdleWorkers<features>())
            idleWorkers_.push_back({now, lane});
        return true;
    }
    void retireBusyWorker(const Context& context);

    bool canGrowOnOverflow() const { return growsOnOverflow_ && isBelowMaximum(); }
    /// Starts a worker that takes `item` ahead of the queue. fireTimer() returns the item once it is usable.
    void startWorkerFor(const Item& item, const Context& context);

    /// The next end of a start-up, idle timeout or timer of the policy.
    TimePoint getNextTimerTime() const
    {
        return std::min({policyTimerTime_, getNextReadyTime(), getNextIdleTimeoutTime()});
    }
    /// Returns an item if the worker that was started for it has become usable.
    std::optional<Item> fireTimer(const Context& context);

    /// Counts the items created at or after `time` whose workers are starting.
    std::int64_t countReservedSince(TimePoint time) const;

private:
    struct IdleWorker {
        TimePoint idleSince;
        std::uint8_t lane;
    };
    struct StartingWorker {
        /// `infiniteTime` while it waits because of `spawn-concurrency`.
        TimePoint readyTime;
        std::uint8_t lane;
        std::optional<Item> reservedItem;
    };

    template <FeatureSet features>
    bool tracksIdleWorkers() const
    {
        return features.containsAny({Feature::ElasticPool, Feature::ActivityRecording}) && tracksIdleWorkers_;
    }
    int getWorkerCount() const { return idleCount_ + busyCount_ + static_cast<int>(startingWorkers_.size()); }
    TimePoint getNextReadyTime() const
    {
        return startingWorkers_.empty() ? infiniteTime : startingWorkers_.front().readyTime;
    }
    TimePoint getNextIdleTimeoutTime() const
    {
        return idleWorkers_.empty() || idleCount_ + busyCount_ <= limits_.min
                   ? infiniteTime
                   : addSaturating(idleWorkers_.front().idleSince, idleTimeout_);
    }
    PoolLoad getLoad(const Context& context) const;
    void readPolicy(const Settings& settings);
    std::uint8_t popIdleWorker(IdleOrder order);
    void addIdleWorker(std::uint8_t lane, const Context& context);
    void startWorker(const std::optional<Item>& reservedItem, const Context& context);
    void beginPendingStarts(const Context& context);
    void cancelSurplusStarts(const Context& context);
    void updateGauges(const Context& context) const;

    int idleCount_ = 0;
    int busyCount_ = 0;
    WorkerLimits limits_;
    /// A fixed pool needs only their count, unless their lanes are recorded.
    bool tracksIdleWorkers_ = false;
    bool growsOnOverflow_ = false;
    IdleOrder idleOrder_{};
    Duration idleTimeout_ = infiniteTime;
    TimePoint policyTimerTime_ = infiniteTime;
    /// The longest idle first.
    std::deque<IdleWorker> idleWorkers_;
    /// In order of `readyTime`. The first `activeStartCount_` have one.
    std::deque<StartingWorker> startingWorkers_;
    int activeStartCount_ = 0;
    int reservedCount_ = 0;
    std::variant<FixedPolicy, QueueFirstPolicy, GrowFirstPolicy, AutoscalePolicy> policy_;
};

} // namespace poolscope
