#pragma once

#include "core/base/EventQueue.h"
#include "core/base/RandomEngine.h"

#include "core/model/Item.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace poolscope {

struct RetryPolicy {
    int maxRetryCount = 0;
    /// The maximum delay before the first retry. It doubles for each further one.
    Duration backoff{};
    /// The tokens that a first attempt adds to the budget. Retries are unlimited if unset.
    std::optional<double> budgetRatio;
};

/// Tracks the attempts of clients that retry, wherever their items are, and schedules the retries.
class RetryTracker {
public:
    /// The state that all attempts of one request share.
    struct RetryState {
        TimePoint firstAttemptTime{};
        int retryCount = 0;
        std::uint8_t classIndex = 0;
    };
    /// `isFinal` if the request has no retry left.
    struct AttemptFailure {
        TimePoint firstAttemptTime;
        bool isFinal;
    };

    explicit RetryTracker(std::uint64_t seed) : jitter_(seed, RandomStreamId::Jitter) {}

    /// Returns the attempt ID of a new item. Calls must be in order of creation time.
    std::uint32_t trackAttempt(TimePoint creationTime, Duration work, RetryState request);
    void addBudget(double tokenCount) { budget_ = std::min(budget_ + tokenCount, maxBudget); }
    bool isAttemptPending(std::uint32_t attemptId) const { return attempts_[attemptId].isPending; }
    TimePoint getFirstAttemptTime(std::uint32_t attemptId) const
    {
        return attempts_[attemptId].request.firstAttemptTime;
    }
    /// The item has left the system, and its ID can be reused.
    void releaseAttempt(std::uint32_t attemptId);

    /// Of the oldest pending attempt; `infiniteTime` if there is none.
    TimePoint getOldestCreationTime() const { return attempts_[attempts_[0].nextId].creationTime; }
    AttemptFailure failOldestAttempt(RetryPolicy policy, TimePoint now)
    {
        return failAttempt(attempts_[0].nextId, policy, now);
    }
    /// Throws a JobError if too many retries are pending.
    AttemptFailure failAttempt(std::uint32_t attemptId, RetryPolicy policy, TimePoint now);

    std::size_t getPendingRetryCount() const { return retries_.getSize(); }
    TimePoint getNextRetryTime() { return retries_.getNextTime(); }
    Item createRetry();

    void reseed(std::uint64_t seed) { jitter_ = RandomEngine(seed, RandomStreamId::Jitter); }

private:
    static constexpr double maxBudget = 10;

    /// Pending attempts form a circular list in order of age, with ID 0 as its sentinel.
    struct AttemptRecord {
        TimePoint creationTime = infiniteTime;
        Duration work{};
        std::uint32_t previousId = 0;
        std::uint32_t nextId = 0;
        RetryState request{};
        bool isPending = false;
    };
    struct Retry {
        Duration work;
        RetryState request;
    };

    void unlinkAttempt(AttemptRecord& attempt);

    std::vector<AttemptRecord> attempts_{1};
    std::vector<std::uint32_t> freeIds_;
    EventQueue<Retry> retries_;
    RandomEngine jitter_;
    /// A retry takes one token.
    double budget_ = maxBudget;
};

} // namespace poolscope
