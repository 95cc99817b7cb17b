#include "core/report/DiagnosisText.h"

#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/System.h"

#include <ranges>
#include <utility>

namespace poolscope {
namespace {

QString describeFetchLimit(const Diagnosis& diagnosis)
{
    const QString fetchTime = formatValue(fromSeconds(diagnosis.meanFetchSeconds));
    if (diagnosis.maxWork == 1)
        return Tr::tr("Limited by fetch time: the only consumer spends %1 fetching each item, so raise "
                      "MAX_WORK or fetch faster.")
            .arg(fetchTime);
    if (diagnosis.settings.hasRepairedScheme())
        return Tr::tr("Limited by fetch time: the repaired scheme keeps one consumer waiting, which brings "
                      "at most %1 items/s.")
            .arg(formatValue(diagnosis.getMaxFetchRate()));
    return Tr::tr("Limited by MAX_WAIT and fetch time: %1 waiting at %2 a fetch bring at most %3 items/s, so "
                  "raise MAX_WAIT.")
        .arg(formatInteger(diagnosis.maxWait), fetchTime, formatValue(diagnosis.getMaxFetchRate()));
}

QString describeBottleneck(const Diagnosis& diagnosis)
{
    const Settings& settings = diagnosis.settings;
    switch (diagnosis.bottleneck) {
    case Bottleneck::Connections:
        return Tr::tr("Workers are waiting for the %1 connections; more workers will not help.")
            .arg(formatInteger(*settings.connections));
    case Bottleneck::Cores:
        return Tr::tr("Workers are sharing the %1 cores; more workers will only slow each other.")
            .arg(formatInteger(*settings.cores));
    case Bottleneck::Contention:
        return Tr::tr("Workers slow each other so much that more of them will hardly help.");
    case Bottleneck::ExcessWorkers:
        return Tr::tr("Past %1 workers, throughput falls from its peak of %2 items/s.")
            .arg(formatInteger(diagnosis.peakConcurrency), formatValue(diagnosis.peakCapacity));
    default:
        return Tr::tr("Limited by MAX_WORK and by shared resources; more workers alone will not be enough.");
    }
}

QString describeCapacity(const Diagnosis& diagnosis)
{
    const QString maxWork = formatInteger(diagnosis.maxWork);
    const QString capacity = formatValue(diagnosis.capacity);
    if (diagnosis.settings.isSaturated())
        return Tr::tr("With %1 workers the limit is %2 items/s.").arg(maxWork, capacity);
    return (diagnosis.settings.isClosedLoop()
                ? Tr::tr("With %1 workers the limit is %2 items/s; the clients would send %3.")
                : Tr::tr("With %1 workers the limit is %2 items/s, and P is %3."))
        .arg(maxWork, capacity, formatValue(diagnosis.offeredRate));
}

QString describeFullQueueRule(const Diagnosis& diagnosis)
{
    const bool willFill = diagnosis.load >= diagnosis.workerCount ||
                          diagnosis.queuedCount > diagnosis.settings.buffer / 2 ||
                          diagnosis.workerCount > std::max(diagnosis.settings.minWorkers, 1);
    return (willFill ? Tr::tr("Only a full queue adds a worker, so the pool has just %1 of %2 while %3 items "
                              "wait on average; raise the minimum.")
                     : Tr::tr("The queue never fills, so the pool stays at %1 of %2 while %3 items wait on "
                              "average; raise the minimum, not MAX_WORK."))
        .arg(formatInteger(diagnosis.workerCount), formatInteger(diagnosis.maxWork),
             formatValue(diagnosis.meanQueuedCount));
}

QString describeClosedLoop(const Diagnosis& diagnosis)
{
    return (diagnosis.dropRate + diagnosis.staleRate > 0
                ? Tr::tr("Overloaded: the %1 clients would send %2 items/s, but the pool can finish only %3.")
                : Tr::tr("The closed loop hides an overload: its %1 clients would send %2 items/s, but slow "
                         "down to the %3 that the pool can finish."))
        .arg(formatInteger(diagnosis.settings.arrivals.clientCount), formatValue(diagnosis.offeredRate),
             formatValue(diagnosis.capacity));
}

QString describeFullBulkhead(const ClassLoad& classLoad, double rate)
{
    return Tr::tr("Held at its bulkhead: “%1” needs %2 workers on average and may have %3; more workers will "
                  "not help it.")
        .arg(formatClassName(classLoad.trafficClass.name), formatValue(classLoad.getLoad(rate)),
             formatInteger(*classLoad.trafficClass.maxWork));
}

QString describeStarvation(const SlowClass& slowClass, Duration starvedWait)
{
    return Tr::tr("A slow class starves the others: “%1” holds a worker for %2, so “%3” waits %4 for its %5 "
                  "of work.")
        .arg(formatClassName(slowClass.slow.trafficClass.name),
             formatValue(slowClass.slow.meanWorkSeconds, Unit::Seconds),
             formatClassName(slowClass.starved.trafficClass.name), formatValue(starvedWait),
             formatValue(slowClass.starved.meanWorkSeconds, Unit::Seconds));
}

QString describeRaisedLimits(const std::vector<Remedy::Change>& changes)
{
    const auto getLimitName = [](const QString& parameter) {
        return parameter == "cores"         ? Tr::tr("cores")
               : parameter == "connections" ? Tr::tr("connections")
                                            : QString("MAX_WORK");
    };
    QString text =
        Tr::tr("Raise %1 to %2").arg(getLimitName(changes.front().parameter), changes.front().value);
    for (const auto& [parameter, value] : changes | std::views::drop(1))
        text = Tr::tr("%1, set %2 to %3").arg(text, getLimitName(parameter), value);
    return text;
}

QString describeState(const Diagnosis& diagnosis)
{
    const QString load = formatValue(diagnosis.load);
    const QString maxWork = formatInteger(diagnosis.maxWork);
    const QString minStableMaxWork = formatInteger(diagnosis.minStableMaxWork.value_or(0));
    const QString workerCount = formatInteger(diagnosis.workerCount);
    const QString queuedCount = formatInteger(diagnosis.queuedCount);
    const QString producedRate = formatValue(diagnosis.producedRate);
    using enum Diagnosis::Kind;
    // The sentences for these kinds compare P/C with MAX_WORK, which leaves out a slowdown.
    if (diagnosis.load < diagnosis.maxWork * (1 - 1e-9) &&
        std::ranges::contains(
            std::array{CriticallyLoaded, Overloaded, OverloadedBeforeThrottling, OverloadedAndExpiring},
            diagnosis.kind))
        return Tr::tr("Overloaded, because workers slow each other: raise MAX_WORK to at least %1.")
                   .arg(minStableMaxWork) +
               " " + describeCapacity(diagnosis);
    switch (diagnosis.kind) {
    case ResourceLimited: return describeBottleneck(diagnosis) + " " + describeCapacity(diagnosis);
    case QueueNotFull: return describeFullQueueRule(diagnosis);
    case ClosedLoopOverloaded: return describeClosedLoop(diagnosis);
    case BulkheadFull: return describeFullBulkhead(*diagnosis.bulkheadClass, diagnosis.offeredRate);
    case ClassStarved: return describeStarvation(*diagnosis.slowClass, diagnosis.starvedWait);
    case WorkersStarting:
        return Tr::tr("Workers are still starting: %1 of %2 are usable, and each takes %3. A higher minimum "
                      "would have them ready next time.")
            .arg(workerCount, maxWork, formatValue(diagnosis.settings.spawnTime));
    case AutoscalerLagging:
        return Tr::tr("Short of workers: the autoscaler has %1 of %2. It wants one for each %3 items queued "
                      "or in work, and looks every %4.")
            .arg(workerCount, maxWork, formatValue(diagnosis.settings.autoscaleTarget),
                 formatValue(diagnosis.settings.autoscaleInterval));
    case CallerRunning:
        return Tr::tr("The producer works on the items that do not fit, %1 of the time, which delays all "
                      "later ones; more consumers would free it.")
            .arg(formatPercent(diagnosis.throttledFraction));
    case FetchLimited: return describeFetchLimit(diagnosis);
    case SchemeLimited:
        return Tr::tr("Starved by the edited scheme: fewer than MAX_WORK consumers work while items wait or "
                      "are dropped. Step through shows why.");
    case Idle: return Tr::tr("Idle: the producer is making nothing.");
    case Measuring: return Tr::tr("Not measured yet: these settings have run for less than a second.");
    case ProducerLagging:
        return Tr::tr("Limited by this machine, not by the pool: the producer thread falls behind and makes "
                      "only %1 items/s.")
            .arg(producedRate);
    case MachineLimited:
        return (diagnosis.load >= diagnosis.maxWork
                    ? Tr::tr("Limited by this machine as well as by the pool: late threads add %1 to the "
                             "work time, and P/C is already %2 with MAX_WORK %3.")
                    : Tr::tr("Limited by this machine: late threads add %1 to the work time. Without that, "
                             "P/C is %2 and MAX_WORK is %3."))
            .arg(formatPercent(diagnosis.overheadFraction), load, maxWork);
    case OverloadedBeforeThrottling:
        return Tr::tr("Overloaded: P/C is %1 but MAX_WORK is %2, so a full buffer will hold the producer "
                      "back; raise it to at least %3 to avoid that.")
            .arg(load, maxWork, minStableMaxWork);
    case Stable:
        return Tr::tr("Keeping up: P/C is %1 and MAX_WORK is %2, and nothing is being lost.")
            .arg(load, maxWork);
    case Saturated:
        return Tr::tr("Working through an endless backlog at %1 items/s; a higher MAX_WORK would go faster.")
            .arg(producedRate);
    case Draining:
        return Tr::tr("Catching up: %1 items are queued and the backlog is shrinking; more consumers would "
                      "clear it sooner.")
            .arg(queuedCount);
    case Stalled: return Tr::tr("Stalled: all work stands still, and the buffer holds %1.").arg(queuedCount);
    case Throttled:
        return Tr::tr("Throttled: the producer is held back %1 of the time and makes %2 items/s; more "
                      "consumers would free it (P/C is %3).")
            .arg(formatPercent(diagnosis.throttledFraction), producedRate, load);
    case RetryStorm:
        return Tr::tr("Retry storm: P/C is only %1, but retries raise the traffic to %2 items/s; take the "
                      "newest first, shorten the buffer or retry less.")
            .arg(load, producedRate);
    case CriticallyLoaded:
        return Tr::tr("On the edge: P/C equals MAX_WORK, so no consumer is spare to clear a peak; raise it "
                      "to at least %1.")
            .arg(minStableMaxWork);
    case Overloaded:
        return Tr::tr("Overloaded: P/C is %1 but MAX_WORK is %2, so raise it to at least %3, throttle the "
                      "producer, or accept losing %4 items/s.")
            .arg(load, maxWork, minStableMaxWork, formatValue(diagnosis.getExcessRate()));
    case OverloadedAndExpiring:
        return Tr::tr("Overloaded, and items are going stale: P/C is %1 but MAX_WORK is %2, so raise it to "
                      "at least %3, or shorten the buffer to keep items fresh.")
            .arg(load, maxWork, minStableMaxWork);
    case Expiring:
        if (!diagnosis.hasQueue())
            return Tr::tr("Items are going stale without queueing: %1 a second outlive the TTL, so shorten "
                          "the work or allow more time.")
                .arg(formatValue(diagnosis.staleRate));
        return Tr::tr("Items are going stale: %1 a second outlive the TTL, so add consumers, shorten the "
                      "work or allow more time.")
            .arg(formatValue(diagnosis.staleRate));
    case Overflowing:
        return Tr::tr("Keeping up on average (P/C is %1, MAX_WORK is %2), but peaks overflow the buffer and "
                      "drop %3 items/s; enlarge it or add consumers.")
            .arg(load, maxWork, formatValue(diagnosis.dropRate));
    }
    std::unreachable();
}

QString describeChange(const Remedy& remedy)
{
    const QString& value = remedy.changes.front().value;
    const QString className = formatClassName(remedy.trafficClass.name);
    switch (remedy.kind) {
        using enum Remedy::Kind;
    case RaiseLimits: return describeRaisedLimits(remedy.changes);
    case LowerMaxWork: return Tr::tr("Lower MAX_WORK to %1").arg(value);
    case RaiseMinWorkers: return Tr::tr("Raise the minimum to %1").arg(value);
    case GrowFirst: return Tr::tr("Restart with a pool that grows first");
    case StartInParallel: return Tr::tr("Start workers in parallel");
    case LowerAutoscaleTarget: return Tr::tr("Aim for %1 items per worker").arg(value);
    case SetRetryBudget: return Tr::tr("Set a retry budget of %1").arg(value);
    case OpenLoop: return Tr::tr("Send open traffic instead");
    case SetBulkhead:
        return Tr::tr("Limit “%1” to %2 workers").arg(className, formatInteger(*remedy.trafficClass.maxWork));
    case LowerPriority: return Tr::tr("Serve “%1” last").arg(className);
    case RaiseMaxWait: return Tr::tr("Raise MAX_WAIT to %1").arg(value);
    case Throttle: return Tr::tr("Throttle the producer");
    case Drop: return Tr::tr("Drop items instead");
    case ShortenBuffer: return Tr::tr("Shorten the buffer to %1").arg(value);
    case EnlargeBuffer: return Tr::tr("Enlarge the buffer to %1").arg(value);
    case TakeNewestFirst: return Tr::tr("Take the newest first");
    case UseArticleScheme: return Tr::tr("Restart with the article's scheme");
    case UseVirtualTime: return Tr::tr("Restart in virtual time");
    }
    std::unreachable();
}

/// Uses the name that the control of max-work has in a named system. `text` must contain no class name.
QString renameMaxWork(QString text, const Settings& settings)
{
    return text.replace("MAX_WORK", getParameterLabel(getParameter("max-work"), settings));
}

} // namespace

QString describeDiagnosis(const Diagnosis& diagnosis)
{
    const QString text = describeState(diagnosis);
    return diagnosis.bulkheadClass || diagnosis.slowClass ? text : renameMaxWork(text, diagnosis.settings);
}

QString describeRemedy(const Remedy& remedy, const Settings& settings)
{
    const QString text = describeChange(remedy);
    return remedy.trafficClass.name.isEmpty() ? renameMaxWork(text, settings) : text;
}

QString formatClassName(const QString& name)
{
    constexpr int maxLength = 28;
    return replaceControlCharacters(
        name.size() > maxLength ? name.left(maxLength / 2) + "…" + name.right(maxLength / 2 - 1) : name);
}

} // namespace poolscope
