#pragma once

#include "core/base/EventQueue.h"
#include "core/model/ActivityRecorder.h"
#include "core/model/AdmissionQueue.h"
#include "core/model/RecoveryTracker.h"
#include "core/model/SharedResources.h"
#include "core/model/WorkClock.h"
#include "core/model/WorkerPool.h"

namespace poolscope {

/// Moves items from the admission queue through consumers, on either clock. It has no semaphores or threads:
/// a driver reports what consumers do and which events are due, then calls dispatchItems() and
/// updateGauges().
///
/// The event loop inlines these functions. They pass items to out-of-line functions by value only: an item
/// whose address escapes is kept in memory, where copying it defeats store forwarding.
class QueueingModel {
public:
    /// A suspended consumer that a timer has made runnable.
    struct ConsumerWakeup {
        Item item;
        /// Set if its work has ended. Otherwise it has just received the item.
        std::optional<ConsumerTicket> ticket{};
    };

    QueueingModel(const Scenario& scenario, bool recordsActivity);

    /// The template argument of the functions below must contain these, until the next applyEvent().
    FeatureSet getActiveFeatures() const;

    // Consumer transitions.

    template <FeatureSet features = allFeatures>
    void beginWait(TimePoint now)
    {
        ++idleCount_;
        ++waitingCount_;
        if (isRecordingActivity<features>()) [[unlikely]]
            activityRecorder_->beginWait(now);
    }

    /// The consumer has reached step 1.
    void endWait() { --waitingCount_; }

    void blockConsumer(const Item& item, TimePoint now)
    {
        ++blockedCount_;
        recordActivity<allFeatures>(ConsumerState::Blocked, item, now);
    }

    void unblockConsumer() { --blockedCount_; }

    /// The consumer has ended without working on its item.
    void dropAssignedItem(Item item, TimePoint now);
    int getConsumerCount() const { return waitingCount_ + blockedCount_ + workingCount_; }

    /// Whether the item's work is done by a worker or the producer, and so outside the scheme. Its engine
    /// calls startWork() as soon as it is delivered, and releaseExecutor() after it.
    template <FeatureSet features = allFeatures>
    static bool isOutsideScheme(const Item& item)
    {
        return features.isOnly(Feature::WorkerPool) ||
               (features.containsAny({Feature::WorkerPool, Feature::CallerRuns}) &&
                item.tags.executor != Executor::Consumer);
    }

    /// Returns the end of the work on the work clock, or nothing if the item has expired. With shared
    /// resources it returns `infiniteTime`: fireTimer() later finishes the work, and returns `ticket`.
    template <FeatureSet features = allFeatures>
    std::optional<TimePoint> startWork(const Item& item, TimePoint now, ConsumerTicket ticket = {})
    {
        if (features.contains(Feature::Expiry) && now - item.creationTime >= queue_.getDiscardAge())
            [[unlikely]] {
            releaseItem<features>(item, now);
            outcomes_.recordLoss(item, ItemOutcome::Expired, now);
            return {};
        }
        ++workingCount_;
        outcomes_.recordWorkStart<features>(item, now);
        TimePoint endTime = infiniteTime;
        if (isUsed<features>(Feature::SharedResources)) {
            sharedResources_.startWork(item, ticket, createResourceContext(now));
        } else {
            endTime = (features.contains(Feature::Incident) ? workClock_.toWorkTime(now) : now) + item.work;
            recordActivity<features>(ConsumerState::Working, item, now, endTime);
        }
        return endTime;
    }

    template <FeatureSet features = allFeatures>
    void finishWork(const Item& item, TimePoint now)
    {
        --workingCount_;
        releaseItem<features>(item, now);
        outcomes_.recordWorkEnd<features>(item, now);
    }

    /// The worker or the producer that held `item` is free.
    template <FeatureSet features = allFeatures>
    void releaseExecutor(const Item& item, TimePoint now)
    {
        if (features.contains(Feature::CallerRuns) && item.tags.executor == Executor::Caller) [[unlikely]] {
            setCallerBusy(false, now);
        } else if (workerPool_.tryMakeIdle<features>(item.tags.lane, now)) [[likely]] {
            ++idleCount_;
            ++waitingCount_;
            if (isRecordingActivity<features>()) [[unlikely]]
                activityRecorder_->recordLaneState(ConsumerState::Waiting, item.tags.lane, now);
        } else {
            workerPool_.retireBusyWorker(createPoolContext(now));
        }
    }

    // Events. `deliver(item)` is called for each consumer that reaches step 1 with that item.

    /// It is in the past while the producer submits the items that became due as it worked on one.
    template <FeatureSet features = allFeatures>
    TimePoint getNextArrivalTime() const
    {
        return features.contains(Feature::CallerRuns) && isCallerBusy_
                   ? infiniteTime
                   : queue_.getProducer().getNextArrivalTime();
    }

