#pragma once

#include "core/base/JobControl.h"
#include "core/io/trace/RequestLog.h"

namespace poolscope::trace {

/// Turns a log into arrivals and work times: places coarse timestamps, and removes the original queueing.
/// Sets everything in the trace but `format` and `skippedRowCount`, and starts its summary. Throws InputError
/// or CancelledError.
Trace buildTrace(RequestLog log, const TraceOptions& options, const JobControl& jobControl);

} // namespace poolscope::trace
