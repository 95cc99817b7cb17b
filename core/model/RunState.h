#pragma once

#include "core/model/QueueingModel.h"
#include "core/model/Snapshot.h"
#include "core/policy/Scheme.h"

namespace poolscope {

/// What a run records beside its metrics. Each level costs speed, and none changes the metrics.
enum class RecordingLevel { MetricsOnly, TimeSeries, TimeSeriesAndActivity };

/// The part of a run that both clocks share: its model, timeline, warm-up and samples. A clock calls
/// processCheckpoint() at each getNextCheckpoint(), before the events of that instant.
class RunState {
public:
    static constexpr Duration liveSampleInterval = 20ms;

    RunState(const Scenario& scenario, RecordingLevel recordingLevel);

    QueueingModel model;

    TimePoint getNextCheckpoint() const
    {
        return std::min({nextSample_, getNextEventTime(), getWarmupEnd()});
    }

    /// Closes the sample, ends the warm-up and applies the timeline events that are due. `dispatch()` runs
    /// the consumers that this makes runnable.
    template <class Driver, class Dispatch>
    void processCheckpoint(TimePoint now, Driver& driver, const Dispatch& dispatch)
    {
        updateMeasurement(now);
        while (getNextEventTime() <= now) {
            const int waitBefore = model.getSettings().maxWait;
            const int workBefore = model.getSettings().maxWork;
            applyNextEvent(now);
            const int waitPermitDelta = model.getSettings().maxWait - waitBefore;
            const int workPermitDelta = model.getSettings().maxWork - workBefore;
            driver.getWaitPermits().resizeBy(waitPermitDelta);
            driver.getWorkPermits().resizeBy(workPermitDelta);
            dispatch();
            if ((waitPermitDelta > 0 || workPermitDelta > 0) && !model.getSettings().hasWorkerPool()) {
                scheme::handleLimitIncrease(driver);
                dispatch();
            }
        }
    }

    /// Adds an event, no earlier than the last applied step. Throws an InputError, and adds nothing, if it
    /// makes the run invalid.
    void scheduleEvent(TimelineEvent event);

    void setSampleInterval(Duration interval, TimePoint now);
    void closeSample(TimePoint now);
    void amendTotals() { recorder_.amendTotals(model.getStatistics()); }
    TimeSeries takeTimeSeries() { return recorder_.takeTimeSeries(); }

    /// `assignedItemCount` is the number of measured items that consumers hold.
    Report getReport(TimePoint now, std::int64_t assignedItemCount) const;
    /// Leaves the state and the permits to the clock.
    Snapshot getSnapshot(TimePoint now, std::int64_t assignedItemCount) const;

    bool isMeasured(const Item& item) const { return item.creationTime >= model.getSettings().warmup; }

private:
    TimePoint getNextEventTime() const
    {
        return appliedEventCount_ < steps_.size() ? steps_[appliedEventCount_].time : infiniteTime;
    }
    TimePoint getWarmupEnd() const
    {
        return model.getStatistics().isMeasuring() ? infiniteTime : model.getSettings().warmup;
    }
    void updateMeasurement(TimePoint now);
    void applyNextEvent(TimePoint now);

    Settings initialSettings_;
    Timeline timeline_;
    /// The expansion of `timeline_`, which is what the run applies.
    Timeline steps_;
    qsizetype appliedEventCount_ = 0;
    TimePoint lastEventTime_{};
    /// When the last event so far, and every stall, has ended.
    TimePoint incidentEndTime_{};
    TimeSeriesRecorder recorder_;
    Duration sampleInterval_ = liveSampleInterval;
    TimePoint nextSample_;
};

} // namespace poolscope