    template <FeatureSet features = allFeatures>
    [[gnu::always_inline]] void processArrival(TimePoint now, const auto& deliver)
    {
        admitItem<features>(queue_.getProducer().createScheduledItem<features>(), now, deliver);
    }

    /// Includes dispatchItems() and updateGauges(), of which an arrival at a busy pool needs only a part.
    template <FeatureSet features = allFeatures>
    [[gnu::always_inline]] void admitItem(Item item, TimePoint now, const auto& deliver)
    {
        outcomes_.recordCreation<features>(item);
        constexpr FeatureSet overflowFeatures{Feature::ElasticPool, Feature::CallerRuns, Feature::ClosedLoop};
        if (idleCount_ > 0 && queue_.isEligible<features>(item)) {
            queue_.addHeldItems<features>(item, 1);
            assignItem<features>(item, now, deliver);
        } else if (features.containsAny(overflowFeatures) && usedFeatures_.containsAny(overflowFeatures)) {
            if (queue_.isFull<features>(false)) [[unlikely]] {
                if (const auto callerItem = handleFullBuffer(item, now))
                    deliver(*callerItem);
            } else {
                queue_.offerItem<features>(item, false, outcomes_, now);
            }
        } else {
            queue_.offerItem<features>(item, false, outcomes_, item.creationTime);
            getStatistics().gauges[GaugeId::Buffer].setValue(queue_.getDepth<features>(), now);
            return;
        }
        dispatchItems<features>(now, deliver);
        updateGauges<features>(now);
    }

    /// The next expiry, timeout, retry, or event of a fetch, the pool or shared work. It can be in the past
    /// after applyEvent().
    template <FeatureSet features = allFeatures>
    TimePoint getNextTimerTime()
    {
        TimePoint time = features.contains(Feature::Incident) ? recovery_.getTimerTime() : infiniteTime;
        if (isUsed<features>(Feature::Expiry))
            time = std::min(time, queue_.getNextExpiryTime<features>());
        if (isUsed<features>(Feature::Retries))
            time = std::min({time, outcomes_.getNextTimeoutTime(), outcomes_.getNextRetryTime()});
        if (isUsed<features>(Feature::Fetch))
            time = std::min(time, fetchQueue_.getNextTime());
        if (isUsed<features>(Feature::ElasticPool))
            time = std::min(time, workerPool_.getNextTimerTime());
        if (features.contains(Feature::SharedResources))
            time = std::min(time, sharedResources_.getNextTimerTime());
        return time;
    }

    /// Fires the timer that is due at `dueTime`.
    std::optional<ConsumerWakeup> fireTimer(TimePoint dueTime, TimePoint now);

    /// Assigns queued items to idle consumers, grows the pool, and lets answered clients think.
    template <FeatureSet features = allFeatures>
    [[gnu::always_inline]] void dispatchItems(TimePoint now, const auto& deliver)
    {
        constexpr FeatureSet refillFeatures{Feature::Throttling, Feature::Saturation, Feature::Incident};
        while (idleCount_ > 0 ||
               (isUsed<features>(Feature::ElasticPool) && workerPool_.isBelowMaximum() && tryGrowPool(now))) {
            if (!queue_.hasEligibleItem<features>() &&
                !(features.containsAny(refillFeatures) && usedFeatures_.containsAny(refillFeatures) &&
                  refillBuffer(now)))
                break;
            const Item item = queue_.dequeueItem<features>(now);
            queue_.addHeldItems<features>(item, 1);
            if (features.contains(Feature::Throttling) && queue_.isProducerBlocked()) [[unlikely]]
                queue_.retryBlockedProducerItem(idleCount_ > 1, outcomes_, now);
            assignItem<features>(item, now, deliver);
        }
        if (isUsed<features>(Feature::ClosedLoop))
            getProducer().updateClients(getStatistics().getOutstandingRequestCount(), now);
    }

    /// Called once an event has had all its effects, so that transient counts are not recorded.
    template <FeatureSet features = allFeatures>
    [[gnu::always_inline]] void updateGauges(TimePoint now)
    {
        auto& gauges = getStatistics().gauges;
        gauges[GaugeId::Waiting].setValue(waitingCount_, now);
        if (features.contains(Feature::Blocking))
            gauges[GaugeId::Blocked].setValue(blockedCount_, now);
        gauges[GaugeId::Working].setValue(workingCount_, now);
        gauges[GaugeId::Buffer].setValue(queue_.getDepth<features>(), now);
        if (isUsed<features>(Feature::SharedResources))
            sharedResources_.updateTimersAndGauges(createResourceContext(now));
    }

    // Control and inspection.

    /// Also restarts the measurement of recovery, from `incidentEndTime`.
    void applyEvent(const TimelineEvent& event, TimePoint now, TimePoint incidentEndTime);
    std::optional<Duration> getRecoveryTime(TimePoint now) const
    {
        return recovery_.getRecoveryTime(now, isBacklogCleared(now));
    }
    int getDepthGrowthSinceIncident() const { return queue_.getDepth() - recovery_.getDepthAtIncidentEnd(); }
    /// Makes the random draws from now on those of another seed.
    void reseed(std::uint64_t seed);

