#pragma once

#include <algorithm>
#include <cmath>

namespace poolscope {

/// The mean of x on [0, 1] under a density proportional to exp(slope x).
inline double computeTiltedMean(double slope)
{
    return std::abs(slope) < 1e-4 ? 0.5 + slope / 12 : -1 / std::expm1(-slope) - 1 / slope;
}

/// The integral of exp(slope x) on [0, 1], divided by the integrand's maximum to prevent overflow.
inline double computeTiltedMass(double slope)
{
    return slope == 0 ? 1 : -std::expm1(-std::abs(slope)) / std::abs(slope);
}

/// The weights exp(slope i) for i = 0 to `maxIndex`, divided by their maximum to prevent overflow.
struct TruncatedGeometric {
    double slope;
    int maxIndex;

    double getMaxExponent() const { return std::max(0.0, slope * maxIndex); }
    double computeWeight(int index) const { return std::exp(slope * index - getMaxExponent()); }
    double computeTotalWeight() const
    {
        const double count = maxIndex + 1.0;
        return count * computeTiltedMass(slope * count) / computeTiltedMass(slope);
    }
    double computeMeanIndex() const
    {
        const double count = maxIndex + 1.0;
        return count * computeTiltedMean(slope * count) - computeTiltedMean(slope);
    }
};

} // namespace poolscope
