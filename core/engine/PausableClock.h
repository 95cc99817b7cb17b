#pragma once

#include "core/base/Duration.h"

#include <algorithm>
#include <optional>

namespace poolscope {

/// Wall time since the start of a run, excluding pauses, and clamped to a limit.
class PausableClock {
public:
    using SteadyClock = std::chrono::steady_clock;

    TimePoint getCurrentTime() const
    {
        return std::min(pausedAt_ ? *pausedAt_ : SteadyClock::now() - origin_, limit_);
    }
    /// The wall time at which the clock reads `time`, unless it is paused before.
    SteadyClock::time_point toWallTime(Duration time) const { return origin_ + time; }

    bool isPaused() const { return pausedAt_.has_value(); }
    void pause() { pausedAt_ = getCurrentTime(); }
    void resume()
    {
        origin_ = SteadyClock::now() - getCurrentTime();
        pausedAt_.reset();
    }

    Duration getLimit() const { return limit_; }
    void setLimit(Duration limit) { limit_ = limit; }

private:
    SteadyClock::time_point origin_;
    std::optional<Duration> pausedAt_ = 0ns;
    Duration limit_ = maxDuration;
};

} // namespace poolscope
