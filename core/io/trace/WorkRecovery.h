#pragma once

#include "core/io/trace/RequestLog.h"

#include <queue>
#include <span>

/// A logged duration is queueing plus work. Here `Request::work` holds that duration, or
/// `RequestLog::rejected`, and requests are sorted by arrival.
namespace poolscope::trace {

/// The times at which the workers of a FIFO pool are next free.
class WorkerSchedule {
public:
    explicit WorkerSchedule(int workerCount) : workerCount_(workerCount) {}

    /// Takes the worker that is free first, and returns when a request that arrives at `arrival` starts on
    /// it.
    TimePoint startRequest(TimePoint arrival)
    {
        while (!freeTimes_.empty() && freeTimes_.top() <= arrival)
            freeTimes_.pop();
        if (std::ssize(freeTimes_) < workerCount_)
            return arrival;
        const TimePoint start = freeTimes_.top();
        freeTimes_.pop();
        return start;
    }

    /// Must follow each startRequest().
    void releaseAt(TimePoint end) { freeTimes_.push(end); }

    /// The FIFO recursion run backwards: returns the wait of a request with this logged duration. The wait
    /// exceeds the duration if no pool of this size could have ended the request so early.
    Duration recoverWait(TimePoint arrival, Duration duration)
    {
        const TimePoint start = startRequest(arrival);
        releaseAt(std::max(start, arrival + duration));
        return start - arrival;
    }

private:
    std::ptrdiff_t workerCount_;
    /// Of the busy workers only.
    std::priority_queue<TimePoint, std::vector<TimePoint>, std::greater<>> freeTimes_;
};

/// Replaces each duration by its work in a pool of `workerCount`.
void removeQueueing(std::span<Trace::Request> requests, int workerCount);

/// What a log shows about the pool that wrote it.
struct PoolEstimate {
    enum class Kind { NoQueueing, Known, Unknown };
    Kind kind = Kind::NoQueueing;
    /// For `Unknown`, a guess.
    int workerCount = 0;
};

/// `resolution` is the uncertainty of the arrival times.
PoolEstimate estimateRecordedPool(std::span<const Trace::Request> requests, Duration resolution);

/// Whether more requests overtake earlier ones than a FIFO pool of `workerCount` allows.
bool contradictsPoolSize(std::span<const Trace::Request> requests, int workerCount, Duration resolution);

} // namespace poolscope::trace
