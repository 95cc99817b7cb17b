#pragma once

#include "core/config/Settings.h"

#include <QList>
#include <QString>

namespace poolscope {

/// One timeline entry: a new value for a runtime parameter, or a stall of all work. The parameter changes in
/// one step, along a linear ramp, or through waypoints.
struct TimelineEvent {
    /// Scripted events belong to the scenario. The others were created interactively during this run.
    /// ContinuedInput is user input that a run merges into the preceding entry, such as one move of a slider
    /// drag.
    /// RampStep marks the small intermediate steps that expandTimeline() generates for a ramp.
    enum class Origin { Scripted, UserInput, ContinuedInput, InjectedFault, RampStep };

    /// An intermediate value, which holds from `offset` after the entry's time until the next one.
    struct Waypoint {
        Duration offset{};
        QString value;

        bool operator==(const Waypoint&) const = default;
    };

    Duration time{};
    QString name;
    QString value;
    Origin origin = Origin::Scripted;
    /// The time that the parameter takes to reach `value`.
    Duration length{};
    QList<Waypoint> waypoints{};

    /// Reads "30s:rate=40", "30s:stall=5s", "30s..60s:rate=40" or "30s..31s:rate=40 via 25@30s 32@30.5s".
    /// Throws InputError, also for a signed value such as "+5".
    static TimelineEvent parse(const QString& text);
    QString toString() const;
    /// "30s" or "30s..60s".
    QString serializeTimes() const;
    /// "rate 40", or "rate → 40" for a ramp.
    QString formatLabel() const;

    TimePoint getEndTime() const { return time + length; }
    bool isStep() const { return length == 0ns && waypoints.isEmpty(); }
    bool isStall() const { return name == "stall"; }
    /// Zero unless this is a stall.
    Duration getStallDuration() const;
    /// Assigns the final value.
    void applyTo(Settings& settings) const;

    bool operator==(const TimelineEvent&) const = default;
};

/// Sorted by time; events with equal times are applied in insertion order. An entry ends any earlier ramp of
/// its parameter.
using Timeline = QList<TimelineEvent>;

/// Inserts `event` in time order. ContinuedInput extends the preceding entry, if that is user input for the
/// same parameter.
void insertEvent(Timeline& timeline, TimelineEvent event);

/// Whether the parameter `name` has a linear ramp.
bool supportsRamp(const QString& name);

/// Replaces ramps and waypoints by steps, for a run that starts with `settings`. Code that depends on the
/// intermediate values of a timeline reads this form.
Timeline expandTimeline(const Timeline& timeline, Settings settings);

} // namespace poolscope
