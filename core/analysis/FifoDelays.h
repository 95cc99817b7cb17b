#pragma once

#include "core/analysis/StandardQueue.h"

namespace poolscope {

/// The distributions of wait and latency of the served items in a FIFO queue with exponential work: M/M/c+D
/// if the queue has a timeout, and otherwise M/M/c/K without eviction.
///
/// With arrival rate P and capacity cC, a positive wait x has a density proportional to exp((P - cC) x) g(x).
/// In M/M/c+D, g is 1 up to the timeout. In M/M/c/K it is the probability of fewer than K - c arrivals in x.
class FifoDelays {
public:
    explicit FifoDelays(const StandardQueue& queue);

    double computeWaitCdf(double seconds) const;
    double computeLatencyCdf(double seconds) const;

private:
    /// Exponents reach 10⁹ and then nearly cancel.
    using Real = long double;

    /// exp(logScale) times the integral of exp((P - serverCount C) x) g(x) from 0 to `seconds`.
    Real integrateDensity(int serverCount, Real seconds, Real logScale) const;

    StandardQueue queue_;
    /// The logarithm of the factor that normalizes the density.
    Real logNormalizer_;
    Real zeroWaitProbability_;
};

} // namespace poolscope
