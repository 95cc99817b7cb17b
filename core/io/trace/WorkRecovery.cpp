#include "core/io/trace/WorkRecovery.h"

#include "core/config/Settings.h"

#include <numeric>
#include <ranges>

namespace poolscope::trace {
namespace {

/// Fewer queued requests than this are no evidence.
constexpr std::size_t minQueuedCount = 30;

double computeMean(const std::vector<double>& values)
{
    return std::reduce(values.begin(), values.end()) /
           static_cast<double>(std::max<std::size_t>(values.size(), 1));
}

/// The hypothesis that a log comes from a FIFO pool of one size. All times are in seconds.
class PoolHypothesis {
public:
    PoolHypothesis(std::span<const Trace::Request> requests, int workerCount, Duration resolution)
        : workerCount_(workerCount)
    {
        // Timestamps and durations are each rounded to a millisecond in most logs.
        const Duration tolerance = resolution + 2ms;
        WorkerSchedule schedule(workerCount);
        for (const auto& [arrival, duration, classIndex] : requests) {
            if (duration == RequestLog::rejected)
                continue;
            const Duration wait = schedule.recoverWait(arrival, duration);
            (wait > 0ns ? queuedWork_ : unqueuedWork_).push_back(toSeconds(std::max(duration - wait, 0ns)));
            if (wait > 0ns) {
                waits_.push_back(toSeconds(wait));
                queuedDurations_.push_back(toSeconds(duration));
            }
            totalDuration_ += toSeconds(duration);
            impossibleCount_ += wait > duration + tolerance ? 1 : 0;
        }
    }

    std::size_t getQueuedCount() const { return waits_.size(); }
    /// Of the queued requests, those that overtook more earlier ones than the pool has other workers.
    double getImpossibleFraction() const
    {
        return static_cast<double>(impossibleCount_) / static_cast<double>(waits_.size() + 1);
    }
    std::size_t getImpossibleCount() const { return impossibleCount_; }
    /// Of all logged time, the part that was waiting.
    double getWaitFraction() const
    {
        return std::reduce(waits_.begin(), waits_.end()) / std::max(totalDuration_, 1e-12);
    }
    double getMeanQueuedWork() const { return computeMean(queuedWork_); }
    double getMeanUnqueuedWork() const { return computeMean(unqueuedWork_); }

    /// Whether requests that had more to wait for took that much longer. They do in a queue, but not behind a
    /// slow backend. Only nearby requests are compared, because a slow backend also raises the number in
    /// flight.
    bool doWaitsExplainDurations() const
    {
        const auto blockSize = static_cast<std::ptrdiff_t>(std::max(100, 12 * workerCount_));
        double waitVariation = 0;
        double covariation = 0;
        double durationVariation = 0;
        // A backend that slows down or recovers imitates a queue, but only in the block where it does.
        int agreeingBlockMajority = 0;
        for (const auto& [waits, durations] : std::views::zip(
                 waits_ | std::views::chunk(blockSize), queuedDurations_ | std::views::chunk(blockSize))) {
            const auto size = static_cast<double>(waits.size());
            const double meanWait = std::reduce(waits.begin(), waits.end()) / size;
            const double meanDuration = std::reduce(durations.begin(), durations.end()) / size;
            double blockWaitVariation = 0;
            double blockCovariation = 0;
            for (const auto& [wait, duration] : std::views::zip(waits, durations)) {
                blockWaitVariation += std::pow(wait - meanWait, 2);
                blockCovariation += (wait - meanWait) * (duration - meanDuration);
                durationVariation += std::pow(duration - meanDuration, 2);
            }
            waitVariation += blockWaitVariation;
            covariation += blockCovariation;
            agreeingBlockMajority += blockCovariation > 0.4 * blockWaitVariation ? 1 : -1;
        }
        if (waits_.size() < minQueuedCount || waitVariation == 0)
            return false;
        // The regression's slope is 1 in a queue and 0 without one.
        const double slope = covariation / waitVariation;
        const double residualVariance =
            std::max(durationVariation - slope * covariation, 0.0) / static_cast<double>(waits_.size());
        return agreeingBlockMajority > 0 && std::abs(slope - 1) < 0.5 &&
               slope > 3.5 * std::sqrt(residualVariance / waitVariation);
    }

