#include "core/report/SizingFailureText.h"

#include "core/analysis/Asymptotics.h"
#include "core/analysis/BirthDeathChain.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/report/SizingReport.h"
#include "core/stats/Histogram.h"

#include <ranges>

namespace poolscope {
namespace {

Duration getWorkPercentile(const Scenario& scenario, double fraction)
{
    if (!scenario.isSuppliedByTrace("work"))
        return fromSeconds(scenario.settings.work.getQuantileSeconds(fraction));
    Histogram work;
    for (const Trace::Request& request : scenario.trace->requests)
        work.add(request.work);
    return work.getPercentile(fraction);
}

/// What limits the throughput to less than the rate at every size, if anything does.
QString describeBottleneck(const SizingRequest& request)
{
    const Scenario scenario = liftSoughtLimits(request);
    const Settings& settings = scenario.settings;
    if (request.seeksLargest() || settings.isClosedLoop() || scenario.getUtilization().workAtPeak < 1)
        return {};
    if (scenario.getLoad() >= settings.maxWork)
        return Tr::tr("P/C is %1 but %2 is only %3.")
            .arg(formatValue(scenario.getLoad()), getParameterLabel(getParameter("max-work"), settings),
                 formatInteger(settings.maxWork));
    // The limit whose removal raises the capacity most.
    QString limit = "max-work";
    double maxCapacity = scenario.getPeakCapacity();
    for (const char* name : {"connections", "cores", "contention", "coherency", "class", "buffer"}) {
        const Parameter& parameter = getParameter(name);
        Scenario relieved = scenario;
        if (parameter.name == "class")
            std::ranges::for_each(relieved.settings.classes,
                                  [](TrafficClass& trafficClass) { trafficClass.maxWork.reset(); });
        else
            parameter.assign(relieved.settings, parameter.name == "buffer"
                                                    ? QString::number(maxBufferCapacity)
                                                    : parameter.serialize({}));
        if (relieved.getPeakCapacity() > maxCapacity * (1 + 1e-9)) {
            maxCapacity = relieved.getPeakCapacity();
            limit = parameter.name == "class" ? Tr::tr("the max-work of a class")
                                              : parameter.name + "=" + parameter.serialize(settings);
        }
    }
    return Tr::tr("Because of %1, the pool keeps up with at most %2 items/s, and the rate is %3.")
        .arg(limit, formatValue(scenario.getPeakCapacity()), formatValue(scenario.getRate()));
}

/// What stands in the way of a target at every size, if that can be named.
QString describeObstacle(const Target& target, const SizingRequest& request)
{
    Scenario scenario = request.scenario;
    const Settings& settings = scenario.settings;
    const Metric& metric = target.metric->getOverallMetric();
    const auto trafficClass =
        std::ranges::find(request.scenario.settings.classes, target.metric->className, &TrafficClass::name);
    if (trafficClass != request.scenario.settings.classes.end() && !scenario.trace) {
        scenario.settings.work = trafficClass->work.value_or(settings.work);
        scenario.settings.classes.clear();
    }
    // The percentiles of a mixture, and those of one class of a trace, are not computed.
    const bool isWorkKnown = scenario.getClasses().empty();
    const Duration workAlone = metric.basis == Metric::Basis::Latencies && metric.quantile > 0
                                   ? getWorkPercentile(scenario, metric.quantile)
                               : metric.name == "latency.mean" ? fromSeconds(scenario.getMeanWorkSeconds())
                                                               : 0ns;
    if (isWorkKnown && !target.isLowerBound && toSeconds(workAlone) > target.limit)
        return Tr::tr("The same figure of the work time alone is %1.").arg(formatValue(workAlone));
    if (isWorkKnown && metric.name == "loss" && settings.ttl &&
        getWorkPercentile(scenario, 1 - std::clamp(target.limit, 1e-12, 0.999)) > *settings.ttl)
        return Tr::tr("The work alone outlasts the TTL too often.");
    if (metric.name == "goodput" && !request.seeksLargest() && !settings.isSaturated() &&
        target.limit > scenario.getRate())
        return Tr::tr("The producer makes only %1 items/s.").arg(formatValue(scenario.getRate()));
    if (QString bottleneck = describeBottleneck(request); !bottleneck.isEmpty())
        return bottleneck;
    if (!request.seeksLargest() && !isSought(request, "max-wait") && scenario.getUtilization().fetch >= 1)
        return Tr::tr("MAX_WAIT and the fetch time cannot bring items in fast enough.");
    // A queue-first pool with fewer workers than connections is limited by its own minimum.
    if (const Scenario pool = createUngrownPool(liftSoughtLimits(request));
        metric.unit == Unit::Seconds && settings.connections && !isSought(request, "connections") &&
        !request.seeksLargest() &&
        *settings.connections < pool.settings.maxWork * settings.connectionFraction &&
        pool.getUtilization().workAtPeak > 0.5)
        return Tr::tr("Further workers would only wait for the %1 connections; find connections instead.")
            .arg(formatInteger(*settings.connections));
    if (settings.pool == PoolKind::QueueFirst && metric.unit == Unit::Seconds &&
        isSought(request, "max-work") && !request.second)
        return Tr::tr("This pool grows past min-workers only while its buffer is full; find min-workers or "
                      "buffer instead.");
    const auto classes = request.scenario.getClasses();
    if (const auto limited =
            std::ranges::find_if(classes, [](const TrafficClass& each) { return each.maxWork.has_value(); });
        limited != classes.end() && !request.seeksLargest() &&
        (target.metric->className.isEmpty() || target.metric->className == limited->name))
        return Tr::tr("Class %1 queues behind its own max-work of %2, whatever the size of the pool.")
            .arg(quoteForMessage(limited->name), formatInteger(*limited->maxWork));
    if (metric.name.startsWith("wait") && !settings.fetch.isZero())
        return Tr::tr("Every wait includes a fetch, of %1 on average.")
            .arg(formatValue(fromSeconds(settings.fetch.getMeanSeconds())));
    return {};
}

std::vector<double> findValuesMeeting(const Target& target, const SizingResult& result)
{
    std::vector<double> values;
    for (const auto& [value, evaluation] : result.evaluations) {
        if (!evaluation.isUnstable && evaluation.getVerdict(target) == Verdict::Pass)
            values.push_back(value);
    }
    return values;
}

QString describeUnmetTarget(const Target& target, const SizingResult& result)
{
    if (std::ranges::all_of(result.evaluations | std::views::values, &Evaluation::isUnstable))
        return Tr::tr("%1 fails because the backlog grows without end at every size.").arg(target.toString());
    const auto& [value, best] = *std::ranges::min_element(result.evaluations, {}, [&](const auto& entry) {
        return entry.second.computeViolationRatio({target});
    });
    if (target.metric->name == "recovery" && std::isinf(best[*target.metric].mean))
        return Tr::tr("%1 is not met at any size, because some runs never recover.").arg(target.toString());
    if (std::isinf(best.computeViolationRatio({target})))
        return Tr::tr("%1 cannot be judged, because too few items finish; give a longer duration.")
            .arg(target.toString());
    return (best.getVerdict(target) == Verdict::Fail
                ? Tr::tr("%1 is not met at any size: the best is %2, at %3.")
                : Tr::tr("%1 is not shown to be met at any size: the best is %2, at %3."))
        .arg(target.toString(), best[*target.metric].toString(target.metric->unit), formatSize(value));
}

} // namespace

QStringList describeFailure(const SizingRequest& request, const SizingResult& result)
{
    QStringList reasons;
    QStringList ranges;
    QStringList obstacles;
    const auto failsEverywhere = [&](const Target& target) {
        return std::ranges::all_of(
            result.evaluations | std::views::values, [&](const Evaluation& evaluation) {
                return evaluation.isUnstable || evaluation.getVerdict(target) == Verdict::Fail;
            });
    };
    for (const Target& target : result.targets) {
        // An evaluation stops at its first failed target, so it says little about the others.
        if (!failsEverywhere(target) && std::ranges::any_of(result.targets, failsEverywhere))
            continue;
        if (const std::vector<double> values = findValuesMeeting(target, result); !values.empty()) {
            ranges << Tr::tr("%1 is met at sizes from %2 to %3 of those tried.")
                          .arg(target.toString(), formatSize(values.front()), formatSize(values.back()));
            continue;
        }
        // An unfinished search proves nothing about the values that it did not reach.
        const bool isFinished = !result.isBudgetExhausted && !result.evaluations.empty();
        const QString obstacle = describeObstacle(target, request);
        reasons << ((isFinished ? describeUnmetTarget(target, result) : "") + " " +
                    (obstacles.contains(obstacle) ? "" : obstacle))
                       .trimmed();
        obstacles << obstacle;
    }
    if (!reasons.isEmpty() || result.isBudgetExhausted) {
        reasons.removeAll(QString());
        reasons.removeDuplicates();
        return reasons;
    }
    if (std::ranges::any_of(result.evaluations | std::views::values, [](const Evaluation& evaluation) {
            return evaluation.secondsToCollapse.has_value();
        }))
        return {
            Tr::tr("Where the targets are met, the pool is metastable, and is not shown to run for %1 days "
                   "without collapsing.")
                .arg(formatInteger(requiredTimeToCollapse / 24h))};
    return QStringList(Tr::tr("Each target can be met, but not all at the same size.")) + ranges;
}

} // namespace poolscope
