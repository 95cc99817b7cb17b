#include "core/base/ProgressEstimator.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"

#include <algorithm>

namespace poolscope {

void ProgressEstimator::addSample(Duration elapsed, double fraction)
{
    fraction = std::clamp(fraction, 0.0, 1.0);
    const double intervalSeconds = toSeconds(elapsed - elapsed_);
    // The time constant grows with the job, so that the estimate of a long job does not jitter.
    const double decay = std::exp(-intervalSeconds / std::max(2.0, toSeconds(elapsed) / 5));
    // The fraction decreases if the job restarts, which says nothing about its rate.
    if (fraction >= fraction_) {
        recentFraction_ = decay * recentFraction_ + (fraction - fraction_);
        recentSeconds_ = decay * recentSeconds_ + intervalSeconds;
    }
    elapsed_ = elapsed;
    fraction_ = fraction;
}

std::optional<Duration> ProgressEstimator::estimateRemainingTime() const
{
    if (fraction_ == 0 || fraction_ == 1 || recentSeconds_ == 0)
        return {};
    return fromSeconds((1 - fraction_) * recentSeconds_ / recentFraction_);
}

QString ProgressEstimator::formatStatus(ProgressBasis basis) const
{
    QString percentage = QString::number(std::floor(1000 * fraction_) / 10, 'f', 1) + "%";
    const std::optional<Duration> remainingTime = estimateRemainingTime();
    if (!remainingTime)
        return percentage;
    const QString messageFormat = basis == ProgressBasis::Limit ? Tr::tr("%1 of the limit, up to %2 left")
                                                                : Tr::tr("%1, about %2 left");
    return messageFormat.arg(percentage,
                             formatElapsedTime(std::chrono::ceil<std::chrono::seconds>(*remainingTime)));
}

} // namespace poolscope
