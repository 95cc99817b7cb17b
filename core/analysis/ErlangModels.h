#pragma once

#include "core/analysis/StandardQueue.h"

namespace poolscope {

/// The odds of a free server against all servers busy with an empty queue: 1/B - 1, where B is Erlang B.
/// Infinite where B underflows.
double computeFreeServerOdds(const StandardQueue& queue);

/// M/G/c/c.
AnalyticResult solveErlangB(const StandardQueue& queue);

/// M/M/c/K, or Erlang C if the overflow probability is negligible.
AnalyticResult solveFiniteQueue(const StandardQueue& queue, QueueDiscipline order);

/// M/M/c+D: FIFO order and an unbounded buffer, from which items are discarded after `ttl` seconds.
AnalyticResult solveQueueWithTimeout(const StandardQueue& queue, double ttl);

} // namespace poolscope
