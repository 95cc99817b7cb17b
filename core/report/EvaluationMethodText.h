#pragma once

#include "core/experiment/Evaluation.h"

namespace poolscope {

/// How the metrics of `evaluation` were obtained, and the limits of that method.
QString describeMethod(const Scenario& scenario, const Evaluation& evaluation, const Targets& targets);

} // namespace poolscope
