#include "core/analysis/ErlangModels.h"

#include "core/analysis/TruncatedGeometric.h"

namespace poolscope {

double computeFreeServerOdds(const StandardQueue& queue)
{
    // The recurrence avoids factorials. States ten standard deviations below the mode are negligible.
    const double load = queue.getLoad();
    const double firstCount = std::max(1.0, std::min<double>(queue.serverCount, load) - 10 * std::sqrt(load));
    double odds = 0;
    for (int count = static_cast<int>(firstCount); count <= queue.serverCount && std::isfinite(odds); ++count)
        odds = (odds + 1) * count / load;
    return odds;
}

AnalyticResult solveErlangB(const StandardQueue& queue)
{
    const double loss = 1 / (1 + computeFreeServerOdds(queue));
    return {"Erlang B", queue.getLoad() * (1 - loss), 0, 0, 0, loss};
}

AnalyticResult solveFiniteQueue(const StandardQueue& queue, QueueDiscipline order)
{
    // The distribution of the queue length, given that all servers are busy.
    const TruncatedGeometric lengths{std::log(queue.rate / queue.getCapacity()), queue.slotCount};
    const double busy = lengths.computeTotalWeight();
    const double total = computeFreeServerOdds(queue) * lengths.computeWeight(0) + busy;
    const double allBusy = busy / total;
    const double full = lengths.computeWeight(queue.slotCount) / total;

    const bool isUnbounded = full < probabilityEpsilon;
    AnalyticResult result =
        queue.createResult(isUnbounded ? "Erlang C" : "M/M/c/K", full, allBusy * lengths.computeMeanIndex());
    if (isUnbounded && order == QueueDiscipline::Fifo)
        result.waitP99Seconds =
            allBusy > 0.01 ? std::log(allBusy / 0.01) / (queue.getCapacity() - queue.rate) : 0;
    return result;
}

AnalyticResult solveQueueWithTimeout(const StandardQueue& queue, double ttl)
{
    // Up to the TTL, the virtual waiting time has a density proportional to exp((P - cC) x).
    const double slope = (queue.rate - queue.getCapacity()) * ttl;
    const double maxExponent = std::max(0.0, slope);
    const double immediateMass = computeFreeServerOdds(queue) * std::exp(-maxExponent);
    const double servedMass = queue.getCapacity() * ttl * computeTiltedMass(slope);
    const double expiredMass = std::exp(slope - maxExponent);
    const double total = immediateMass + servedMass + expiredMass;
    const double expired = expiredMass / total;
    const double servedWait = servedMass / total * ttl * computeTiltedMean(slope);
    return {"M/M/c+D",
            queue.getLoad() * (1 - expired),
            queue.rate * (servedWait + expired * ttl),
            servedWait / (1 - expired),
            {},
            0,
            expired};
}

} // namespace poolscope
