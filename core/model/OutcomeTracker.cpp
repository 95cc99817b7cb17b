#include "core/model/OutcomeTracker.h"

namespace poolscope {

void OutcomeTracker::recordLoss(Item item, ItemOutcome outcome, TimePoint now)
{
    ++getItemStatistics(item.creationTime).outcomes[outcome];
    if (ClassStatistics* classStatistics = findClassStatistics(item))
        ++classStatistics->outcomes[outcome];
    if (item.attemptId == 0)
        return recordFailure({item.creationTime, true});
    if (retries_.isAttemptPending(item.attemptId))
        recordFailure(retries_.failAttempt(item.attemptId, retryPolicy_, now));
    retries_.releaseAttempt(item.attemptId);
}

Item OutcomeTracker::createRetry()
{
    const Item item = retries_.createRetry();
    ItemStatistics& itemStatistics = getItemStatistics(item.creationTime);
    ++itemStatistics.produced;
    ++itemStatistics.retries;
    if (ClassStatistics* classStatistics = findClassStatistics(item))
        ++classStatistics->produced;
    return item;
}

void OutcomeTracker::recordFailure(RetryTracker::AttemptFailure failure)
{
    getItemStatistics(failure.firstAttemptTime).failedRequests += failure.isFinal ? 1 : 0;
}

} // namespace poolscope
