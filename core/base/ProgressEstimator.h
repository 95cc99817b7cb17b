#pragma once

#include "core/base/Duration.h"
#include "core/base/JobControl.h"

#include <QString>

#include <optional>

namespace poolscope {

/// Estimates the remaining time of one job from samples of its progress.
class ProgressEstimator {
public:
    /// `elapsed` is the wall time since the job started.
    void addSample(Duration elapsed, double fraction);

    /// Empty before the first progress, and once the fraction has reached 1.
    std::optional<Duration> estimateRemainingTime() const;

    /// Such as "12.5%, about 0:42 left".
    QString formatStatus(ProgressBasis basis) const;

private:
    Duration elapsed_{};
    double fraction_ = 0;
    // Exponentially weighted sums, whose ratio is the recent rate of progress.
    double recentFraction_ = 0;
    double recentSeconds_ = 0;
};

} // namespace poolscope
