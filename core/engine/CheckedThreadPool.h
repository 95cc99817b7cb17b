#pragma once

#include <QThreadPool>

#include <functional>
#include <memory>

namespace poolscope {

/// A QThreadPool that reports a failure to create a thread. Qt itself only logs a warning, drops the task,
/// and then waits for it indefinitely.
class CheckedThreadPool {
public:
    static constexpr unsigned smallStack = 256 * 1024;

    explicit CheckedThreadPool(int maxThreadCount, unsigned stackSize = smallStack);
    /// Waits for the tasks that are running.
    ~CheckedThreadPool();
    Q_DISABLE_COPY_MOVE(CheckedThreadPool)

    /// Returns once the task has a thread of its own, or false if it got none and will never run.
    [[nodiscard]] bool tryStartThread(const std::function<void()>& task);

private:
    struct SharedState;

    std::unique_ptr<QThreadPool> pool_;
    std::shared_ptr<SharedState> sharedState_;
};

} // namespace poolscope
