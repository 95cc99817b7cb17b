#pragma once

#include "core/config/Scenario.h"

/// Which metrics a scenario has.
namespace poolscope {

/// One run, or the verdict of `size` and `sweep`, which for steady traffic is about the long run.
enum class MetricScope { SingleRun, Evaluation };

/// Why the metric has no value in this scenario; empty if it has one. A trace must have been loaded.
QString findMetricObstacle(const Scenario& scenario, const Metric& metric,
                           MetricScope scope = MetricScope::Evaluation);

/// Throws an InputError for the first target whose metric has no value.
void validateTargets(const Scenario& scenario, const Targets& targets,
                     MetricScope scope = MetricScope::Evaluation);

/// The distinct metrics of the targets on classes.
std::vector<const Metric*> selectClassMetrics(const Targets& targets);

} // namespace poolscope
