#include "core/analysis/Asymptotics.h"

#include "core/analysis/StandardQueue.h"
#include "core/config/Slowdown.h"

#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/tools/roots.hpp>

#include <ranges>

namespace poolscope {
namespace {

double getArrivalRate(const Settings& settings)
{
    if (!settings.isClosedLoop())
        return settings.rate * settings.scale;
    const Scenario scenario{settings};
    return std::min(scenario.getRate(), scenario.getPeakCapacity());
}

bool hasDeterministicArrivals(const Settings& settings)
{
    return settings.arrivals.kind == ArrivalProcess::Kind::Deterministic;
}

/// The variance that each item adds to the queue's depth.
double computeVariancePerItem(const Settings& settings)
{
    // Long items hold consumers rather than lengthen the queue, so a heavy tail is left to the pilot run.
    constexpr double maxWorkVariability = 4;
    double mean = 0;
    double meanSquare = 0;
    for (const WorkComponent& component : getWorkMixture(settings)) {
        mean += component.arrivalFraction * component.work.getMeanSeconds();
        meanSquare += component.arrivalFraction * component.work.getMeanSquareSeconds();
    }
    const bool isRandom = settings.work.isRandom() || !settings.classes.empty();
    const double workVariability = isRandom && mean > 0 ? std::max(meanSquare / (mean * mean) - 1, 0.0) : 0;
    return (hasDeterministicArrivals(settings) ? 0 : settings.arrivals.batchSize) +
           std::min(workVariability, maxWorkVariability) + (settings.fetch.isRandom() ? 1 : 0);
}

/// The logarithm of E[exp(exponent * work / mean)], for light-tailed work. Infinite where that diverges.
double computeLogMoment(const Distribution& work, double exponent)
{
    if (work.family == Distribution::Family::Exponential)
        return exponent < 1 ? -std::log1p(-exponent) : INFINITY;
    const double halfWidth = exponent * toSeconds(work.high - work.low) / work.getMeanSeconds() / 2;
    return exponent + (halfWidth > 0 ? std::log(std::sinh(halfWidth) / halfWidth) : 0);
}

QueueTimeScales estimateDiffusionTimeScales(const Settings& settings, double utilization)
{
    const double variance = std::max(computeVariancePerItem(settings), 1e-9);
    const double drift =
        std::max(std::abs(1 - 1 / std::max(utilization, 1.0)) + std::max(1 - utilization, 0.0), 1e-12);
    const double depth = getMaxQueueDepth(settings);
    const double batchSize = settings.arrivals.batchSize;

    double relaxation = variance / (drift * drift);
    // An overloaded queue must fill first.
    if (utilization > 1 + 1e-9)
        relaxation = std::max(relaxation, depth / drift / 2);
    else if (variance <= 1e-9)
        relaxation = 0;
    return {batchSize + std::min(relaxation, depth * depth / variance / 4),
            batchSize + std::min(variance / drift, depth)};
}

/// E[max(X - seconds, 0)].
double computeMeanExcess(const Distribution& work, double seconds)
{
    const double low = toSeconds(work.low);
    const double high = toSeconds(work.high);
    if (!work.isRandom() || (work.family == Distribution::Family::Uniform && seconds <= low))
        return std::max(work.getMeanSeconds() - seconds, 0.0);
    if (work.family == Distribution::Family::Uniform)
        return std::pow(std::max(high - seconds, 0.0), 2) / (2 * (high - low));
    return work.family == Distribution::Family::Exponential ? high * std::exp(-seconds / high)
                                                            : work.getMeanExcessSeconds(seconds);
}

/// The probability that a Poisson number of long items exceeds its mean by `spareCount`.
double computeOverlapProbability(double meanCount, double spareCount)
{
    return meanCount > 1e-300 && spareCount > 0
               ? boost::math::gamma_p(std::ceil(meanCount + spareCount), meanCount)
               : 0;
}

} // namespace

std::vector<WorkComponent> getWorkMixture(const Settings& settings)
{
    if (settings.classes.empty())
        return {{1, settings.work}};
    const double totalWeight = std::ranges::fold_left(
        settings.classes | std::views::transform(&TrafficClass::weight), 0.0, std::plus());
    std::vector<WorkComponent> mixture;
    mixture.reserve(settings.classes.size());
    for (const TrafficClass& trafficClass : settings.classes)
        mixture.push_back({trafficClass.weight / totalWeight, trafficClass.work.value_or(settings.work),
                           trafficClass.maxWork});
    return mixture;
}

double estimateSlowdown(const Scenario& scenario)
{
    return scenario.settings.hasSlowdown() ? computeSlowdown(scenario.settings, scenario.getMeanConcurrency())
                                           : 1;
}

double findMaxStableConcurrency(const Scenario& scenario)
{
    const auto counts =
        std::views::iota(static_cast<int>(scenario.getPeakConcurrency()), maxSimulatedConsumerCount + 2);
    const auto count = std::ranges::partition_point(counts, [&](int candidate) {
        return candidate < scenario.getMaxConcurrency() &&
               scenario.getThroughput(candidate + 1) > scenario.getRate();
    });
    return *count;
}

Scenario createUngrownPool(Scenario scenario)
{
    Settings& settings = scenario.settings;
    if (settings.pool == PoolKind::QueueFirst) {
        settings.pool = PoolKind::Fixed;
        settings.maxWork = std::clamp(settings.minWorkers, 1, settings.maxWork);
        scenario.resetInapplicableParameters();
    }
    return scenario;
}

std::optional<int> findPersistentWorkerCount(const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    if (settings.pool != PoolKind::QueueFirst || settings.isSaturated() || settings.isClosedLoop())
        return {};
    Scenario fixed = createUngrownPool(scenario);
    const int minCount = fixed.settings.maxWork;
    const double variance = std::max(computeVariancePerItem(settings), 1e-9);
    const auto counts = std::views::iota(minCount, settings.maxWork);
    const auto count = std::ranges::partition_point(counts, [&](int candidate) {
        fixed.settings.maxWork = candidate;
        const double drift = 1 - fixed.getUtilization().workAtPeak;
        // The mean time for a reflected Brownian motion to reach the depth of the buffer, in arrivals.
        const double exponent = 2 * drift * settings.buffer / variance;
        return drift <= 0 || variance / (2 * drift * drift) * (std::expm1(exponent) - exponent) <
                                 scenario.getRate() * toSeconds(1h);
    });
    return count != counts.end() && *count > minCount ? std::optional(*count) : std::nullopt;
}

double estimateRampSeconds(const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    if (!settings.hasElasticPool() || settings.minWorkers >= settings.maxWork)
        return 0;
    const double workerCount = settings.isSaturated()
                                   ? settings.maxWork
                                   : std::min<double>(settings.maxWork, 2 * scenario.getLoad() + 4);
    const double spawnRounds =
        settings.spawnConcurrency ? std::ceil(workerCount / *settings.spawnConcurrency) : 1;
    // The autoscaler at most doubles the count in each interval.
    const double intervalCount = settings.pool == PoolKind::Autoscale ? 1 + std::log2(workerCount) : 0;
    return spawnRounds * toSeconds(settings.spawnTime) +
           intervalCount * toSeconds(settings.autoscaleInterval);
}

double estimatePoolCycleSeconds(const Scenario& scenario, bool measuresWorkers)
{
    const Settings& settings = scenario.settings;
    if (!settings.hasElasticPool() || settings.minWorkers >= settings.maxWork)
        return 0;
    if (settings.isSaturated())
        return estimateRampSeconds(scenario);
    // A pool that seldom needs more than its minimum starts in its usual state.
    const double load = scenario.getLoad() * estimateSlowdown(scenario);
    const double itemsPerWorker =
        settings.pool == PoolKind::Autoscale ? std::min(settings.autoscaleTarget, 1.0) : 1;
    const double batchSize = settings.arrivals.batchSize;
    const bool staysAtMinimum =
        !settings.connections &&
        settings.minWorkers * itemsPerWorker >= load + 6 * std::sqrt(load * batchSize) + 6 * batchSize;
    const bool growsInstantly = settings.pool == PoolKind::GrowFirst && settings.spawnTime == 0ns;
    if (staysAtMinimum || (growsInstantly && !measuresWorkers))
        return 0;
    return estimateRampSeconds(scenario) +
           toSeconds(settings.pool == PoolKind::Autoscale ? settings.autoscaleWindow : settings.idleTimeout);
}

double getMaxQueueDepth(const Settings& settings)
{
    // Items also queue inside the workers for a shared resource, and in a producer that runs them.
    const double heldCount = settings.hasSharedResources() ? settings.maxWork : 0;
    const double capacity = settings.overflow == OverflowPolicy::CallerRuns
                                ? 1e12
                                : settings.buffer + settings.maxWait + heldCount;
    const bool discards = settings.ttl && settings.stale == ExpiryPolicy::Discard;
    return discards ? std::min(capacity, toSeconds(*settings.ttl) * getArrivalRate(settings) + 1 + heldCount)
                    : capacity;
}

QueueTimeScales estimateTimeScales(const Settings& settings, double utilization)
{
    if (settings.isSaturated())
        return {1, 1};
    const Scenario scenario{settings};
    const double rate = getArrivalRate(settings);
    if (settings.isClosedLoop()) {
        // The state is forgotten once every client has had a turn.
        const double clientCount = settings.arrivals.clientCount;
        return {std::max(clientCount, rate * settings.think.getQuantileSeconds(0.99) / settings.scale / 5),
                std::min(std::sqrt(clientCount), getMaxQueueDepth(settings))};
    }
    QueueTimeScales scales = estimateDiffusionTimeScales(settings, utilization);
    const auto includeQueue = [&](const Settings& queue, double queueUtilization, double arrivalFraction) {
        scales.relaxationItemCount = std::max(
            scales.relaxationItemCount,
            estimateDiffusionTimeScales(queue, queueUtilization).relaxationItemCount / arrivalFraction);
    };
    if (settings.pool == PoolKind::QueueFirst) {
        Scenario ungrown = createUngrownPool(scenario);
        // A full buffer makes the pool grow, so no items are yet overdue in the producer.
        if (settings.overflow == OverflowPolicy::CallerRuns)
            ungrown.settings.overflow = OverflowPolicy::DropNewest;
        includeQueue(ungrown.settings, ungrown.getUtilization().getMaxAtPeak(), 1);
    }
    for (const auto& [arrivalFraction, work, bulkhead] : getWorkMixture(settings)) {
        if (!bulkhead)
            continue;
        Settings alone = settings;
        alone.classes.clear();
        alone.work = work;
        alone.rate *= arrivalFraction;
        // A sample of evenly spaced arrivals is random.
        if (hasDeterministicArrivals(settings) && arrivalFraction < 1)
            alone.arrivals = {};
        includeQueue(alone,
                     rate * arrivalFraction * work.getMeanSeconds() * estimateSlowdown(scenario) / *bulkhead,
                     arrivalFraction);
    }
    return scales;
}

std::optional<GeometricLossTail> GeometricLossTail::create(const Settings& settings)
{
    // Below this, losses come in clusters small enough to count directly.
    constexpr double minUtilization = 0.7;
    const double utilization = getArrivalRate(settings) * settings.work.getMeanSeconds() / settings.maxWork;
    // The tail does not need Poisson arrivals, but everything else of a standard queue.
    Settings poisson = settings;
    poisson.arrivals = {};
    poisson.maxWait = 1;
    const bool isPlainQueue = StandardQueue::create(poisson) && !settings.isSaturated() &&
                              !settings.isClosedLoop() && !settings.ttl &&
                              settings.overflow != OverflowPolicy::Block;
    if (!isPlainQueue || settings.work.family == Distribution::Family::Lognormal ||
        utilization < minUtilization || utilization > 1 - 1e-6 || computeVariancePerItem(settings) < 0.1)
        return {};

    // At the root, the cumulant generating functions of arrivals and of completions cancel.
    const double batchSize = settings.arrivals.batchSize;
    const auto computeImbalance = [&](double exponent) {
        const double decayRate = computeLogMoment(settings.work, exponent);
        const double arrivals =
            hasDeterministicArrivals(settings) ? decayRate : std::expm1(decayRate * batchSize) / batchSize;
        return std::min(utilization * arrivals / exponent - 1, 1.0);
    };
    const double exponent = boost::math::tools::bisect(computeImbalance, 1e-14, 100.0,
                                                       boost::math::tools::eps_tolerance<double>(30))
                                .first;

    GeometricLossTail tail;
    tail.utilization_ = utilization;
    tail.decayRate_ = computeLogMoment(settings.work, exponent);
    // In a large pool, the tail decays more slowly until the depth exceeds the spare consumers.
    const double transientDepth = 2 * (1 - utilization) * settings.maxWork +
                                  3 * std::sqrt(settings.maxWork * batchSize) + 8 * batchSize;
    const double anchorCapacity = std::ceil(std::max(transientDepth, 1 / tail.decayRate_));
    if (settings.buffer <= anchorCapacity)
        return {};
    tail.anchorCapacity_ = static_cast<int>(anchorCapacity);
    return tail;
}

double GeometricLossTail::extrapolateLoss(double loss, int slotCount) const
{
    // Tijms's relation between the loss and the tail probability q of the unbounded queue: (1 - ρ) q / (1 - ρ
    // q).
    const double tailProbability =
        loss / (1 - utilization_ + utilization_ * loss) * std::exp(std::min(-decayRate_ * slotCount, 700.0));
    return tailProbability < 1 ? (1 - utilization_) * tailProbability / (1 - utilization_ * tailProbability)
                               : 1;
}

double computeLongOverloadFraction(const Settings& settings, double seconds)
{
    const std::vector<WorkComponent> mixture = getWorkMixture(settings);
    if (settings.isSaturated() || (mixture.size() == 1 && !mixture.front().isHeavyTailed()))
        return 0;
    Scenario scenario{settings};
    const double rate = getArrivalRate(settings);
    const double slowdown = estimateSlowdown(scenario);

    // The number of items with over `seconds` of work left is Poisson.
    double meanCount = 0;
    double bulkheadFraction = 0;
    for (const auto& [arrivalFraction, work, bulkhead] : mixture) {
        const double count = rate * arrivalFraction * slowdown * computeMeanExcess(work, seconds / slowdown);
        meanCount += std::min<double>(count, bulkhead.value_or(maxSimulatedConsumerCount));
        if (bulkhead)
            bulkheadFraction += computeOverlapProbability(
                count, *bulkhead - rate * arrivalFraction * slowdown * work.getMeanSeconds());
    }
    for (TrafficClass& trafficClass : scenario.settings.classes)
        trafficClass.maxWork.reset();
    // Until its buffer is full, a queue-first pool has only its minimum.
    if (const Scenario ungrown = createUngrownPool(scenario); !ungrown.isOverloaded())
        scenario = ungrown;
    const double spareCount = scenario.getMaxConcurrency() - rate * slowdown * scenario.getMeanWorkSeconds();
    return std::max(bulkheadFraction, computeOverlapProbability(meanCount, spareCount));
}

} // namespace poolscope
