#pragma once

#include "core/experiment/Evaluation.h"

namespace poolscope {

/// Plays a trace or timeline whole, from an empty pool, as often as its randomness requires.
Evaluation evaluateReplay(const Scenario& scenario, const Targets& targets, const EvaluationOptions& options);

/// The duration that covers the whole timeline and its aftermath: at least the scenario's own.
Duration computeTimelineDuration(const Scenario& scenario);

} // namespace poolscope
