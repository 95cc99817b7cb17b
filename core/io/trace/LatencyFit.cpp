#include "core/io/trace/LatencyFit.h"

#include "core/io/trace/WorkRecovery.h"
#include "core/stats/Statistics.h"

namespace poolscope::trace {
namespace {

bool areClose(Duration logged, Duration replayed)
{
    return abs(logged - replayed) <= logged / 5 + 2ms;
}

} // namespace

LatencyFit compareLatencies(std::span<const Trace::Request> loggedRequests, std::optional<int> workerCount)
{
    struct Sums {
        double count = 0;
        double logged = 0;
        double replayed = 0;
        double work = 0;
    };
    std::array<Sums, 120> intervals{};
    const Duration intervalLength = loggedRequests.back().arrival / std::ssize(intervals) + 1ns;
    Histogram logged;
    Histogram replayed;
    WorkerSchedule recordedPool(workerCount.value_or(1));
    WorkerSchedule replayedPool(workerCount.value_or(1));
    for (const auto& [arrival, duration, classIndex] : loggedRequests) {
        if (duration == RequestLog::rejected)
            continue;
        Duration work = duration;
        Duration latency = duration;
        if (workerCount) {
            work = std::max(duration - recordedPool.recoverWait(arrival, duration), 0ns);
            latency = replayedPool.startRequest(arrival) + work - arrival;
            replayedPool.releaseAt(arrival + latency);
        }
        logged.add(duration);
        replayed.add(latency);
        Sums& sums = intervals.at(arrival / intervalLength);
        sums = {sums.count + 1, sums.logged + toSeconds(duration), sums.replayed + toSeconds(latency),
                sums.work + toSeconds(work)};
    }

    LatencyFit fit{
        .intervals = {}, .logged = *summarizeDurations(logged), .replayed = *summarizeDurations(replayed)};
    for (TimePoint begin{}; const auto& [count, loggedSum, replayedSum, workSum] : intervals) {
        if (count > 0)
            fit.intervals.push_back({begin, begin + intervalLength, fromSeconds(loggedSum / count),
                                     fromSeconds(replayedSum / count), fromSeconds(workSum / count)});
        begin += intervalLength;
    }
    fit.isConsistent = areClose(fit.logged.mean, fit.replayed.mean) &&
                       areClose(fit.logged.p50, fit.replayed.p50) &&
                       areClose(fit.logged.p99, fit.replayed.p99);
    return fit;
}

} // namespace poolscope::trace
