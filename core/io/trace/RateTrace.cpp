#include "core/io/trace/RateTrace.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/RandomEngine.h"
#include "core/base/Tr.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace poolscope::trace {
namespace {

/// A few missed scrapes say nothing about the traffic, so the last rate continues across them.
constexpr int maxBridgedStepCount = 5;

struct RateInterval {
    TimeRange range;
    double rate;

    double getExpectedCount() const { return rate * toSeconds(range.end - range.begin); }
};

/// `samples` must be sorted.
Duration computeMedianStep(const std::vector<RateSample>& samples)
{
    if (samples.size() < 2)
        throw InputError(
            Tr::tr("rate-column requires at least two rows, which give the length of an interval"));
    if (samples.back().timestamp - samples.front().timestamp > maxDuration / 2)
        throw InputError(Tr::tr("the timestamps span more than %1; check time-column and time-unit")
                             .arg(serializeValue(maxDuration / 2)));
    std::vector<Duration> steps;
    for (const auto& [sample, next] : samples | std::views::pairwise)
        steps.push_back(next.timestamp - sample.timestamp);
    std::ranges::sort(steps);
    if (steps.front() == 0ns)
        throw InputError(Tr::tr("several rates have the same timestamp; select one series with filter"));
    return steps[(steps.size() - 1) / 2];
}

/// Inverts the cumulative rate at the points of a Poisson process of rate 1.
std::vector<Trace::Request> drawPoissonRequests(const std::vector<RateInterval>& intervals,
                                                double expectedCount, std::uint64_t seed)
{
    RandomEngine random(seed, RandomStreamId::Arrivals);
    std::vector<Trace::Request> requests;
    requests.reserve(static_cast<std::size_t>(expectedCount + 6 * std::sqrt(expectedCount)) + 1);
    // A trace starts with a request at 0.
    double position = 0;
    std::optional<TimePoint> origin;
    for (const RateInterval& interval : intervals) {
        const double count = interval.getExpectedCount();
        while (position < count) {
            const TimePoint arrival = interval.range.begin + fromSeconds(position / interval.rate);
            origin = origin.value_or(arrival);
            requests.push_back({std::min(arrival, interval.range.end) - *origin, 0ns});
            position -= std::log1p(-random.drawUniform());
        }
        position -= count;
    }
    return requests;
}

} // namespace

Trace buildRateTrace(std::vector<RateSample> samples, const LogClock& clock, const TraceOptions& options,
                     const JobControl& jobControl)
{
    std::ranges::sort(samples, {}, &RateSample::timestamp);
    const Duration step = computeMedianStep(samples);
    const TimeRange range = TimeRangeFilter(options).resolveRange(
        {samples.front().timestamp, samples.back().timestamp + step}, clock);

    std::vector<RateInterval> intervals;
    Duration gapLength = range.end - range.begin;
    double expectedCount = 0;
    double peakRate = 0;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const auto [timestamp, rate] = samples[index];
        const Duration distance =
            index + 1 < samples.size() ? samples[index + 1].timestamp - timestamp : step;
        const TimePoint begin = std::max(range.begin, timestamp);
        const TimePoint end =
            std::min(range.end, timestamp + (distance > maxBridgedStepCount * step ? step : distance));
        if (begin >= end)
            continue;
        intervals.push_back({{begin, end}, rate});
        gapLength -= end - begin;
        expectedCount += intervals.back().getExpectedCount();
        peakRate = std::max(peakRate, rate);
    }
    if (expectedCount < 1)
        throw InputError(Tr::tr("the rates add up to less than one request; check rate-column, from and to"));
    if (expectedCount > maxRateTraceRequestCount)
        throw InputError(
            Tr::tr("the rates add up to %1 requests, more than the limit of %2; select a shorter "
                   "range with from and to")
                .arg(formatValue(expectedCount), formatInteger(maxRateTraceRequestCount)));
    jobControl.throwIfCancelled();

    Trace trace;
    trace.requests = drawPoissonRequests(intervals, expectedCount, 1);
    trace.summary << Tr::tr(
                         "%1 rates over %2, one every %3: %4 a second on average, and at most %5. Arrivals "
                         "are random (Poisson) at each rate, about %6 in all.")
                         .arg(formatInteger(std::ssize(intervals)), formatValue(range.end - range.begin),
                              formatValue(step),
                              formatValue(expectedCount / toSeconds(range.end - range.begin)),
                              formatValue(peakRate), formatInteger(std::llround(expectedCount)));
    if (gapLength > 0ns)
        trace.summary
            << Tr::tr("Gaps with no rate, and so with no arrivals: %1 in all.").arg(formatValue(gapLength));
    trace.drawRequests = [intervals = std::move(intervals), expectedCount](std::uint64_t seed) {
        return std::make_shared<const std::vector<Trace::Request>>(
            drawPoissonRequests(intervals, expectedCount, seed));
    };
    return trace;
}

} // namespace poolscope::trace
