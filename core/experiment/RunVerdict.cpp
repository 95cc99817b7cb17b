#include "core/experiment/RunVerdict.h"

#include "core/analysis/Asymptotics.h"
#include "core/analysis/SteadyStateFormulas.h"
#include "core/experiment/Evaluation.h"
#include "core/experiment/Replications.h"
#include "core/experiment/SchemeCheck.h"

namespace poolscope {
namespace {

bool isOverloaded(const Scenario& scenario)
{
    // A random queue grows without bound at a utilization of exactly 1.
    return !scenario.trace && scenario.isOverloaded(isRandom(scenario) ? 1 - 1e-9 : 1 + 1e-9);
}

/// Whether an overloaded pool sheds its excess load within the targets, even if its queued items count as
/// shed.
bool shedsLoadWithinTargets(const Snapshot& snapshot, const Targets& targets, double queuedFraction)
{
    const Report& report = snapshot.report;
    // A producer that runs items falls behind, and sheds none of them.
    const bool isThrottled =
        report.throttled > 0ns && snapshot.settings.overflow != OverflowPolicy::CallerRuns;
    if (!isThrottled && report.counts.getLostCount() == report.counts.outcomes[ItemOutcome::Late])
        return false;
    const Metric& metric =
        getMetric(snapshot.settings.overflow == OverflowPolicy::Block ? "throttled" : "loss");
    const double shedFraction = metric.getValue(report);
    // A target that the measured value fails already has its own verdict.
    return std::ranges::none_of(targets, [&](const Target& target) {
        return target.metric == &metric && target.isSatisfiedBy(shedFraction) &&
               !target.isSatisfiedBy(shedFraction + (1 - shedFraction) * queuedFraction);
    });
}

/// Without upward drift, a backlog is a random walk and stays within a few standard deviations. This also
/// detects overloads that the utilization does not show, such as those of a trace or of retries.
bool exceedsRandomWalk(std::int64_t backlog, std::int64_t producedCount, const Settings& settings)
{
    return static_cast<double>(backlog) >
           4 * std::sqrt(std::max(static_cast<double>(producedCount), 1.0) * settings.arrivals.batchSize);
}

/// Whether one class has a backlog, which can be too small to show in the total.
bool hasClassBacklog(const Snapshot& snapshot)
{
    return std::ranges::any_of(snapshot.report.classes, [&](const Report::ClassReport& classReport) {
        const auto queuedCount = std::min(classReport.counts.getUnfinishedCount(), snapshot.delayedItemCount);
        const bool isStarved = !classReport.wait && queuedCount > 2;
        return isStarved || exceedsRandomWalk(queuedCount, classReport.counts.produced, snapshot.settings);
    });
}

/// Whether a target limits a mean or a maximum that leaves out an item that has queued for over half the run.
bool omitsStarvedItem(const Snapshot& snapshot, const Targets& targets)
{
    if (snapshot.queuedItems.empty() || snapshot.queuedItems.front().creationTime >= snapshot.now / 2)
        return false;
    return std::ranges::any_of(targets, [](const Target& target) {
        const Metric& metric = *target.metric;
        return metric.isDelay() && metric.quantile == 0 && !metric.overallMetric && !target.isLowerBound;
    });
}

std::optional<RunVerdict::Defect> findRunDefect(const Scenario& scenario, const Snapshot& snapshot,
                                                const Targets& targets)
{
    using enum RunVerdict::Defect;
    if (snapshot.state != Snapshot::State::Finished)
        return Interrupted;
    if (!hasSoundScheme(scenario))
        return UnsoundScheme;
    if (snapshot.isProducerLagging)
        return ProducerLagged;
    const bool hidesBacklog = snapshot.stalled || omitsStarvedItem(snapshot, targets);
    const auto queuedCount = static_cast<double>(snapshot.delayedItemCount);
    const double producedCount = std::max(1.0, static_cast<double>(snapshot.totals.produced));
    if (snapshot.settings.isSaturated() || snapshot.settings.isClosedLoop())
        return hidesBacklog ? std::optional(UnfinishedBacklog) : std::nullopt;

    const Scenario last = scenario.copyWithSettings(snapshot.settings);
    const bool hasGrown =
        snapshot.report.gauges[GaugeId::Workers].max > std::max(snapshot.settings.minWorkers, 1);
    const bool endsOverloaded = isOverloaded(hasGrown ? last : createUngrownPool(last));
    if (endsOverloaded && !shedsLoadWithinTargets(snapshot, targets, queuedCount / producedCount))
        return Overloaded;
    const bool hasDrift =
        exceedsRandomWalk(snapshot.delayedItemCount, snapshot.totals.produced, snapshot.settings);
    const bool endsInIncident =
        hidesBacklog || (!endsOverloaded && snapshot.report.recovery == Report::Recovery::NotRecovered);
    if (hasDrift || hasClassBacklog(snapshot) || (endsInIncident && queuedCount > 0))
        return UnfinishedBacklog;
    return {};
}

} // namespace

bool RunVerdict::TargetResult::isMet() const
{
    if (!longRunValue || !isMetInRun())
        return isMetInRun();
    const bool isZeroFraction = target.limit == 0 && target.metric->unit == Unit::Fraction;
    return target.isSatisfiedBy(*longRunValue) || (isZeroFraction && *longRunValue <= minResolvedFraction);
}

std::optional<RunVerdict> evaluateRun(const Scenario& scenario, const Snapshot& finalSnapshot)
{
    if (scenario.targets.empty())
        return {};
    const Targets targets = addImpliedTargets(scenario, scenario.targets);
    const auto solution = isSteady(scenario) ? solveSteadyState(scenario.settings) : std::nullopt;
    RunVerdict verdict{{}, findRunDefect(scenario, finalSnapshot, targets)};
    for (const Target& target : targets)
        verdict.targetResults.push_back({target, !std::ranges::contains(scenario.targets, target),
                                         target.metric->getValue(finalSnapshot.report),
                                         solution ? solution->getValue(*target.metric) : std::nullopt});
    return verdict;
}

} // namespace poolscope
