#include "core/engine/ThreadedEngine.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"

namespace poolscope {
namespace {

/// Races let the consumer count exceed MAX_WORK + MAX_WAIT, hence the margin.
constexpr int maxThreadCount = 4 * maxThreadedConsumerCount;
/// Arrivals scheduled before `now - maxProducerLag` are skipped.
constexpr Duration maxProducerLag = 250ms;
/// The timer thread sleeps at least this long between batches, so that other threads get the lock.
constexpr Duration minSleepDuration = 20us;
constexpr int maxEventsPerBatch = 4096;
constexpr Duration pollingInterval = 300us;
/// How long an arrival at a full buffer is deferred while consumers are runnable but not yet scheduled.
constexpr Duration overflowGrace = 20ms;

} // namespace

/// The scheme's driver for the engine's own actions, which already hold the lock.
class ThreadedEngine::ControlDriver {
public:
    ControlDriver(ThreadedEngine& engine, TimePoint now) : engine_(engine), now_(now) {}

    ResizableSemaphore& getWaitPermits() { return engine_.waitPermits_; }
    ResizableSemaphore& getWorkPermits() { return engine_.workPermits_; }
    void beginWait() { engine_.runState_.model.beginWait(now_); }

private:
    ThreadedEngine& engine_;
    TimePoint now_;
};

/// The scheme's driver for one consumer, on its own thread.
class ThreadedEngine::WorkerDriver {
public:
    WorkerDriver(ThreadedEngine& engine, const Item& item)
        : engine_(engine), model_(engine.runState_.model), item_(item)
    {
    }

    ResizableSemaphore& getWaitPermits() { return engine_.waitPermits_; }
    ResizableSemaphore& getWorkPermits() { return engine_.workPermits_; }

    /// Deferred until this thread next holds the lock, which it does before it can sleep or block. That saves
    /// one critical section and one clock reading for each item.
    void beginWait() { ++pendingWaiterCount_; }

    bool hasPendingWaiters() const { return pendingWaiterCount_ > 0; }

    /// The caller holds the lock.
    void addPendingWaiters(TimePoint now)
    {
        for (; pendingWaiterCount_ > 0; --pendingWaiterCount_) {
            model_.beginWait(now);
            engine_.dispatchUntilIdle(now);
        }
    }

    /// The article's program blocks only on the work semaphore.
    bool acquirePermit(scheme::SemaphoreId /*semaphore*/)
    {
        if (getWorkPermits().tryAcquire())
            return true;
        Lock lock(engine_.mutex_);
        const TimePoint now = engine_.clock_.getCurrentTime();
        addPendingWaiters(now);
        blocked_ = true;
        --engine_.startingConsumerCount_;
        model_.blockConsumer(item_, now);
        model_.updateGauges(now);
        engine_.dispatchReadyItems(lock);
        lock.unlock();
        getWorkPermits().acquire();
        return true;
    }

    [[gnu::flatten]] bool performWork()
    {
        Lock lock(engine_.mutex_);
        if (engine_.stopping_)
            return false;
        TimePoint now = engine_.clock_.getCurrentTime();
        addPendingWaiters(now);
        if (blocked_)
            model_.unblockConsumer();
        else
            --engine_.startingConsumerCount_;
        const ConsumerTicket ticket{++engine_.ticketCount_};
        const auto endTime = model_.startWork(item_, now, ticket);
        if (endTime == infiniteTime)
            return waitForSharedWork(ticket, now, lock);
        if (endTime) {
            model_.updateGauges(now);
            if (!sleepUntil(*endTime, now, lock))
                return false;
            model_.finishWork(item_, now);
        }
        engine_.assignedItemCount_ -= engine_.runState_.isMeasured(item_) ? 1 : 0;
        if (QueueingModel::isOutsideScheme(item_))
            model_.releaseExecutor(item_, now);
        engine_.dispatchUntilIdle(now);
        if (!engine_.interpreter_)
            nextItem_ = engine_.tryStartConsumer();
        return true;
    }

    /// Runs the consumer of `item_`, and then each one that performWork() has claimed for this thread.
    /// Claiming it there saves a critical section for each item.
    void runConsumers()
    {
        while (true) {
            if (QueueingModel::isOutsideScheme(item_))
                performWork();
            else
                scheme::runArticleFrom<scheme::articleStart>(*this);
            if (!nextItem_)
                return;
            item_ = *nextItem_;
            nextItem_.reset();
            blocked_ = false;
        }
    }

private:
    /// The model owns the item until the timer thread finishes its work. Returns false if the engine stops
    /// first.
    bool waitForSharedWork(ConsumerTicket ticket, TimePoint now, Lock& lock)
    {
        QSemaphore workEnded;
        engine_.sharedWorkWaiters_[ticket] = &workEnded;
        engine_.assignedItemCount_ -= engine_.runState_.isMeasured(item_) ? 1 : 0;
        engine_.dispatchUntilIdle(now);
        engine_.dispatchReadyItems(lock);
        lock.unlock();
        workEnded.acquire();
        // The releasing thread holds the lock, so it has finished with the semaphore by now.
        lock.lock();
        return !engine_.stopping_;
    }

