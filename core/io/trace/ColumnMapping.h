#pragma once

#include "core/config/TraceOptions.h"
#include "core/io/trace/TableReader.h"

namespace poolscope::trace {

/// The cells of the first rows of a table.
using SampleRows = QList<QStringList>;

/// The indices and units of the table columns from which a trace is read.
struct ColumnMapping {
    int time = 0;
    /// Set if `time` has only the time of day.
    std::optional<int> date;
    std::optional<Duration> timeUnit;
    /// Start or End.
    TimestampPosition timestampPosition = TimestampPosition::Start;

    std::optional<int> duration;
    /// For rows that have no value in `duration`.
    std::optional<int> fallbackDuration;
    std::optional<Duration> durationUnit;
    /// Whether `duration` has the timestamp of the request's end.
    bool isEndTimestamp = false;
    /// If false, `duration` serves only to find the start of each request.
    bool isDurationWork = true;

    std::optional<int> status;
    /// Set if rows are rates per interval.
    std::optional<int> rate;
};

/// Precedence: `options`, then the table's format, then column names and `samples`. Throws InputError.
ColumnMapping chooseColumns(const TableReader& table, const SampleRows& samples, const TraceOptions& options);

/// Throws an InputError that names `option` unless exactly one column has this name.
int getColumnIndex(const TableReader& table, const QString& name, const char* option);

} // namespace poolscope::trace
