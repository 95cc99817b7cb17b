#pragma once

#include "core/base/Duration.h"

#include <algorithm>

namespace poolscope {

/// The clock on which work progresses. It stops during a stall, which thus delays every completion at once.
class WorkClock {
public:
    Duration toWorkTime(TimePoint now) const { return std::max(now, resumeTime_) - stalledDuration_; }
    /// The time at which this clock shows `workTime`, unless another stall comes first.
    Duration toRunTime(Duration workTime) const { return workTime + stalledDuration_; }
    bool isStalled(TimePoint now) const { return now < resumeTime_; }

    void addStall(TimePoint now, Duration length)
    {
        const TimePoint from = std::max(now, resumeTime_);
        resumeTime_ = std::max(from, now + length);
        stalledDuration_ += resumeTime_ - from;
    }

private:
    Duration stalledDuration_{};
    TimePoint resumeTime_{};
};

} // namespace poolscope