    /// Updates `now`. Returns false if the engine stops first.
    bool sleepUntil(TimePoint endTime, TimePoint& now, Lock& lock)
    {
        const PausableClock& clock = engine_.clock_;
        if (now < model_.getWorkClock().toRunTime(endTime))
            engine_.dispatchReadyItems(lock);
        while (now < model_.getWorkClock().toRunTime(endTime)) {
            const TimePoint wakeTime = model_.getWorkClock().toRunTime(endTime);
            if (engine_.stopping_)
                return false;
            if (clock.isPaused() || wakeTime > clock.getLimit())
                engine_.workCondition_.wait(lock);
            else
                engine_.workCondition_.wait_until(lock, clock.toWallTime(wakeTime));
            now = clock.getCurrentTime();
        }
        return true;
    }

    ThreadedEngine& engine_;
    QueueingModel& model_;
    Item item_;
    std::optional<Item> nextItem_;
    int pendingWaiterCount_ = 0;
    bool blocked_ = false;
};

ThreadedEngine::ThreadedEngine(const Scenario& scenario, RecordingLevel recordingLevel, bool paused,
                               unsigned stackSize)
    : runState_(scenario, recordingLevel), waitPermits_(scenario.settings.maxWait),
      workPermits_(scenario.settings.maxWork),
      interpreter_(SchemeInterpreter::createIfNeeded(scenario.settings)),
      endsWhenDrained_(!scenario.settings.duration), threadPool_(maxThreadCount + 1, stackSize)
{
    clock_.setLimit(scenario.settings.duration.value_or(maxDuration));
    ControlDriver driver(*this, 0ns);
    if (!scenario.settings.hasWorkerPool())
        scheme::trySpawnWaiter(driver);
    processCheckpoint(0ns);
    startThread(&ThreadedEngine::runTimerLoop);
    ThreadedEngine::setPaused(paused);
}

ThreadedEngine::~ThreadedEngine()
{
    const Lock lock(mutex_);
    stop();
}

void ThreadedEngine::scheduleEvents(const Timeline& events)
{
    const Lock lock(mutex_);
    const TimePoint now = clock_.getCurrentTime();
    for (TimelineEvent event : events) {
        // Real threads do not replay exactly, so the recorded time is rounded to be easy to read.
        event.time += now - now % 10ms;
        runState_.scheduleEvent(std::move(event));
    }
    processCheckpoint(now);
    timerCondition_.notify_one();
}

void ThreadedEngine::setPaused(bool paused)
{
    const Lock lock(mutex_);
    if (paused || stopping_) {
        clock_.pause();
        runState_.closeSample(clock_.getCurrentTime());
        return;
    }
    clock_.resume();
    if (std::exchange(finished_, false)) {
        clock_.setLimit(maxDuration);
        endsWhenDrained_ = false;
    }
    workCondition_.notify_all();
    timerCondition_.notify_one();
}

Snapshot ThreadedEngine::getSnapshot()
{
    using enum Snapshot::State;
    const Lock lock(mutex_);
    const auto measured = std::ranges::count_if(readyItems_, [this](const Item& item) {
        return item.tags.programCounter == 0 && runState_.isMeasured(item);
    });
    Snapshot snapshot = runState_.getSnapshot(clock_.getCurrentTime(), assignedItemCount_ + measured);
    snapshot.state = stopping_ ? Failed : finished_ ? Finished : clock_.isPaused() ? Paused : Running;
    snapshot.errorMessage = errorMessage_;
    snapshot.freeWaitPermits = waitPermits_.getAvailableCount();
    snapshot.freeWorkPermits = stopping_ ? 0 : workPermits_.getAvailableCount();
    snapshot.isProducerLagging = snapshot.now < laggedUntil_;
    return snapshot;
}

TimeSeries ThreadedEngine::takeTimeSeries()
{
    const Lock lock(mutex_);
    // Threads that lag behind the clock still record outcomes shortly after it is paused.
    if (clock_.isPaused())
        runState_.amendTotals();
    return runState_.takeTimeSeries();
}

void ThreadedEngine::runTimerLoop()
{
    Lock lock(mutex_);
    while (!stopping_) {
        const TimePoint now = clock_.getCurrentTime();
        const TimePoint due = fireDueEvents(now);
        if ((now == clock_.getLimit() && due >= now) || hasTraceFinished()) {
            finished_ = true;
            clock_.pause();
            runState_.closeSample(clock_.getCurrentTime());
        }
        timerWakeTime_ = std::min(due, clock_.getLimit());
        dispatchReadyItems(lock);
        if (stopping_)
            break;
        // dispatchReadyItems() may have released the lock, so a new event may have moved the next checkpoint.
        timerWakeTime_ = std::min(timerWakeTime_, runState_.getNextCheckpoint());
        if (clock_.isPaused()) {
            timerCondition_.wait(lock);
        } else if (canPollTimers()) {
            timerWakeTime_ = 0ns;
            timerCondition_.wait_for(lock, pollingInterval);
        } else {
            timerCondition_.wait_until(lock, std::max(clock_.toWallTime(timerWakeTime_),
                                                      PausableClock::SteadyClock::now() + minSleepDuration));
        }
    }
}

/// A fast producer behind a deep buffer would otherwise wake for every item taken, and contend for the lock.
/// Its items keep their scheduled creation times, and no consumer is waiting for them.
bool ThreadedEngine::canPollTimers() const
{
    const Settings& settings = runState_.model.getSettings();
    return settings.rate * settings.scale >= 1e5 &&
           runState_.model.getQueue().getDepth() >= 4 * maxEventsPerBatch;
}

/// Returns when the next event is due, which is in the past if some had to be left for the next batch.
TimePoint ThreadedEngine::fireDueEvents(TimePoint now)
{
    QueueingModel& model = runState_.model;
    // A producer that has worked on an item submits its overdue ones, and so does a client that has thought.
    const bool keepsOverdueItems =
        model.getSettings().overflow == OverflowPolicy::CallerRuns || model.getSettings().isClosedLoop();
    if (!keepsOverdueItems && model.getNextArrivalTime() < now - maxProducerLag) {
        model.getProducer().skipTo(std::min(now - maxProducerLag, model.getNextTimerTime()));
        laggedUntil_ = now + 2s;
    }
    if (runState_.getNextCheckpoint() <= now)
        processCheckpoint(now);
    for (int fired = 0;; ++fired) {
        const TimePoint timer = model.getNextTimerTime();
        const TimePoint due = std::min(timer, model.getNextArrivalTime());
        if (due >= now || fired == maxEventsPerBatch)
            return due;
        if (due == timer) {
            if (const auto wakeup = model.fireTimer(timer, now))
                handleWakeup(*wakeup, now);
        } else if (model.isFull() && !model.getSettings().hasWorkerPool() && now - due < overflowGrace &&
                   (startingConsumerCount_ > 0 || !readyItems_.empty()) &&
                   workPermits_.getAvailableCount() > 0) {
            return due;
        } else {
            model.processArrival(now, [this](const Item& item) { readyItems_.push_back(item); });
        }
        dispatchUntilIdle(now);
    }
}

void ThreadedEngine::processCheckpoint(TimePoint now)
{
    ControlDriver driver(*this, now);
    runState_.processCheckpoint(now, driver, [&] {
        resumeInterpretedConsumers(now);
        dispatchUntilIdle(now);
    });
    dispatchUntilIdle(now);
}

void ThreadedEngine::handleWakeup(const QueueingModel::ConsumerWakeup& wakeup, TimePoint now)
{
    if (!wakeup.ticket)
        return readyItems_.push_back(wakeup.item);
    if (QueueingModel::isOutsideScheme(wakeup.item))
        runState_.model.releaseExecutor(wakeup.item, now);
    sharedWorkWaiters_.extract(*wakeup.ticket).mapped()->release();
}

/// Takes the next ready item for the calling thread, unless the engine is stopping.
std::optional<Item> ThreadedEngine::tryStartConsumer()
{
    if (readyItems_.empty() || stopping_)
        return {};
    Item item = readyItems_.front();
    readyItems_.pop_front();
    assignedItemCount_ += runState_.isMeasured(item) ? 1 : 0;
    ++startingConsumerCount_;
    if (!QueueingModel::isOutsideScheme(item))
        runState_.model.endWait();
    return item;
}

void ThreadedEngine::runWorkerLoop()
{
    Lock lock(mutex_);
    while (true) {
        --wakingThreadCount_;
        while (!readyItems_.empty() && !stopping_) {
            if (const Item item = readyItems_.front();
                interpreter_ && !QueueingModel::isOutsideScheme(item)) {
                readyItems_.pop_front();
                interpretConsumer(item, lock);
                continue;
            }
            WorkerDriver consumer(*this, *tryStartConsumer());
            lock.unlock();
            consumer.runConsumers();
            lock.lock();
            if (consumer.hasPendingWaiters())
                consumer.addPendingWaiters(clock_.getCurrentTime());
        }
        ++idleThreadCount_;
        idleCondition_.wait(lock, [this] { return pendingWakeupCount_ > 0 || stopping_; });
        if (stopping_)
            return;
        --pendingWakeupCount_;
    }
}

/// Runs a consumer until it ends or blocks. Releases the lock between its steps, so that consumers race.
void ThreadedEngine::interpretConsumer(Item item, Lock& lock)
{
    using enum SchemeInterpreter::Status;
    if (item.tags.programCounter == 0) {
        assignedItemCount_ += runState_.isMeasured(item) ? 1 : 0;
        runState_.model.endWait();
    }
    ++interpretedConsumerCount_;
    ++startingConsumerCount_;
    bool hasWorked = false;
    SchemeInterpreter::Status status = Preempted;
    while (!stopping_) {
        const TimePoint now = clock_.getCurrentTime();
        status = interpretStep(item, status == AtWork, now);
        resumeInterpretedConsumers(now);
        interpreter_->throwIfFailed();
        if (status != Preempted && status != AtWork)
            break;
        dispatchUntilIdle(now);
        lock.unlock();
        if (status == AtWork)
            hasWorked = WorkerDriver(*this, item).performWork();
        lock.lock();
    }
    // WorkerDriver::performWork() has otherwise decremented it.
    startingConsumerCount_ -= hasWorked ? 0 : 1;
    --interpretedConsumerCount_;
    dispatchUntilIdle(clock_.getCurrentTime());
}

SchemeInterpreter::Status ThreadedEngine::interpretStep(Item& item, bool isWorkDone, TimePoint now)
{
    const auto status = interpreter_->run<allFeatures, true>(item, isWorkDone, createInterpreterContext(now));
    if (status == SchemeInterpreter::Status::EndedUnserved)
        assignedItemCount_ -= runState_.isMeasured(item) ? 1 : 0;
    return status;
}

/// Executes the pending step of each blocked consumer that now has a permit, so that no other can take it
/// first.
void ThreadedEngine::resumeInterpretedConsumers(TimePoint now)
{
    if (!interpreter_)
        return;
    while (auto item = interpreter_->takeResumableItem(createInterpreterContext(now))) {
        if (interpretStep(*item, false, now) == SchemeInterpreter::Status::Preempted)
            readyItems_.push_back(*item);
    }
}

/// Whether the run is to end with its trace, and every item has an outcome or can never have one.
bool ThreadedEngine::hasTraceFinished() const
{
    const QueueingModel& model = runState_.model;
    return endsWhenDrained_ && (model.hasDrained() || (interpreter_ && interpretedConsumerCount_ == 0 &&
                                                       readyItems_.empty() && model.isTraceStarved()));
}

/// Dispatches items after an event, and notifies the timer thread if its next event is now earlier.
void ThreadedEngine::dispatchUntilIdle(TimePoint now)
{
    QueueingModel& model = runState_.model;
    model.dispatchItems(now, [this](const Item& item) { readyItems_.push_back(item); });
    model.updateGauges(now);
    const TimePoint due =
        hasTraceFinished() ? now : std::min(model.getNextTimerTime(), model.getNextArrivalTime());
    if (due < timerWakeTime_) {
        timerWakeTime_ = due;
        timerCondition_.notify_one();
    }
}

/// Assigns a thread to each ready item. A thread calls this only before it sleeps: until then it takes the
/// next item itself, which saves a context switch. May release the lock.
void ThreadedEngine::dispatchReadyItems(Lock& lock)
{
    while (std::ssize(readyItems_) > wakingThreadCount_ && !stopping_ &&
           (idleThreadCount_ > 0 || threadCount_ < maxThreadCount)) {
        ++wakingThreadCount_;
        if (idleThreadCount_ > 0) {
            --idleThreadCount_;
            ++pendingWakeupCount_;
            idleCondition_.notify_one();
        } else {
            ++threadCount_;
            lock.unlock();
            startThread(&ThreadedEngine::runWorkerLoop);
            lock.lock();
        }
    }
}

void ThreadedEngine::startThread(void (ThreadedEngine::*task)())
{
    const bool hasStarted = threadPool_.tryStartThread([this, task] {
        try {
            (this->*task)();
        } catch (const std::exception& error) {
            stopWithError(QString::fromUtf8(error.what()));
        }
    });
    if (!hasStarted)
        stopWithError(Tr::tr(
            "the system refused to start another thread; lower MAX_WORK and MAX_WAIT, or use virtual time"));
}

void ThreadedEngine::stopWithError(const QString& reason)
{
    const Lock lock(mutex_);
    if (!stopping_) {
        errorMessage_ = reason;
        stop();
    }
}

void ThreadedEngine::stop()
{
    stopping_ = true;
    clock_.pause();
    workPermits_.releaseAllWaiters();
    for (const auto& [ticket, workEnded] : std::exchange(sharedWorkWaiters_, {}))
        workEnded->release();
    idleCondition_.notify_all();
    workCondition_.notify_all();
    timerCondition_.notify_all();
}

} // namespace poolscope
