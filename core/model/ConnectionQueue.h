#pragma once

#include "core/base/Duration.h"

#include <cstdint>
#include <deque>

namespace poolscope {

/// The jobs that wait for a connection. Barging changes their order of service, but they time out in order of
/// arrival, so both orders are kept.
template <class Job>
class ConnectionQueue {
public:
    struct Waiter {
        Job job;
        TimePoint requestTime;
        bool isRemoved = false;
    };

    int getSize() const { return size_; }
    /// `infiniteTime` when empty.
    TimePoint getOldestRequestTime() const { return size_ > 0 ? waiters_.front().requestTime : infiniteTime; }

    void push(const Job& job, TimePoint now)
    {
        serviceOrder_.push_back(firstId_ + std::ssize(waiters_));
        waiters_.push_back({job, now});
        ++size_;
    }

    // These require a waiter.

    Waiter popNext() { return removeWaiter(serviceOrder_.front()); }
    Waiter popOldest() { return removeWaiter(firstId_); }
    void moveNextToTail()
    {
        serviceOrder_.push_back(serviceOrder_.front());
        serviceOrder_.pop_front();
        discardRemovedFronts();
    }

private:
    Waiter removeWaiter(std::int64_t id)
    {
        Waiter waiter = waiters_[id - firstId_];
        waiters_[id - firstId_].isRemoved = true;
        --size_;
        discardRemovedFronts();
        return waiter;
    }

    void discardRemovedFronts()
    {
        for (; !waiters_.empty() && waiters_.front().isRemoved; ++firstId_)
            waiters_.pop_front();
        while (!serviceOrder_.empty() &&
               (serviceOrder_.front() < firstId_ || waiters_[serviceOrder_.front() - firstId_].isRemoved))
            serviceOrder_.pop_front();
    }

    /// In order of arrival. A waiter's ID is its index plus `firstId_`.
    std::deque<Waiter> waiters_;
    std::deque<std::int64_t> serviceOrder_;
    std::int64_t firstId_ = 0;
    int size_ = 0;
};

} // namespace poolscope
