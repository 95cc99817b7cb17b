#pragma once

#include "core/config/Scenario.h"
#include "core/model/Features.h"
#include "core/model/RetryTracker.h"
#include "core/stats/Statistics.h"

namespace poolscope {

/// Counts each item from its creation to its outcome, and turns failed attempts into retries.
class OutcomeTracker {
public:
    explicit OutcomeTracker(const Scenario& scenario)
        : statistics_(scenario.settings.warmup), retries_(scenario.settings.seed)
    {
        for (const TrafficClass& trafficClass : scenario.getClasses())
            statistics_.classes.emplace_back().name = trafficClass.name;
        applySettings(scenario.settings);
    }

    void applySettings(const Settings& settings)
    {
        ttl_ = settings.ttl.value_or(infiniteTime);
        retryPolicy_ = {settings.retries, settings.backoff, settings.retryBudget};
    }

    /// Counts a first attempt, and assigns its `attemptId` if it can be retried.
    template <FeatureSet features = allFeatures>
    void recordCreation(Item& item)
    {
        ++getItemStatistics<features>(item.creationTime).produced;
        if (ClassStatistics* classStatistics = findClassStatistics<features>(item))
            ++classStatistics->produced;
        if (features.contains(Feature::Retries) && retryPolicy_.maxRetryCount > 0) {
            item.attemptId = retries_.trackAttempt(item.creationTime, item.work,
                                                   {item.creationTime, 0, item.tags.classIndex});
            if (retryPolicy_.budgetRatio)
                retries_.addBudget(*retryPolicy_.budgetRatio);
        }
    }

    template <FeatureSet features = allFeatures>
    void recordWorkStart(const Item& item, TimePoint now)
    {
        getItemStatistics<features>(item.creationTime).wait.add(now - item.creationTime);
        if (ClassStatistics* classStatistics = findClassStatistics<features>(item))
            classStatistics->wait.add(now - item.creationTime);
    }

    template <FeatureSet features = allFeatures>
    void recordWorkEnd(const Item& item, TimePoint now)
    {
        ItemStatistics& itemStatistics = getItemStatistics<features>(item.creationTime);
        itemStatistics.latency.add(now - item.creationTime);
        ClassStatistics* const classStatistics = findClassStatistics<features>(item);
        if (classStatistics)
            classStatistics->latency.add(now - item.creationTime);
        const bool isTracked = features.contains(Feature::Retries) && item.attemptId != 0;
        if ((features.contains(Feature::Expiry) && now - item.creationTime > ttl_) ||
            (isTracked && !retries_.isAttemptPending(item.attemptId))) [[unlikely]]
            return recordLoss(item, ItemOutcome::Late, now);
        ++itemStatistics.outcomes[ItemOutcome::Completed];
        if (classStatistics)
            ++classStatistics->outcomes[ItemOutcome::Completed];
        if (isTracked) {
            itemStatistics.warmupRequests +=
                statistics_.isInWarmup(retries_.getFirstAttemptTime(item.attemptId));
            retries_.releaseAttempt(item.attemptId);
        }
    }

    /// Throws a JobError if too many retries are pending.
    void recordLoss(Item item, ItemOutcome outcome, TimePoint now);

    /// When the oldest pending attempt reaches the TTL, wherever its item is.
    TimePoint getNextTimeoutTime() const { return addSaturating(retries_.getOldestCreationTime(), ttl_); }
    void timeOutOldestAttempt(TimePoint now) { recordFailure(retries_.failOldestAttempt(retryPolicy_, now)); }

    TimePoint getNextRetryTime() { return retries_.getNextRetryTime(); }
    Item createRetry();
    std::int64_t getPendingRetryCount() const
    {
        return static_cast<std::int64_t>(retries_.getPendingRetryCount());
    }
    void reseed(std::uint64_t seed) { retries_.reseed(seed); }

    Statistics& getStatistics() { return statistics_; }
    const Statistics& getStatistics() const { return statistics_; }

private:
    template <FeatureSet features = allFeatures>
    ItemStatistics& getItemStatistics(TimePoint creationTime)
    {
        if (features.contains(Feature::Warmup) && statistics_.isInWarmup(creationTime)) [[unlikely]]
            return statistics_.warmupItems;
        return statistics_.measuredItems;
    }

    /// Null without classes, and for an item of the warm-up.
    template <FeatureSet features = allFeatures>
    ClassStatistics* findClassStatistics(const Item& item)
    {
        if (!features.contains(Feature::Classes) || statistics_.classes.empty() ||
            statistics_.isInWarmup(item.creationTime))
            return nullptr;
        return &statistics_.classes[item.tags.classIndex];
    }

    void recordFailure(RetryTracker::AttemptFailure failure);

    Duration ttl_ = infiniteTime;
    RetryPolicy retryPolicy_;
    Statistics statistics_;
    RetryTracker retries_;
};

} // namespace poolscope
