#include "core/experiment/Evaluation.h"

#include "core/analysis/Asymptotics.h"
#include "core/analysis/BirthDeathChain.h"
#include "core/analysis/SteadyStateFormulas.h"
#include "core/base/Error.h"
#include "core/config/Parameter.h"
#include "core/experiment/Collapse.h"
#include "core/experiment/MetricScope.h"
#include "core/experiment/ReplayEvaluation.h"
#include "core/experiment/Replications.h"
#include "core/experiment/SchemeCheck.h"
#include "core/experiment/SteadyStateEvaluation.h"

#include <ranges>

namespace poolscope {
namespace {

Verdict combineVerdicts(Verdict first, Verdict second)
{
    return first == Verdict::Fail || second == Verdict::Pass ? first : second;
}

Verdict compareWithLimit(const ConfidenceInterval& interval, const Target& target)
{
    const int satisfiedEndCount =
        int{target.isSatisfiedBy(interval.low)} + int{target.isSatisfiedBy(interval.high)};
    return satisfiedEndCount == 2   ? Verdict::Pass
           : satisfiedEndCount == 0 ? Verdict::Fail
                                    : Verdict::Inconclusive;
}

/// From a formula where one is exact for every target, and otherwise by simulation.
Evaluation evaluateSteadyTraffic(const Scenario& scenario, const Targets& targets,
                                 const EvaluationOptions& options)
{
    const auto solution = options.allowsFormulas ? solveSteadyState(scenario.settings) : std::nullopt;
    if (!solution)
        return evaluateSteadyState(scenario, targets, options);

    Evaluation exact{
        .formulaName = solution->formulaName, .isUnstable = hidesOverload(scenario), .isRandom = true};
    for (const Metric& metric : getMetrics()) {
        if (options.needsAllMetrics || metric.name == "wait.p99" || metric.name == "latency.mean" ||
            std::ranges::contains(targets, &metric, &Target::metric))
            exact[metric] = ConfidenceInterval::createExact(solution->getValue(metric).value_or(NAN));
    }
    Targets inexactTargets = targets;
    std::erase_if(inexactTargets, [&](const Target& target) { return exact[*target.metric].hasValue(); });
    exact.verdict = exact.getVerdict(targets);
    const auto isSettled = [&](const Metric& metric) {
        return exact[metric].hasValue() || !findMetricObstacle(scenario, metric).isEmpty();
    };
    if (options.needsAllMetrics ? std::ranges::all_of(getMetrics(), isSettled) : inexactTargets.empty())
        return exact;

    Evaluation evaluation = evaluateSteadyState(scenario, inexactTargets, options);
    for (const Metric& metric : getMetrics()) {
        if (exact[metric].hasValue())
            evaluation[metric] = exact[metric];
    }
    evaluation.verdict = evaluation.getVerdict(targets);
    return evaluation;
}

/// The size at which a queue-first pool stops growing is random, and then hardly changes. A mean over
/// replications would pass a pool of which some instances fail for days.
Evaluation evaluateWorstInstance(const Scenario& scenario, const Targets& targets,
                                 const EvaluationOptions& options)
{
    Evaluation evaluation = evaluateSteadyTraffic(scenario, targets, options);
    evaluation.persistentWorkerCount = findPersistentWorkerCount(scenario);
    if (!evaluation.persistentWorkerCount || evaluation.isUnstable)
        return evaluation;

    const auto isDelay = [](const Metric& metric) {
        return metric.basis == Metric::Basis::Waits || metric.basis == Metric::Basis::Latencies ||
               metric.name == "buffer.mean";
    };
    Scenario fixed = scenario;
    fixed.settings.pool = PoolKind::Fixed;
    fixed.settings.maxWork = *evaluation.persistentWorkerCount;
    Targets delayTargets = targets;
    std::erase_if(delayTargets, [&](const Target& target) { return !isDelay(*target.metric); });
    const Evaluation worst = evaluateSteadyTraffic(fixed, delayTargets, options);

    std::vector<const Metric*> metrics = selectClassMetrics(targets);
    for (const Metric& metric : getMetrics())
        metrics.push_back(&metric);
    for (const Metric* metric : metrics) {
        if (isDelay(*metric))
            evaluation[*metric].raiseTo(worst[*metric]);
    }
    evaluation.verdict = evaluation.getVerdict(targets);
    return evaluation;
}

/// Whether one class can lose a greater fraction of its items than another.
bool canLossDependOnClass(const Scenario& scenario)
{
    const std::vector<TrafficClass> classes = scenario.getClasses();
    return classes.size() > 1 && (!isSteady(scenario) || scenario.settings.ttl ||
                                  std::ranges::any_of(classes, [](const TrafficClass& trafficClass) {
                                      return trafficClass.maxWork || trafficClass.priority != 0;
                                  }));
}

} // namespace

const ConfidenceInterval& Evaluation::operator[](const Metric& metric) const
{
    static constexpr ConfidenceInterval missing;
    if (!metric.overallMetric)
        return intervals[metric.getIndex()];
    const auto match = classIntervals.find(metric.className);
    return match != classIntervals.end() ? match->second[metric.getIndex()] : missing;
}

ConfidenceInterval& Evaluation::operator[](const Metric& metric)
{
    auto& values = metric.overallMetric
                       ? classIntervals.try_emplace(metric.className, getMetrics().size()).first->second
                       : intervals;
    return values[metric.getIndex()];
}

Verdict Evaluation::getVerdict(const Target& target) const
{
    const ConfidenceInterval& interval = (*this)[*target.metric];
    if (!interval.hasValue())
        return Verdict::Inconclusive;
    Target resolved = target;
    if (target.limit == 0 && !target.isLowerBound) {
        // No number of replays could prove a limit of 0, so there it asks that nothing was observed.
        if (method == Method::Replay)
            return interval.mean == 0 ? Verdict::Pass : Verdict::Fail;
        if (target.metric->unit == Unit::Fraction && isRandom)
            resolved.limit = minResolvedFraction;
    }
    return compareWithLimit(interval, resolved);
}

Verdict Evaluation::getVerdict(const Targets& targets) const
{
    Verdict result = isUnstable ? Verdict::Fail : Verdict::Pass;
    for (const Target& target : targets)
        result = combineVerdicts(result, getVerdict(target));
    if (secondsToCollapse)
        result = combineVerdicts(
            result, compareWithLimit(*secondsToCollapse, {nullptr, toSeconds(requiredTimeToCollapse), true}));
    return result;
}

double Evaluation::computeViolationRatio(const Targets& targets) const
{
    constexpr double epsilon = 1e-12;
    double worst = isUnstable ? INFINITY : 0;
    for (const Target& target : targets) {
        const double ratio = ((*this)[*target.metric].mean + epsilon) / (target.limit + epsilon);
        worst = std::isnan(ratio) ? INFINITY : std::max(worst, target.isLowerBound ? 1 / ratio : ratio);
    }
    return worst;
}

Evaluation evaluateScenario(Scenario scenario, const Targets& targets, const EvaluationOptions& options)
{
    scenario.settings.clock = ClockMode::Virtual;
    scenario.validate();
    if (!targets.empty() && !hasSoundScheme(scenario))
        throw InputError(describeUnsoundScheme(scenario.settings));
    Evaluation evaluation = isSteady(scenario) ? evaluateWorstInstance(scenario, targets, options)
                                               : evaluateReplay(scenario, targets, options);
    for (const Metric& metric : getMetrics()) {
        if (findMetricObstacle(scenario, metric).isEmpty())
            continue;
        evaluation[metric] = {};
        for (std::vector<ConfidenceInterval>& intervals : evaluation.classIntervals | std::views::values)
            intervals[metric.getIndex()] = {};
    }
    // One replication that collapses under contention leaves the intervals too wide to decide.
    const bool needsCollapseTest =
        evaluation.verdict == Verdict::Pass || (evaluation.verdict == Verdict::Inconclusive &&
                                                canContentionSustainOverload(scenario.getFinalScenario()));
    // A trace ends, but the settings that a timeline leaves behind stay in force.
    if (needsCollapseTest && !targets.empty() && !scenario.trace) {
        evaluation.secondsToCollapse = estimateSecondsToCollapse(scenario.getFinalScenario(), options);
        evaluation.verdict = evaluation.getVerdict(targets);
    }
    return evaluation;
}

Targets addImpliedTargets(const Scenario& scenario, Targets targets)
{
    constexpr double impliedLimit = 0.001;
    // Returns the limit that then applies.
    const auto addUnlessLimited = [&](const Metric& metric, double limit) {
        const auto stated = std::ranges::find_if(
            targets, [&](const Target& target) { return target.metric == &metric && !target.isLowerBound; });
        if (stated != targets.end())
            return stated->limit;
        if (limit < 1)
            targets.push_back({&metric, limit});
        return limit;
    };
    const Metric& loss = getMetric("loss");
    const double lossLimit = addUnlessLimited(loss, impliedLimit);
    if (canLossDependOnClass(scenario)) {
        for (const Target& target : Targets(targets)) {
            if (target.metric->overallMetric)
                addUnlessLimited(getClassMetric(target.metric->className, loss), lossLimit);
        }
        // A class with a stated limit on its loss can be meant to be shed.
        const bool shedsClass = std::ranges::any_of(targets, [&](const Target& target) {
            return target.metric->overallMetric == &loss && target.limit > 10 * lossLimit;
        });
        if (lossLimit > 0 && !shedsClass)
            addUnlessLimited(getMetric("loss.worst"), roundToDigits(10 * lossLimit, 12));
    }
    const auto hasOverflowPolicy = [&](const QString& value) {
        return getParameter("overflow").serialize(scenario.settings) == value ||
               std::ranges::any_of(scenario.timeline, [&](const TimelineEvent& event) {
                   return event.name == "overflow" && event.value == value;
               });
    };
    // Under caller-runs a wait counts from the scheduled arrival, so a limit on it covers the producer's
    // delay.
    const bool limitsDelay = std::ranges::any_of(
        targets, [](const Target& target) { return target.metric->isDelay() && !target.isLowerBound; });
    if (hasOverflowPolicy("block") || (hasOverflowPolicy("caller-runs") && !limitsDelay))
        addUnlessLimited(getMetric("throttled"), impliedLimit);
    return targets;
}

} // namespace poolscope
