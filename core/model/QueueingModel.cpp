#include "core/model/QueueingModel.h"

namespace poolscope {

QueueingModel::QueueingModel(const Scenario& scenario, bool recordsActivity)
    : outcomes_(scenario), settings_(scenario.settings), queue_(scenario),
      fetchTimes_(settings_.seed, RandomStreamId::Fetch), workerPool_(settings_),
      sharedResources_(settings_.seed), trace_(scenario.trace)
{
    if (recordsActivity)
        activityRecorder_.emplace();
    if (settings_.hasWorkerPool()) {
        workerPool_.createInitialWorkers(createPoolContext(0ns));
        copyIdleWorkerCount();
    }
    updateUsedFeatures();
    updateNormalConcurrency();
}

FeatureSet QueueingModel::getActiveFeatures() const
{
    const Statistics& statistics = getStatistics();
    FeatureSet features = usedFeatures_;
    features.addIf(!statistics.isMeasuring() || statistics.warmupItems.getUnfinishedCount() > 0,
                   Feature::Warmup);
    return features;
}

std::optional<QueueingModel::ConsumerWakeup> QueueingModel::fireTimer(TimePoint dueTime, TimePoint now)
{
    // As among other events, the end of work comes first.
    if (sharedResources_.getNextTimerTime() == dueTime)
        return fireResourceTimer(now);
    if (queue_.getNextExpiryTime() == dueTime) {
        queue_.expireOldestItem(idleCount_ > 0, outcomes_, now);
    } else if (outcomes_.getNextTimeoutTime() == dueTime) {
        outcomes_.timeOutOldestAttempt(now);
    } else if (fetchQueue_.getNextTime() == dueTime) {
        return ConsumerWakeup{fetchQueue_.pop()};
    } else if (workerPool_.getNextTimerTime() == dueTime) {
        const std::optional<Item> item = workerPool_.fireTimer(createPoolContext(now));
        copyIdleWorkerCount();
        return item.transform([](const Item& reservedItem) { return ConsumerWakeup{reservedItem}; });
    } else if (outcomes_.getNextRetryTime() == dueTime) {
        const Item item = outcomes_.createRetry();
        if (!isFull() || !tryStartWorkerFor(item, now))
            queue_.offerRetry(item, idleCount_ > 0, outcomes_, now);
    } else {
        recovery_.fireTimer(queue_.getDepth());
    }
    return {};
}

void QueueingModel::applyEvent(const TimelineEvent& event, TimePoint now, TimePoint incidentEndTime)
{
    const Distribution previousFetch = settings_.fetch;
    event.applyTo(settings_);
    if (settings_.fetch != previousFetch)
        fetchTimes_.discard();
    workClock_.addStall(now, event.getStallDuration());
    outcomes_.applySettings(settings_);
    queue_.applySettings(settings_, now);
    if (settings_.hasWorkerPool()) {
        workerPool_.applyLimits(createPoolContext(now));
        copyIdleWorkerCount();
    }
    sharedResources_.applySettings(createResourceContext(now));
    queue_.retryBlockedProducerItem(idleCount_ > 0, outcomes_, now);
    recovery_.beginIncident(incidentEndTime, queue_.getDepth());
    updateUsedFeatures();
    updateNormalConcurrency();
}

void QueueingModel::reseed(std::uint64_t seed)
{
    getProducer().reseed(seed);
    outcomes_.reseed(seed);
    fetchTimes_.reseed(seed);
    sharedResources_.reseed(seed);
}

void QueueingModel::dropAssignedItem(Item item, TimePoint now)
{
    releaseItem<allFeatures>(item, now);
    outcomes_.recordLoss(item, ItemOutcome::Dropped, now);
}

bool QueueingModel::isTraceStarved() const
{
    const bool isFetching = waitingCount_ > idleCount_;
    const bool isProducerStuck = settings_.hasTrace() && queue_.isProducerBlocked() && idleCount_ == 0;
    return (getProducer().hasTraceEnded() || isProducerStuck) && workingCount_ == 0 && !isFetching &&
           outcomes_.getPendingRetryCount() == 0;
}

bool QueueingModel::hasDrained() const
{
    return getProducer().hasTraceEnded() && getBacklog() == 0;
}

std::int64_t QueueingModel::countOwnedItems() const
{
    const TimePoint time = settings_.warmup;
    return queue_.countCreatedSince(time) + workerPool_.countReservedSince(time) +
           sharedResources_.getMeasuredItemCount() +
           fetchQueue_.countIf([time](const Item& item) { return item.creationTime >= time; });
}

std::int64_t QueueingModel::countDelayedItems(TimePoint now) const
{
    std::int64_t count = queue_.getDepth() + blockedCount_ + workerPool_.getReservedCount();
    if (usedFeatures_.contains(Feature::SharedResources))
        count += sharedResources_.getConnectionWaiterCount() +
                 std::max(sharedResources_.getProgressingCount() - normalConcurrency_, 0);
    if (usedFeatures_.contains(Feature::CallerRuns))
        count += std::llround(std::ceil(getProducer().estimateOverdueCount(now)));
    return count;
}

bool QueueingModel::isBacklogCleared(TimePoint now) const
{
    // An elastic pool may have retired all its workers.
    return (idleCount_ > 0 || getBacklog() == 0) && countDelayedItems(now) == 0 &&
           outcomes_.getPendingRetryCount() == 0;
}

/// Called when a consumer is idle and the buffer has no eligible item. Returns whether it now has one.
bool QueueingModel::refillBuffer(TimePoint now)
{
    if (queue_.isProducerBlocked()) {
        queue_.retryBlockedProducerItem(true, outcomes_, now);
    } else if (settings_.isSaturated()) {
        Item item = getProducer().createItem(now);
        outcomes_.recordCreation(item);
        queue_.offerItem(item, true, outcomes_, now);
    } else if (isBacklogCleared(now)) {
        recovery_.recordBacklogCleared(now);
    }
    return queue_.hasEligibleItem();
}

/// Handles an arrival that no idle consumer can take. Returns the item if the producer is to work on it.
std::optional<Item> QueueingModel::handleFullBuffer(Item item, TimePoint now)
{
    if (tryStartWorkerFor(item, now))
        return {};
    if (settings_.overflow != OverflowPolicy::CallerRuns) {
        queue_.offerItem(item, false, outcomes_, now);
        return {};
    }
    setCallerBusy(true, now);
    queue_.addHeldItems(item, 1);
    item.tags.executor = Executor::Caller;
    item.tags.lane = ActivityRecorder::laneCount;
    return item;
}

bool QueueingModel::tryStartWorkerFor(Item item, TimePoint now)
{
    if (!workerPool_.canGrowOnOverflow() || !queue_.isEligible(item))
        return false;
    queue_.addHeldItems(item, 1);
    item.tags.executor = Executor::Worker;
    workerPool_.startWorkerFor(item, createPoolContext(now));
    return true;
}

/// Called when no worker is idle. Returns whether one is now.
bool QueueingModel::tryGrowPool(TimePoint now)
{
    if (!queue_.hasEligibleItem())
        return false;
    workerPool_.startNeededWorkers(createPoolContext(now));
    copyIdleWorkerCount();
    return idleCount_ > 0;
}

void QueueingModel::setCallerBusy(bool isBusy, TimePoint now)
{
    isCallerBusy_ = isBusy;
    getStatistics().throttle.setValue(isBusy ? 1 : 0, now);
}

[[gnu::flatten]] std::optional<QueueingModel::ConsumerWakeup> QueueingModel::fireResourceTimer(TimePoint now)
{
    const auto workEnd = sharedResources_.fireTimer(queue_.hasEligibleItem() || settings_.isSaturated(),
                                                    createResourceContext(now));
    if (!workEnd)
        return {};
    if (workEnd->hasTimedOut) {
        --workingCount_;
        releaseItem<allFeatures>(workEnd->item, now);
        outcomes_.recordLoss(workEnd->item, ItemOutcome::Expired, now);
    } else {
        finishWork(workEnd->item, now);
    }
    return ConsumerWakeup{workEnd->item, workEnd->ticket};
}

WorkerPool::Context QueueingModel::createPoolContext(TimePoint now)
{
    return {settings_, getStatistics(), activityRecorder_ ? &*activityRecorder_ : nullptr, queue_.getDepth(),
            now};
}

void QueueingModel::updateNormalConcurrency()
{
    double count = maxSimulatedConsumerCount;
    if (settings_.hasSlowdown()) {
        const bool isProcessorSharingOnly = settings_.contention == 0 && settings_.coherency == 0;
        const double unslowedCount =
            isProcessorSharingOnly ? std::floor(*settings_.cores / settings_.cpuFraction) : 1;
        count = std::min(
            count, std::max(unslowedCount, std::ceil(Scenario{settings_, {}, trace_}.getMeanConcurrency())));
    }
    normalConcurrency_ = static_cast<int>(count);
}

void QueueingModel::updateUsedFeatures()
{
    usedFeatures_.addIf(recovery_.hasIncident(), Feature::Incident);
    // With one wait permit and constant limits, a consumer begins to wait only while a work permit is free.
    usedFeatures_.addIf(!settings_.hasWorkerPool() && (settings_.maxWait > 1 || recovery_.hasIncident()),
                        Feature::Blocking);
    usedFeatures_.addIf(settings_.overflow == OverflowPolicy::Block, Feature::Throttling);
    usedFeatures_.addIf(settings_.isSaturated(), Feature::Saturation);
    usedFeatures_.addIf(settings_.order != QueueDiscipline::Fifo, Feature::Lifo);
    usedFeatures_.addIf(settings_.ttl.has_value(), Feature::Expiry);
    usedFeatures_.addIf(settings_.retries > 0, Feature::Retries);
    usedFeatures_.addIf(!settings_.fetch.isZero(), Feature::Fetch);
    usedFeatures_.addIf(activityRecorder_.has_value(), Feature::ActivityRecording);
    usedFeatures_.addIf(settings_.hasWorkerPool(), Feature::WorkerPool);
    usedFeatures_.addIf(settings_.hasElasticPool(), Feature::ElasticPool);
    usedFeatures_.addIf(settings_.hasSharedResources(), Feature::SharedResources);
    usedFeatures_.addIf(settings_.overflow == OverflowPolicy::CallerRuns, Feature::CallerRuns);
    usedFeatures_.addIf(!getStatistics().classes.empty(), Feature::Classes);
    usedFeatures_.addIf(queue_.hasClassQueues(), Feature::ClassQueues);
    usedFeatures_.addIf(settings_.isClosedLoop(), Feature::ClosedLoop);
    usedFeatures_.addIf(settings_.hasEditedScheme() || settings_.hasRepairedScheme(), Feature::Interpreter);
}

} // namespace poolscope
