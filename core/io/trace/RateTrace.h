#pragma once

#include "core/base/JobControl.h"
#include "core/io/trace/TimeRangeFilter.h"

namespace poolscope::trace {

/// One row of a rate curve.
struct RateSample {
    TimePoint timestamp;
    /// Requests per second; finite and not negative.
    double rate;
};

/// The limit on the expected request count of a rate curve. Each replication holds its own sample in memory.
inline constexpr std::int64_t maxRateTraceRequestCount = 20'000'000;

/// Turns a rate curve, in any order, into Poisson arrivals with no work times. A rate holds until the next
/// timestamp, or for the median step at the end and before a gap of more than 5 steps. Applies `from` and
/// `to`. Sets everything in the trace but `format` and `skippedRowCount`, and starts its summary. Throws
/// InputError or CancelledError.
Trace buildRateTrace(std::vector<RateSample> samples, const LogClock& clock, const TraceOptions& options,
                     const JobControl& jobControl);

} // namespace poolscope::trace
