#pragma once

#include "core/config/Settings.h"
#include "core/model/Item.h"

#include <boost/circular_buffer.hpp>

#include <algorithm>
#include <vector>

namespace poolscope {

/// Queued items, always sorted by age. Memory follows the depth reached, not the capacity allowed.
class Buffer {
public:
    bool isEmpty() const { return items_.empty(); }
    int getDepth() const { return static_cast<int>(items_.size()); }
    const boost::circular_buffer<Item>& getItems() const { return items_; }

    void enqueue(const Item& item, TimePoint now)
    {
        if (items_.full()) [[unlikely]]
            grow();
        occupiedSince_ = items_.empty() ? now : occupiedSince_;
        items_.push_back(item);
    }

    Item dequeueOldest()
    {
        const Item item = items_.front();
        items_.pop_front();
        return item;
    }

    Item dequeueNewest()
    {
        const Item item = items_.back();
        items_.pop_back();
        return item;
    }

    /// Whether a non-empty buffer has been non-empty for at least `duration`.
    bool isOccupiedFor(Duration duration, TimePoint now) const { return now - occupiedSince_ >= duration; }

    std::ptrdiff_t countCreatedSince(Duration time) const
    {
        return items_.end() - std::partition_point(items_.begin(), items_.end(), [&](const Item& item) {
                   return item.creationTime < time;
               });
    }

    std::vector<Item> getOldestItems(int maxCount) const
    {
        return {items_.begin(), items_.begin() + std::min(getDepth(), maxCount)};
    }

private:
    [[gnu::noinline]] void grow()
    {
        items_.set_capacity(std::clamp<std::size_t>(4 * items_.size(), 256, maxBufferCapacity + 2));
    }

    boost::circular_buffer<Item> items_;
    TimePoint occupiedSince_{};
};

} // namespace poolscope
