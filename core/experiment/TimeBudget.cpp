#include "core/experiment/TimeBudget.h"

namespace poolscope {

bool TimeBudget::runPhase(double fraction, const std::function<void()>& phase)
{
    deadline_ = std::max(deadline_, getElapsed()) + scaleDuration(total_, fraction);
    try {
        phase();
        return true;
    } catch (const Expired&) {
        return false;
    }
}

void TimeBudget::reportItems(std::int64_t itemCount)
{
    jobControl_.throwIfCancelled();
    const auto simulatedCount = static_cast<double>(itemCount_ += itemCount);
    const Duration elapsed = getElapsed();
    const double expectedCount = expectedItemCount_;
    if (expectedCount == 0 && elapsed > deadline_)
        throw Expired(); // NOLINT(bugprone-std-exception-baseclass): no handler but runPhase() may catch it.

    double progress = computeRatio(elapsed, std::max(total_, deadline_));
    if (expectedCount > 0)
        progress = std::min(progress, simulatedCount / expectedCount);
    jobControl_.reportProgress(
        std::clamp(progress, jobControl_.getProgress(), std::max(jobControl_.getProgress(), 0.99)),
        expectedCount > 0 ? ProgressBasis::Total : ProgressBasis::Limit);
}

} // namespace poolscope
