#include "core/analysis/Diagnosis.h"

#include <cmath>

namespace poolscope {
namespace {

/// An idle machine stays below this overhead unless the work time is under a few milliseconds.
constexpr double maxNegligibleOverhead = 0.05;

/// The time by which recent work ended late or was dispatched late, divided by its drawn work time.
double measureSchedulingOverhead(const Snapshot& snapshot)
{
    // With shared resources, the recorded end of work is only an estimate.
    if (snapshot.settings.clock != ClockMode::Real || snapshot.settings.hasSharedResources())
        return 0;
    const Duration stalledDuration = snapshot.now - snapshot.workClock;
    Duration overhead{};
    Duration work{};
    for (const ActivityInterval& interval : snapshot.activityIntervals) {
        if (interval.end == infiniteTime || interval.begin < snapshot.now - snapshot.recent.span)
            continue;
        if (interval.state == ConsumerState::Working) {
            overhead += std::max(interval.end - interval.workEndTime - stalledDuration, 0ns);
            work += interval.item.work;
        } else if (interval.state == ConsumerState::Fetching && snapshot.settings.fetch.isZero()) {
            overhead += interval.end - interval.begin;
        }
    }
    return work > 0ns ? computeRatio(overhead, work) : 0;
}

bool isLimitedByScheme(const Snapshot& snapshot)
{
    const auto& gauges = snapshot.gauges;
    const WindowStatistics& recent = snapshot.recent;
    const bool isStarved =
        gauges[GaugeId::Working] == 0 &&
        (gauges[GaugeId::Blocked] > 0 || (gauges[GaugeId::Waiting] == 0 && gauges[GaugeId::Buffer] > 0));
    const bool isUnderused = recent.hasEnoughData() && recent.mean[GaugeId::Waiting] < 0.05 &&
                             recent.mean[GaugeId::Working] < snapshot.settings.maxWork - 0.9;
    return snapshot.settings.hasEditedScheme() && (isStarved || isUnderused);
}

/// Classifies the symptom, and attributes it to max-work or max-wait. Returns the first kind whose condition
/// holds, so the order of the tests is their priority.
Diagnosis::Kind classifyPool(const Diagnosis& values, const Scenario& current, const Snapshot& snapshot)
{
    using enum Diagnosis::Kind;
    if (snapshot.stalled)
        return Stalled;
    if (isLimitedByScheme(snapshot))
        return SchemeLimited;

    const Settings& settings = snapshot.settings;
    const WindowStatistics& recent = snapshot.recent;
    const bool isMeasured = recent.hasEnoughData();
    const double loss = recent.counts.getLoss();
    if (!isMeasured && (settings.hasTrace() || settings.isSaturated()))
        return Measuring;
    if (isMeasured && snapshot.isProducerLagging)
        return ProducerLagging;
    if (isMeasured && values.overheadFraction > maxNegligibleOverhead &&
        (loss > 0.01 || values.throttledFraction > 0.01 || settings.isSaturated()))
        return MachineLimited;

    const Utilization utilization = current.getUtilization(values.offeredRate);
    const double workSeconds = current.getMeanWorkSeconds();
    const bool isFetchBottleneck =
        settings.maxWork == 1 ? values.meanFetchSeconds > workSeconds
                              : values.meanFetchSeconds * settings.maxWork > workSeconds * values.maxWait;
    if (isFetchBottleneck && (settings.isSaturated() || utilization.fetch >= 1))
        return FetchLimited;
    if (settings.isSaturated())
        return Saturated;
    const bool canThrottle =
        settings.overflow == OverflowPolicy::Block || settings.overflow == OverflowPolicy::CallerRuns;
    if (isMeasured && canThrottle && values.throttledFraction > 0.01)
        return settings.overflow == OverflowPolicy::Block ? Throttled : CallerRunning;
    if (values.isOverloaded()) {
        if (isMeasured && values.staleRate > 0)
            return OverloadedAndExpiring;
        if (values.offeredRate < values.peakCapacity * (1 + 1e-9))
            return CriticallyLoaded;
        return canThrottle ? OverloadedBeforeThrottling : Overloaded;
    }
    if (!isMeasured)
        return values.offeredRate == 0 ? Idle : Measuring;

    if (settings.retries > 0 && values.producedRate > values.peakCapacity && loss > 0.2)
        return RetryStorm;
    const double busyFraction = recent.mean[GaugeId::Working] / settings.maxWork;
    if (!settings.fetch.isZero() && loss > 0.02 && busyFraction < 0.9 && recent.mean[GaugeId::Buffer] > 1)
        return FetchLimited;
    const bool hasResidualBacklog =
        values.queuedCount > 0 && snapshot.report.recovery == Report::Recovery::NotRecovered;
    const bool hasDeepLosslessQueue = values.queuedCount > 4 * settings.maxWork && loss == 0;
    if ((hasResidualBacklog || hasDeepLosslessQueue) && recent.counts.getUnfinishedCount() < 0)
        return Draining;
    if (values.staleRate > 0)
        return Expiring;
    if (values.dropRate > 0)
        return Overflowing;
    return values.offeredRate == 0 ? Idle : Stable;
}

/// Whether another limit than max-work can be the cause of what classifyPool() found.
bool canHaveOtherCause(const Diagnosis& values)
{
    switch (values.kind) {
        using enum Diagnosis::Kind;
    case Idle:
    case Stalled:
    case SchemeLimited:
    case RetryStorm:
    case ProducerLagging:
    case MachineLimited: return false;
    case FetchLimited: return values.capacity < values.getMaxFetchRate();
    case Measuring: return !values.settings.hasTrace();
    default: return true;
    }
}

/// Whether items are waiting for a worker, or are lost for lack of one.
bool isShortOfWorkers(const Diagnosis& values, const WindowStatistics& recent)
{
    switch (values.kind) {
        using enum Diagnosis::Kind;
    case Measuring: return false;
    // The mean wait is then a twentieth of the work time.
    case Stable: return values.meanQueuedCount >= std::max(1.0, recent.mean[GaugeId::Working] / 20);
    case Expiring: return values.hasQueue();
    default: return true;
    }
}

/// The class whose bulkhead is the tightest limit, if it holds items back.
std::optional<ClassLoad> findFullBulkhead(const Diagnosis& values, const Scenario& current,
                                          const Snapshot& snapshot)
{
    std::optional<ClassLoad> result;
    const bool isDegraded =
        values.kind != Diagnosis::Kind::Stable && isShortOfWorkers(values, snapshot.recent);
    double maxUtilization = std::max(values.offeredRate / values.capacity, isDegraded ? 0.0 : 1.0);
    for (const ClassLoad& classLoad : computeClassLoads(current)) {
        const int limit = classLoad.trafficClass.maxWork.value_or(values.maxWork);
        const double utilization = classLoad.getLoad(values.offeredRate) / limit;
        if (limit < values.maxWork && utilization >= maxUtilization) {
            maxUtilization = utilization;
            result = classLoad;
        }
    }
    return result;
}

/// `Workers` unless a shared resource holds the work back now.
Bottleneck findActiveBottleneck(const Diagnosis& values, const Scenario& current, const Snapshot& snapshot)
{
    const Settings& settings = snapshot.settings;
    const WindowStatistics& recent = snapshot.recent;
    const double waiterCount = recent.mean[GaugeId::ConnectionWaiters];
    const bool hasConnectionTimeouts = settings.connections && values.staleRate > 0 &&
                                       (!settings.ttl || (snapshot.report.connectionTimeouts > 0 &&
                                                          settings.connectionTimeout < settings.ttl));
    const bool isCongested = waiterCount >= std::max(1.0, recent.mean[GaugeId::Connections] / 4) ||
                             (settings.hasSlowdown() &&
                              recent.mean[GaugeId::Working] - waiterCount > 1.25 * values.peakConcurrency);
    const bool isLimited =
        values.isOverloaded() || isShortOfWorkers(values, recent) || (recent.hasEnoughData() && isCongested);
    const Bottleneck bottleneck =
        isLimited ? findBottleneck(current, std::clamp(values.workerCount, 1, values.maxWork))
                  : Bottleneck::Workers;
    return bottleneck == Bottleneck::Workers && hasConnectionTimeouts ? Bottleneck::Connections : bottleneck;
}

/// Why an elastic pool that is short of workers has fewer than max-work.
std::optional<Diagnosis::Kind> findGrowthLimit(const Diagnosis& values, const WindowStatistics& recent)
{
    using enum Diagnosis::Kind;
    const Settings& settings = values.settings;
    if (values.workerCount >= values.maxWork || !isShortOfWorkers(values, recent))
        return {};
    if (settings.spawnTime > 0ns && (values.startingCount > 0 || (settings.pool == PoolKind::GrowFirst &&
                                                                  recent.mean[GaugeId::Starting] > 0)))
        return WorkersStarting;
    if (settings.pool == PoolKind::Autoscale)
        return AutoscalerLagging;
    return settings.pool == PoolKind::QueueFirst && values.hasQueue() ? std::optional(QueueNotFull)
                                                                      : std::nullopt;
}

/// Sets `slowClass` and `starvedWait` if a slow class is the cause of another's wait, and there is a cure.
void detectStarvation(Diagnosis& diagnosis, const Scenario& current, const WindowStatistics& recent)
{
    const std::optional<SlowClass> slowClass = findSlowClass(current, diagnosis.offeredRate);
    if (!slowClass || !(slowClass->withBulkhead || slowClass->withLowPriority) || !recent.hasEnoughData())
        return;
    const auto window = std::ranges::find(recent.classes, slowClass->starved.trafficClass.name,
                                          &WindowStatistics::ClassWindow::name);
    const double minWaitSeconds =
        std::max(2 * slowClass->starved.meanWorkSeconds, slowClass->slow.meanWorkSeconds / 20);
    const bool isIsolated = slowClass->slow.trafficClass.maxWork && !slowClass->withBulkhead;
    if (!isIsolated && window != recent.classes.end() && window->meanWait > fromSeconds(minWaitSeconds)) {
        diagnosis.slowClass = slowClass;
        diagnosis.starvedWait = *window->meanWait;
    }
}

/// Returns the limit that explains `diagnosis.kind` better than max-work does, and sets the fields that it
/// uses.
std::optional<Diagnosis::Kind> findOtherCause(Diagnosis& diagnosis, const Scenario& current,
                                              const Snapshot& snapshot)
{
    using enum Diagnosis::Kind;
    diagnosis.bulkheadClass = findFullBulkhead(diagnosis, current, snapshot);
    if (diagnosis.bulkheadClass)
        return BulkheadFull;
    diagnosis.bottleneck = findActiveBottleneck(diagnosis, current, snapshot);
    if (diagnosis.bottleneck != Bottleneck::Workers)
        return ResourceLimited;
    if (const auto growthLimit = findGrowthLimit(diagnosis, snapshot.recent))
        return growthLimit;
    if (diagnosis.isOverloaded() && !diagnosis.minStableMaxWork) {
        diagnosis.bottleneck = findBottleneck(current, diagnosis.maxWork);
        if (diagnosis.bottleneck == Bottleneck::Workers)
            diagnosis.bottleneck = Bottleneck::WorkersAndResources;
        return ResourceLimited;
    }
    detectStarvation(diagnosis, current, snapshot.recent);
    if (diagnosis.slowClass)
        return ClassStarved;
    return snapshot.settings.isClosedLoop() && diagnosis.isOverloaded() ? std::optional(ClosedLoopOverloaded)
                                                                        : std::nullopt;
}

} // namespace

Diagnosis::HealthStatus Diagnosis::getHealth() const
{
    using enum Kind;
    switch (kind) {
    case Measuring: return HealthStatus::Unknown;
    case Idle:
    case Stable:
    case Saturated: return HealthStatus::Healthy;
    case SchemeLimited:
    case RetryStorm:
    case Overloaded:
    case OverloadedAndExpiring: return HealthStatus::Failing;
    case ResourceLimited:
    case WorkersStarting:
    case QueueNotFull:
    case AutoscalerLagging:
    case ClassStarved: return isOverloaded() ? HealthStatus::Failing : HealthStatus::Degraded;
    default: return HealthStatus::Degraded;
    }
}

double getCurrentRate(const Scenario& scenario, const Snapshot& snapshot)
{
    return scenario.trace ? snapshot.recent.computeRate(snapshot.recent.counts.produced)
                          : scenario.copyWithSettings(snapshot.settings).getRate();
}

Diagnosis diagnosePool(const Scenario& scenario, const Snapshot& snapshot)
{
    const Settings& settings = snapshot.settings;
    const WindowStatistics& recent = snapshot.recent;
    const Scenario current = scenario.copyWithSettings(settings);
    const double offeredRate = getCurrentRate(scenario, snapshot);
    const auto getOutcomeRate = [&](ItemOutcome outcome) {
        return recent.computeRate(recent.counts.outcomes[outcome]);
    };
    const Scenario fullPool = createFixedPool(current, settings.maxWork);
    Diagnosis diagnosis{
        .settings = settings,
        .load = offeredRate * current.getMeanWorkSeconds(),
        .maxWork = settings.maxWork,
        .maxWait = settings.getMaxWaiterCount(),
        .queuedCount = snapshot.gauges[GaugeId::Buffer],
        .meanQueuedCount = recent.mean[GaugeId::Buffer],
        .workerCount = settings.hasElasticPool() ? snapshot.gauges[GaugeId::Workers] : settings.maxWork,
        .startingCount = snapshot.gauges[GaugeId::Starting],
        .meanFetchSeconds = settings.fetch.getMeanSeconds(),
        .throttledFraction = recent.throttledFraction,
        .overheadFraction = measureSchedulingOverhead(snapshot),
        .offeredRate = offeredRate,
        .producedRate = recent.computeRate(recent.counts.produced),
        .staleRate = getOutcomeRate(ItemOutcome::Expired) + getOutcomeRate(ItemOutcome::Late),
        .dropRate = getOutcomeRate(ItemOutcome::Dropped),
        .capacity = fullPool.getCapacity(),
        .peakCapacity = fullPool.getPeakCapacity(),
        .peakConcurrency = static_cast<int>(std::ceil(fullPool.getPeakConcurrency())),
        .minStableMaxWork = findMinStableMaxWork(current, offeredRate),
    };
    diagnosis.kind = classifyPool(diagnosis, current, snapshot);
    if (canHaveOtherCause(diagnosis))
        diagnosis.kind = findOtherCause(diagnosis, current, snapshot).value_or(diagnosis.kind);
    return diagnosis;
}

} // namespace poolscope
