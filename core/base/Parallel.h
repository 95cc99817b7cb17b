#pragma once

#include <QThread>

#include <atomic>
#include <future>
#include <vector>

namespace poolscope {

/// Calls `task(0)` to `task(taskCount - 1)`, started in that order, on up to `maxThreadCount` threads (0
/// means one per core). An exception cancels the tasks that have not started and is rethrown.
template <class Task>
void parallelFor(int taskCount, int maxThreadCount, const Task& task)
{
    std::atomic<int> nextIndex = 0;
    const auto runTasks = [&] {
        try {
            for (int index = nextIndex++; index < taskCount; index = nextIndex++)
                task(index);
        } catch (...) {
            nextIndex = taskCount;
            throw;
        }
    };
    std::vector<std::future<void>> futures;
    for (int i = 1;
         i < std::min(taskCount, maxThreadCount > 0 ? maxThreadCount : QThread::idealThreadCount()); ++i)
        futures.push_back(std::async(std::launch::async, runTasks));
    runTasks();
    for (auto& future : futures)
        future.get();
}

} // namespace poolscope
