#pragma once

#include "core/base/Duration.h"
#include "core/base/JobControl.h"

#include <functional>

namespace poolscope {

/// Divides a limit on wall time among the phases of a job, and reports the job's progress against it.
class TimeBudget {
public:
    TimeBudget(Duration total, JobControl& jobControl) : total_(total), jobControl_(jobControl) {}

    /// Runs `phase` with `fraction` of the total, plus what earlier phases left. Returns false if that ran
    /// out.
    bool runPhase(double fraction, const std::function<void()>& phase);

    /// No deadline applies until resume(). Meanwhile progress is measured against `expectedItemCount`.
    void suspend(double expectedItemCount) { expectedItemCount_ = expectedItemCount; }
    void resume() { expectedItemCount_ = 0; }
    bool isSuspended() const { return expectedItemCount_ > 0; }

    /// Called by a phase, from any thread. It throws to end the phase, or a CancelledError.
    void reportItems(std::int64_t itemCount);

private:
    struct Expired {};

    Duration getElapsed() const { return std::chrono::steady_clock::now() - start_; }

    Duration total_;
    JobControl& jobControl_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Duration deadline_{};
    std::atomic<double> expectedItemCount_ = 0;
    std::atomic<std::int64_t> itemCount_ = 0;
};

} // namespace poolscope
