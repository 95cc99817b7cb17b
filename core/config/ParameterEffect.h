#pragma once

#include "core/config/Parameter.h"
#include "core/config/Scenario.h"

namespace poolscope {

/// Whether `parameter` has an effect with the initial settings or after any timeline event.
bool hasEffectInScenario(const Parameter& parameter, const Scenario& scenario);

/// Whether the initial `min-workers` is a number that `max-work` never reaches.
bool hasUnreachableMinWorkers(const Scenario& scenario);

} // namespace poolscope
