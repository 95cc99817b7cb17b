#include "core/model/ActivityRecorder.h"

#include <algorithm>

namespace poolscope {

void ActivityRecorder::beginWait(TimePoint now)
{
    idleLanes_.push_back(findFreeLane());
    recordLaneState(ConsumerState::Waiting, idleLanes_.back(), now);
}

void ActivityRecorder::recordLaneState(ConsumerState consumerState, std::uint8_t lane, TimePoint now)
{
    Item none;
    none.tags.lane = lane;
    recordTransition(consumerState, none, now);
}

std::uint8_t ActivityRecorder::assignLane(Item item, TimePoint now)
{
    item.tags.lane = idleLanes_.front();
    idleLanes_.pop_front();
    recordTransition(ConsumerState::Fetching, item, now);
    return item.tags.lane;
}

void ActivityRecorder::recordTransition(ConsumerState consumerState, Item item, TimePoint now,
                                        TimePoint workEnds)
{
    if (item.tags.lane >= laneCount)
        return;
    ActivityInterval& interval = currentIntervals_[item.tags.lane];
    if (interval.state != ConsumerState::Inactive && now > interval.begin) {
        finishedIntervals_.push_back(interval);
        finishedIntervals_.back().end = now;
    }
    interval = {consumerState, now, infiniteTime, item, workEnds};
    const std::uint64_t laneMask = std::uint64_t{1} << item.tags.lane;
    usedLaneMask_ =
        consumerState == ConsumerState::Inactive ? usedLaneMask_ & ~laneMask : usedLaneMask_ | laneMask;
}

std::vector<ActivityInterval> ActivityRecorder::getIntervals() const
{
    std::vector<ActivityInterval> all(finishedIntervals_.begin(), finishedIntervals_.end());
    std::ranges::copy_if(currentIntervals_, std::back_inserter(all),
                         [](const ActivityInterval& s) { return s.state != ConsumerState::Inactive; });
    return all;
}

} // namespace poolscope
