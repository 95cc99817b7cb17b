#pragma once

#include "core/engine/CheckedThreadPool.h"
#include "core/engine/Engine.h"
#include "core/engine/PausableClock.h"
#include "core/engine/ResizableSemaphore.h"
#include "core/engine/SchemeInterpreter.h"

#include <QSemaphore>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

namespace poolscope {

/// The pool on real threads. A timer thread runs the producer, and each consumer that holds an item has a
/// pool thread, on which it blocks and sleeps.
///
/// One mutex guards the items and statistics. The two semaphores are used outside it, so consumers do race.
/// An interpreted program holds it for one step at a time, and its blocked consumers hold no thread.
class ThreadedEngine final : public Engine {
public:
    ThreadedEngine(const Scenario& scenario, RecordingLevel recordingLevel, bool paused,
                   unsigned stackSize = CheckedThreadPool::smallStack);
    ~ThreadedEngine() override;
    Q_DISABLE_COPY_MOVE(ThreadedEngine)

    void scheduleEvents(const Timeline& events) override;
    void setPaused(bool paused) override;
    Snapshot getSnapshot() override;
    TimeSeries takeTimeSeries() override;

private:
    using Lock = std::unique_lock<std::mutex>;
    class WorkerDriver;
    class ControlDriver;

    void runTimerLoop();
    TimePoint fireDueEvents(TimePoint now);
    void processCheckpoint(TimePoint now);
    void handleWakeup(const QueueingModel::ConsumerWakeup& wakeup, TimePoint now);
    std::optional<Item> tryStartConsumer();
    void runWorkerLoop();
    bool canPollTimers() const;
    void interpretConsumer(Item item, Lock& lock);
    SchemeInterpreter::Status interpretStep(Item& item, bool isWorkDone, TimePoint now);
    void resumeInterpretedConsumers(TimePoint now);
    SchemeInterpreter::Context<ResizableSemaphore> createInterpreterContext(TimePoint now)
    {
        return {runState_.model, waitPermits_, workPermits_, now};
    }
    bool hasTraceFinished() const;
    void dispatchUntilIdle(TimePoint now);
    void dispatchReadyItems(Lock& lock);
    void startThread(void (ThreadedEngine::*task)());
    void stopWithError(const QString& reason);
    void stop();

    std::mutex mutex_;
    RunState runState_;
    PausableClock clock_;
    ResizableSemaphore waitPermits_;
    ResizableSemaphore workPermits_;

    /// The items of consumers that have reached step 1 and need a thread. Those with a program counter
    /// above 0 have resumed after blocking, and are already counted as assigned.
    std::deque<Item> readyItems_;
    std::optional<SchemeInterpreter> interpreter_;
    /// Interpreted consumers that are on a thread.
    int interpretedConsumerCount_ = 0;
    /// Measured items that consumers hold on their threads.
    std::int64_t assignedItemCount_ = 0;
    /// Consumers on a thread that have yet to block or start work.
    int startingConsumerCount_ = 0;
    int threadCount_ = 0;
    int idleThreadCount_ = 0;
    /// Threads that have been notified or started, and have not yet checked `readyItems_`.
    int wakingThreadCount_ = 0;
    int pendingWakeupCount_ = 0;

    /// The semaphores on which threads wait for the end of work that shares resources.
    std::map<ConsumerTicket, QSemaphore*> sharedWorkWaiters_;
    std::uint64_t ticketCount_ = 0;

    std::condition_variable idleCondition_;
    std::condition_variable workCondition_;
    std::condition_variable timerCondition_;
    TimePoint timerWakeTime_{};
    TimePoint laggedUntil_{};

    bool endsWhenDrained_;
    bool finished_ = false;
    bool stopping_ = false;
    QString errorMessage_;

    // Last, so that its threads have ended before anything above is destroyed.
    CheckedThreadPool threadPool_;
};

} // namespace poolscope
