#pragma once

#include "core/config/Settings.h"
#include "core/stats/Metric.h"

namespace poolscope {

/// The exact long-run metrics of one pool.
struct SteadyStateSolution {
    /// Such as "Erlang C".
    QString formulaName;
    /// Computed on demand. Empty for a metric that the formula does not give exactly.
    std::function<std::optional<double>(const Metric&)> getValue;
};

/// Empty unless a formula is exact for these settings.
std::optional<SteadyStateSolution> solveSteadyState(const Settings& settings);

} // namespace poolscope