    /// The items in the pool, and the retries that are scheduled.
    std::int64_t getBacklog() const
    {
        return getStatistics().getTotals().getUnfinishedCount() + outcomes_.getPendingRetryCount();
    }
    /// The items that queue anywhere: in the buffer, for a work permit, a starting worker or a connection, in
    /// a producer that runs items, or in progress beyond the number that the load explains.
    std::int64_t countDelayedItems(TimePoint now) const;
    bool isFull() const { return queue_.isFull(idleCount_ > 0); }
    /// The trace has ended, and every item has an outcome.
    bool hasDrained() const;
    /// Unless a consumer is runnable, no further item of the trace can be served.
    bool isTraceStarved() const;
    /// The measured items that no engine holds: those that are queued, held by the blocked producer, being
    /// fetched, reserved for a starting worker or in shared work.
    std::int64_t countOwnedItems() const;
    bool isProducerHeldBack() const { return getProducer().isStopped() || isCallerBusy_; }

    const Settings& getSettings() const { return settings_; }
    Producer& getProducer() { return queue_.getProducer(); }
    const Producer& getProducer() const { return queue_.getProducer(); }
    const AdmissionQueue& getQueue() const { return queue_; }
    const WorkClock& getWorkClock() const { return workClock_; }
    const std::optional<ActivityRecorder>& getActivityRecorder() const { return activityRecorder_; }
    Statistics& getStatistics() { return outcomes_.getStatistics(); }
    const Statistics& getStatistics() const { return outcomes_.getStatistics(); }

private:
    template <FeatureSet features>
    bool isUsed(Feature feature) const
    {
        return features.isOnly(feature) || (features.contains(feature) && usedFeatures_.contains(feature));
    }

    template <FeatureSet features>
    void releaseItem(const Item& item, TimePoint now)
    {
        queue_.addHeldItems<features>(item, -1);
        recordActivity<features>(ConsumerState::Inactive, item, now);
    }
    template <FeatureSet features>
    bool isRecordingActivity() const
    {
        return features.contains(Feature::ActivityRecording) && activityRecorder_.has_value();
    }

    template <FeatureSet features>
    void recordActivity(ConsumerState state, const Item& item, TimePoint now, TimePoint workEndTime = {})
    {
        if (isRecordingActivity<features>()) [[unlikely]]
            activityRecorder_->recordTransition(state, item, now, workEndTime);
    }

    template <FeatureSet features>
    [[gnu::always_inline]] void assignItem(Item item, TimePoint now, const auto& deliver)
    {
        --idleCount_;
        if (isUsed<features>(Feature::WorkerPool)) {
            --waitingCount_;
            item.tags.executor = Executor::Worker;
            item.tags.lane = workerPool_.takeIdleWorker<features>();
        } else if (isRecordingActivity<features>()) [[unlikely]] {
            item.tags.lane = activityRecorder_->assignLane(item, now);
        }
        if (features.contains(Feature::Fetch) && !settings_.fetch.isZero())
            fetchQueue_.push(now + fetchTimes_.drawSample(settings_.fetch), item);
        else
            deliver(item);
    }

    bool isBacklogCleared(TimePoint now) const;
    bool refillBuffer(TimePoint now);
    std::optional<Item> handleFullBuffer(Item item, TimePoint now);
    bool tryStartWorkerFor(Item item, TimePoint now);
    bool tryGrowPool(TimePoint now);
    void setCallerBusy(bool isBusy, TimePoint now);

    std::optional<ConsumerWakeup> fireResourceTimer(TimePoint now);
    WorkerPool::Context createPoolContext(TimePoint now);
    SharedResources::Context createResourceContext(TimePoint now)
    {
        return {settings_, workClock_, getStatistics(), activityRecorder_ ? &*activityRecorder_ : nullptr,
                now};
    }
    void copyIdleWorkerCount() { idleCount_ = waitingCount_ = workerPool_.getIdleCount(); }
    void updateUsedFeatures();
    void updateNormalConcurrency();

    int idleCount_ = 0;
    int waitingCount_ = 0;
    int blockedCount_ = 0;
    int workingCount_ = 0;
    bool isCallerBusy_ = false;
    /// Never cleared, because fetches, retries and blocked consumers outlive a change of settings.
    FeatureSet usedFeatures_;

    OutcomeTracker outcomes_;
    WorkClock workClock_;
    RecoveryTracker recovery_;
    Settings settings_;
    EventQueue<Item> fetchQueue_;
    AdmissionQueue queue_;
    SampleBuffer fetchTimes_;
    std::optional<ActivityRecorder> activityRecorder_;
    WorkerPool workerPool_;
    SharedResources sharedResources_;
    std::shared_ptr<const Trace> trace_;
    /// More progressing items than this slow each other by more than the present load does.
    int normalConcurrency_ = 0;
};

} // namespace poolscope
