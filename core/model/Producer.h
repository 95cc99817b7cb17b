#pragma once

#include "core/base/EventQueue.h"
#include "core/config/Scenario.h"
#include "core/model/ClassSampler.h"
#include "core/model/Features.h"
#include "core/model/SampleBuffer.h"

#include <list>

namespace poolscope {

/// Generates arrival times and work times, from distributions, a trace or the clients of a closed loop.
class Producer {
public:
    explicit Producer(const Scenario& scenario);

    /// Greater than `maxDuration` while the producer is stopped or has no further item.
    TimePoint getNextArrivalTime() const { return nextArrivalTime_; }

    /// Creates the item that is due at getNextArrivalTime().
    template <FeatureSet features = allFeatures>
    Item createScheduledItem()
    {
        const Item item = createItem<features>(nextArrivalTime_);
        if (features.contains(Feature::ClosedLoop) && isClosedLoop_)
            removeNextClient();
        else
            nextArrivalTime_ += drawInterarrivalTime();
        if (features.contains(Feature::CallerRuns) && !deferredChanges_.empty()) [[unlikely]]
            applyDueChanges();
        return item;
    }

    /// Creates an unscheduled item, for saturated arrivals.
    template <FeatureSet features = allFeatures>
    Item createItem(TimePoint now)
    {
        Item item(now, workTimes_.takeSample([this](RandomEngine& random, std::span<Duration> block) {
            drawWork(random, block);
        }));
        if (features.contains(Feature::Classes) && !classSampler_.isEmpty()) {
            item.tags.classIndex =
                hasTraceClasses_ ? (*requests_)[createdCount_].classIndex : classSampler_.drawClassIndex();
            item.work = classSampler_.drawWork(item.tags.classIndex, item.work);
        }
        ++createdCount_;
        return item;
    }

    /// In a closed loop, every client without an outstanding request begins to think.
    void updateClients(std::int64_t outstandingRequestCount, TimePoint now);

    /// Stops and restarts its own clock, so that it does not catch up afterwards.
    void stop(TimePoint now);
    void restart(TimePoint now);
    bool isStopped() const { return remainingInterarrivalTime_.has_value(); }

    /// Skips the schedule ahead to `time`, when the timer thread lags.
    void skipTo(TimePoint time);

    bool hasTraceEnded() const { return requests_ && createdCount_ >= requests_->size(); }

    void reseed(std::uint64_t seed)
    {
        interarrivalTimes_.reseed(seed);
        workTimes_.reseed(seed);
        thinkTimes_.reseed(seed);
        classSampler_.reseed(seed);
    }

    /// Under overflow=caller-runs, the items that are overdue at `now` keep the settings of their own time.
    void applySettings(const Settings& settings, TimePoint now);
    /// The expected number of items that were due before `now` and have not been created.
    double estimateOverdueCount(TimePoint now) const;

private:
    struct DeferredChange {
        TimePoint time;
        Settings settings;
    };

    void applyChange(const Settings& settings, TimePoint now);
    void applyDueChanges();
    Duration drawInterarrivalTime()
    {
        return interarrivalTimes_.takeSample([this](RandomEngine& random, std::span<Duration> block) {
            drawInterarrivalTimes(random, block);
        });
    }
    void removeNextClient();
    double getEffectiveRate(const Settings& settings) const;
    double getEffectiveRate() const { return getEffectiveRate(settings_); }
    Duration drawFirstInterarrivalTime();
    void drawInterarrivalTimes(RandomEngine& random, std::span<Duration> interarrivalTimes);
    void drawWork(RandomEngine& random, std::span<Duration> workTimes) const;

    TimePoint nextArrivalTime_{};
    std::size_t createdCount_ = 0;
    SampleBuffer interarrivalTimes_;
    SampleBuffer workTimes_;
    Settings settings_;
    /// Null without a trace.
    std::shared_ptr<const std::vector<Trace::Request>> requests_;
    bool hasTraceWork_;
    bool hasTraceClasses_;
    bool isClosedLoop_;
    /// Set while the producer is stopped.
    std::optional<Duration> remainingInterarrivalTime_;
    /// The fraction of a nanosecond that rounding has carried over.
    double roundingRemainder_ = 0;
    /// The value of `createdCount_` at which the current batch size took effect.
    std::size_t burstStartIndex_ = 0;
    ClassSampler classSampler_;
    /// Keyed by the time of each client's next request.
    EventQueue<char> thinkingClients_;
    SampleBuffer thinkTimes_;
    /// The changes that the schedule has not reached, oldest first.
    std::list<DeferredChange> deferredChanges_;
};

} // namespace poolscope
