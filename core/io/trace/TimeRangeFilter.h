#pragma once

#include "core/io/trace/RequestLog.h"

#include <string_view>

namespace poolscope::trace {

/// What the timestamps of a log count from.
struct LogClock {
    enum class Origin {
        /// Offsets, to which no date or time of day applies.
        Unknown,
        /// Times with no date.
        Midnight,
        /// Dates and epoch timestamps.
        Epoch
    };

    Origin origin = Origin::Unknown;
    /// The zone in which the dates are written, if they have one: 2 h for "+02:00".
    Duration utcOffset{};

    /// From the text of the first timestamp. `isEpoch` says whether a number is an epoch timestamp.
    static LogClock fromTimestamp(std::string_view cell, bool isEpoch);
};

/// The interval [begin, end), in the timestamps of a log.
struct TimeRange {
    TimePoint begin;
    TimePoint end;
};

/// Applies `from` and `to`. Each is an offset from the first request ("90s"), a date ("2025-03-01 14:00") or
/// a time of day ("14:00"). Without a zone of its own, it is in `timeZone` if that is set, and otherwise in
/// the zone in which the log is written.
class TimeRangeFilter {
public:
    /// Throws an InputError for invalid syntax, so construct it before a long read.
    explicit TimeRangeFilter(const TraceOptions& options);

    /// The part of `extent` that is selected. Throws an InputError if it is empty.
    TimeRange resolveRange(TimeRange extent, const LogClock& clock) const;
    /// Keeps the requests that arrive in the range; `log.timestampPosition` must be final. Returns the line
    /// for the import summary, or none if neither bound is set. Throws an InputError if no request remains.
    QStringList applyTo(RequestLog& log, const LogClock& clock) const;

private:
    struct Bound {
        enum class Kind { Offset, TimeOfDay, Date };

        QString name;
        QString text;
        Kind kind;
        Duration time;
        bool hasZone = false;
    };

    std::optional<Bound> parseBound(const QString& name, const QString& text) const;
    /// A time of day resolves to its first occurrence within `window`, or else to the nearest one.
    TimePoint resolveBound(const Bound& bound, TimePoint first, TimeRange window,
                           const LogClock& clock) const;
    [[noreturn]] void throwEmptyRange(TimeRange extent) const;

    DateOrder dateOrder_;
    const std::chrono::time_zone* zone_;
    std::optional<Bound> from_;
    std::optional<Bound> to_;
};

} // namespace poolscope::trace
