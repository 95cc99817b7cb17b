#pragma once

#include "core/experiment/Evaluation.h"

/// Retries of late items, or a throughput that falls as more items progress, can sustain an overload after
/// its cause has gone. These functions take steady scenarios.
namespace poolscope {

/// Whether the pool keeps up with its rate at its peak throughput, but not once it is saturated.
bool canContentionSustainOverload(const Scenario& scenario);

/// Whether the pool returns to its normal loss and throughput after it is started from a full buffer. If not,
/// it is metastable.
bool recoversFromFullBuffer(const Scenario& scenario, const EvaluationOptions& options);

/// The mean time until a metastable pool collapses by itself; empty if the pool is not metastable. Estimation
/// stops once the lower end exceeds `requiredTimeToCollapse`, so a passing value is a lower bound.
std::optional<ConfidenceInterval> estimateSecondsToCollapse(const Scenario& scenario,
                                                            const EvaluationOptions& options);

} // namespace poolscope
