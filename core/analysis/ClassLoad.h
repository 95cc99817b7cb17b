#pragma once

#include "core/config/Scenario.h"

namespace poolscope {

/// The part of the traffic that belongs to one class.
struct ClassLoad {
    TrafficClass trafficClass;
    double arrivalFraction = 0;
    double meanWorkSeconds = 0;

    /// The mean number of workers that it needs when all classes together bring `rate` items/s.
    double getLoad(double rate) const { return rate * arrivalFraction * meanWorkSeconds; }
};

/// In the order of Scenario::getClasses().
std::vector<ClassLoad> computeClassLoads(const Scenario& scenario);

/// A class that is much slower than the others, and makes up much of the load.
struct SlowClass {
    ClassLoad slow;
    /// The other class with the most arrivals.
    ClassLoad starved;
    /// The slow class with a bulkhead that leaves enough workers for the others, unless it has one.
    std::optional<TrafficClass> withBulkhead{};
    /// The slow class with a priority below all others, unless the starved class precedes it already.
    std::optional<TrafficClass> withLowPriority{};
};

std::optional<SlowClass> findSlowClass(const Scenario& scenario, double rate);

/// `settings` with the priority and bulkhead of `trafficClass` in the class of that name. A class of a trace
/// is added if absent.
Settings copyWithClass(Settings settings, const TrafficClass& trafficClass);

} // namespace poolscope
