#include "core/analysis/Bottleneck.h"

#include <cmath>
#include <ranges>

namespace poolscope {
namespace {

/// A smaller ratio of two capacities is not worth a change.
constexpr double minCapacityGain = 1.03;
constexpr double minGrowthFactor = 1.25;

int roundUpCount(double count)
{
    return static_cast<int>(std::min<double>(std::ceil(count - 1e-9), maxSimulatedConsumerCount));
}

/// Raises a limit to at least `count`. No limit stays no limit.
void raiseLimit(std::optional<int>& limit, double count)
{
    if (limit)
        limit = std::max(*limit, roundUpCount(count));
}

/// The smallest count of progressing items with more than `throughput`, or else the count at the peak.
int findMinConcurrency(const Scenario& pool, double throughput)
{
    const int peakCount = roundUpCount(pool.getPeakConcurrency());
    const auto counts = std::views::iota(1, peakCount + 1);
    return *std::ranges::partition_point(
        counts, [&](int count) { return count < peakCount && pool.getThroughput(count) <= throughput; });
}

} // namespace

Scenario createFixedPool(const Scenario& scenario, int workerCount)
{
    Scenario pool = scenario.copyWithSettings(scenario.settings);
    pool.settings.pool = PoolKind::Fixed;
    pool.settings.maxWork = workerCount;
    pool.settings.overflow = OverflowPolicy::DropNewest;
    for (TrafficClass& trafficClass : pool.settings.classes)
        trafficClass.maxWork.reset();
    return pool;
}

Bottleneck findBottleneck(const Scenario& scenario, int workerCount)
{
    using enum Bottleneck;
    Scenario pool = createFixedPool(scenario, workerCount);
    const double capacity = pool.getCapacity();
    if (!scenario.settings.hasSharedResources() || !std::isfinite(capacity))
        return Workers;
    if (pool.getPeakCapacity() > minCapacityGain * capacity)
        return ExcessWorkers;

    // Enlarges one limit after another, until the capacity grows.
    Settings& settings = pool.settings;
    const auto hasGained = [&] { return pool.getPeakCapacity() > 1.05 * capacity; };
    settings.maxWork = static_cast<int>(std::ceil(minGrowthFactor * workerCount));
    if (hasGained())
        return Workers;
    raiseLimit(settings.connections, minGrowthFactor * settings.connections.value_or(0));
    if (hasGained())
        return workerCount > scenario.settings.connections ? Connections : WorkersAndResources;
    raiseLimit(settings.cores, minGrowthFactor * settings.cores.value_or(0));
    if (hasGained())
        return workerCount * settings.cpuFraction >= scenario.settings.cores ? Cores : WorkersAndResources;
    return Contention;
}

std::optional<std::int64_t> findMinStableMaxWork(const Scenario& scenario, double rate)
{
    if (!scenario.settings.hasSharedResources())
        return std::llround(std::floor(rate * scenario.getMeanWorkSeconds())) + 1;
    const Scenario pool = createFixedPool(scenario, maxSimulatedConsumerCount);
    const double minThroughput = rate * (1 + 1e-9);
    return pool.getPeakCapacity() > minThroughput
               ? std::optional<std::int64_t>(findMinConcurrency(pool, minThroughput))
               : std::nullopt;
}

int suggestPermitCount(double load, int currentCount, int maxCount)
{
    return std::min(roundUpCount(std::max(load + std::sqrt(load), minGrowthFactor * currentCount)), maxCount);
}

Settings planCapacity(const Scenario& scenario, double load)
{
    const Settings& settings = scenario.settings;
    const double workSeconds = scenario.getMeanWorkSeconds();
    const int maxCount = settings.getMaxConsumerCount();
    Settings plan = settings;
    if (!settings.hasSharedResources() || workSeconds == 0) {
        plan.maxWork = suggestPermitCount(load, settings.maxWork, maxCount);
        return plan;
    }

    const double capacity = createFixedPool(scenario, settings.maxWork).getCapacity();
    Scenario unlimitedPool = createFixedPool(scenario, maxCount);
    unlimitedPool.settings.cores.reset();
    unlimitedPool.settings.connections.reset();
    // Under contention, the last tenth of the peak throughput takes most of the workers.
    const double throughput =
        std::min(std::max((load + std::sqrt(load)) / workSeconds, minGrowthFactor * capacity),
                 0.9 * unlimitedPool.getPeakCapacity());
    const int concurrency = findMinConcurrency(unlimitedPool, throughput * (1 - 1e-9));
    plan.maxWork = std::max(settings.maxWork, concurrency);
    raiseLimit(plan.connections, concurrency * settings.connectionFraction);
    raiseLimit(plan.cores, concurrency * settings.cpuFraction);

    const auto computePlannedCapacity = [&] {
        return createFixedPool(scenario.copyWithSettings(plan), plan.maxWork).getCapacity();
    };
    if (minCapacityGain * computePlannedCapacity() < throughput)
        plan.maxWork = concurrency;
    return computePlannedCapacity() > minCapacityGain * capacity ? plan : settings;
}

} // namespace poolscope
