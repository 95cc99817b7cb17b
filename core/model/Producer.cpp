#include "core/model/Producer.h"

#include <algorithm>

namespace poolscope {
namespace {

constexpr Duration infiniteInterarrivalTime = 2 * maxDuration;

std::shared_ptr<const std::vector<Trace::Request>> drawRequests(const Scenario& scenario)
{
    const std::shared_ptr<const Trace>& trace = scenario.trace;
    if (!trace)
        return nullptr;
    return trace->drawRequests && scenario.settings.seed != Trace::defaultSeed
               ? trace->drawRequests(scenario.settings.seed)
               : std::shared_ptr<const std::vector<Trace::Request>>(trace, &trace->requests);
}

} // namespace

Producer::Producer(const Scenario& scenario)
    : interarrivalTimes_(scenario.settings.seed, RandomStreamId::Arrivals),
      workTimes_(scenario.settings.seed, RandomStreamId::Work), settings_(scenario.settings),
      requests_(drawRequests(scenario)), hasTraceWork_(scenario.trace && scenario.trace->hasWork),
      hasTraceClasses_(scenario.trace && !scenario.trace->classNames.isEmpty()),
      isClosedLoop_(settings_.isClosedLoop()), classSampler_(scenario.getClasses(), settings_.seed),
      thinkTimes_(settings_.seed, RandomStreamId::Think)
{
    nextArrivalTime_ = drawFirstInterarrivalTime();
}

void Producer::updateClients(std::int64_t outstandingRequestCount, TimePoint now)
{
    if (!isClosedLoop_)
        return;
    const auto thinkingCount = static_cast<std::size_t>(
        std::max<std::int64_t>(settings_.arrivals.clientCount - outstandingRequestCount, 0));
    while (thinkingClients_.getSize() > thinkingCount)
        removeNextClient();
    while (thinkingClients_.getSize() < thinkingCount)
        thinkingClients_.push(
            now + scaleDuration(thinkTimes_.drawSample(settings_.think), 1 / settings_.scale), {});
    nextArrivalTime_ = std::min(thinkingClients_.getNextTime(), now + infiniteInterarrivalTime);
}

/// updateClients() must follow.
void Producer::removeNextClient()
{
    thinkingClients_.getNextTime();
    thinkingClients_.pop();
}

void Producer::stop(TimePoint now)
{
    remainingInterarrivalTime_ = nextArrivalTime_ - now;
    nextArrivalTime_ = infiniteTime;
}

void Producer::restart(TimePoint now)
{
    nextArrivalTime_ = now + remainingInterarrivalTime_.value_or(0ns);
    remainingInterarrivalTime_.reset();
    applyDueChanges();
}

void Producer::skipTo(TimePoint time)
{
    nextArrivalTime_ = std::max(nextArrivalTime_, time);
    applyDueChanges();
}

void Producer::applySettings(const Settings& settings, TimePoint now)
{
    if (!deferredChanges_.empty() ||
        (settings_.overflow == OverflowPolicy::CallerRuns && nextArrivalTime_ < now))
        deferredChanges_.push_back({now, settings});
    else
        applyChange(settings, now);
}

double Producer::estimateOverdueCount(TimePoint now) const
{
    double count = 0;
    double rate = getEffectiveRate();
    TimePoint begin = std::min(nextArrivalTime_, now);
    for (const auto& [time, settings] : deferredChanges_) {
        const TimePoint end = std::max(begin, time);
        count += std::exchange(rate, getEffectiveRate(settings)) * toSeconds(end - std::exchange(begin, end));
    }
    count += rate * toSeconds(now - begin);
    if (!requests_ || hasTraceEnded() || count == 0)
        return count;
    // For a trace, that sum is a span of its own time.
    const auto remaining = std::span(*requests_).subspan(createdCount_);
    return static_cast<double>(std::ranges::upper_bound(remaining,
                                                        remaining.front().arrival + fromSeconds(count), {},
                                                        &Trace::Request::arrival) -
                               remaining.begin());
}

[[gnu::noinline]] void Producer::applyDueChanges()
{
    for (; !deferredChanges_.empty() && deferredChanges_.front().time <= nextArrivalTime_;
         deferredChanges_.pop_front())
        applyChange(deferredChanges_.front().settings, deferredChanges_.front().time);
}

void Producer::applyChange(const Settings& settings, TimePoint now)
{
    const double previousRate = getEffectiveRate();
    const bool hasProcessChanged = !requests_ && settings.arrivals != settings_.arrivals;
    if (settings.work != settings_.work)
        workTimes_.discard();
    if (settings.think != settings_.think)
        thinkTimes_.discard();
    settings_ = settings;
    if (std::exchange(isClosedLoop_, settings.isClosedLoop()) != settings.isClosedLoop())
        thinkingClients_ = {};
    if (getEffectiveRate() == previousRate && !hasProcessChanged)
        return;

    interarrivalTimes_.discard();
    const Duration left = std::max(remainingInterarrivalTime_.value_or(nextArrivalTime_ - now), 0ns);
    // Scaling the remaining interarrival time applies a new rate immediately.
    const bool shouldRedraw = hasProcessChanged || previousRate == 0 || getEffectiveRate() == 0 ||
                              (!requests_ && left > maxDuration / 2);
    const Duration interarrivalTime = hasTraceEnded() ? infiniteInterarrivalTime
                                      : shouldRedraw ? drawFirstInterarrivalTime()
                                                     : scaleDuration(left, previousRate / getEffectiveRate());
    if (isStopped())
        remainingInterarrivalTime_ = interarrivalTime;
    else if (nextArrivalTime_ < now && !shouldRedraw)
        // A late timer thread still owes these arrivals, which would otherwise be lost at each step of a
        // ramp.
        nextArrivalTime_ =
            now - scaleDuration(now - nextArrivalTime_, std::min(1.0, previousRate / getEffectiveRate()));
    else
        nextArrivalTime_ = now + interarrivalTime;
}

/// Items a second; for a trace, its speed.
double Producer::getEffectiveRate(const Settings& settings) const
{
    if (requests_)
        return settings.scale;
    return settings.isSaturated() || settings.isClosedLoop() ? 0 : settings.rate * settings.scale;
}

Duration Producer::drawFirstInterarrivalTime()
{
    burstStartIndex_ = createdCount_;
    const bool immediate =
        requests_ ? !hasTraceEnded()
                  : settings_.arrivals.kind == ArrivalProcess::Kind::Deterministic && getEffectiveRate() > 0;
    return immediate ? 0ns : drawInterarrivalTime();
}

/// `interarrivalTimes[0]` precedes the item with index `createdCount_`.
void Producer::drawInterarrivalTimes(RandomEngine& random, std::span<Duration> interarrivalTimes)
{
    const auto roundWithRemainder = [this](double nanoseconds) {
        const Duration interarrivalTime = fromNanoseconds(nanoseconds + roundingRemainder_);
        roundingRemainder_ =
            interarrivalTime < infiniteInterarrivalTime
                ? nanoseconds + roundingRemainder_ - static_cast<double>(interarrivalTime.count())
                : 0;
        return interarrivalTime;
    };
    std::size_t item = createdCount_;
    if (requests_) {
        const auto& requests = *requests_;
        for (Duration& interarrivalTime : interarrivalTimes) {
            interarrivalTime =
                item < requests.size()
                    ? roundWithRemainder(
                          static_cast<double>((requests[item].arrival - requests[item - 1].arrival).count()) /
                          getEffectiveRate())
                    : infiniteInterarrivalTime;
            ++item;
        }
    } else if (getEffectiveRate() == 0) {
        std::ranges::fill(interarrivalTimes, infiniteInterarrivalTime);
    } else if (settings_.arrivals.kind == ArrivalProcess::Kind::Deterministic) {
        std::ranges::generate(interarrivalTimes, [&, interarrivalTime = 1e9 / getEffectiveRate()] {
            return roundWithRemainder(interarrivalTime);
        });
    } else {
        const auto batch = static_cast<std::size_t>(settings_.arrivals.batchSize);
        const double meanBurstInterval = 1e9 * static_cast<double>(batch) / getEffectiveRate();
        if (batch == 1)
            return drawExponential(meanBurstInterval, random, interarrivalTimes);
        std::ranges::fill(interarrivalTimes, 0ns);
        for (std::size_t i = (batch - (item - burstStartIndex_) % batch) % batch;
             i < interarrivalTimes.size(); i += batch)
            drawExponential(meanBurstInterval, random, interarrivalTimes.subspan(i, 1));
    }
}

void Producer::drawWork(RandomEngine& random, std::span<Duration> workTimes) const
{
    if (classSampler_.replacesAllWork())
        return;
    if (!hasTraceWork_)
        return settings_.work.drawSamples(random, workTimes);
    const auto ahead = std::span(*requests_).subspan(createdCount_);
    std::ranges::transform(ahead.first(std::min(ahead.size(), workTimes.size())), workTimes.begin(),
                           &Trace::Request::work);
}

} // namespace poolscope
