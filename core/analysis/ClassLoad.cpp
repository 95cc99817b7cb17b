#include "core/analysis/ClassLoad.h"

#include "core/analysis/Bottleneck.h"

#include <cmath>
#include <utility>

namespace poolscope {
namespace {

/// Leaves the other classes their load and a square-root margin, or a smaller margin if the slow class then
/// fits.
int computeBulkhead(double workerCount, double slowLoad, double otherLoad)
{
    const double limit = std::floor(workerCount - otherLoad - std::sqrt(otherLoad));
    const double minStableLimit = std::floor(slowLoad) + 1;
    const bool fitsBoth = workerCount - minStableLimit > otherLoad;
    return static_cast<int>(
        std::clamp(fitsBoth ? std::max(limit, minStableLimit) : limit, 0.0, workerCount - 1));
}

} // namespace

std::vector<ClassLoad> computeClassLoads(const Scenario& scenario)
{
    std::vector<ClassLoad> loads;
    for (int classIndex = 0; const TrafficClass& trafficClass : scenario.getClasses())
        loads.push_back(
            {trafficClass, trafficClass.weight, scenario.getMeanWorkSeconds(trafficClass, classIndex++)});
    double total = 0;
    for (const ClassLoad& load : loads)
        total += load.arrivalFraction;
    for (ClassLoad& load : loads)
        load.arrivalFraction /= total;
    return loads;
}

std::optional<SlowClass> findSlowClass(const Scenario& scenario, double rate)
{
    constexpr double minWorkRatio = 4;
    std::vector<ClassLoad> others = computeClassLoads(scenario);
    if (others.size() < 2)
        return {};
    const auto heaviest =
        std::ranges::max_element(others, {}, [](const ClassLoad& load) { return load.getLoad(1); });
    const ClassLoad slow = std::exchange(*heaviest, {});
    others.erase(heaviest);
    SlowClass result{slow, *std::ranges::max_element(others, {}, &ClassLoad::arrivalFraction)};
    double otherLoad = 0;
    int minPriority = result.starved.trafficClass.priority;
    for (const ClassLoad& other : others) {
        otherLoad += other.getLoad(rate);
        minPriority = std::min(minPriority, other.trafficClass.priority);
    }
    if (slow.meanWorkSeconds <= minWorkRatio * result.starved.meanWorkSeconds ||
        2 * slow.getLoad(rate) < otherLoad)
        return {};

    const double workerCount =
        std::floor(createFixedPool(scenario, scenario.settings.maxWork).getMaxConcurrency());
    const int bulkhead = computeBulkhead(workerCount, slow.getLoad(rate), otherLoad);
    if (bulkhead > 0 && slow.trafficClass.maxWork.value_or(maxSimulatedConsumerCount) > bulkhead &&
        !scenario.settings.isSaturated())
        result.withBulkhead.emplace(slow.trafficClass).maxWork = bulkhead;
    if (slow.trafficClass.priority >= result.starved.trafficClass.priority && minPriority > -1000)
        result.withLowPriority.emplace(slow.trafficClass).priority = minPriority - 1;
    return result;
}

Settings copyWithClass(Settings settings, const TrafficClass& trafficClass)
{
    const auto match = std::ranges::find(settings.classes, trafficClass.name, &TrafficClass::name);
    TrafficClass& target =
        match != settings.classes.end() ? *match : settings.classes.emplace_back(trafficClass.name);
    target.priority = trafficClass.priority;
    target.maxWork = trafficClass.maxWork;
    return settings;
}

} // namespace poolscope
