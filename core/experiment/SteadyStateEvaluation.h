#pragma once

#include "core/engine/Simulation.h"
#include "core/experiment/Evaluation.h"

namespace poolscope {

/// Estimates the long-run metrics of steady traffic by simulation. The scenario's duration and warm-up are
/// lower bounds for those of each replication.
Evaluation evaluateSteadyState(const Scenario& scenario, const Targets& targets,
                               const EvaluationOptions& options);

/// Whether the pool is overloaded and its buffer would hide that for millions of items.
bool hidesOverload(const Scenario& scenario, double measuredUtilization = 0);

/// The utilization at the peak capacity. Where the capacity has only an upper bound, a short run measures it.
double measureUtilization(const Scenario& scenario, const EvaluationOptions& options);

/// An endless run whose consumers start as in the stationary state of an unbounded pool: a Poisson number of
/// them, each with the remaining work of an item in progress. Long items would otherwise take hours to
/// accumulate.
Simulation startStationarySimulation(Scenario scenario, std::uint64_t seed);

} // namespace poolscope
