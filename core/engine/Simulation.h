#pragma once

#include "core/base/JobControl.h"
#include "core/engine/SchemeInterpreter.h"
#include "core/model/RunState.h"

#include <deque>

namespace poolscope {

/// The pool in virtual time, on the caller's thread. Results depend only on the scenario, not on how the
/// run is divided into calls.
class Simulation {
public:
    /// The scenario must be valid.
    explicit Simulation(const Scenario& scenario,
                        RecordingLevel recordingLevel = RecordingLevel::MetricsOnly);

    /// Every event before this time has been processed, and none at or after it.
    TimePoint getCurrentTime() const { return now_; }

    /// Runs until `time`, or for about `eventBudget` events, or until a trace has drained if it is to end
    /// then.
    void runUntil(TimePoint time, std::int64_t eventBudget = std::numeric_limits<std::int64_t>::max());

    /// Runs to the scenario's end, or until cancelled.
    void runToEnd(JobControl& jobControl);

    /// The scenario's duration, or `maxDuration`.
    TimePoint getEndTime() const { return end_; }
    bool hasEnded() const { return now_ >= end_; }
    /// Lets a run that has ended go on.
    void extend();

    /// Adds an event to the timeline, with its time relative to now. Throws InputError.
    void scheduleEvent(TimelineEvent event);

    /// Adds an arrival now, outside the producer's schedule, unless the buffer is full.
    void injectItem(Duration work, std::uint8_t classIndex = 0);
    /// Makes a copy of a run diverge from the original.
    void reseed(std::uint64_t seed) { runState_.model.reseed(seed); }
    void restartMeasuring() { runState_.model.getStatistics().restartMeasuring(now_); }
    const Statistics& getStatistics() const { return runState_.model.getStatistics(); }
    std::int64_t getBacklog() const { return runState_.model.getBacklog(); }

    std::int64_t countDelayedItems() const { return runState_.model.countDelayedItems(now_); }

    void setSampleInterval(Duration interval) { runState_.setSampleInterval(interval, now_); }
    void closeSample() { runState_.closeSample(now_); }
    TimeSeries takeTimeSeries() { return runState_.takeTimeSeries(); }

    Report getReport() const { return runState_.getReport(now_, countAssignedItems()); }
    Snapshot getSnapshot() const;

private:
    /// A single-threaded semaphore. Its count is negative after it has shrunk below the permits in use.
    class SimulatedSemaphore {
    public:
        explicit SimulatedSemaphore(int count) : count_(count) {}
        bool tryAcquire()
        {
            if (count_ <= 0)
                return false;
            --count_;
            return true;
        }
        /// For a permit that is known to be free.
        void acquireUnchecked() { --count_; }
        void release() { ++count_; }
        void resizeBy(int permits) { count_ += permits; }
        int getAvailableCount() const { return std::max(count_, 0); }

    private:
        int count_;
    };
    template <FeatureSet features>
    class Driver;

    std::int64_t runSpecializedLoop(TimePoint horizon, std::int64_t eventBudget);
    template <FeatureSet features>
    [[gnu::flatten, gnu::noinline]] std::int64_t runEvents(TimePoint horizon, std::int64_t eventBudget);
    void processCheckpoint();
    template <FeatureSet features>
    void startConsumer(const Item& item, TimePoint now);
    template <FeatureSet features>
    void resumeAfterWork(const Item& item, TimePoint now);
    template <FeatureSet features>
    [[gnu::flatten, gnu::noinline]] void interpretConsumers(Item item, bool isWorkDone, TimePoint now);
    SchemeInterpreter::Context<SimulatedSemaphore> createInterpreterContext(TimePoint now)
    {
        return {runState_.model, waitPermits_, workPermits_, now};
    }
    void enqueueBlockedItem(Item item);
    void resumeBlocked(TimePoint now);
    template <FeatureSet features = allFeatures>
    void dispatchUntilIdle(TimePoint now);
    std::int64_t countAssignedItems() const;

    TimePoint now_{};
    SimulatedSemaphore waitPermits_;
    SimulatedSemaphore workPermits_;
    /// Keyed by the end of each item's work, on the work clock.
    EventQueue<Item> completionQueue_;
    std::deque<Item> blockedItems_;
    RunState runState_;

    std::optional<SchemeInterpreter> interpreter_;
    TimePoint end_;
    bool endsWhenDrained_;
    /// Roughly where the run will end, for progress and for the length of samples.
    TimePoint expectedEnd_;
};

/// The report of a whole run. Throws CancelledError.
Report simulate(const Scenario& scenario, const JobControl& jobControl);

} // namespace poolscope
