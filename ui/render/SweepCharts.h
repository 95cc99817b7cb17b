#pragma once

#include "core/experiment/Sweep.h"
#include "ui/render/ExportPage.h"

namespace poolscope {

/// The evaluation at one value of a parameter, which spans `from` to `to` on the x axis.
struct CurvePoint {
    double x;
    double from;
    double to;
    /// Null if it is pending.
    const Evaluation* evaluation;
};

/// Plots `metric` with its confidence intervals and its limits, and shades the points that meet `targets`.
/// `maxY` covers every finite value.
ChartData createCurve(const std::vector<CurvePoint>& points, const Axis& xAxis, const Metric& metric,
                      const Targets& targets);

/// `sweep` must have exactly one axis. Its values are at x = 0, 1, 2 …
ChartData createSweepCurve(const Sweep& sweep, const Metric& metric);
ExportPage createSweepPage(const std::shared_ptr<const Sweep>& sweep, const Metric& metric);

} // namespace poolscope
