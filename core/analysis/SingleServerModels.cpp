#include "core/analysis/SingleServerModels.h"

#include "core/analysis/TruncatedGeometric.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/quadrature/gauss.hpp>

#include <numeric>
#include <ranges>
#include <vector>

namespace poolscope {
namespace {

/// The chain's cost is quadratic in the number of states that are solved explicitly.
constexpr int maxChainStateCount = 2048;
/// Above this, the probability of no arrival during an item's work is too small to divide by.
constexpr double maxChainLoad = 100;

bool hasHeavyTail(const Distribution& work)
{
    return work.family == Distribution::Family::Lognormal && work.isRandom();
}

/// The distribution of the number A of arrivals during one item's work, for counts up to `maxCount`. It is a
/// mixture of Poisson distributions, with one component for each quadrature node of the work distribution.
class ArrivalCounts {
public:
    ArrivalCounts(const StandardQueue& queue, int maxCount)
        : probabilities_(maxCount + 1), tails_(maxCount + 1), excesses_(maxCount + 1)
    {
        if (hasHeavyTail(queue.work))
            addLognormalComponents(queue, maxCount);
        else
            addUniformComponents(queue.rate * toSeconds(queue.work.low),
                                 queue.rate * toSeconds(queue.work.high));
        for (int count = maxCount - 1; count >= 0; --count) {
            tails_[count] = tails_[count + 1] + probabilities_[count + 1];
            excesses_[count] = excesses_[count + 1] + tails_[count];
        }
    }

    double getZeroProbability() const { return probabilities_.front(); }
    /// P(A > index).
    const std::vector<double>& getTails() const { return tails_; }
    /// E[max(A - count, 0)].
    double getMeanExcess(int count) const { return excesses_[count]; }

private:
    /// Gauss-Legendre quadrature, on panels narrow enough for it to be accurate to rounding.
    void addUniformComponents(double minMean, double maxMean)
    {
        using Rule = boost::math::quadrature::gauss<double, 20>;
        const int panelCount = 1 + static_cast<int>((maxMean - minMean) / 8);
        for (int panel = 0; panel < panelCount; ++panel)
            for (const auto [abscissa, weight] : std::views::zip(Rule::abscissa(), Rule::weights()))
                for (const double offset : {-abscissa, abscissa})
                    addComponent(std::lerp(minMean, maxMean, (panel + (1 + offset) / 2) / panelCount),
                                 weight / 2 / panelCount);
    }

    /// The trapezoidal rule over the normal score, which is accurate to rounding once its step is below the
    /// width of the narrowest integrand.
    void addLognormalComponents(const StandardQueue& queue, int maxCount)
    {
        constexpr double maxScore = 9;
        const boost::math::normal normal;
        const double median = toSeconds(queue.work.low);
        const double sigma = std::log(queue.work.getQuantileSeconds(cdf(normal, 1)) / median);
        const double step = 0.7 / std::sqrt(1 + sigma * sigma * (maxCount + 16));
        for (int index = 0; index * step < 2 * maxScore + sigma; ++index) {
            const double score = index * step - maxScore;
            addComponent(queue.rate * median * std::exp(sigma * score), step * pdf(normal, score));
        }
    }

    void addComponent(double mean, double weight)
    {
        const double minCount = std::floor(std::max(0.0, mean - 10 * std::sqrt(mean)));
        if (minCount >= static_cast<double>(probabilities_.size())) {
            addOverflow(mean, weight);
            return;
        }
        terms_.assign(1, 1);
        double total = 1;
        for (double count = minCount + 1; terms_.back() > 1e-30 * total; ++count) {
            terms_.push_back(terms_.back() * (mean / count));
            total += terms_.back();
        }
        const double scale = weight / total;
        for (auto count = static_cast<std::size_t>(minCount); const double term : terms_) {
            if (count < probabilities_.size())
                probabilities_[count] += scale * term;
            else
                addOverflow(static_cast<double>(count), scale * term);
            ++count;
        }
    }

    /// For a `count` above `maxCount`.
    void addOverflow(double count, double probability)
    {
        tails_.back() += probability;
        excesses_.back() += probability * (count - static_cast<double>(probabilities_.size() - 1));
    }

