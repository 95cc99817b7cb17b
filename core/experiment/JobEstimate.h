#pragma once

#include "core/config/Scenario.h"

namespace poolscope {

/// Items a second: the arrival rate, or an upper bound on the throughput if arrivals are saturated.
double estimateItemRate(const Scenario& scenario);

/// The first attempts that one run simulates. Without a trace, the scenario must have a duration.
double estimateItemCount(const Scenario& scenario);

/// The items of the shortest possible evaluation by simulation.
double estimateMinItemCount(Scenario scenario);

/// Throws an InputError that states the estimate if simulating `itemCount` items would take more than a day.
/// A `threadCount` of 0 is one for each core.
void rejectIfOverOneDay(double itemCount, int threadCount);

} // namespace poolscope
