#pragma once

#include "core/config/Settings.h"
#include "core/config/TimelineEvent.h"
#include "core/config/Trace.h"
#include "core/stats/Metric.h"

#include <QStringList>

#include <algorithm>
#include <memory>

namespace poolscope {

/// The offered rate divided by the capacity for work, and by that for fetches. Above 1 a backlog grows.
struct Utilization {
    double work = 0;
    double fetch = 0;
    /// Against the peak capacity. It is less than `work` if throughput falls as more items progress.
    double workAtPeak = 0;

    double getMax() const { return std::max(work, fetch); }
    double getMaxAtPeak() const { return std::max(workAtPeak, fetch); }
};

/// All inputs of a run.
struct Scenario {
    /// The initial values.
    Settings settings;
    Timeline timeline{};
    /// The requests of `settings.trace`; null until the file is read.
    std::shared_ptr<const Trace> trace{};
    QString title{};
    QString notes{};
    /// What `run`, `size` and `sweep` check, without the implied targets. They do not affect the simulation.
    Targets targets{};
    /// The parameters that the scenario file and the options state. applyDefaults() sets the others.
    QStringList statedParameters{};
    /// Whether they leave `work` unset, so that a trace must have durations.
    bool isWorkUnset = false;

    /// A copy with `current` as its settings and an empty timeline.
    Scenario copyWithSettings(const Settings& current) const { return {current, {}, trace}; }
    /// The timeline with its ramps and waypoints expanded.
    Timeline getSteps() const { return expandTimeline(timeline, settings); }
    /// A copy with every timeline event applied to the settings, and an empty timeline.
    Scenario getFinalScenario() const;
    /// Removes the timeline events that set `parameter`. Returns whether there were any.
    bool removeEvents(const QString& parameter);
    /// Gives the pool and the runtime parameters, unless stated, the defaults of the system and the trace.
    void applyDefaults();
    /// Resets the parameters that do not apply to the pool, and removes their timeline events.
    void resetInapplicableParameters();
    /// Whether the trace overrides `parameter`, so that setting it has no effect.
    bool isSuppliedByTrace(const QString& parameter) const;

    /// Whether a scenario file or command line must state `work`. Beside a trace it overrides the durations,
    /// so it is stated only if it applies.
    bool needsWorkParameter() const;
    /// Sets `trace`. Throws an InputError if it has no durations and `work` is unset.
    void setTrace(std::shared_ptr<const Trace> loadedTrace);

    /// The classes by `Item::Tags::classIndex`: those of the trace if it has any, with the fields that
    /// `settings.classes` gives them, and otherwise `settings.classes`.
    std::vector<TrafficClass> getClasses() const;

    /// P: the mean arrival rate in items/s. Zero for backlog arrivals; for a closed loop, the rate if no item
    /// waits.
    double getRate() const;
    /// 1/C: the mean work time.
    double getMeanWorkSeconds() const;
    /// Of `getClasses()[classIndex]`, which is `trafficClass`.
    double getMeanWorkSeconds(const TrafficClass& trafficClass, int classIndex) const;
    /// P/C: the offered load, which is the mean number of busy consumers in an unbounded pool.
    double getLoad() const { return getRate() * getMeanWorkSeconds(); }
    /// The maximum of P/C over the timeline.
    double getPeakLoad() const;
    /// The items that progress at once in a saturated pool, within the limits of workers, connections and
    /// bulkheads.
    double getMaxConcurrency() const;
    /// The concurrency with the highest throughput, at most getMaxConcurrency().
    double getPeakConcurrency() const;
    /// The mean number of progressing items at getRate(), with their slowdown; at most getMaxConcurrency().
    double getMeanConcurrency() const;
    /// Items/s while `concurrency` items progress.
    double getThroughput(double concurrency) const;
    /// The long-run items/s of a saturated pool, without fetches. It is an upper bound with bulkheads,
    /// caller-runs or a connection fraction below 100%, where variable work times leave workers unused.
    double getCapacity() const { return getThroughput(getMaxConcurrency()); }
    /// At a rate between getCapacity() and this, the pool keeps up only until it is first saturated.
    double getPeakCapacity() const { return getThroughput(getPeakConcurrency()); }
    /// At `rate` items/s.
    Utilization getUtilization(double rate) const;
    /// At getRate(). The rate of a closed loop is limited by the capacity.
    Utilization getUtilization() const;
    /// Whether the rate exceeds `threshold` times the peak capacity. A closed loop is never overloaded.
    bool isOverloaded(double threshold = 1) const;

    /// `settings.duration` if set; otherwise the scaled span of the trace plus 1 s, or maxDuration without a
    /// trace.
    Duration getExpectedLength() const;

    /// Throws an InputError if the combination of parameters is invalid, initially or after any timeline
    /// event.
    void validate() const;

    /// The command-line options that reproduce this scenario. Default values are omitted.
    QStringList getOptions() const;
    /// `poolscope run ...`, quoted for a POSIX shell.
    QString getCommandLine() const;
};

} // namespace poolscope
