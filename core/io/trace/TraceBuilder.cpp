#include "core/io/trace/TraceBuilder.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/RandomEngine.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/TrafficClass.h"
#include "core/io/trace/LatencyFit.h"
#include "core/io/trace/WorkRecovery.h"
#include "core/stats/Histogram.h"

#include <map>
#include <mutex>
#include <ranges>

namespace poolscope::trace {
namespace {

using Requests = std::vector<Trace::Request>;

template <class Element>
void sortByTime(std::vector<Element>& elements, TimePoint Element::* time, const JobControl& jobControl)
{
    const auto isEarlier = [&](const Element& first, const Element& second) {
        jobControl.throwIfCancelled();
        return first.*time < second.*time;
    };
    if (!std::ranges::is_sorted(elements, isEarlier))
        std::ranges::stable_sort(elements, isEarlier);
}

/// The arrivals from 0, in order, each with its logged duration. The records must be sorted.
Requests placeArrivals(const RequestLog& log, std::uint64_t seed, const JobControl& jobControl)
{
    Requests requests;
    requests.reserve(log.records.size());
    RandomEngine random(seed, RandomStreamId::TracePlacement);
    std::vector<Duration> offsets;
    // Random offsets, because even spacing would remove the queueing that random arrivals cause.
    for (const auto records : log.records | std::views::chunk_by([](const auto& first, const auto& second) {
                                  return first.timestamp == second.timestamp;
                              })) {
        offsets.resize(records.size());
        if (log.timestampResolution > 0ns) {
            std::ranges::generate(
                offsets, [&] { return scaleDuration(log.timestampResolution, random.drawUniform()); });
            std::ranges::sort(offsets);
        }
        for (const auto& [record, offset] : std::views::zip(records, offsets)) {
            const Duration elapsed =
                log.timestampPosition == TimestampPosition::End ? std::max(record.duration, 0ns) : 0ns;
            requests.push_back({record.timestamp + offset - elapsed, record.duration,
                                static_cast<std::uint8_t>(record.label)});
        }
    }
    sortByTime(requests, &Trace::Request::arrival, jobControl);
    for (const TimePoint start = requests.front().arrival; Trace::Request& request : requests)
        request.arrival -= start;
    return requests;
}

/// Turns logged durations into work. A rejected request would have needed work like the others.
void recoverWork(Requests& requests, std::optional<int> workerCount, std::uint64_t seed)
{
    if (workerCount)
        removeQueueing(requests, *workerCount);
    if (!std::ranges::contains(requests, RequestLog::rejected, &Trace::Request::work))
        return;
    // By class, and last for all classes, which serves a class whose requests were all rejected.
    std::array<std::vector<Duration>, maxClassCount + 1> workTimesByClass;
    for (const Trace::Request& request : requests) {
        if (request.work == RequestLog::rejected)
            continue;
        workTimesByClass.at(request.classIndex).push_back(request.work);
        workTimesByClass.back().push_back(request.work);
    }
    RandomEngine random(seed, RandomStreamId::Work);
    for (Trace::Request& request : requests) {
        if (request.work != RequestLog::rejected)
            continue;
        const auto& classWorkTimes = workTimesByClass.at(request.classIndex);
        const auto& workTimes = classWorkTimes.empty() ? workTimesByClass.back() : classWorkTimes;
        request.work = workTimes[random() % workTimes.size()];
    }
}

/// Draws the requests for a seed. A search replays the same seeds at every size, so samples are kept.
class RequestSampler {
public:
    RequestSampler(RequestLog log, std::optional<int> workerCount)
        : log_(std::move(log)), workerCount_(workerCount)
    {
    }

