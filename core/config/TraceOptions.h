#pragma once

#include "core/base/Duration.h"

#include <QStringList>

#include <optional>

namespace poolscope {

/// With Auto, the format decides; an unknown format's timestamps mark the start.
enum class TimestampPosition { Auto, Start, End };
enum class DateOrder { Auto, DayFirst, MonthFirst };
enum class DecimalSeparator { Auto, Point, Comma };

/// The `workColumn` value that selects the `work` parameter even if the format has a work column.
inline constexpr const char* noWorkColumn = "none";

/// The trace path that selects standard input.
inline constexpr const char* standardInputPath = "-";

/// The size of the pool that wrote a log.
struct RecordedWorkers {
    enum class Kind { Auto, Unlimited, Fixed };
    Kind kind = Kind::Auto;
    int count = 0;

    bool operator==(const RecordedWorkers&) const = default;
};

/// The trace files and their parsing options. Unset options are inferred from the files; if that fails,
/// reading throws.
struct TraceOptions {
    /// One path on each line: the files of a rotated log, in any order. "-" is standard input.
    QString path;
    QString timeColumn;
    QString workColumn;
    /// If set, rows are rates per interval rather than requests.
    QString rateColumn;
    /// If set, its values divide the requests into classes.
    QString classColumn;
    /// An nginx log_format or Apache LogFormat string.
    QString logFormat;
    /// One condition on each line, such as "status=200". A request must meet them all.
    QString filter;
    /// Only requests from and before these times are kept: offsets from the first request, or dates.
    QString from;
    QString to;
    /// The IANA name of the zone of times that have none.
    QString timeZone;
    std::optional<Duration> timeUnit;
    std::optional<Duration> workUnit;
    RecordedWorkers recordedWorkers;
    TimestampPosition timestampPosition = TimestampPosition::Auto;
    DateOrder dateOrder = DateOrder::Auto;
    DecimalSeparator decimalSeparator = DecimalSeparator::Auto;

    QStringList getPaths() const { return path.split('\n', Qt::SkipEmptyParts); }

    bool operator==(const TraceOptions&) const = default;
};

} // namespace poolscope
