#pragma once

#include "core/policy/PoolPolicy.h"

#include <cmath>
#include <deque>

namespace poolscope {

/// Kubernetes' horizontal pod autoscaler, with KEDA reporting the queued and running items as its metric.
class AutoscalePolicy : public PoolPolicy {
public:
    explicit AutoscalePolicy(const Settings& settings)
        : desiredCount_(PoolPolicy::getLimits(settings).min), recommendations_{{0ns, desiredCount_}}
    {
    }

    WorkerLimits getLimits(const Settings& settings) const
    {
        const auto [min, max] = PoolPolicy::getLimits(settings);
        const int count = std::clamp(desiredCount_, min, max);
        return {count, count};
    }

    TimePoint getTimerTime(const Settings& settings) const
    {
        return lastUpdateTime_ + settings.autoscaleInterval;
    }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a policy hides the defaults.
    void handleTimer(const PoolLoad& load, const Settings& settings, TimePoint now)
    {
        constexpr double tolerance = 0.1 + 1e-12;
        const int current = getLimits(settings).max;
        const double neededCount = (load.queuedCount + load.busyCount) / settings.autoscaleTarget;
        const int recommended = std::abs(neededCount - current) <= tolerance * current
                                    ? current
                                    : static_cast<int>(std::min(std::ceil(neededCount), 1e9));
        recordRecommendation(recommended, settings.autoscaleWindow, now);
        desiredCount_ = recommended > current ? std::min(recommended, std::max(2 * current, current + 4))
                                              : std::min(recommendations_.front().count, current);
        desiredCount_ = getLimits(settings).max;
        lastUpdateTime_ = now;
    }

private:
    struct Recommendation {
        TimePoint time;
        int count;
    };

    void recordRecommendation(int count, Duration window, TimePoint now)
    {
        while (!recommendations_.empty() && recommendations_.back().count <= count)
            recommendations_.pop_back();
        while (!recommendations_.empty() && recommendations_.front().time <= now - window)
            recommendations_.pop_front();
        recommendations_.push_back({now, count});
    }

    int desiredCount_;
    /// In descending order of count, so the first is the highest within the window.
    std::deque<Recommendation> recommendations_;
    TimePoint lastUpdateTime_{};
};

} // namespace poolscope
