#pragma once

#include "core/base/Formatting.h"

#include <QString>

#include <vector>

namespace poolscope {

struct Parameter;
struct Settings;

struct Axis {
    struct Tick {
        double value;
        QString label;
        bool operator==(const Tick&) const = default;
    };

    double low = 0;
    double high = 1;
    std::vector<Tick> ticks{};
    QString title{};

    /// From zero to a round value just above `maxValue`.
    static Axis createFromZero(double maxValue, Unit unit);

    double toFraction(double value) const { return (value - low) / (high - low); }
    bool operator==(const Axis&) const = default;
};

/// The time interval that a chart shows.
struct TimeRange {
    TimePoint from{};
    TimePoint to{};
    /// Axis values are offsets from `to`, so that the axis needs no new layout as time advances.
    bool relative = false;

    Duration getSpan() const { return to - from; }
    double toAxisValue(Duration time) const { return toSeconds(relative ? time - to : time); }
    Axis getAxis() const;
};

/// The parameter's name in the system of `settings`, or else its label and its unit if it has one.
QString formatAxisTitle(const Parameter& parameter, const Settings& settings);

/// The minimum round duration (such as 5 s, 30 s or 10 min) that is at least `atLeast`.
Duration roundUpSpan(Duration atLeast);

} // namespace poolscope