    /// Whether queued and unqueued requests have work of one distribution, apart from its scale, by
    /// Kolmogorov and Smirnov's distance.
    bool hasUniformWorkShape() const
    {
        if (std::min(queuedWork_.size(), unqueuedWork_.size()) < minQueuedCount)
            return false;
        const auto normalize = [](std::vector<double> values) {
            const double mean = std::max(computeMean(values), 1e-12);
            for (double& value : values)
                value /= mean;
            std::ranges::sort(values);
            return values;
        };
        const std::vector<double> queued = normalize(queuedWork_);
        const std::vector<double> unqueued = normalize(unqueuedWork_);
        const auto getFractionBelow = [](const std::vector<double>& sorted, double value) {
            return static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin()) /
                   static_cast<double>(sorted.size());
        };
        const double samplingError = 1.6 * std::sqrt(1.0 / static_cast<double>(queued.size()) +
                                                     1.0 / static_cast<double>(unqueued.size()));
        // A margin on the values keeps nearly constant work from differing by its rounding.
        constexpr double margin = 1.05;
        return std::ranges::all_of(queued | std::views::stride(queued.size() / 200 + 1), [&](double value) {
            const double fraction = getFractionBelow(queued, value);
            return std::max(fraction - getFractionBelow(unqueued, value * margin),
                            getFractionBelow(unqueued, value / margin) -
                                getFractionBelow(queued, value + 1e-9)) < 0.05 + samplingError;
        });
    }

private:
    int workerCount_;
    std::vector<double> waits_;
    std::vector<double> queuedDurations_;
    std::vector<double> queuedWork_;
    std::vector<double> unqueuedWork_;
    double totalDuration_ = 0;
    std::size_t impossibleCount_ = 0;
};

/// The requests around the longest durations, where a queue would be. Its length bounds the time of the
/// estimate.
std::span<const Trace::Request> selectBusiestRange(std::span<const Trace::Request> requests)
{
    constexpr std::ptrdiff_t maxLength = 100'000;
    if (std::ssize(requests) <= maxLength)
        return requests;
    constexpr std::ptrdiff_t blockSize = 1'000;
    auto totals = requests | std::views::chunk(blockSize) | std::views::transform([](const auto& block) {
                      return std::ranges::fold_left(
                          block | std::views::transform(&Trace::Request::work), 0.0,
                          [](double sum, Duration duration) { return sum + toSeconds(duration); });
                  }) |
                  std::ranges::to<std::vector>();
    const std::ptrdiff_t center = (std::ranges::max_element(totals) - totals.begin()) * blockSize;
    return requests.subspan(
        std::clamp<std::ptrdiff_t>(center - maxLength / 2, 0, std::ssize(requests) - maxLength), maxLength);
}

/// The smallest size from `min` for which `predicate` holds. It must hold for every larger one.
int findSmallestSize(int min, const auto& predicate)
{
    int max = min;
    for (; max < maxSimulatedConsumerCount && !predicate(max);
         max = std::min(2 * max, maxSimulatedConsumerCount))
        min = max + 1;
    const auto sizes = std::views::iota(std::min(min, max), max);
    return std::min(min, max) +
           static_cast<int>(std::ranges::partition_point(sizes, std::not_fn(predicate)) - sizes.begin());
}

} // namespace

void removeQueueing(std::span<Trace::Request> requests, int workerCount)
{
    WorkerSchedule schedule(workerCount);
    for (auto& [arrival, work, classIndex] : requests) {
        if (work != RequestLog::rejected)
            work = std::max(work - schedule.recoverWait(arrival, work), 0ns);
    }
}

PoolEstimate estimateRecordedPool(std::span<const Trace::Request> requests, Duration resolution)
{
    using enum PoolEstimate::Kind;
    const auto range = selectBusiestRange(requests);
    const auto testSize = [&](int workerCount) { return PoolHypothesis(range, workerCount, resolution); };
    const auto showsQueueing = [](const PoolHypothesis& hypothesis) {
        return hypothesis.getWaitFraction() > 0.02 && hypothesis.doWaitsExplainDurations();
    };
    // The size at which requests take the same work whether or not they were queued.
    const auto findBalancedSize = [&](int min) {
        const auto computeImbalance = [&](int workerCount) {
            const PoolHypothesis hypothesis = testSize(workerCount);
            return hypothesis.getQueuedCount() < minQueuedCount
                       ? INFINITY
                       : hypothesis.getMeanQueuedWork() - hypothesis.getMeanUnqueuedWork();
        };
        const int size =
            findSmallestSize(min, [&](int workerCount) { return computeImbalance(workerCount) >= 0; });
        return size > min && -computeImbalance(size - 1) < computeImbalance(size) ? size - 1 : size;
    };

    // A request overtakes at most N - 1 earlier ones, which bounds N from below.
    const int lowerBound = findSmallestSize(
        1, [&](int workerCount) { return testSize(workerCount).getImpossibleFraction() < 0.001; });
    const int balancedSize = findBalancedSize(lowerBound);
    const PoolHypothesis bounded = testSize(lowerBound);
    const PoolHypothesis balanced = testSize(balancedSize);
    const bool isPrecise = toSeconds(resolution) < 0.2 * balanced.getMeanUnqueuedWork();

    if (isPrecise && lowerBound > 1 && showsQueueing(bounded)) {
        // With work that varies widely, many requests overtake all the others in the pool, so the bound is
        // exact.
        const PoolHypothesis smaller = testSize(lowerBound - 1);
        if (smaller.getImpossibleCount() >= 10 && smaller.getImpossibleFraction() > 0.3 / lowerBound)
            return {Known, lowerBound};
    }
    if (showsQueueing(balanced))
        return {isPrecise && balanced.hasUniformWorkShape() ? Known : Unknown, balancedSize};

    // Requests that bypass the pool, such as static files, raise the bound until it hides the queue.
    const int looseBound = findSmallestSize(
        1, [&](int workerCount) { return testSize(workerCount).getImpossibleFraction() < 0.25; });
    const int looseSize = findBalancedSize(looseBound);
    const PoolHypothesis loose = testSize(looseSize);
    return loose.getWaitFraction() > 0.3 && showsQueueing(loose) ? PoolEstimate{Unknown, looseSize}
                                                                 : PoolEstimate{};
}

bool contradictsPoolSize(std::span<const Trace::Request> requests, int workerCount, Duration resolution)
{
    const PoolHypothesis hypothesis(selectBusiestRange(requests), workerCount, resolution);
    return hypothesis.getImpossibleCount() >= 10 && hypothesis.getImpossibleFraction() > 0.02;
}

} // namespace poolscope::trace
