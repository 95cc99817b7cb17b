#pragma once

#include "core/config/Trace.h"

#include <span>

namespace poolscope::trace {

/// Replays the work recovered from `loggedRequests`, which hold logged durations, through a FIFO pool of
/// `workerCount`; an unbounded one if that is empty.
LatencyFit compareLatencies(std::span<const Trace::Request> loggedRequests, std::optional<int> workerCount);

} // namespace poolscope::trace
