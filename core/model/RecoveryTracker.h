#pragma once

#include "core/base/Duration.h"

#include <algorithm>
#include <optional>

namespace poolscope {

/// Measures the time from the end of an incident until the backlog first clears.
class RecoveryTracker {
public:
    /// Restarts the measurement for an incident that ends at `endTime`.
    void beginIncident(TimePoint endTime, int bufferDepth)
    {
        incidentEndTime_ = timerTime_ = endTime;
        firstClearTime_ = infiniteTime;
        depthAtIncidentEnd_ = bufferDepth;
    }

    bool hasIncident() const { return incidentEndTime_ != infiniteTime; }

    /// The end of the incident is an event, so that a pool that is idle at that instant counts as recovered.
    TimePoint getTimerTime() const { return timerTime_; }
    void fireTimer(int bufferDepth)
    {
        timerTime_ = infiniteTime;
        depthAtIncidentEnd_ = bufferDepth;
    }

    void recordBacklogCleared(TimePoint now)
    {
        if (now < incidentEndTime_)
            return;
        firstClearTime_ = std::min(firstClearTime_, now);
        lastClearTime_ = now;
    }

    /// Empty if the backlog has not cleared, or has returned for more than half the time since the incident.
    std::optional<Duration> getRecoveryTime(TimePoint now, bool isBacklogCleared) const
    {
        if (firstClearTime_ == infiniteTime ||
            (!isBacklogCleared && now - lastClearTime_ > (now - incidentEndTime_) / 2))
            return {};
        return firstClearTime_ - incidentEndTime_;
    }

    int getDepthAtIncidentEnd() const { return depthAtIncidentEnd_; }

private:
    TimePoint incidentEndTime_ = infiniteTime;
    TimePoint timerTime_ = infiniteTime;
    TimePoint firstClearTime_ = infiniteTime;
    TimePoint lastClearTime_{};
    int depthAtIncidentEnd_ = 0;
};

} // namespace poolscope
