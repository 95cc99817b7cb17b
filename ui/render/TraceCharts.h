#pragma once

#include "ui/render/ExportPage.h"

namespace poolscope {

/// The arrival rate over time. Its cost is logarithmic in the request count.
ChartData createRateChart(const Trace& trace);
/// Logged and replayed latency over time, with the recovered work. `trace` must have a fit.
ChartData createFitChart(const Trace& trace);
/// The summary, the latency table and both charts. `scenario` must have a trace.
ExportPage createTracePage(const Scenario& scenario);

} // namespace poolscope
