#include "core/experiment/MetricScope.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/experiment/Replications.h"

namespace poolscope {

QString findMetricObstacle(const Scenario& scenario, const Metric& metric, MetricScope scope)
{
    if (metric.overallMetric || metric.basis == Metric::Basis::WorstClass) {
        const std::vector<TrafficClass> classes = scenario.getClasses();
        if (classes.empty())
            return Tr::tr("%1 requires classes, and the scenario has none").arg(metric.name);
        if (metric.overallMetric && !std::ranges::contains(classes, metric.className, &TrafficClass::name)) {
            QStringList names;
            for (const TrafficClass& trafficClass : classes)
                names << quoteForMessage(trafficClass.name);
            return Tr::tr("%1 is not a class; the classes are %2")
                .arg(quoteForMessage(metric.className), names.join(", "));
        }
    }
    if (metric.name.startsWith("workers.") && !metric.overallMetric && !scenario.settings.hasWorkerPool())
        return Tr::tr("%1 does not apply to pool=%2").arg(metric.name, "two-semaphore");
    if (metric.name == "recovery" && scenario.timeline.isEmpty())
        return Tr::tr("recovery is measured from the last timeline entry, and the scenario has none");
    if (scope == MetricScope::SingleRun || !isSteady(scenario))
        return {};
    if (metric.basis == Metric::Basis::RunMaximum && isRandom(scenario))
        return Tr::tr(
                   "%1 has no long-run value, because under random steady traffic a maximum grows with the "
                   "length of the run; limit a percentile or a mean, or give a timeline or a trace")
            .arg(metric.name);
    if (metric.basis == Metric::Basis::RunTotal && !scenario.settings.duration)
        return Tr::
            tr("with steady traffic, %1 requires a duration to count over; workers.mean is the same per hour")
                .arg(metric.name);
    return {};
}

void validateTargets(const Scenario& scenario, const Targets& targets, MetricScope scope)
{
    for (const Target& target : targets) {
        if (const QString obstacle = findMetricObstacle(scenario, *target.metric, scope); !obstacle.isEmpty())
            throw InputError(obstacle);
    }
}

std::vector<const Metric*> selectClassMetrics(const Targets& targets)
{
    std::vector<const Metric*> metrics;
    for (const Target& target : targets) {
        if (target.metric->overallMetric && !std::ranges::contains(metrics, target.metric))
            metrics.push_back(target.metric);
    }
    return metrics;
}

} // namespace poolscope
