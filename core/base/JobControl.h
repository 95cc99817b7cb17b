#pragma once

#include <atomic>
#include <exception>

namespace poolscope {

/// Thrown by a cancelled job that has no partial result.
struct CancelledError : std::exception {};

/// What the fraction in a progress report is relative to.
enum class ProgressBasis {
    /// All the work of the job.
    Total,
    /// A time or memory limit, before which the job can finish.
    Limit
};

/// Progress reporting and cancellation for a long job. Thread-safe, and cancel() is async-signal-safe.
class JobControl {
public:
    JobControl() = default;
    /// For a subtask that is the fraction `weight` of the job of `parent`, and is cancelled with it.
    JobControl(JobControl& parent, double weight) : parent_(&parent), weight_(weight) {}

    void reportProgress(double fraction, ProgressBasis basis = ProgressBasis::Total)
    {
        basis_ = basis;
        const double increment = fraction - fraction_.exchange(fraction);
        if (parent_)
            parent_->fraction_ += weight_ * increment;
    }
    double getProgress() const { return fraction_; }
    ProgressBasis getProgressBasis() const { return basis_; }

    void cancel() { cancelled_ = true; }
    bool isCancelled() const { return cancelled_ || (parent_ && parent_->cancelled_); }
    void throwIfCancelled() const
    {
        if (isCancelled())
            throw CancelledError();
    }

private:
    JobControl* parent_ = nullptr;
    double weight_ = 1;
    std::atomic<double> fraction_ = 0;
    std::atomic<ProgressBasis> basis_ = ProgressBasis::Total;
    std::atomic<bool> cancelled_ = false;
};

} // namespace poolscope
