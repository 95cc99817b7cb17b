#pragma once

#include "core/analysis/StandardQueue.h"

namespace poolscope {

/// M/G/1. Empty unless a bound shows that the overflow probability is negligible.
std::optional<AnalyticResult> solvePollaczekKhinchine(const StandardQueue& queue);

/// M/G/1/K, from the Markov chain embedded at departures. Empty if the load is over 100, or if the buffer is
/// large and the chain's tail is not geometric.
std::optional<AnalyticResult> solveEmbeddedChain(const StandardQueue& queue);

} // namespace poolscope
