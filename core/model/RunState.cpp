#include "core/model/RunState.h"

namespace poolscope {

RunState::RunState(const Scenario& scenario, RecordingLevel recordingLevel)
    : model(scenario, recordingLevel == RecordingLevel::TimeSeriesAndActivity),
      initialSettings_(scenario.settings), timeline_(scenario.timeline), steps_(scenario.getSteps()),
      nextSample_(recordingLevel == RecordingLevel::MetricsOnly ? infiniteTime : sampleInterval_)
{
}

void RunState::scheduleEvent(TimelineEvent event)
{
    // The applied steps must remain a prefix of the expanded timeline.
    if (appliedEventCount_ > 0)
        event.time = std::max(event.time, steps_.at(appliedEventCount_ - 1).time);
    Timeline timeline = timeline_;
    insertEvent(timeline, std::move(event));
    Timeline steps = expandTimeline(timeline, initialSettings_);
    Scenario{model.getSettings(), steps.mid(appliedEventCount_)}.validate();
    timeline_ = std::move(timeline);
    steps_ = std::move(steps);
}

void RunState::setSampleInterval(Duration interval, TimePoint now)
{
    if (nextSample_ == infiniteTime || interval == sampleInterval_)
        return;
    sampleInterval_ = interval;
    nextSample_ = now - now % interval + interval;
}

void RunState::closeSample(TimePoint now)
{
    if (nextSample_ == infiniteTime)
        return;
    recorder_.closeSample(model.getStatistics(), model.getSettings(), now);
    nextSample_ = now - now % sampleInterval_ + sampleInterval_;
}

Report RunState::getReport(TimePoint now, std::int64_t assignedItemCount) const
{
    Report report = model.getStatistics().getReport(now);
    report.inFlight = assignedItemCount + model.countOwnedItems();
    if (appliedEventCount_ > 0 && appliedEventCount_ == steps_.size() && !model.getSettings().isSaturated()) {
        const Settings& settings = model.getSettings();
        const bool overloaded = !settings.hasTrace() && Scenario{settings}.getUtilization().workAtPeak > 1;
        const bool recovered = (model.getRecoveryTime(now) && !overloaded) || model.hasDrained();
        report.recovery = recovered ? Report::Recovery::Recovered : Report::Recovery::NotRecovered;
        report.recoveryTime = model.getRecoveryTime(now).value_or(0ns);
        report.bufferGrowth = model.getDepthGrowthSinceIncident();
    }
    return report;
}

Snapshot RunState::getSnapshot(TimePoint now, std::int64_t assignedItemCount) const
{
    Snapshot snapshot;
    snapshot.now = now;
    snapshot.settings = model.getSettings();
    snapshot.timeline = timeline_;
    snapshot.lastStepTime = lastEventTime_;
    snapshot.report = getReport(now, assignedItemCount);
    snapshot.totals = model.getStatistics().getTotals();
    // What was lost while an old backlog drained says nothing about the present settings.
    const auto recovery = model.getRecoveryTime(now);
    const TimePoint since = recovery ? incidentEndTime_ + *recovery : lastEventTime_;
    snapshot.recent = recorder_.getWindowStatistics(
        model.getStatistics(), std::clamp(since, now - TimeSeriesRecorder::retentionWindow, now - 1s), now);
    for (const GaugeId gaugeId : getEnumValues<GaugeId>())
        snapshot.gauges[gaugeId] = model.getStatistics().gauges[gaugeId].getValue();
    snapshot.delayedItemCount = model.countDelayedItems(now);
    snapshot.throttled = model.isProducerHeldBack();
    snapshot.slowdown = model.getStatistics().slowdown;
    snapshot.stalled = model.getWorkClock().isStalled(now);
    snapshot.workClock = model.getWorkClock().toWorkTime(now);
    snapshot.queuedItems = model.getQueue().getOldestItems(Snapshot::maxQueuedItemCount);
    if (const auto& activityRecorder = model.getActivityRecorder()) {
        snapshot.activityIntervals = activityRecorder->getIntervals();
        snapshot.activityRetentionStart = activityRecorder->getRetentionStart();
    }
    return snapshot;
}

void RunState::updateMeasurement(TimePoint now)
{
    // A sample ends at every checkpoint, so that none straddles a change.
    closeSample(now);
    if (getWarmupEnd() <= now)
        model.getStatistics().startMeasuring(now);
}

void RunState::applyNextEvent(TimePoint now)
{
    const TimelineEvent& event = steps_.at(appliedEventCount_++);
    lastEventTime_ = now;
    // The steps of a ramp are too close together to measure each, so the window then spans the last second.
    if (nextSample_ != infiniteTime && event.origin != TimelineEvent::Origin::RampStep)
        recorder_.resetWindow(model.getStatistics(), now);
    incidentEndTime_ = std::max(incidentEndTime_, now + event.getStallDuration());
    model.applyEvent(event, now, incidentEndTime_);
}

} // namespace poolscope
