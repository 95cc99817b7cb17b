#pragma once

#include "core/base/Duration.h"
#include "core/base/RandomEngine.h"

#include <QString>

#include <optional>
#include <span>

namespace poolscope {

/// The probability distribution of the work time or the fetch time.
struct Distribution {
    enum class Family { Fixed, Exponential, Uniform, Lognormal };

    Family family = Family::Fixed;
    /// Fixed and exponential: both are the mean. Uniform: min and max. Lognormal: p50 and p99.
    Duration low{};
    Duration high{};

    static Distribution createFixed(Duration time) { return {Family::Fixed, time, time}; }
    static Distribution createExponential(Duration mean) { return {Family::Exponential, mean, mean}; }
    static std::optional<Distribution> parse(const QString& text);
    QString toString() const;

    bool isZero() const { return high == 0ns; }
    bool isRange() const { return family == Family::Uniform || family == Family::Lognormal; }
    bool isRandom() const { return family == Family::Exponential ? !isZero() : low != high; }

    double getMeanSeconds() const;
    double getMeanSquareSeconds() const;
    double getQuantileSeconds(double fraction) const;
    /// E[max(X - seconds, 0)] of a lognormal distribution.
    double getMeanExcessSeconds(double seconds) const;

    /// A copy scaled to the mean `seconds`, with parameters rounded to three significant digits.
    Distribution copyWithMean(double seconds) const;
    /// A distribution of the family `other` with the same mean.
    Distribution copyWithFamily(Family other) const;

    void drawSamples(RandomEngine& random, std::span<Duration> samples) const;

    /// The remaining time of an item that is in progress at a random instant.
    Duration drawResidual(RandomEngine& random) const;

    bool operator==(const Distribution&) const = default;
};

/// `meanNanoseconds` may be fractional, which a Distribution cannot represent.
void drawExponential(double meanNanoseconds, RandomEngine& random, std::span<Duration> samples);

} // namespace poolscope
