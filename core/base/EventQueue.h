#pragma once

#include "core/base/Duration.h"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace poolscope {

/// A priority queue of payloads by time, earliest first.
///
/// A tournament tree, not a heap: an update follows one fixed path to the root and has no unpredictable
/// branch. pop() defers its update, so that the push() which usually follows reuses the slot and updates the
/// path once.
template <class Payload>
class EventQueue {
public:
    EventQueue() { grow(); }

    std::size_t getSize() const { return slotCount_ - freeSlots_.size() - (vacantSlot_ == noSlot ? 0 : 1); }

    /// `infiniteTime` when empty.
    TimePoint getNextTime()
    {
        if (vacantSlot_ != noSlot) {
            freeSlots_.push_back(vacantSlot_);
            updatePath(vacantSlot_, infiniteTime);
            vacantSlot_ = noSlot;
        }
        return times_[1];
    }

    /// Removes the payload whose time getNextTime() has just returned.
    Payload pop()
    {
        vacantSlot_ = winners_[1];
        return payloads_[vacantSlot_];
    }

    void push(TimePoint time, const Payload& payload)
    {
        std::size_t slot = vacantSlot_;
        vacantSlot_ = noSlot;
        if (slot == noSlot) {
            if (freeSlots_.empty()) [[unlikely]]
                grow();
            slot = freeSlots_.back();
            freeSlots_.pop_back();
        }
        payloads_[slot] = payload;
        updatePath(slot, time);
    }

    std::ptrdiff_t countIf(const auto& predicate) const
    {
        std::ptrdiff_t count = 0;
        for (std::size_t slot = 0; slot < slotCount_; ++slot)
            count += slot != vacantSlot_ && times_[slotCount_ + slot] != infiniteTime &&
                     predicate(payloads_[slot]);
        return count;
    }

private:
    static constexpr std::size_t noSlot = ~std::size_t{0};

    void updatePath(std::size_t slot, TimePoint time)
    {
        TimePoint* const times = times_.data();
        std::size_t* const winners = winners_.data();
        std::size_t node = slotCount_ + slot;
        times[node] = time;
        do {
            const TimePoint siblingTime = times[node ^ 1];
            // A mask, because the compiler turns two selections on one condition into a branch.
            const std::size_t siblingMask = -static_cast<std::size_t>(siblingTime < time);
            slot ^= (slot ^ winners[node ^ 1]) & siblingMask;
            time = TimePoint{std::min(time.count(), siblingTime.count())};
            node /= 2;
            times[node] = time;
            winners[node] = slot;
        } while (node > 1);
    }

    [[gnu::noinline]] void grow()
    {
        const std::size_t previousCount = slotCount_;
        slotCount_ = std::max<std::size_t>(2, 2 * previousCount);
        std::vector<TimePoint> times(2 * slotCount_, infiniteTime);
        std::copy_n(times_.data() + previousCount, previousCount, times.data() + slotCount_);
        times_ = std::move(times);
        winners_.resize(2 * slotCount_);
        for (std::size_t slot = 0; slot < slotCount_; ++slot)
            winners_[slotCount_ + slot] = slot;
        for (std::size_t node = slotCount_ - 1; node > 0; --node) {
            const std::size_t child = 2 * node + (times_[2 * node + 1] < times_[2 * node] ? 1 : 0);
            times_[node] = times_[child];
            winners_[node] = winners_[child];
        }
        payloads_.resize(slotCount_);
        for (std::size_t slot = slotCount_; slot > previousCount; --slot)
            freeSlots_.push_back(slot - 1);
    }

    // For each node, the earliest time in its subtree and the slot that holds it. The root is node 1.
    std::vector<TimePoint> times_;
    std::vector<std::size_t> winners_;
    std::vector<Payload> payloads_;
    std::vector<std::size_t> freeSlots_;
    std::size_t slotCount_ = 0;
    std::size_t vacantSlot_ = noSlot;
};

} // namespace poolscope
