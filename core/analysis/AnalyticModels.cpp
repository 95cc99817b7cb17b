#include "core/analysis/AnalyticModels.h"

#include "core/analysis/BirthDeathChain.h"
#include "core/analysis/ErlangModels.h"
#include "core/analysis/SingleServerModels.h"

#include <cmath>

namespace poolscope {

std::optional<AnalyticResult> solveAnalytically(const Settings& settings)
{
    if (const auto chain = BirthDeathChain::create(settings)) {
        // A run of a metastable pool shows one of two regimes, and never their mean.
        if (chain->getSecondsToCollapse())
            return {};
        AnalyticResult result = chain->getMeans();
        result.waitP99Seconds = chain->computeWaitQuantile(0.99);
        return result;
    }
    const auto queue = StandardQueue::create(settings);
    if (!queue)
        return {};
    if (queue->slotCount == 0)
        return solveErlangB(*queue);
    if (queue->timeoutSeconds) {
        const double arrivalsInTtl = queue->rate * *queue->timeoutSeconds;
        const bool isEffectivelyUnbounded =
            settings.buffer > arrivalsInTtl + 8 * std::sqrt(arrivalsInTtl) + 20;
        if (queue->isExponential() && isEffectivelyUnbounded && settings.order == QueueDiscipline::Fifo)
            return solveQueueWithTimeout(*queue, *queue->timeoutSeconds);
        return {};
    }
    if (queue->isExponential())
        return solveFiniteQueue(*queue, settings.order);
    return queue->serverCount == 1 ? solvePollaczekKhinchine(*queue) : std::nullopt;
}

} // namespace poolscope
