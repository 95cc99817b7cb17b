#include "core/engine/CheckedThreadPool.h"

#include "core/base/Duration.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif
#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

namespace poolscope {
namespace {

void setMinimumTimerSlack()
{
#ifdef Q_OS_LINUX
    // Sleeps overshoot by 50 µs more with the default slack.
    prctl(PR_SET_TIMERSLACK, 1);
#endif
}

/// Qt opens a file descriptor for every thread, and aborts if it cannot. The usual soft limit of 1,024 can be
/// raised. Returns how many of `requestedCount` threads fit in the limit.
int raiseFileDescriptorLimit(int requestedCount)
{
#ifdef Q_OS_UNIX
    constexpr rlim_t reservedDescriptorCount = 100;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    const rlimit raised{std::clamp(requestedCount + reservedDescriptorCount, files.rlim_cur, files.rlim_max),
                        files.rlim_max};
    const rlim_t limit = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
    return static_cast<int>(
        std::min<rlim_t>(requestedCount, limit - std::min(limit / 2, reservedDescriptorCount)));
#else
    return requestedCount;
#endif
}

} // namespace

/// Shared with the tasks, because a thread that starts after its timeout may outlive the pool.
struct CheckedThreadPool::SharedState {
    std::mutex mutex;
    std::condition_variable changed;
    int runningCount = 0;
    int availableThreadCount = 0;
    bool hasStartFailed = false;
};

CheckedThreadPool::CheckedThreadPool(int maxThreadCount, unsigned stackSize)
    : pool_(std::make_unique<QThreadPool>()), sharedState_(std::make_shared<SharedState>())
{
    sharedState_->availableThreadCount = raiseFileDescriptorLimit(maxThreadCount);
    pool_->setMaxThreadCount(maxThreadCount);
    pool_->setStackSize(stackSize);
}

CheckedThreadPool::~CheckedThreadPool()
{
    std::unique_lock lock(sharedState_->mutex);
    sharedState_->changed.wait(lock, [this] { return sharedState_->runningCount == 0; });
    if (sharedState_->hasStartFailed) {
        // ~QThreadPool would wait for the thread that never started, so the pool is leaked.
        pool_->setExpiryTimeout(0);
        std::ignore = pool_.release();
    }
}

bool CheckedThreadPool::tryStartThread(const std::function<void()>& task)
{
    const auto started = std::make_shared<bool>(false);
    std::unique_lock lock(sharedState_->mutex);
    if (sharedState_->hasStartFailed || --sharedState_->availableThreadCount < 0)
        return false;
    // QThreadPool passes a task to an existing thread under a lock that TSan cannot see. This repeats that
    // ordering.
    static std::atomic<unsigned> submissionCount = 0;
    std::function<void()> runnable = [sharedState = sharedState_, started, task] {
        std::ignore = submissionCount.load(std::memory_order_acquire);
        std::unique_lock taskLock(sharedState->mutex);
        if (sharedState->hasStartFailed)
            return;
        *started = true;
        ++sharedState->runningCount;
        sharedState->changed.notify_all();
        taskLock.unlock();
        setMinimumTimerSlack();
        task();
        taskLock.lock();
        if (--sharedState->runningCount == 0)
            sharedState->changed.notify_all();
    };
    submissionCount.fetch_add(1, std::memory_order_release);
    pool_->start(std::move(runnable));

    // Many short waits, so that time in which the whole process was suspended counts only once.
    for (int waits = 0; waits < 30; ++waits) {
        if (sharedState_->changed.wait_for(lock, 100ms,
                                           [&] { return *started || sharedState_->hasStartFailed; }))
            break;
    }
    sharedState_->hasStartFailed = sharedState_->hasStartFailed || !*started;
    return *started;
}

} // namespace poolscope
