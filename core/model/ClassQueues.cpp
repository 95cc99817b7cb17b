#include "core/model/ClassQueues.h"

#include <ranges>
#include <set>

namespace poolscope {

ClassQueues::ClassQueues(std::span<const TrafficClass> classes)
{
    // Keys sort by descending priority. The key of a class with `maxWork` is unique.
    const auto getQueueKey = [&](int classIndex) {
        return std::pair(-classes[classIndex].priority, classes[classIndex].maxWork ? classIndex : -1);
    };
    const auto classIndices = std::views::iota(0, static_cast<int>(classes.size()));
    const auto keys = classIndices | std::views::transform(getQueueKey) | std::ranges::to<std::set>();
    queues_.resize(keys.size());
    for (const int classIndex : classIndices) {
        const auto queueIndex = std::distance(keys.begin(), keys.find(getQueueKey(classIndex)));
        queueIndices_.at(classIndex) = static_cast<std::uint8_t>(queueIndex);
        hasBulkheads_ = hasBulkheads_ || classes[classIndex].maxWork;
        ClassQueue& queue = queues_[queueIndex];
        queue.freeSlotCount = classes[classIndex].maxWork.value_or(std::numeric_limits<int>::max());
        for (const auto& [otherIndex, otherKey] : keys | std::views::enumerate)
            queue.equalPriorityMask |= std::uint32_t{otherKey.first == getQueueKey(classIndex).first}
                                       << otherIndex;
    }
}

int ClassQueues::findQueue(std::uint32_t mask, const auto& getKey) const
{
    int bestIndex = std::countr_zero(mask);
    for (mask &= mask - 1; mask != 0; mask &= mask - 1) {
        const int index = std::countr_zero(mask);
        bestIndex = getKey(queues_[index].buffer) < getKey(queues_[bestIndex].buffer) ? index : bestIndex;
    }
    return bestIndex;
}

int ClassQueues::findOldestQueue(std::uint32_t mask) const
{
    return findQueue(mask, [](const Buffer& buffer) { return buffer.getItems().front().creationTime; });
}

int ClassQueues::findNewestQueue(std::uint32_t mask) const
{
    return findQueue(mask, [](const Buffer& buffer) { return -buffer.getItems().back().creationTime; });
}

Item ClassQueues::dequeueOldest()
{
    return recordRemoval(queues_[findOldestQueue(occupiedMask_)].buffer.dequeueOldest());
}

TimePoint ClassQueues::getOldestCreationTime() const
{
    return depth_ == 0 ? infiniteTime
                       : queues_[findOldestQueue(occupiedMask_)].buffer.getItems().front().creationTime;
}

std::int64_t ClassQueues::countCreatedSince(TimePoint time) const
{
    std::int64_t count = 0;
    for (const ClassQueue& queue : queues_)
        count += queue.buffer.countCreatedSince(time);
    return count;
}

std::vector<Item> ClassQueues::getOldestItems(int maxCount) const
{
    std::vector<Item> items;
    for (const ClassQueue& queue : queues_)
        items.append_range(queue.buffer.getOldestItems(maxCount));
    std::ranges::stable_sort(items, {}, &Item::creationTime);
    items.resize(std::min(depth_, maxCount));
    return items;
}

} // namespace poolscope
