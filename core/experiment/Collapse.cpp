#include "core/experiment/Collapse.h"

#include "core/analysis/Asymptotics.h"
#include "core/analysis/BirthDeathChain.h"
#include "core/base/Parallel.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/Replications.h"
#include "core/experiment/SteadyStateEvaluation.h"

#include <ranges>

namespace poolscope {
namespace {

/// The age at which an item can fail after work has been spent on it.
std::optional<Duration> getWasteTimeout(const Settings& settings)
{
    const bool worksBeforeConnecting = settings.connections && settings.connectionFraction < 1;
    return settings.ttl || !worksBeforeConnecting ? settings.ttl : settings.connectionTimeout;
}

/// Work must be wasted, and the pool must be too small to serve every attempt.
bool canRetriesSustainOverload(const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    const double maxUtilization = scenario.getUtilization().work + scenario.getUtilization().fetch;
    const double maxRetryCount = std::min<double>(settings.retries, settings.retryBudget.value_or(INFINITY));
    return settings.retries > 0 && getWasteTimeout(settings) && maxUtilization * (maxRetryCount + 1) >= 1;
}

bool canSustainOverload(const Scenario& scenario)
{
    return canRetriesSustainOverload(scenario) || canContentionSustainOverload(scenario);
}

std::optional<BirthDeathChain> findExactChain(const Scenario& scenario, const EvaluationOptions& options)
{
    return options.allowsFormulas ? BirthDeathChain::create(scenario.settings) : std::nullopt;
}

class CollapseExperiment {
public:
    CollapseExperiment(const Scenario& scenario, const EvaluationOptions& options)
        : scenario_(scenario), options_(options),
          baseline_(startStationarySimulation(scenario, getSeed(0, 0)))
    {
        advanceSimulation(baseline_, fromSeconds(2 * estimatePoolCycleSeconds(scenario, false)), options);
        baseline_.restartMeasuring();
        const TimePoint start = baseline_.getCurrentTime();
        constexpr int sampleCount = 500;
        const Duration interval = toDuration(std::max(20'000.0, 20 * scenario.getLoad()) / sampleCount);
        double sum = 0;
        double sumOfSquares = 0;
        for (int i = 1; i <= sampleCount; ++i) {
            advanceSimulation(baseline_, start + i * interval, options);
            sum += static_cast<double>(baseline_.getBacklog());
            sumOfSquares += std::pow(baseline_.getBacklog(), 2);
        }
        normalBacklog_ = sum / sampleCount;
        backlogDeviation_ =
            std::sqrt(std::max(sumOfSquares / sampleCount - normalBacklog_ * normalBacklog_, 1.0));
        // The cap keeps a baseline that has collapsed from counting as normal.
        normalLoss_ = std::min(baseline_.getReport().counts.getLoss(), 0.25);
    }

    /// Returns a backlog from which the pool does not recover, or nothing if it recovers from a full buffer.
    std::optional<double> findCollapsedBacklog() const
    {
        const auto backlog = canContentionSustainOverload(scenario_) ? findContentionBacklog() : std::nullopt;
        return backlog || !canRetriesSustainOverload(scenario_) ? backlog : findRetryBacklog();
    }

    /// Fills the workers and the buffer by a stall.
    std::optional<double> findContentionBacklog() const
    {
        const Settings& settings = scenario_.settings;
        // A deeper buffer changes nothing, except that a queue-first pool grows only when it is full.
        const double growthDepth =
            settings.pool == PoolKind::QueueFirst ? std::min(settings.buffer, 1'000'000) : 0;
        const double itemCount =
            settings.maxWork + std::max(growthDepth, std::min(settings.buffer, 10'000) + 10.0);
        const Duration stall = toDuration((settings.isClosedLoop() ? 5 : 1.2) * itemCount);
        Simulation simulation = baseline_;
        simulation.scheduleEvent({0ns, "stall", serializeValue(stall)});
        advanceSimulation(
            simulation, simulation.getCurrentTime() + stall + fromSeconds(2 * estimateRampSeconds(scenario_)),
            options_);
        if (!staysPastPeak(simulation))
            return {};
        // Far past the last stable concurrency, the collapse is as good as complete.
        const double level = std::min(0.9 * static_cast<double>(simulation.getBacklog()),
                                      growthDepth + 4 * findMaxStableConcurrency(scenario_) + 100);
        // The estimate ends halfway between the normal backlog and this one.
        return std::max(2 * level - normalBacklog_, level);
    }

    /// Fills the buffer by a stall.
    std::optional<double> findRetryBacklog() const
    {
        const Settings& settings = scenario_.settings;
        const Duration timeout = *getWasteTimeout(settings);
        // Beyond a few timeouts of arrivals every queued item is stale, so a fuller buffer behaves the same.
        const double staleItemCount = toSeconds(timeout) * scenario_.getRate() * (settings.retries + 1);
        const double heldCount = settings.hasSharedResources() ? settings.maxWork : scenario_.getLoad();
        const Duration stall =
            toDuration(1.2 * std::min<double>(settings.buffer, 4 * staleItemCount) + heldCount + 10);
        const Duration retrySpan = timeout + settings.backoff * (1 << std::min(settings.retries, 4));
        const Duration roundLength =
            std::max({4 * stall, 10 * std::min(retrySpan, stall * 10), toDuration(maxRecoveryItemCount),
                      fromSeconds(2 * estimateRampSeconds(scenario_))});

        Simulation simulation = baseline_;
        simulation.scheduleEvent({0ns, "stall", serializeValue(stall)});
        advanceSimulation(simulation, simulation.getCurrentTime() + stall, options_);
        const auto fullBacklog = static_cast<double>(simulation.getBacklog());
        for (double previousBacklog = INFINITY;;) {
            simulation.restartMeasuring();
            advanceSimulation(simulation, simulation.getCurrentTime() + roundLength, options_);
            if (simulation.getReport().counts.getLoss() <= 1.5 * normalLoss_ + 0.02)
                return {};
            const auto backlog = static_cast<double>(simulation.getBacklog());
            // A backlog that has just cleared gets one more round to show its loss.
            if (backlog >= 0.95 * std::exchange(previousBacklog, backlog))
                return std::min(backlog, fullBacklog);
        }
    }

    /// Fixed-effort multilevel splitting on the backlog. The rate of collapse is the rate at which the
    /// backlog leaves its normal range, times the probability of reaching each next level before it returns
    /// to normal.
    ConfidenceInterval estimateSecondsToReach(double collapsedBacklog)
    {
        if (Simulation copy = baseline_; canContentionSustainOverload(scenario_) && staysPastPeak(copy)) {
            // The baseline itself has collapsed, and one sample of the time bounds its mean only loosely.
            const double seconds = toSeconds(copy.getCurrentTime());
            return {seconds, 0,
                    std::min(1000 * seconds, std::max(seconds, toSeconds(requiredTimeToCollapse) / 2))};
        }
        const double finalLevel = (normalBacklog_ + collapsedBacklog) / 2;
        // Every state is a copy of the run, so their count is also limited by memory.
        const int trialCount = static_cast<int>(std::clamp(
            std::min(static_cast<double>(options_.maxItemCount) / 10'000, 2e6 / finalLevel), 100.0, 4'000.0));
        double step = backlogDeviation_;
        double level = std::min(normalBacklog_ + step, finalLevel);

        const TimePoint start = baseline_.getCurrentTime();
        std::vector<Simulation> states = collectExcursions(level, trialCount);
        if (states.empty())
            return ConfidenceInterval::createExact(INFINITY);
        double seconds = toSeconds(baseline_.getCurrentTime() - start) / static_cast<double>(states.size());
        double logVariance = 1.0 / static_cast<double>(states.size());
        // Trials that descend from one state are correlated, which the factor of 2 allows for.
        const auto getErrorFactor = [&] { return std::exp(3 * std::sqrt(2 * logVariance)); };

        for (int stage = 1; level < finalLevel; ++stage) {
            if (seconds / getErrorFactor() >= toSeconds(requiredTimeToCollapse))
                return {seconds, seconds / getErrorFactor(), INFINITY};
            const double nextLevel = std::min(level + step, finalLevel);
            std::vector<Simulation> reached = runTrials(states, nextLevel, trialCount, stage);
            if (reached.empty() && step <= 1)
                return ConfidenceInterval::createExact(INFINITY);
            const double probability = static_cast<double>(reached.size()) / trialCount;
            // Levels that about a third of the trials reach give the least variance for the effort.
            step = std::max(
                1.0, step * std::clamp(-1.1 / std::log(std::clamp(probability, 1e-3, 0.99)), 0.4, 2.0));
            if (reached.empty())
                continue;
            seconds /= probability;
            logVariance += (1 - probability) / static_cast<double>(reached.size());
            level = nextLevel;
            states = std::move(reached);
        }
        return {seconds, seconds / getErrorFactor(), seconds * getErrorFactor()};
    }

private:
    Duration toDuration(double itemCount) const
    {
        return std::min(fromSeconds(itemCount / estimateItemRate(scenario_)), maxDuration / 100);
    }

    /// Continues the run, and returns whether it never came back to the concurrency of the peak throughput.
    bool staysPastPeak(Simulation& simulation) const
    {
        simulation.restartMeasuring();
        advanceSimulation(simulation,
                          simulation.getCurrentTime() +
                              toDuration(std::max(maxRecoveryItemCount, 20 * scenario_.getLoad())),
                          options_);
        Gauge working = simulation.getStatistics().gauges[GaugeId::Working];
        return working.takeMinMax().min > scenario_.getPeakConcurrency();
    }

    std::uint64_t getSeed(std::uint64_t stage, std::uint64_t trial) const
    {
        return getReplicationSeed(scenario_.settings.seed, (stage + 1) << 41 | trial);
    }

    /// Runs until the backlog is at most `low` or at least `high`, and returns whether it is the latter.
    bool runToLevel(Simulation& simulation, double low, double high, TimePoint deadline = maxDuration) const
    {
        constexpr int eventsPerObservation = 8;
        constexpr int observationsPerReport = 4096;
        for (int count = 1;; ++count) {
            const auto backlog = static_cast<double>(simulation.getBacklog());
            if (backlog <= low || backlog >= high || simulation.getCurrentTime() >= deadline)
                return backlog >= high;
            simulation.runUntil(deadline, eventsPerObservation);
            if (count % observationsPerReport == 0)
                options_.reportItems(observationsPerReport * eventsPerObservation / 2);
        }
    }

    /// Continues the baseline, and copies it each time that the backlog rises from normal to `level`.
    std::vector<Simulation> collectExcursions(double level, int count)
    {
        const TimePoint deadline = std::min(
            baseline_.getCurrentTime() + toDuration(count * std::max(2'000.0, 10 * scenario_.getLoad())),
            maxDuration);
        std::vector<Simulation> states;
        while (std::ssize(states) < count) {
            runToLevel(baseline_, normalBacklog_, INFINITY, deadline);
            if (!runToLevel(baseline_, -1, level, deadline))
                break;
            baseline_.restartMeasuring();
            states.push_back(baseline_);
        }
        return states;
    }

    /// Returns the trials that reached `level`, in their state at that moment.
    std::vector<Simulation> runTrials(const std::vector<Simulation>& states, double level, int count,
                                      int stage) const
    {
        std::vector<std::optional<Simulation>> outcomes(count);
        parallelFor(count, options_.threadCount, [&](int trial) {
            options_.reportItems(0);
            Simulation simulation = states[trial % states.size()];
            simulation.reseed(getSeed(stage, trial));
            if (runToLevel(simulation, normalBacklog_, level)) {
                // This frees the histograms, which would dominate the size of a copy.
                simulation.restartMeasuring();
                outcomes[trial].emplace(std::move(simulation));
            }
        });
        std::vector<Simulation> reached;
        for (std::optional<Simulation>& outcome : outcomes) {
            if (outcome)
                reached.push_back(std::move(*outcome));
        }
        return reached;
    }

    const Scenario& scenario_;
    const EvaluationOptions& options_;
    Simulation baseline_;
    double normalBacklog_ = 0;
    double backlogDeviation_ = 0;
    double normalLoss_ = 0;
};

} // namespace

bool canContentionSustainOverload(const Scenario& scenario)
{
    const Utilization utilization = scenario.getUtilization(scenario.getRate());
    return utilization.workAtPeak < 1 && utilization.work > 1;
}

bool recoversFromFullBuffer(const Scenario& scenario, const EvaluationOptions& options)
{
    if (!canSustainOverload(scenario))
        return true;
    const auto chain = findExactChain(scenario, options);
    return chain ? !chain->getSecondsToCollapse()
                 : !CollapseExperiment(scenario, options).findCollapsedBacklog();
}

std::optional<ConfidenceInterval> estimateSecondsToCollapse(const Scenario& scenario,
                                                            const EvaluationOptions& options)
{
    if (!canSustainOverload(scenario))
        return {};
    if (const auto chain = findExactChain(scenario, options))
        return chain->getSecondsToCollapse().transform(ConfidenceInterval::createExact);
    CollapseExperiment experiment(scenario, options);
    return experiment.findCollapsedBacklog().transform(
        [&](double backlog) { return experiment.estimateSecondsToReach(backlog); });
}

} // namespace poolscope
