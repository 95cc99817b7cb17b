#include "core/model/AdmissionQueue.h"

namespace poolscope {

AdmissionQueue::AdmissionQueue(const Scenario& scenario) : producer_(scenario)
{
    copySettings(scenario.settings);
    const std::vector<TrafficClass> classes = scenario.getClasses();
    if (std::ranges::any_of(classes, [](const TrafficClass& trafficClass) {
            return trafficClass.priority != 0 || trafficClass.maxWork;
        }))
        classQueues_.emplace(classes);
}

void AdmissionQueue::applySettings(const Settings& settings, TimePoint now)
{
    producer_.applySettings(settings, now);
    copySettings(settings);
}

void AdmissionQueue::offerRetry(Item item, bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now)
{
    if (isFull(hasIdleConsumer && isEligible(item)) && overflowPolicy_ == OverflowPolicy::Block)
        outcomes.recordLoss(item, ItemOutcome::Dropped, now);
    else
        offerItem(item, hasIdleConsumer, outcomes, now);
}

void AdmissionQueue::retryBlockedProducerItem(bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now)
{
    const bool drops =
        overflowPolicy_ == OverflowPolicy::DropNewest || overflowPolicy_ == OverflowPolicy::DropOldest;
    if (blockedProducerItem_ && (drops || !isFull(hasIdleConsumer && isEligible(*blockedProducerItem_))))
        offerItem(unblockProducer(outcomes, now), hasIdleConsumer, outcomes, now);
}

void AdmissionQueue::expireOldestItem(bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now)
{
    const Item item = getDepth() == 0 ? unblockProducer(outcomes, now) : dequeueOldest();
    outcomes.recordLoss(item, ItemOutcome::Expired, now);
    retryBlockedProducerItem(hasIdleConsumer, outcomes, now);
}

std::int64_t AdmissionQueue::countCreatedSince(TimePoint time) const
{
    return (classQueues_ ? classQueues_->countCreatedSince(time) : buffer_.countCreatedSince(time)) +
           (blockedProducerItem_ && blockedProducerItem_->creationTime >= time ? 1 : 0);
}

void AdmissionQueue::copySettings(const Settings& settings)
{
    capacity_ = settings.buffer;
    overflowPolicy_ = settings.overflow;
    lifoThreshold_ = settings.order == QueueDiscipline::Fifo   ? infiniteTime
                     : settings.order == QueueDiscipline::Lifo ? 0ns
                                                               : settings.adaptiveAfter;
    discardAge_ =
        settings.stale == ExpiryPolicy::Discard ? settings.ttl.value_or(infiniteTime) : infiniteTime;
}

void AdmissionQueue::handleOverflow(Item item, OutcomeTracker& outcomes, TimePoint now)
{
    switch (overflowPolicy_) {
        // Only the producer's own items can run on it, and QueueingModel passes those to it.
    case OverflowPolicy::CallerRuns:
    case OverflowPolicy::DropNewest: outcomes.recordLoss(item, ItemOutcome::Dropped, now); break;
    case OverflowPolicy::DropOldest:
        enqueueItem(item, now);
        outcomes.recordLoss(dequeueOldest(), ItemOutcome::Dropped, now);
        break;
    case OverflowPolicy::Block:
        blockedProducerItem_ = item;
        producer_.stop(now);
        outcomes.getStatistics().throttle.setValue(1, now);
        break;
    }
}

Item AdmissionQueue::unblockProducer(OutcomeTracker& outcomes, TimePoint now)
{
    producer_.restart(now);
    outcomes.getStatistics().throttle.setValue(0, now);
    return *std::exchange(blockedProducerItem_, std::nullopt);
}

} // namespace poolscope
