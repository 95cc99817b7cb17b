#include "core/analysis/SteadyStateFormulas.h"

#include "core/analysis/BirthDeathChain.h"
#include "core/analysis/FifoDelays.h"
#include "core/analysis/InverseCdf.h"
#include "core/analysis/SingleServerModels.h"

#include <map>
#include <numeric>

namespace poolscope {
namespace {

/// The probability that work takes longer than `seconds`, by bisection of its quantile function.
double computeWorkTail(const Distribution& work, double seconds)
{
    double low = 0;
    double high = 1;
    while (high - low > 1e-15) {
        const double middle = std::midpoint(low, high);
        (work.getQuantileSeconds(middle) <= seconds ? low : high) = middle;
    }
    return 1 - low;
}

/// Derives the metrics from a model's means and, where they are known, its distributions.
class ExactMetrics {
public:
    ExactMetrics(const Settings& settings, const StandardQueue& queue, AnalyticResult means)
        : queue_(queue), means_(std::move(means)), ttlSeconds_(settings.ttl.transform(toSeconds))
    {
        // Eviction, which leaves the mean wait unknown, also changes its distribution.
        if (queue.isExponential() && queue.slotCount > 0 && settings.order == QueueDiscipline::Fifo &&
            means_.waitMeanSeconds)
            delays_.emplace(queue);
    }

    std::optional<double> operator()(const Metric& metric) const
    {
        if (metric.basis == Metric::Basis::Waits)
            return computeWait(metric.quantile);
        if (metric.basis == Metric::Basis::Latencies)
            return computeLatency(metric.quantile);
        if (metric.name == "loss")
            return computeLateFraction().transform(
                [&](double late) { return std::lerp(means_.dropped + means_.expired, 1.0, late); });
        if (metric.name == "goodput")
            return computeLateFraction().transform(
                [&](double late) { return means_.working / queue_.meanWorkSeconds * (1 - late); });
        if (metric.name == "working.mean")
            return means_.working;
        if (metric.name == "buffer.mean")
            return means_.buffer;
        if (metric.name == "throttled")
            return means_.throttled;
        if (metric.name == "unrecovered")
            return 0;
        return {};
    }

private:
    /// The mean if `quantile` is 0.
    std::optional<double> computeWait(double quantile) const
    {
        if (quantile == 0 || queue_.slotCount == 0)
            return means_.waitMeanSeconds;
        if (!delays_)
            return {};
        return invertCdf([&](double seconds) { return delays_->computeWaitCdf(seconds); }, quantile,
                         *means_.waitMeanSeconds);
    }

    /// The mean if `quantile` is 0.
    std::optional<double> computeLatency(double quantile) const
    {
        const auto mean =
            means_.waitMeanSeconds.transform([&](double wait) { return wait + queue_.meanWorkSeconds; });
        if (quantile == 0)
            return mean;
        if (queue_.slotCount == 0)
            return queue_.work.getQuantileSeconds(quantile);
        if (!delays_)
            return {};
        return invertCdf([&](double seconds) { return delays_->computeLatencyCdf(seconds); }, quantile,
                         *mean);
    }

    /// Of the items that are worked on.
    std::optional<double> computeLateFraction() const
    {
        if (!ttlSeconds_)
            return 0;
        if (queue_.slotCount > 0 && !delays_)
            return {};
        const double late = delays_ ? 1 - delays_->computeLatencyCdf(*ttlSeconds_)
                                    : computeWorkTail(queue_.work, *ttlSeconds_);
        return late < probabilityEpsilon ? 0 : late;
    }

    StandardQueue queue_;
    AnalyticResult means_;
    std::optional<double> ttlSeconds_;
    std::optional<FifoDelays> delays_;
};

std::optional<double> getChainValue(const BirthDeathChain& chain, const Metric& metric)
{
    const AnalyticResult& means = chain.getMeans();
    if (metric.basis == Metric::Basis::Waits)
        return metric.quantile > 0 ? chain.computeWaitQuantile(metric.quantile) : means.waitMeanSeconds;
    const std::map<QString, std::optional<double>> values{
        {"latency.mean", means.waitMeanSeconds.transform(
                             [&](double wait) { return wait + means.working / chain.getThroughput(); })},
        {"loss", means.dropped},
        {"goodput", chain.getThroughput()},
        {"working.mean", means.working},
        {"buffer.mean", means.buffer},
        {"throttled", means.throttled},
        {"unrecovered", 0}};
    const auto match = values.find(metric.name);
    return match != values.end() ? match->second : std::nullopt;
}

std::optional<SteadyStateSolution> solveQueue(const Settings& settings)
{
    if (auto chain = BirthDeathChain::create(settings))
        return SteadyStateSolution{chain->getMeans().model, std::bind_front(getChainValue, *chain)};
    const auto queue = StandardQueue::create(settings);
    if (!queue)
        return {};
    auto means = solveAnalytically(settings);
    if (!means && queue->serverCount == 1 && !queue->timeoutSeconds)
        means = solveEmbeddedChain(*queue);
    if (!means)
        return {};
    return SteadyStateSolution{means->model, ExactMetrics(settings, *queue, *means)};
}

} // namespace

std::optional<SteadyStateSolution> solveSteadyState(const Settings& settings)
{
    auto solution = solveQueue(settings);
    if (!solution || !settings.hasWorkerPool() ||
        (settings.hasElasticPool() && settings.minWorkers < settings.maxWork))
        return solution;
    solution->getValue = [getValue = solution->getValue,
                          settings](const Metric& metric) -> std::optional<double> {
        if (metric.name == "workers.mean")
            return settings.maxWork;
        if (metric.name == "workers.hours" && settings.duration)
            return settings.maxWork * computeRatio(*settings.duration - settings.warmup, 1h);
        return getValue(metric);
    };
    return solution;
}

} // namespace poolscope