    std::vector<double> probabilities_;
    std::vector<double> tails_;
    std::vector<double> excesses_;
    /// Scratch space of addComponent().
    std::vector<double> terms_;
};

/// The unnormalized probabilities that a departure leaves 0, 1 … `maxState` items. The list ends early where
/// the rest is geometric or negligible, and is empty if that does not happen within `maxChainStateCount`.
std::vector<double> computeDepartureWeights(const ArrivalCounts& arrivals, int maxState)
{
    const std::vector<double>& tails = arrivals.getTails();
    std::vector<double> weights{1};
    double previousRatio = 0;
    int equalRatioCount = 0;
    for (int state = 1; state <= maxState && equalRatioCount < 4 && weights.back() > 1e-25; ++state) {
        if (state > maxChainStateCount)
            return {};
        // Transitions down from `state` balance those up to it or beyond. This form has no subtraction.
        const double upwardFlow = std::transform_reduce(
            weights.rbegin(), weights.rend() - 1, tails.begin() + 1, weights.front() * tails[state - 1]);
        const double ratio = upwardFlow / arrivals.getZeroProbability() / weights.back();
        equalRatioCount = std::abs(ratio - previousRatio) < 1e-14 * ratio ? equalRatioCount + 1 : 0;
        previousRatio = ratio;
        weights.push_back(weights.back() * ratio);
        if (const double maxWeight = weights.back(); maxWeight > 1e100)
            for (double& weight : weights)
                weight /= maxWeight;
    }
    return weights;
}

} // namespace

std::optional<AnalyticResult> solvePollaczekKhinchine(const StandardQueue& queue)
{
    const double wait = queue.rate * queue.work.getMeanSquareSeconds() / (2 * (1 - queue.getLoad()));
    // The slots that remain for the arrivals during one long item, above 30 times the mean depth.
    const double spareSlots = queue.slotCount - 30 * (queue.rate * wait + 1);
    if (queue.getLoad() >= 1 || spareSlots <= 0)
        return {};
    const double maxWorkSeconds = spareSlots / queue.rate;
    if (hasHeavyTail(queue.work)
            ? queue.rate * queue.work.getMeanExcessSeconds(maxWorkSeconds) >= probabilityEpsilon
            : toSeconds(queue.work.high) > maxWorkSeconds)
        return {};
    return AnalyticResult{"M/G/1", queue.getLoad(), queue.rate * wait, wait};
}

std::optional<AnalyticResult> solveEmbeddedChain(const StandardQueue& queue)
{
    if (queue.getLoad() > maxChainLoad)
        return {};
    const int maxState = queue.slotCount;
    const ArrivalCounts arrivals(queue, std::min(maxState, maxChainStateCount) + 1);
    const std::vector<double> weights = computeDepartureWeights(arrivals, maxState);
    if (weights.empty())
        return {};

    const int tailStart = static_cast<int>(weights.size()) - 1;
    const TruncatedGeometric tail{std::log(std::max(weights.back() / weights[tailStart - 1], 1e-300)),
                                  maxState - tailStart};
    const auto getWeight = [&](int state) {
        return weights[std::min(state, tailStart)] * tail.computeWeight(std::max(state - tailStart, 0));
    };
    double accepted = weights.back() * tail.computeTotalWeight();
    double queued = accepted * (tailStart - 1 + tail.computeMeanIndex());
    for (int state = 0; state < tailStart; ++state) {
        accepted += getWeight(state);
        queued += getWeight(state) * std::max(state - 1, 0);
    }
    // Counting the arrivals in excess of the free slots avoids the cancellation in 1 - 1 / (p0 + load).
    double rejected = 0;
    for (int state = maxState - tailStart; state <= maxState; ++state)
        rejected += getWeight(state) * arrivals.getMeanExcess(queue.slotCount - std::max(state - 1, 0));

    const double total = accepted + rejected;
    const double full = rejected / total;
    return queue.createResult(full < probabilityEpsilon ? "M/G/1" : "M/G/1/K", full,
                              queued / total + full * queue.slotCount);
}

} // namespace poolscope
