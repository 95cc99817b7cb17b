#pragma once

#include "core/experiment/Sizing.h"
#include "ui/render/ExportPage.h"

namespace poolscope {

/// One chart for each targeted metric, against the sought parameter. Empty if there are no `curveValues`.
std::vector<ChartData> createSizingCurves(const SizingRequest& request, const SizingResult& result);

/// The question, the answer, the nearby values, the curves, the assumptions and the method.
ExportPage createSizingPage(const SizingRequest& request, const SizingResult& result);

} // namespace poolscope
