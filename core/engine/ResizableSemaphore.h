#pragma once

#include <QSemaphore>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace poolscope {

/// A QSemaphore that can shrink, and in which new callers cannot barge ahead of blocked threads.
class ResizableSemaphore {
public:
    explicit ResizableSemaphore(int permits) : semaphore_(permits) {}

    bool tryAcquire()
    {
        while (waiterCount_ == 0 && semaphore_.tryAcquire()) {
            if (!tryConsumeDeficit())
                return true;
        }
        return false;
    }

    void acquire()
    {
        // Without `waiterMutex_`, a thread that has just released a permit reacquires it before a blocked
        // thread wakes, and blocked consumers starve for as long as the overload lasts.
        ++waiterCount_;
        const std::scoped_lock turn(waiterMutex_);
        do
            semaphore_.acquire();
        while (tryConsumeDeficit());
        --waiterCount_;
    }

    void release() { semaphore_.release(); }

    /// A negative count does not revoke acquired permits. It increases `deficit_`, which released permits
    /// reduce first.
    void resizeBy(int permits)
    {
        while (permits > 0 && tryConsumeDeficit())
            --permits;
        if (permits > 0)
            semaphore_.release(permits);
        else
            deficit_ -= permits;
    }

    int getAvailableCount() const { return std::max(0, semaphore_.available() - deficit_ - waiterCount_); }

    /// Makes every acquire() succeed from now on, so that the engine can stop.
    void releaseAllWaiters() { resizeBy(1 << 24); }

private:
    bool tryConsumeDeficit()
    {
        int deficit = deficit_;
        while (deficit > 0 && !deficit_.compare_exchange_weak(deficit, deficit - 1)) {
        }
        return deficit > 0;
    }

    QSemaphore semaphore_;
    std::atomic<int> deficit_ = 0;
    std::atomic<int> waiterCount_ = 0;
    std::mutex waiterMutex_;
};

} // namespace poolscope