    std::shared_ptr<const Requests> drawRequests(std::uint64_t seed)
    {
        constexpr std::size_t maxCachedRequestCount = 4'000'000;
        std::unique_lock lock(mutex_);
        if (const auto cached = samples_.find(seed); cached != samples_.end())
            return cached->second;
        lock.unlock();
        Requests requests = placeArrivals(log_, seed, {});
        recoverWork(requests, workerCount_, seed);
        auto sample = std::make_shared<const Requests>(std::move(requests));
        lock.lock();
        if ((samples_.size() + 1) * sample->size() <= maxCachedRequestCount)
            samples_.emplace(seed, sample);
        return sample;
    }

private:
    RequestLog log_;
    std::optional<int> workerCount_;
    std::mutex mutex_;
    std::map<std::uint64_t, std::shared_ptr<const Requests>> samples_;
};

/// Sets the trace's `recordedWorkerCount` and `fit` from its logged durations. Returns what to tell the user.
QString identifyRecordedPool(Trace& trace, RecordedWorkers option, Duration resolution)
{
    QString sentence;
    const auto [kind, workerCount] = option.kind == RecordedWorkers::Kind::Unlimited
                                         ? PoolEstimate{}
                                         : estimateRecordedPool(trace.requests, resolution);
    if (option.kind == RecordedWorkers::Kind::Fixed) {
        trace.recordedWorkerCount = option.count;
        sentence = Tr::tr("The queueing of a pool of %1 workers was removed from the durations.")
                       .arg(formatInteger(option.count));
    } else if (option.kind == RecordedWorkers::Kind::Unlimited) {
        sentence = Tr::tr("Durations are replayed as logged, with any queueing that they include.");
    } else if (kind == PoolEstimate::Kind::Known) {
        trace.recordedWorkerCount = workerCount;
        sentence =
            Tr::tr("The log shows queueing for a pool of %1 workers, which was removed from the durations.")
                .arg(formatInteger(workerCount));
    } else if (kind == PoolEstimate::Kind::Unknown) {
        // `workerCount` is not suggested: with whole seconds and a slow backend it can be half the true size.
        throw InputError(Tr::tr("its durations include queueing, but it does not determine the size of the "
                                "pool that wrote it; set --recorded-workers to the size that was configured, "
                                "or to unlimited to replay durations as logged"));
    } else {
        sentence = Tr::tr("The durations show no queueing, so they are replayed as logged.");
    }

    trace.fit = compareLatencies(trace.requests, trace.recordedWorkerCount);
    if (trace.recordedWorkerCount &&
        contradictsPoolSize(trace.requests, *trace.recordedWorkerCount, resolution)) {
        trace.fit->isConsistent = false;
        sentence += " " + Tr::tr("But requests overtake more earlier ones than so few workers allow.");
    } else if (trace.recordedWorkerCount && kind == PoolEstimate::Kind::Known &&
               std::abs(*trace.recordedWorkerCount - workerCount) > 0.15 * workerCount) {
        trace.fit->isConsistent = false;
        sentence +=
            " " + Tr::tr("But the log shows queueing for a pool of %1.").arg(formatInteger(workerCount));
    }
    trace.fit->isPoolSizeConfirmed = kind != PoolEstimate::Kind::Unknown;
    return sentence;
}

double computeMeanWorkSeconds(const Requests& requests)
{
    double sum = 0;
    double count = 0;
    for (const Trace::Request& request : requests) {
        sum += toSeconds(std::max(request.work, 0ns));
        count += request.work == RequestLog::rejected ? 0 : 1;
    }
    return sum / count;
}

std::vector<Trace::ClassTotals> sumClasses(const Trace& trace)
{
    std::vector<Trace::ClassTotals> totals(trace.classNames.size());
    for (const Trace::Request& request : trace.requests) {
        ++totals[request.classIndex].requestCount;
        totals[request.classIndex].workSeconds += toSeconds(request.work);
    }
    return totals;
}

QString describeRequests(const Trace& trace)
{
    Histogram work;
    std::ptrdiff_t peakCount = 0;
    auto windowBegin = trace.requests.begin();
    for (auto request = trace.requests.begin(); request != trace.requests.end(); ++request) {
        work.add(request->work);
        while (windowBegin->arrival <= request->arrival - 1s)
            ++windowBegin;
        peakCount = std::max(peakCount, request - windowBegin + 1);
    }
    const QString rates =
        Tr::tr("%1 requests over %2: %3 a second on average, and at most %4 within one second.")
            .arg(formatInteger(std::ssize(trace.requests)), formatValue(trace.getSpan()),
                 formatValue(trace.getMeanRate()), formatInteger(peakCount));
    return trace.hasWork
               ? rates + " " +
                     Tr::tr("Work p50 %1, p99 %2.")
                         .arg(formatValue(work.getPercentile(0.5)), formatValue(work.getPercentile(0.99)))
               : rates;
}

} // namespace

Trace buildTrace(RequestLog log, const TraceOptions& options, const JobControl& jobControl)
{
    sortByTime(log.records, &RequestLog::Record::timestamp, jobControl);
    if (log.records.back().timestamp - log.records.front().timestamp > maxDuration / 2)
        throw InputError(Tr::tr("the timestamps span more than %1; check time-column and time-unit")
                             .arg(serializeValue(maxDuration / 2)));
    const auto rejectedCount =
        std::ranges::count(log.records, RequestLog::rejected, &RequestLog::Record::duration);
    if (!log.hasDurations || rejectedCount == std::ssize(log.records)) {
        log.hasDurations = false;
        for (RequestLog::Record& record : log.records)
            record.duration = 0ns;
    }
    const bool hasRejected = log.hasDurations && rejectedCount > 0;
    const Duration resolution = log.timestampResolution;

    Trace trace;
    trace.hasWork = log.hasDurations;
    trace.classNames = log.classNames;
    trace.requests = placeArrivals(log, Trace::defaultSeed, jobControl);
    if (resolution == 0ns && !hasRejected)
        log = {};
    if (trace.hasWork) {
        trace.meanDurationSeconds = computeMeanWorkSeconds(trace.requests);
        trace.summary << identifyRecordedPool(trace, options.recordedWorkers, resolution);
        jobControl.throwIfCancelled();
        recoverWork(trace.requests, trace.recordedWorkerCount, Trace::defaultSeed);
        trace.meanWorkSeconds = computeMeanWorkSeconds(trace.requests);
    } else if (options.recordedWorkers.kind == RecordedWorkers::Kind::Fixed) {
        throw InputError(Tr::tr("--recorded-workers needs logged durations, and none are used"));
    }
    if (!log.records.empty()) {
        trace.drawRequests =
            [sampler = std::make_shared<RequestSampler>(std::move(log), trace.recordedWorkerCount)](
                std::uint64_t seed) { return sampler->drawRequests(seed); };
    }

    trace.summary.prepend(describeRequests(trace));
    if (!trace.classNames.isEmpty()) {
        trace.classTotals = sumClasses(trace);
        trace.summary << Tr::tr("Classes from %1: %2.")
                             .arg(quoteForMessage(options.classColumn),
                                  formatInteger(trace.classNames.size()));
    }
    if (resolution > 0ns)
        trace.summary
            << Tr::tr("Timestamps have steps of %1, so requests are placed at random within their step.")
                   .arg(formatValue(resolution));
    if (hasRejected)
        trace.summary << Tr::tr("Requests that failed before they reached a worker: %1. Their work is drawn "
                                "from the others.")
                             .arg(formatInteger(rejectedCount));
    return trace;
}

} // namespace poolscope::trace
