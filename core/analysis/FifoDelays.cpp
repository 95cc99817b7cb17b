#include "core/analysis/FifoDelays.h"

#include "core/analysis/ErlangModels.h"
#include "core/analysis/TruncatedGeometric.h"

#include <boost/math/special_functions/gamma.hpp>

namespace poolscope {
namespace {

/// The logarithm of mean^count / count!.
long double computeLogPowerTerm(int count, long double mean)
{
    return count * std::log(mean) - boost::math::lgamma(count + 1.0L);
}

/// The logarithm of P(X < count) or P(X >= count), whichever excludes the mean of the Poisson variable X.
/// These are the incomplete gamma functions Q and P, which underflow far from the mean; there, their series
/// converge quickly.
long double computeLogOuterTail(int count, long double mean)
{
    const bool isBelowMean = count < mean;
    const long double shape = count;
    if (std::abs(mean - shape) < 8 * std::sqrt(shape))
        return std::log(isBelowMean ? boost::math::gamma_q(shape, mean) : boost::math::gamma_p(shape, mean));
    const int firstIndex = isBelowMean ? count - 1 : count;
    long double sum = 0;
    long double term = 1;
    for (int offset = 0; term > 1e-19L * sum; ++offset) {
        sum += term;
        term *= isBelowMean ? (firstIndex - offset) / mean : mean / (firstIndex + offset + 1);
    }
    return computeLogPowerTerm(firstIndex, mean) - mean + std::log(sum);
}

/// The logarithms of P(X < count) and P(X >= count).
std::pair<long double, long double> computeLogPoissonTails(int count, long double mean)
{
    const long double logTail = computeLogOuterTail(count, mean);
    const long double logComplement = std::log1p(-std::exp(logTail));
    return count < mean ? std::pair(logTail, logComplement) : std::pair(logComplement, logTail);
}

/// exp(logScale) times the integral of exp(slope x) from 0 to `length`.
long double integrateExponential(long double slope, long double length, long double logScale)
{
    return length * computeTiltedMass(static_cast<double>(slope * length)) *
           std::exp(std::max(0.0L, slope * length) + logScale);
}

} // namespace

FifoDelays::FifoDelays(const StandardQueue& queue) : queue_(queue)
{
    const Real capacity = static_cast<Real>(queue.serverCount) / queue.meanWorkSeconds;
    Real maxExponent = 0;
    Real delayedWeight = 0;
    if (queue.timeoutSeconds) {
        maxExponent = std::max(0.0L, (queue.rate - capacity) * *queue.timeoutSeconds);
        delayedWeight = capacity * integrateDensity(queue.serverCount, *queue.timeoutSeconds, -maxExponent);
    } else {
        const Real slope = std::log(queue.rate / capacity);
        maxExponent = std::max(0.0L, slope * (queue.slotCount - 1));
        delayedWeight =
            TruncatedGeometric{static_cast<double>(slope), queue.slotCount - 1}.computeTotalWeight();
    }
    const Real totalWeight = computeFreeServerOdds(queue) * std::exp(-maxExponent) + delayedWeight;
    logNormalizer_ = std::log(capacity / totalWeight) - maxExponent;
    zeroWaitProbability_ = 1 - delayedWeight / totalWeight;
}

double FifoDelays::computeWaitCdf(double seconds) const
{
    return static_cast<double>(zeroWaitProbability_ +
                               integrateDensity(queue_.serverCount, seconds, logNormalizer_));
}

double FifoDelays::computeLatencyCdf(double seconds) const
{
    // An item that waited x is still in work with probability exp(-C (seconds - x)), which turns the
    // density's factor exp(-cC x) into that of one server fewer.
    const Real logSurvival = -static_cast<Real>(seconds) / queue_.meanWorkSeconds;
    const Real inWorkProbability =
        zeroWaitProbability_ * std::exp(logSurvival) +
        integrateDensity(queue_.serverCount - 1, seconds, logNormalizer_ + logSurvival);
    return std::clamp(computeWaitCdf(seconds) - static_cast<double>(inWorkProbability), 0.0, 1.0);
}

FifoDelays::Real FifoDelays::integrateDensity(int serverCount, Real seconds, Real logScale) const
{
    if (seconds == 0)
        return 0;
    const Real rate = queue_.rate;
    const Real capacity = static_cast<Real>(serverCount) / queue_.meanWorkSeconds;
    const Real slope = rate - capacity;
    if (queue_.timeoutSeconds)
        return integrateExponential(slope, std::min<Real>(seconds, *queue_.timeoutSeconds), logScale);

    const int slotCount = queue_.slotCount;
    const Real meanArrivals = rate * seconds;
    const Real logFewerArrivals = computeLogPoissonTails(slotCount, meanArrivals).first;
    // The limit at a slope of 0, where the general form is 0 / 0.
    if (std::abs(slope) * std::min(seconds, slotCount / rate) < 1e-9L)
        return seconds * std::exp(logFewerArrivals + logScale) +
               slotCount / rate *
                   std::exp(computeLogPoissonTails(slotCount + 1, meanArrivals).second + logScale);

    // Integration by parts.
    const Real logRemainder = serverCount == 0
                                  ? computeLogPowerTerm(slotCount, meanArrivals)
                                  : slotCount * std::log(rate / capacity) +
                                        computeLogPoissonTails(slotCount, capacity * seconds).second;
    return (std::exp(slope * seconds + logFewerArrivals + logScale) - std::exp(logScale) +
            std::exp(logRemainder + logScale)) /
           slope;
}

} // namespace poolscope
