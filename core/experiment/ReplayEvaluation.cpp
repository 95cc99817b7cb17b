#include "core/experiment/ReplayEvaluation.h"

#include "core/analysis/Asymptotics.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/Replications.h"
#include "core/experiment/SteadyStateEvaluation.h"

#include <atomic>
#include <ranges>

namespace poolscope {
namespace {

/// Whether the backlog would keep growing after the run, so that its metrics understate the outcome.
bool isUnstableAfterTimeline(const Scenario& scenario, const PooledStatistics& pool,
                             const Evaluation& evaluation)
{
    // A trace runs until it has drained.
    const Scenario last = scenario.getFinalScenario();
    if (scenario.trace || pool.hasShedLoad() || last.settings.isClosedLoop())
        return false;
    // A slight overload grows too slowly to be observed, and so does a random queue at a utilization of
    // exactly 1.
    if (last.isOverloaded(evaluation.isRandom ? 1 - 1e-9 : 1 + 1e-9))
        return true;
    // A queue that recovers can still grow towards a new stationary depth.
    return evaluation[getMetric("unrecovered")].mean >= 0.5 && pool.estimateBufferGrowth().low > 1e-3;
}

/// Stops the arrivals and runs until every item has an outcome. Returns false if that takes too long.
bool drainBacklog(Simulation& simulation, bool hasTrace, const EvaluationOptions& options)
{
    constexpr int maxLengthFactor = 16;
    const TimePoint end = simulation.getCurrentTime();
    simulation.extend();
    // A trace cannot be stopped, only slowed.
    for (const char* entry :
         hasTrace ? std::vector{"0s:scale=0.001"} : std::vector{"0s:rate=0", "0s:arrivals=poisson"})
        simulation.scheduleEvent(TimelineEvent::parse(entry));
    const TimePoint deadline = std::min(maxLengthFactor * end, maxDuration);
    for (Duration step = end / 256 + 1ns;
         simulation.getBacklog() > 0 && simulation.getCurrentTime() < deadline; step *= 2)
        advanceSimulation(simulation, std::min(end + step, deadline), options);
    return simulation.countDelayedItems() == 0;
}

/// Takes the delays and losses of a drained run. Rates and means over time stay those of the run itself.
void copyItemResults(auto& report, const auto& drainedReport)
{
    report.wait = drainedReport.wait;
    report.latency = drainedReport.latency;
    for (const ItemOutcome outcome : {ItemOutcome::Late, ItemOutcome::Expired})
        report.counts.outcomes[outcome] = drainedReport.counts.outcomes[outcome];
}

} // namespace

Evaluation evaluateReplay(const Scenario& scenario, const Targets& targets, const EvaluationOptions& options)
{
    Scenario replayed = scenario;
    Settings& settings = replayed.settings;
    if (!scenario.trace)
        settings.duration = computeTimelineDuration(scenario);
    replayed.validate();

    Evaluation evaluation{
        .method = Evaluation::Method::Replay, .isRandom = isRandom(scenario), .warmup = settings.warmup};
    if (settings.duration)
        evaluation.runLength = *settings.duration - settings.warmup;

    ReplicationPlan plan;
    if (estimateItemCount(replayed) > static_cast<double>(options.maxItemCount))
        plan.initialCount = plan.minPassingCount = 4;
    // A maximum or a limit of 0 has no interval, so it is tested on more runs, unless each already has a
    // great many items.
    if (std::ranges::any_of(targets, [](const Target& target) {
            return target.limit == 0 || target.metric->basis == Metric::Basis::RunMaximum;
        }))
        plan.minPassingCount = static_cast<int>(std::clamp<double>(
            3e6 / estimateItemCount(replayed), plan.initialCount, PooledStatistics::groupCount));
    // Retries can turn an incident into a collapse in one run of twenty.
    if (scenario.getFinalScenario().settings.retries > 0)
        plan.minPassingCount = PooledStatistics::groupCount;
    plan.runReplication = [&](int index) {
        Scenario replication = replayed;
        replication.settings.seed = getReplicationSeed(settings.seed, index);
        Simulation simulation(replication);
        advanceSimulation(simulation, maxDuration, options);
        return simulation;
    };
    // Items that are still queued at the end can be the very ones that a priority or LIFO order has starved.
    std::atomic<bool> hasUndrainedBacklog = false;
    plan.adjustReport = [&](Simulation& simulation, Report& report) {
        if (!settings.duration || simulation.countDelayedItems() == 0)
            return;
        if (!drainBacklog(simulation, scenario.trace != nullptr, options))
            hasUndrainedBacklog = true;
        const Report drainedReport = simulation.getReport();
        copyItemResults(report, drainedReport);
        for (auto&& [classReport, drainedClass] : std::views::zip(report.classes, drainedReport.classes))
            copyItemResults(classReport, drainedClass);
    };
    // The backlog of a producer that runs items is in no queue.
    const Scenario last = scenario.getFinalScenario();
    const bool doesProducerFallBehind = !scenario.trace &&
                                        last.settings.overflow == OverflowPolicy::CallerRuns &&
                                        hidesOverload(last, measureUtilization(last, options));
    plan.adjustEvaluation = [&](const PooledStatistics& pool, Evaluation& result) {
        if (scenario.timeline.isEmpty())
            result[getMetric("unrecovered")] = ConfidenceInterval::createExact(0);
        result.isUnstable =
            doesProducerFallBehind || hasUndrainedBacklog || isUnstableAfterTimeline(replayed, pool, result);
    };
    runReplications(scenario, plan, targets, options, evaluation);
    return evaluation;
}

Duration computeTimelineDuration(const Scenario& scenario)
{
    TimePoint lastEventEnd{};
    for (const TimelineEvent& event : scenario.getSteps())
        lastEventEnd = std::max(lastEventEnd, event.time + event.getStallDuration());
    const std::optional<Duration> duration = scenario.settings.duration;
    if (duration && scenario.timeline.isEmpty())
        return *duration;
    const Scenario last = scenario.getFinalScenario();
    const double serviceSeconds =
        last.getMeanWorkSeconds() * estimateSlowdown(last) + last.settings.fetch.getMeanSeconds();
    const double aftermathSeconds = std::max({60.0, 30 * serviceSeconds, 4 * estimateRampSeconds(last),
                                              last.getRate() > 0 ? 300 / last.getRate() : 0});
    const TimePoint minEnd = std::max(lastEventEnd, scenario.settings.warmup) +
                             fromSeconds(std::min(aftermathSeconds, toSeconds(maxDuration)));
    // A run saved from the window can end just after its last event, too soon to show its effect.
    return std::min(std::max(duration.value_or(lastEventEnd + minEnd), minEnd), maxDuration);
}

} // namespace poolscope
