#include "core/config/Distribution.h"

#include "core/base/Formatting.h"

#include <QStringList>

#include <boost/math/distributions/normal.hpp>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <algorithm>

namespace poolscope {
namespace {

const QStringList familyNames{"fixed", "exp", "uniform", "lognormal"};

double getLogSigma(const Distribution& lognormal)
{
    constexpr double normalP99 = 2.3263478740408408;
    return std::log(computeRatio(lognormal.high, lognormal.low)) / normalP99;
}

template <class Sampler>
[[gnu::flatten]] void fillSamples(std::span<Duration> samples, RandomEngine& random,
                                  const Sampler& drawNanoseconds)
{
    // The compiler can keep a local copy of the engine in registers.
    RandomEngine local = random;
    for (Duration& time : samples)
        time = fromNanoseconds(drawNanoseconds(local));
    random = local;
}

} // namespace

std::optional<Distribution> Distribution::parse(const QString& text)
{
    const auto colonIndex = text.indexOf(':');
    const auto familyIndex = colonIndex < 0 ? 0 : familyNames.indexOf(text.left(colonIndex).trimmed());
    const QStringList bounds = text.mid(colonIndex + 1).split("..");
    const auto low = parseDuration(bounds.front());
    const auto high = parseDuration(bounds.back());
    if (familyIndex < 0 || !low || !high || *low > *high)
        return {};
    const Distribution result{static_cast<Family>(familyIndex), *low, *high};
    if (bounds.size() != (result.isRange() ? 2 : 1) || (result.family == Family::Lognormal && *low == 0ns))
        return {};
    return result;
}

QString Distribution::toString() const
{
    if (family == Family::Fixed)
        return serializeValue(low);
    return familyNames[static_cast<int>(family)] + ":" + serializeValue(low) +
           (isRange() ? ".." + serializeValue(high) : "");
}

double Distribution::getMeanSeconds() const
{
    if (family == Family::Lognormal)
        return toSeconds(low) * std::exp(std::pow(getLogSigma(*this), 2) / 2);
    return toSeconds(low + high) / 2;
}

double Distribution::getMeanSquareSeconds() const
{
    const double squaredMean = std::pow(getMeanSeconds(), 2);
    switch (family) {
    case Family::Exponential: return 2 * squaredMean;
    case Family::Lognormal: return squaredMean * std::exp(std::pow(getLogSigma(*this), 2));
    default: return squaredMean + std::pow(toSeconds(high - low), 2) / 12;
    }
}

double Distribution::getQuantileSeconds(double fraction) const
{
    switch (family) {
    case Family::Exponential: return -toSeconds(low) * std::log1p(-fraction);
    case Family::Lognormal:
        return toSeconds(low) * std::exp(getLogSigma(*this) * quantile(boost::math::normal(), fraction));
    default: return toSeconds(low) + fraction * toSeconds(high - low);
    }
}

double Distribution::getMeanExcessSeconds(double seconds) const
{
    const double sigma = getLogSigma(*this);
    const double score = std::log(toSeconds(low) / seconds) / sigma;
    return getMeanSeconds() * cdf(boost::math::normal(), score + sigma) -
           seconds * cdf(boost::math::normal(), score);
}

Distribution Distribution::copyWithMean(double seconds) const
{
    if (seconds == 0)
        return {};
    const double factor = isZero() ? 0 : seconds / getMeanSeconds();
    const auto scaleValue = [&](Duration time) {
        const double scaledValue = isZero() ? seconds : toSeconds(time) * factor;
        return std::min(fromSeconds(roundToDigits(scaledValue, 3)), maxDuration);
    };
    const Duration minValue = family == Family::Lognormal ? 1ns : 0ns;
    return {family, std::max(scaleValue(low), minValue), std::max(scaleValue(high), minValue)};
}

Distribution Distribution::copyWithFamily(Family other) const
{
    const Duration unscaledHigh = other == Family::Lognormal ? 5s : other == Family::Uniform ? 3s : 1s;
    return Distribution{other, 1s, unscaledHigh}.copyWithMean(isZero() ? 0.1 : getMeanSeconds());
}

void Distribution::drawSamples(RandomEngine& random, std::span<Duration> samples) const
{
    const auto base = static_cast<double>(low.count());
    switch (family) {
    case Family::Fixed: std::ranges::fill(samples, low); break;
    case Family::Exponential: drawExponential(base, random, samples); break;
    case Family::Uniform:
        fillSamples(samples, random,
                    [base, width = static_cast<double>((high - low).count())](RandomEngine& engine) {
                        return base + width * engine.drawUniform();
                    });
        break;
    case Family::Lognormal:
        fillSamples(samples, random, [base, sigma = getLogSigma(*this)](RandomEngine& engine) {
            return base * std::exp(sigma * boost::random::normal_distribution<>()(engine));
        });
        break;
    }
}

Duration Distribution::drawResidual(RandomEngine& random) const
{
    Duration sample{};
    drawSamples(random, {&sample, 1});
    // An instant falls into a long item more often, in proportion to its length.
    double lengthBiased = toSeconds(sample);
    switch (family) {
    case Family::Exponential: return sample;
    case Family::Fixed: break;
    case Family::Uniform:
        lengthBiased = std::sqrt(
            std::lerp(std::pow(toSeconds(low), 2), std::pow(toSeconds(high), 2), random.drawUniform()));
        break;
    case Family::Lognormal: lengthBiased *= std::exp(std::pow(getLogSigma(*this), 2)); break;
    }
    return fromSeconds(lengthBiased * random.drawUniform());
}

void drawExponential(double meanNanoseconds, RandomEngine& random, std::span<Duration> samples)
{
    fillSamples(samples, random, [meanNanoseconds](RandomEngine& engine) {
        return meanNanoseconds * boost::random::exponential_distribution<>()(engine);
    });
}

} // namespace poolscope
