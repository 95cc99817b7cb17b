#pragma once

#include "core/base/Formatting.h"

#include <cmath>
#include <span>

namespace poolscope {

/// Two-sided. It exceeds the usual 95% because a search tests many sizes, each several times, and must not
/// stop at one that passes by sampling error.
inline constexpr double confidenceLevel = 0.998;

/// An estimate with its interval at `confidenceLevel`. The ends are equal if it is exact; `high` can be
/// infinite.
struct ConfidenceInterval {
    double mean = NAN;
    double low = NAN;
    double high = NAN;

    static ConfidenceInterval createExact(double value) { return {value, value, value}; }

    bool hasValue() const { return !std::isnan(mean); }
    /// Takes the greater of each end and of the mean. An interval without a value has no effect.
    void raiseTo(const ConfidenceInterval& other)
    {
        *this = {std::fmax(mean, other.mean), std::fmax(low, other.low), std::fmax(high, other.high)};
    }
    /// "12 ms (11 ms to 13 ms)"
    QString toString(Unit unit) const;
};

/// The sums of a ratio over one independent group of observations, such as lost items over finished ones.
struct RatioSample {
    double numerator = 0;
    double denominator = 0;
};

/// The pooled ratio, with Fay and Feuer's gamma interval, which stays valid when the numerator comes in a few
/// large clusters. The upper end allows for one more cluster: the largest one seen, and at least
/// `minClusterSize`.
ConfidenceInterval estimateRatio(std::span<const RatioSample> samples, double minClusterSize);

} // namespace poolscope
