#pragma once

#include "core/model/Snapshot.h"

#include <deque>

namespace poolscope {

/// Joins the consumer activity of consecutive snapshots, each of which holds only a few seconds of it.
class ActivityHistory {
public:
    static constexpr std::size_t capacity = 16'384;

    void append(const Snapshot& snapshot);

    /// Sorted by end time. The open intervals are last.
    const std::deque<ActivityInterval>& getIntervals() const { return intervals_; }
    /// No interval that ends after this time is missing.
    TimePoint getStartTime() const { return startTime_; }
    TimePoint getEndTime() const { return endTime_; }

private:
    std::deque<ActivityInterval> intervals_;
    TimePoint startTime_{};
    TimePoint endTime_{};
};

} // namespace poolscope
