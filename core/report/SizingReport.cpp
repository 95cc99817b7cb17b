#include "core/report/SizingReport.h"

#include "core/analysis/Asymptotics.h"
#include "core/analysis/BirthDeathChain.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/experiment/Collapse.h"
#include "core/report/EvaluationMethodText.h"
#include "core/report/SizingFailureText.h"
#include "core/report/SystemConfiguration.h"
#include "core/report/TraceReport.h"

#include <ranges>

namespace poolscope {
namespace {

std::vector<const Metric*> selectMetrics(const Scenario& scenario, const Targets& targets)
{
    std::vector<const Metric*> metrics;
    const auto addMetric = [&](const Metric& metric) {
        if (!std::ranges::contains(metrics, &metric))
            metrics.push_back(&metric);
    };
    for (const Target& target : targets)
        addMetric(*target.metric);
    addMetric(getMetric("wait.p99"));
    if (scenario.settings.hasSharedResources())
        addMetric(getMetric("latency.mean"));
    if (scenario.settings.overflow == OverflowPolicy::CallerRuns)
        addMetric(getMetric("throttled"));
    if (!scenario.timeline.isEmpty())
        addMetric(getMetric("unrecovered"));
    return metrics;
}

QString getSoughtLabel(const SizingRequest& request, const Parameter& parameter)
{
    return getParameterLabel(parameter, request.scenario.settings);
}

QString formatSetting(const SizingRequest& request, const Parameter& parameter, double value)
{
    return getSoughtLabel(request, parameter) + " " + formatSize(value);
}

/// The sought values. The second is ignored unless a pair is sought.
QString formatSettings(const SizingRequest& request, double firstValue, double secondValue)
{
    const QString first = formatSetting(request, *request.parameter, firstValue);
    return request.second ? Tr::tr("%1 with %2")
                                .arg(first, formatSetting(request, *request.second->parameter, secondValue))
                          : first;
}

QString formatAnswer(const SizingRequest& request, const SizingResult& result)
{
    return formatSettings(request, *result.answer, result.pair ? result.pair->secondValue : 0);
}

QString formatPairHeadline(const SizingRequest& request, const SizingResult& result)
{
    const bool isProven = result.pair->isDecided && !result.isBudgetExhausted;
    if (!result.answer)
        return (isProven ? Tr::tr("No pair of %1 and %2 meets the targets.")
                         : Tr::tr("No pair of %1 and %2 was shown to meet the targets."))
            .arg(getSoughtLabel(request, *request.parameter),
                 getSoughtLabel(request, *request.second->parameter));
    return (hasInconsistentFit(request.scenario.trace.get()) ? Tr::tr("%1 is only an estimate.")
            : isProven ? Tr::tr("%1 is the cheapest pair that meets the targets.")
                       : Tr::tr("%1 is the cheapest pair that is shown to meet the targets."))
        .arg(formatAnswer(request, result));
}

QString formatHeadline(const SizingRequest& request, const SizingResult& result)
{
    if (result.pair)
        return formatPairHeadline(request, result);
    const QString label = getSoughtLabel(request, *request.parameter);
    const bool isModelValid = !hasInconsistentFit(request.scenario.trace.get());
    if (!result.answer) {
        const bool isProven = isModelValid && !result.isBudgetExhausted && !result.evaluations.empty() &&
                              !std::ranges::contains(result.evaluations | std::views::values,
                                                     Verdict::Inconclusive, &Evaluation::verdict);
        return (isProven ? Tr::tr("No value of %1 meets the targets.")
                         : Tr::tr("No value of %1 was shown to meet the targets."))
            .arg(label);
    }
    if (!isModelValid)
        return Tr::tr("%1 %2 is only an estimate.").arg(label, formatSize(*result.answer));
    const bool isProven = !result.undecidedRange && !result.isBudgetExhausted;
    return (request.seeksLargest() ? isProven
                                         ? Tr::tr("%1 %2 is the largest that meets the targets.")
                                         : Tr::tr("%1 %2 is the largest that is shown to meet the targets.")
            : isProven             ? Tr::tr("%1 %2 is the smallest that meets the targets.")
                                   : Tr::tr("%1 %2 is the smallest that is shown to meet the targets."))
        .arg(label, formatSize(*result.answer));
}

QString describeLoad(const Scenario& scenario)
{
    return scenario.getPeakLoad() > scenario.getLoad()
               ? Tr::tr("P/C starts at %1 and reaches %2.")
                     .arg(formatValue(scenario.getLoad()), formatValue(scenario.getPeakLoad()))
               : Tr::tr("P/C is %1.").arg(formatValue(scenario.getLoad()));
}

/// A formula can give a loss such as 3e-10, whose digits are of no use.
QString formatEstimate(const ConfidenceInterval& interval, Unit unit)
{
    constexpr double minFraction = 1e-8;
    return unit == Unit::Fraction && interval.mean > 0 && interval.high < minFraction
               ? "< " + formatPercent(minFraction)
               : interval.toString(unit);
}

/// The estimate of each targeted metric.
QString describeEstimates(const Evaluation& evaluation, const Targets& targets)
{
    QStringList estimates;
    for (const Metric* metric : targets | std::views::transform(&Target::metric)) {
        const ConfidenceInterval& interval = evaluation[*metric];
        if (interval.hasValue())
            estimates << metric->name + " " +
                             formatEstimate(ConfidenceInterval::createExact(interval.mean), metric->unit);
    }
    estimates.removeDuplicates();
    if (evaluation.verdict == Verdict::Fail && evaluation.secondsToCollapse)
        estimates << Tr::tr("mean time to collapse %1")
                         .arg(formatValue(evaluation.secondsToCollapse->mean, Unit::Seconds));
    return estimates.isEmpty() ? Tr::tr("no figures") : estimates.join(", ");
}

QString describeCurrentValue(const SizingRequest& request, const SizingResult& result)
{
    const QString setting =
        formatSettings(request, result.currentValue, result.pair ? result.pair->currentSecondValue : 0);
    const Evaluation* current = result.findCurrentEvaluation();
    if (!current)
        return Tr::tr("Current: %1, which was not evaluated within the time budget.").arg(setting);
    if (result.answer && setting == formatAnswer(request, result))
        return Tr::tr("Current: %1, the same.").arg(setting);
    // The figures of a growing backlog depend only on the length of the run.
    if (current->isUnstable)
        return Tr::tr("Current: %1, at which the backlog grows without end.").arg(setting);
    return Tr::tr("Current: %1 (%2), with %3.")
        .arg(setting, describeVerdict(*current), describeEstimates(*current, result.targets));
}

QString describeCosts(const SizingRequest& request, const PairResult& pair)
{
    const auto formatCost = [](double cost) { return serializeValue(roundToDigits(cost, 9)); };
    const QString rule =
        Tr::tr("Cost: %1 × %2 + %3 × %4.")
            .arg(formatCost(request.unitCost), getSoughtLabel(request, *request.parameter),
                 formatCost(request.second->unitCost), getSoughtLabel(request, *request.second->parameter));
    QStringList candidates;
    for (const auto& [firstValue, secondValue, cost] : pair.candidates)
        candidates << Tr::tr("%1 and %2 cost %3")
                          .arg(formatInteger(firstValue), formatInteger(secondValue), formatCost(cost));
    return candidates.isEmpty()
               ? rule
               : rule + " " + Tr::tr("Of the pairs that meet the targets, %1.").arg(candidates.join("; "));
}

/// The class that misses a target on all items by most, if one does.
QStringList describeWorstClasses(const Evaluation& evaluation, const Targets& targets)
{
    QStringList remarks;
    for (const Target& target : targets) {
        if (target.metric->overallMetric || !target.metric->isPerClass() || target.isLowerBound)
            continue;
        const Metric* worst = nullptr;
        for (const QString& name : evaluation.classIntervals | std::views::keys) {
            const Metric& metric = getClassMetric(name, *target.metric);
            if (evaluation[metric].low > target.limit &&
                !std::ranges::contains(targets, &metric, &Target::metric) &&
                (!worst || evaluation[metric].mean > evaluation[*worst].mean))
                worst = &metric;
        }
        if (worst)
            remarks << Tr::tr("%1 holds over all items, but the class %2 has %3. To size for that class, add "
                              "the target %4.")
                           .arg(target.toString(), quoteForMessage(worst->className),
                                formatValue(evaluation[*worst].mean, worst->unit),
                                Target{worst, target.limit}.toString());
    }
    return remarks;
}

/// What the targets do not show about the answer.
QStringList describeHiddenEffects(const SizingRequest& request, const SizingResult& result)
{
    const Scenario sized = applyAnswer(request, result);
    const Settings& settings = sized.settings;
    const Evaluation& evaluation = result.evaluations.at(*result.answer);
    QStringList remarks = describeWorstClasses(evaluation, result.targets);
    const bool limitsLatency = std::ranges::any_of(result.targets, [](const Target& target) {
        return target.metric->basis == Metric::Basis::Latencies;
    });
    if (!limitsLatency &&
        (settings.hasSharedResources() || sized.getFinalScenario().settings.hasSharedResources()))
        remarks << Tr::tr("No target limits the wait for a connection or the slowdown, which begin after a "
                          "worker has taken "
                          "the item. The latency includes them: %1, where the mean work alone is %2.")
                       .arg(describeEstimates(evaluation, {{&getMetric("latency.mean"), 0},
                                                           {&getMetric("latency.p99"), 0}}),
                            formatValue(sized.getMeanWorkSeconds(), Unit::Seconds));
    if (const Scenario unlimited = liftSoughtLimits(request);
        isSought(request, "max-work") && !request.second &&
        unlimited.getPeakCapacity() > 1.01 * unlimited.getCapacity())
        remarks
            << Tr::tr(
                   "More is not better: throughput peaks at %1 items/s with %2 workers, and falls past that.")
                   .arg(formatValue(unlimited.getPeakCapacity()),
                        formatValue(unlimited.getPeakConcurrency()));
    if (settings.hasElasticPool() && isSought(request, "max-work") && !isSought(request, "min-workers") &&
        settings.maxWork == getMaxWorkLowerBound(settings) && settings.maxWork > 1)
        remarks << Tr::tr("%1 cannot be below the minimum number of workers, so a smaller pool needs a lower "
                          "minimum.")
                       .arg(getSoughtLabel(request, getParameter("max-work")));
    if (const Scenario ungrown = createUngrownPool(sized); isSteady(sized) && ungrown.isOverloaded() &&
                                                           ungrown.settings.maxWork < settings.maxWork &&
                                                           settings.buffer > 0)
        remarks
            << Tr::tr(
                   "The figures are those of the pool once it has grown. From min-workers it grows only when "
                   "the buffer is "
                   "full, with a backlog of %1 of arrivals; this recurs after each restart or idle period.")
                   .arg(formatValue(settings.buffer / sized.getRate(), Unit::Seconds));
    else if (isSteady(sized) && estimateRampSeconds(sized) > 0 && settings.minWorkers < sized.getLoad())
        remarks << Tr::tr("The figures are those of the pool once it has grown, which takes up to about %1. "
                          "To size for a cold start or a spike, give a timeline.")
                       .arg(formatValue(estimateRampSeconds(sized), Unit::Seconds));
    if (request.seeksLargest() &&
        (settings.pool == PoolKind::QueueFirst || settings.pool == PoolKind::Autoscale) &&
        settings.minWorkers < settings.maxWork)
        remarks << Tr::tr("Less traffic can fail the targets, because this pool grows only once it has a "
                          "backlog. Sweep %1 to check.")
                       .arg(getSoughtLabel(request, *request.parameter));
    if (settings.isClosedLoop())
        remarks << Tr::tr("The clients of a closed loop slow down with the pool, so the answer does not hold "
                          "for open traffic at the same rate.");
    return remarks;
}

QString describeHeadroom(const Scenario& scenario, double headroom)
{
    return headroom > 1
               ? Tr::tr(
                     "Headroom: the answer meets the targets at up to %1 times the traffic, or %2 items/s.")
                     .arg(formatValue(headroom), formatValue(headroom * scenario.getRate()))
               : Tr::tr("Headroom: none; the answer is not shown to meet the targets with any more traffic.");
}

QString describeMetastability(const SizingRequest& request, const SizingResult& result)
{
    const bool isDueToContention =
        canContentionSustainOverload(applyAnswer(request, result).getFinalScenario());
    QStringList sentences{isDueToContention
                              ? Tr::tr("Metastable: started from a full buffer, this pool does not recover, "
                                       "because its throughput falls as more items progress.")
                              : Tr::tr("Metastable: started from a full buffer, this pool does not recover, "
                                       "because retries sustain the overload.")};
    if (const auto& seconds = result.evaluations.at(*result.answer).secondsToCollapse) {
        constexpr double maxDayCount = 1e6;
        sentences << Tr::tr("Without an incident, its mean time to collapse is at least %1 days.")
                         .arg(formatInteger(static_cast<std::int64_t>(
                             std::min(seconds->low / toSeconds(24h), maxDayCount))));
    }
    sentences << (result.recoveringMaxWork
                      ? (isDueToContention ? Tr::tr("A MAX_WORK of %1 keeps up even when it is saturated.")
                                           : Tr::tr("The smallest MAX_WORK that recovers is %1."))
                            .arg(formatInteger(*result.recoveringMaxWork))
                      : Tr::tr("No MAX_WORK that recovers was found in the time available."));
    return sentences.join(' ').replace("MAX_WORK", getSoughtLabel(request, getParameter("max-work")));
}

QStringList createRemarks(const SizingRequest& request, const SizingResult& result)
{
    const Parameter& parameter = *request.parameter;
    QStringList remarks{describeTargets(result.targets, request.targets.size())};
    if (hasInconsistentFit(request.scenario.trace.get()))
        remarks.prepend(TraceReport(*request.scenario.trace).conclusion);
    if (result.answer)
        remarks << Tr::tr("Answer: %1, with %2.")
                       .arg(formatAnswer(request, result),
                            describeEstimates(result.evaluations.at(*result.answer), result.targets))
                << describeHiddenEffects(request, result);
    else
        remarks << describeFailure(request, result);
    if (result.pair)
        remarks << describeCosts(request, *result.pair);
    if (result.pair && !result.evaluations.empty())
        remarks << Tr::tr("The other values of %1 are shown at %2.")
                       .arg(getSoughtLabel(request, parameter),
                            formatSetting(request, *request.second->parameter, result.pair->secondValue));
    remarks << describeCurrentValue(request, result);
    if (result.headroom)
        remarks << describeHeadroom(request.scenario, *result.headroom);
    if (result.isMetastable)
        remarks << describeMetastability(request, result);
    if (result.undecidedRange) {
        const auto [first, last] = *result.undecidedRange;
        remarks << Tr::tr("Undecided: %1 was shown neither to meet the targets nor to fail them.")
                       .arg(first == last
                                ? formatSetting(request, parameter, first)
                                : Tr::tr("%1 to %2")
                                      .arg(formatSetting(request, parameter, first), formatSize(last)));
    }
    if (result.isBudgetExhausted)
        remarks << Tr::tr(
                       "The search ended at its time budget of %1. A longer search may find a better answer.")
                       .arg(formatValue(request.timeBudget.value_or(defaultTimeBudget)));
    if (result.removedTimelineEvents)
        remarks << Tr::tr("The timeline's own changes of %1 were left out.").arg(formatSoughtLabels(request));
    return remarks;
}

std::vector<double> selectRowValues(const SizingResult& result)
{
    const auto& evaluations = result.evaluations;
    const auto best = evaluations.find(findBestValue(result));
    auto values = std::ranges::subrange(std::ranges::prev(best, 2, evaluations.begin()),
                                        std::ranges::next(best, 3, evaluations.end())) |
                  std::views::keys | std::ranges::to<std::vector>();
    if (!result.pair && evaluations.contains(result.currentValue) &&
        !std::ranges::contains(values, result.currentValue))
        values.insert(std::ranges::lower_bound(values, result.currentValue), result.currentValue);
    return values;
}

} // namespace

SizingReport::SizingReport(const SizingRequest& request, const SizingResult& result)
    : headline(formatHeadline(request, result)), remarks(createRemarks(request, result)),
      metrics(selectMetrics(request.scenario, result.targets))
{
    const Scenario& scenario = request.scenario;
    // P/C changes with the rate and the scale.
    if (!scenario.settings.isSaturated() && !request.seeksLargest())
        headline += " " + describeLoad(scenario);
    if (result.answer)
        configuration = formatSystemConfiguration(applyAnswer(request, result).settings);
    if (!configuration.isEmpty())
        configurationTitle =
            Tr::tr("Configuration for %1:").arg(Tr::tr(getSystem(scenario.settings.system).choice.label));
    if (result.evaluations.empty())
        return;
    method << describeMethod(scenario, result.evaluations.at(findBestValue(result)), result.targets);
    if (scenario.trace)
        traceSummary = scenario.trace->summary;

    header << getSoughtLabel(request, *request.parameter) << Tr::tr("Verdict");
    for (const Metric* metric : metrics)
        header << metric->getLabel();
    header << Tr::tr("Runs");
    sizes = selectRowValues(result);
    for (const double size : sizes) {
        const Evaluation& evaluation = result.evaluations.at(size);
        QStringList row{size == result.answer ? Tr::tr("%1 (answer)").arg(formatSize(size))
                        : size == result.currentValue && !result.pair
                            ? Tr::tr("%1 (current)").arg(formatSize(size))
                            : formatSize(size),
                        describeVerdict(evaluation)};
        for (const Metric* metric : metrics)
            row << formatEstimate(evaluation[*metric], metric->unit);
        row << (evaluation.method == Evaluation::Method::Formula
                    ? Tr::tr("formula")
                    : formatInteger(evaluation.replicationCount));
        rows << row;
    }
}

double findBestValue(const SizingResult& result)
{
    return result.answer.value_or(std::ranges::min_element(result.evaluations, {}, [&](const auto& entry) {
                                      return entry.second.computeViolationRatio(result.targets);
                                  })->first);
}

QString formatSoughtLabels(const SizingRequest& request)
{
    const QString first = getSoughtLabel(request, *request.parameter);
    return request.second
               ? Tr::tr("%1 and %2").arg(first, getSoughtLabel(request, *request.second->parameter))
               : first;
}

QString formatSize(double value)
{
    if (std::isinf(value))
        return Tr::tr("unlimited");
    return value == std::floor(value) ? formatInteger(static_cast<std::int64_t>(value))
                                      : serializeValue(value);
}

QString describeVerdict(const Evaluation& evaluation)
{
    if (evaluation.isUnstable)
        return Tr::tr("backlog grows");
    return evaluation.verdict == Verdict::Fail && evaluation.secondsToCollapse ? Tr::tr("collapses")
                                                                               : getLabel(evaluation.verdict);
}

QString describeTargets(const Targets& targets, std::size_t statedCount)
{
    QStringList texts;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const QString text = targets[index].toString();
        texts << (index < statedCount ? text : Tr::tr("%1 (implied)").arg(text));
    }
    return Tr::tr("Targets: %1").arg(texts.isEmpty() ? Tr::tr("None") : texts.join(", "));
}

QString getLabel(Verdict verdict)
{
    return QStringList{Tr::tr("meets"), Tr::tr("fails"),
                       Tr::tr("too close to call")}[static_cast<int>(verdict)];
}

} // namespace poolscope
