#pragma once

#include "core/model/Buffer.h"

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace poolscope {

/// The buffer when classes have priorities or bulkheads: queues with a shared capacity. Each bulkhead has its
/// own, and the other classes of one priority share one.
class ClassQueues {
public:
    explicit ClassQueues(std::span<const TrafficClass> classes);

    int getDepth() const { return depth_; }
    /// Whether the bulkhead of the item's class lets a consumer take it.
    bool isEligible(const Item& item) const { return (eligibleMask_ & getMask(item)) != 0; }
    bool hasEligibleItem() const { return (eligibleMask_ & occupiedMask_) != 0; }

    void enqueue(const Item& item, TimePoint now)
    {
        getQueue(item).buffer.enqueue(item, now);
        occupiedMask_ |= getMask(item);
        ++depth_;
    }
    /// Takes from the eligible classes of the highest priority. Requires hasEligibleItem().
    Item dequeueNext(Duration lifoThreshold, TimePoint now)
    {
        ClassQueue& highestPriority = queues_[std::countr_zero(eligibleMask_ & occupiedMask_)];
        const std::uint32_t mask = eligibleMask_ & occupiedMask_ & highestPriority.equalPriorityMask;
        Buffer& oldest =
            std::has_single_bit(mask) ? highestPriority.buffer : queues_[findOldestQueue(mask)].buffer;
        return recordRemoval(oldest.isOccupiedFor(lifoThreshold, now)
                                 ? queues_[findNewestQueue(mask)].buffer.dequeueNewest()
                                 : oldest.dequeueOldest());
    }
    /// Of any class. Requires an item.
    Item dequeueOldest();
    /// `infiniteTime` when empty.
    TimePoint getOldestCreationTime() const;

    /// Adds `delta` to the number of items of this item's class that consumers hold.
    void addHeldItems(const Item& item, int delta)
    {
        if (!hasBulkheads_)
            return;
        const int freeSlotCount = getQueue(item).freeSlotCount -= delta;
        eligibleMask_ = (eligibleMask_ & ~getMask(item)) | (freeSlotCount > 0 ? getMask(item) : 0);
    }

    std::int64_t countCreatedSince(TimePoint time) const;
    /// Oldest first.
    std::vector<Item> getOldestItems(int maxCount) const;

private:
    struct ClassQueue {
        Buffer buffer;
        /// The queues that have the same priority, including this one.
        std::uint32_t equalPriorityMask = 0;
        int freeSlotCount = 0;
    };

    ClassQueue& getQueue(const Item& item) { return queues_[queueIndices_[item.tags.classIndex]]; }
    std::uint32_t getMask(const Item& item) const
    {
        return std::uint32_t{1} << queueIndices_[item.tags.classIndex];
    }
    /// The queue in `mask` with the smallest `getKey(buffer)`. The mask must not be empty.
    int findQueue(std::uint32_t mask, const auto& getKey) const;
    int findOldestQueue(std::uint32_t mask) const;
    int findNewestQueue(std::uint32_t mask) const;

    Item recordRemoval(const Item& item)
    {
        --depth_;
        occupiedMask_ &= ~(getQueue(item).buffer.isEmpty() ? getMask(item) : 0);
        return item;
    }

    /// In descending order of priority.
    std::vector<ClassQueue> queues_;
    /// The index into `queues_` for each class index.
    std::array<std::uint8_t, maxClassCount> queueIndices_{};
    bool hasBulkheads_ = false;
    std::uint32_t occupiedMask_ = 0;
    std::uint32_t eligibleMask_ = ~std::uint32_t{0};
    int depth_ = 0;
};

} // namespace poolscope
