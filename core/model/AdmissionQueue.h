#pragma once

#include "core/model/ClassQueues.h"
#include "core/model/OutcomeTracker.h"
#include "core/model/Producer.h"

namespace poolscope {

/// The items that no consumer has taken: the producer, the buffer, and the overflow and expiry rules between
/// them. Losses are reported to the OutcomeTracker that a call is given.
class AdmissionQueue {
public:
    explicit AdmissionQueue(const Scenario& scenario);

    void applySettings(const Settings& settings, TimePoint now);

    /// An idle consumer counts as a free slot: the item passes through the buffer before the gauges are
    /// updated.
    template <FeatureSet features = allFeatures>
    bool isFull(bool hasIdleConsumer) const
    {
        return !hasIdleConsumer && getDepth<features>() >= capacity_;
    }

    template <FeatureSet features = allFeatures>
    int getDepth() const
    {
        return hasClassQueues<features>() ? classQueues_->getDepth() : buffer_.getDepth();
    }

    /// Whether the bulkhead of the item's class, if there is one, lets a consumer take it.
    template <FeatureSet features = allFeatures>
    bool isEligible(const Item& item) const
    {
        return !hasClassQueues<features>() || classQueues_->isEligible(item);
    }

    template <FeatureSet features = allFeatures>
    bool hasEligibleItem() const
    {
        return hasClassQueues<features>() ? classQueues_->hasEligibleItem() : !buffer_.isEmpty();
    }

    /// Adds `delta` to the items that count against the bulkhead of this item's class.
    template <FeatureSet features = allFeatures>
    void addHeldItems(const Item& item, int delta)
    {
        if (hasClassQueues<features>())
            classQueues_->addHeldItems(item, delta);
    }

    template <FeatureSet features = allFeatures>
    void offerItem(const Item& item, bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now)
    {
        if (isFull<features>(hasIdleConsumer && isEligible<features>(item))) [[unlikely]]
            handleOverflow(item, outcomes, now);
        else
            enqueueItem<features>(item, now);
    }

    /// Like offerItem(), except that a retry never blocks the producer.
    void offerRetry(Item item, bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now);

    /// Requires hasEligibleItem().
    template <FeatureSet features = allFeatures>
    Item dequeueItem(TimePoint now)
    {
        if (hasClassQueues<features>())
            return classQueues_->dequeueNext(lifoThreshold_, now);
        if (features.contains(Feature::Lifo) && buffer_.isOccupiedFor(lifoThreshold_, now)) [[unlikely]]
            return buffer_.dequeueNewest();
        return buffer_.dequeueOldest();
    }

    bool isProducerBlocked() const { return blockedProducerItem_.has_value(); }
    /// Offers the blocked producer's item again, if there is one, after a slot or the settings have changed.
    void retryBlockedProducerItem(bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now);

    /// The age at which an item is discarded; `infiniteTime` without a TTL, or with stale=work.
    Duration getDiscardAge() const { return discardAge_; }
    template <FeatureSet features = allFeatures>
    TimePoint getNextExpiryTime() const
    {
        const TimePoint oldestCreationTime =
            getDepth<features>() == 0
                ? (blockedProducerItem_ ? blockedProducerItem_->creationTime : infiniteTime)
            : hasClassQueues<features>() ? classQueues_->getOldestCreationTime()
                                         : buffer_.getItems().front().creationTime;
        return addSaturating(oldestCreationTime, discardAge_);
    }
    void expireOldestItem(bool hasIdleConsumer, OutcomeTracker& outcomes, TimePoint now);

    std::int64_t countCreatedSince(TimePoint time) const;

    Producer& getProducer() { return producer_; }
    const Producer& getProducer() const { return producer_; }
    std::vector<Item> getOldestItems(int maxCount) const
    {
        return classQueues_ ? classQueues_->getOldestItems(maxCount) : buffer_.getOldestItems(maxCount);
    }

    template <FeatureSet features = allFeatures>
    bool hasClassQueues() const
    {
        return features.contains(Feature::ClassQueues) && classQueues_.has_value();
    }

private:
    template <FeatureSet features = allFeatures>
    void enqueueItem(const Item& item, TimePoint now)
    {
        if (hasClassQueues<features>())
            classQueues_->enqueue(item, now);
        else
            buffer_.enqueue(item, now);
    }
    Item dequeueOldest() { return classQueues_ ? classQueues_->dequeueOldest() : buffer_.dequeueOldest(); }
    void copySettings(const Settings& settings);
    void handleOverflow(Item item, OutcomeTracker& outcomes, TimePoint now);
    Item unblockProducer(OutcomeTracker& outcomes, TimePoint now);

    Buffer buffer_;
    int capacity_ = 0;
    OverflowPolicy overflowPolicy_{};
    /// The discipline is LIFO once the buffer has been non-empty for this long.
    Duration lifoThreshold_{};
    Duration discardAge_{};
    std::optional<Item> blockedProducerItem_;
    Producer producer_;
    /// Replaces `buffer_` if it is set.
    std::optional<ClassQueues> classQueues_;
};

} // namespace poolscope
