#include "core/model/RetryTracker.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"

namespace poolscope {
namespace {

constexpr std::size_t maxPendingRetryCount = 8'000'000;

} // namespace

std::uint32_t RetryTracker::trackAttempt(TimePoint creationTime, Duration work, RetryState request)
{
    if (freeIds_.empty()) {
        freeIds_.push_back(static_cast<std::uint32_t>(attempts_.size()));
        attempts_.emplace_back();
    }
    const std::uint32_t attemptId = freeIds_.back();
    freeIds_.pop_back();
    const std::uint32_t newest = attempts_[0].previousId;
    attempts_[attemptId] = {creationTime, work, newest, 0, request, true};
    attempts_[newest].nextId = attempts_[0].previousId = attemptId;
    return attemptId;
}

void RetryTracker::releaseAttempt(std::uint32_t attemptId)
{
    if (isAttemptPending(attemptId))
        unlinkAttempt(attempts_[attemptId]);
    freeIds_.push_back(attemptId);
}

RetryTracker::AttemptFailure RetryTracker::failAttempt(std::uint32_t attemptId, RetryPolicy policy,
                                                       TimePoint now)
{
    AttemptRecord& failed = attempts_[attemptId];
    unlinkAttempt(failed);
    const auto [firstAttemptTime, retryCount, classIndex] = failed.request;
    // Ten additions of 0.1 are slightly less than 1.
    if (retryCount >= policy.maxRetryCount || (policy.budgetRatio && budget_ < 1 - 1e-9))
        return {firstAttemptTime, true};
    budget_ -= policy.budgetRatio ? 1 : 0;
    if (retries_.getSize() == maxPendingRetryCount)
        throw JobError(
            Tr::tr("more than %1 retries are pending at once; lower the rate, the retries or the backoff")
                .arg(formatInteger(maxPendingRetryCount)));
    const Duration delay = scaleDuration(policy.backoff, jitter_.drawUniform() * (1 << retryCount));
    retries_.push(now + delay, {failed.work, {firstAttemptTime, retryCount + 1, classIndex}});
    return {firstAttemptTime, false};
}

Item RetryTracker::createRetry()
{
    const TimePoint due = retries_.getNextTime();
    const Retry retry = retries_.pop();
    Item item(due, retry.work, trackAttempt(due, retry.work, retry.request));
    item.tags.classIndex = retry.request.classIndex;
    return item;
}

void RetryTracker::unlinkAttempt(AttemptRecord& attempt)
{
    attempt.isPending = false;
    attempts_[attempt.previousId].nextId = attempt.nextId;
    attempts_[attempt.nextId].previousId = attempt.previousId;
}

} // namespace poolscope
