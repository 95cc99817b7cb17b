#pragma once

#include "core/config/Settings.h"

#include <optional>

namespace poolscope {

/// Steady-state results from queueing theory. An optional field is nullopt if the model has no exact formula
/// for it.
struct AnalyticResult {
    QString model;
    double working = 0;
    double buffer = 0;
    std::optional<double> waitMeanSeconds{};
    std::optional<double> waitP99Seconds{};
    /// Fractions of the produced items.
    double dropped = 0;
    double expired = 0;
    /// A fraction of the time.
    double throttled = 0;
    /// The items/s that the clients of a closed loop produce.
    std::optional<double> closedLoopRate{};
};

/// Returns nullopt if no model is exact for `settings`.
std::optional<AnalyticResult> solveAnalytically(const Settings& settings);

} // namespace poolscope
