#include "core/stats/ConfidenceInterval.h"

#include "core/base/Tr.h"

#include <boost/math/distributions/students_t.hpp>

namespace poolscope {
namespace {

/// Wilson and Hilferty's approximation of the gamma quantile that corresponds to the normal quantile `score`.
double computeGammaQuantile(double mean, double variance, double score)
{
    if (mean <= 0)
        return 0;
    const double relativeVariance = variance / (mean * mean);
    const double cubeRoot = 1 - relativeVariance / 9 + score * std::sqrt(relativeVariance) / 3;
    return mean * std::pow(std::max(cubeRoot, 0.0), 3);
}

double getStudentQuantile(std::size_t degreesOfFreedom)
{
    static const auto table = [] {
        std::array<double, 64> quantiles{};
        for (std::size_t i = 0; i < quantiles.size(); ++i)
            quantiles[i] =
                quantile(boost::math::students_t(static_cast<double>(i + 1)), (1 + confidenceLevel) / 2);
        return quantiles;
    }();
    return table[std::min(degreesOfFreedom, table.size()) - 1];
}

} // namespace

QString ConfidenceInterval::toString(Unit unit) const
{
    if (!hasValue())
        return "–";
    if (low == high)
        return std::isinf(mean) ? "∞" : formatValue(mean, unit);
    return Tr::tr("%1 (%2 to %3)")
        .arg(formatValue(mean, unit), formatValue(low, unit),
             std::isinf(high) ? "∞" : formatValue(high, unit));
}

ConfidenceInterval estimateRatio(std::span<const RatioSample> samples, double minClusterSize)
{
    RatioSample total;
    for (const auto& [numerator, denominator] : samples) {
        total.numerator += numerator;
        total.denominator += denominator;
    }
    if (total.denominator == 0)
        return {};
    const double ratio = total.numerator / total.denominator;
    if (samples.size() == 1)
        return ConfidenceInterval::createExact(ratio);

    double variance = 0;
    double clusterSize = minClusterSize;
    for (const auto& [numerator, denominator] : samples) {
        const double residual = numerator - ratio * denominator;
        variance += residual * residual;
        clusterSize = std::max(clusterSize, residual);
    }
    variance *= static_cast<double>(samples.size()) / static_cast<double>(samples.size() - 1);
    // Equal samples leave only rounding error.
    if (clusterSize <= 1e-12 * total.numerator)
        return ConfidenceInterval::createExact(ratio);

    // Only the estimated variance needs Student's correction, not that of the assumed cluster.
    const double score = getStudentQuantile(samples.size() - 1);
    const double normalScore = getStudentQuantile(SIZE_MAX);
    const double upperVariance = variance * std::pow(score / normalScore, 2) + clusterSize * clusterSize;
    return {ratio, computeGammaQuantile(total.numerator, variance, -score) / total.denominator,
            computeGammaQuantile(total.numerator + clusterSize, upperVariance, normalScore) /
                total.denominator};
}

} // namespace poolscope
