#pragma once

#include "core/experiment/Sizing.h"

namespace poolscope {

/// Why no value meets the targets. `result` must have no answer.
QStringList describeFailure(const SizingRequest& request, const SizingResult& result);

} // namespace poolscope
