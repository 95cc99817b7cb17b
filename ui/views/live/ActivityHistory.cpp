#include "ui/views/live/ActivityHistory.h"

#include <algorithm>

namespace poolscope {

void ActivityHistory::append(const Snapshot& snapshot)
{
    const TimePoint retentionStart = snapshot.activityRetentionStart;
    // The snapshot is either complete, or separated from the history by a gap.
    if (retentionStart == 0ns || retentionStart >= endTime_ || snapshot.now < endTime_) {
        intervals_.clear();
        startTime_ = retentionStart;
    }
    endTime_ = snapshot.now;
    intervals_.erase(std::ranges::upper_bound(intervals_, retentionStart, {}, &ActivityInterval::end),
                     intervals_.end());
    std::ranges::copy_if(snapshot.activityIntervals, std::back_inserter(intervals_),
                         [&](const ActivityInterval& interval) { return interval.end > retentionStart; });
    for (; intervals_.size() > capacity; intervals_.pop_front())
        startTime_ = std::max(startTime_, intervals_.front().end);
}

} // namespace poolscope
