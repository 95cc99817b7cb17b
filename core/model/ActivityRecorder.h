#pragma once

#include "core/model/Item.h"

#include <boost/circular_buffer.hpp>

#include <array>
#include <bit>
#include <deque>
#include <vector>

namespace poolscope {

enum class ConsumerState : std::uint8_t {
    Inactive,
    Waiting,
    Fetching,
    Blocked,
    Working,
    Starting,
    ConnectionWait
};

/// An interval that one consumer spent in one state.
struct ActivityInterval {
    ConsumerState state = ConsumerState::Inactive;
    TimePoint begin{};
    /// `infiniteTime` while the interval is open.
    TimePoint end = infiniteTime;
    /// `item.tags.lane` is always set, and the other fields once the consumer has an item.
    Item item{};
    /// On the work clock.
    TimePoint workEndTime{};
};

/// The current and recent states of each consumer, for the diagram and the lane view. A new consumer takes
/// the lowest free lane, and is not recorded if there is none.
class ActivityRecorder {
public:
    static constexpr std::uint32_t laneCount = 64;

    void beginWait(TimePoint now);
    /// The consumer that has waited longest takes the item. Returns its lane.
    std::uint8_t assignLane(Item item, TimePoint now);
    /// `laneCount` if none is free. A lane is in use while its state is not `Inactive`.
    std::uint8_t findFreeLane() const { return static_cast<std::uint8_t>(std::countr_one(usedLaneMask_)); }
    /// For a consumer without an item.
    void recordLaneState(ConsumerState consumerState, std::uint8_t lane, TimePoint now);
    void recordTransition(ConsumerState consumerState, Item item, TimePoint now, TimePoint workEnds = {});

    /// Finished intervals by end time, then the open ones by lane.
    std::vector<ActivityInterval> getIntervals() const;
    /// No interval that ends after this time has been discarded.
    TimePoint getRetentionStart() const
    {
        return finishedIntervals_.full() ? finishedIntervals_.front().end : 0ns;
    }

private:
    std::array<ActivityInterval, laneCount> currentIntervals_{};
    std::uint64_t usedLaneMask_ = 0;
    std::deque<std::uint8_t> idleLanes_;
    boost::circular_buffer<ActivityInterval> finishedIntervals_{1024};
};

} // namespace poolscope
