#pragma once

#include "core/config/Scenario.h"

#include <vector>

namespace poolscope {

/// The traffic and the capacity that a scenario plans, in items/s, over equal intervals from time zero.
struct TrafficCurve {
    /// The mean of each interval. Zero for backlog arrivals.
    std::vector<double> offeredRates;
    /// At the end of each interval. Infinite if items take no time.
    std::vector<double> capacities;

    static TrafficCurve compute(const Scenario& scenario, Duration span, int intervalCount);
};

} // namespace poolscope
