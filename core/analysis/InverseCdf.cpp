#include "core/analysis/InverseCdf.h"

#include <boost/math/tools/toms748_solve.hpp>

namespace poolscope {

double invertCdf(const std::function<double(double)>& computeCdf, double quantile, double mean)
{
    const auto computeError = [&](double seconds) { return computeCdf(seconds) - quantile; };
    if (computeError(0) >= 0)
        return 0;
    // Markov's inequality bounds the quantile.
    const double maxSeconds = 2 * mean / (1 - quantile);
    boost::uintmax_t maxIterationCount = 200;
    return boost::math::tools::toms748_solve(computeError, 0.0, maxSeconds,
                                             boost::math::tools::eps_tolerance<double>(36), maxIterationCount)
        .second;
}

} // namespace poolscope
