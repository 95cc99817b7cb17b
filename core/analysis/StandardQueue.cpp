#include "core/analysis/StandardQueue.h"

namespace poolscope {

std::optional<StandardQueue> StandardQueue::create(const Settings& settings)
{
    const StandardQueue queue{
        .rate = settings.rate * settings.scale,
        .work = settings.work,
        .meanWorkSeconds = settings.work.getMeanSeconds(),
        .serverCount = settings.maxWork,
        .slotCount = settings.buffer + (settings.overflow == OverflowPolicy::Block ? 1 : 0),
        .overflow = settings.overflow,
        .timeoutSeconds =
            settings.stale == ExpiryPolicy::Discard ? settings.ttl.transform(toSeconds) : std::nullopt};
    // A worker that starts at once, for any item that would wait, is as good as an idle one.
    const bool hasFixedBehavior = !settings.hasElasticPool() || settings.minWorkers >= settings.maxWork ||
                                  (settings.pool == PoolKind::GrowFirst && settings.spawnTime == 0ns);
    // With max-wait > 1, blocked consumers act as extra queue slots, which these models do not include.
    const bool isStandard = (settings.getMaxWaiterCount() == 1 || settings.maxWork == 1) &&
                            !settings.hasEditedScheme() && settings.fetch.isZero() && hasFixedBehavior &&
                            !settings.hasSharedResources() && settings.classes.empty() &&
                            settings.overflow != OverflowPolicy::CallerRuns;
    const bool isPoisson = settings.arrivals.kind == ArrivalProcess::Kind::Poisson && !settings.hasTrace() &&
                           settings.retries == 0;
    if (!isStandard || !isPoisson || queue.getLoad() == 0)
        return {};
    return queue;
}

AnalyticResult StandardQueue::createResult(const QString& model, double full, double meanQueued) const
{
    const bool blocksProducer = overflow == OverflowPolicy::Block;
    const bool overflows = full >= probabilityEpsilon;
    AnalyticResult result{blocksProducer && overflows ? "throttled " + model : model, getLoad() * (1 - full),
                          !blocksProducer ? meanQueued
                          : slotCount > 1 ? meanQueued - full
                                          : 0};
    if (overflows)
        (blocksProducer ? result.throttled : result.dropped) = full;
    // Evicted items contribute to the queue length, so Little's law does not give the wait of served items.
    if (overflow != OverflowPolicy::DropOldest || !overflows)
        result.waitMeanSeconds = meanQueued / (rate * (1 - full));
    return result;
}

} // namespace poolscope
