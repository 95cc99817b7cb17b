#include "core/engine/Simulation.h"

#include "core/base/Formatting.h"

namespace poolscope {
namespace {

/// A few milliseconds of processor time.
constexpr std::int64_t eventsBetweenChecks = 200'000;
constexpr int targetSampleCount = 1500;

/// 1, 2 or 5 times a power of ten, so that a time series has round times.
Duration roundUpInterval(Duration atLeast)
{
    return fromNanoseconds(
        roundUpToNiceNumber(static_cast<double>(std::max<Duration>(atLeast, 1us).count())));
}

} // namespace

/// The scheme's driver. A suspended consumer is stored as its item, and resumed by a later event.
template <FeatureSet features>
class Simulation::Driver {
public:
    Driver(Simulation& simulation, TimePoint now, const Item& item = {})
        : simulation_(simulation), now_(now), item_(item)
    {
    }

    SimulatedSemaphore& getWaitPermits() { return simulation_.waitPermits_; }
    SimulatedSemaphore& getWorkPermits() { return simulation_.workPermits_; }
    void beginWait() { getModel().template beginWait<features>(now_); }

    /// The article's program blocks only on the work semaphore.
    bool acquirePermit(scheme::SemaphoreId /*semaphore*/)
    {
        if constexpr (!features.contains(Feature::Blocking)) {
            getWorkPermits().acquireUnchecked();
            return true;
        }
        if (getWorkPermits().tryAcquire()) [[likely]]
            return true;
        getModel().blockConsumer(item_, now_);
        simulation_.enqueueBlockedItem(item_);
        return false;
    }

    bool performWork()
    {
        const auto endTime = getModel().template startWork<features>(item_, now_);
        if (!endTime) [[unlikely]]
            return true;
        if (!features.contains(Feature::SharedResources) || *endTime != infiniteTime)
            simulation_.completionQueue_.push(*endTime, item_);
        return false;
    }

private:
    QueueingModel& getModel() { return simulation_.runState_.model; }

    Simulation& simulation_;
    TimePoint now_;
    Item item_;
};

Simulation::Simulation(const Scenario& scenario, RecordingLevel recordingLevel)
    : waitPermits_(scenario.settings.maxWait), workPermits_(scenario.settings.maxWork),
      runState_(scenario, recordingLevel), interpreter_(SchemeInterpreter::createIfNeeded(scenario.settings)),
      end_(scenario.settings.duration.value_or(maxDuration)),
      endsWhenDrained_(scenario.trace && !scenario.settings.duration),
      expectedEnd_(scenario.getExpectedLength())
{
    Driver<allFeatures> driver(*this, now_);
    if (!scenario.settings.hasWorkerPool())
        scheme::trySpawnWaiter(driver);
    processCheckpoint();
    dispatchUntilIdle(now_);
}

void Simulation::runUntil(TimePoint time, std::int64_t eventBudget)
{
    while (now_ < std::min(time, end_) && eventBudget > 0) {
        eventBudget = runSpecializedLoop(std::min({time, end_, runState_.getNextCheckpoint()}), eventBudget);
        if (now_ == runState_.getNextCheckpoint()) {
            processCheckpoint();
            // A sample costs as much as many events.
            eventBudget -= 500;
        }
        if (interpreter_)
            interpreter_->throwIfFailed();
    }
}

void Simulation::runToEnd(JobControl& jobControl)
{
    while (!hasEnded() && !jobControl.isCancelled()) {
        setSampleInterval(roundUpInterval(std::max(expectedEnd_, now_) / targetSampleCount));
        runUntil(end_, eventsBetweenChecks);
        jobControl.reportProgress(std::min(1.0, computeRatio(now_, expectedEnd_)));
    }
    closeSample();
}

void Simulation::extend()
{
    end_ = maxDuration;
    endsWhenDrained_ = false;
}

void Simulation::scheduleEvent(TimelineEvent event)
{
    event.time += now_;
    runState_.scheduleEvent(std::move(event));
    processCheckpoint();
}

void Simulation::injectItem(Duration work, std::uint8_t classIndex)
{
    Item injectedItem{now_, work};
    injectedItem.tags.classIndex = classIndex;
    if (!runState_.model.isFull())
        runState_.model.admitItem(injectedItem, now_,
                                  [this](const Item& item) { startConsumer<allFeatures>(item, now_); });
}

Snapshot Simulation::getSnapshot() const
{
    Snapshot snapshot = runState_.getSnapshot(now_, countAssignedItems());
    snapshot.freeWaitPermits = waitPermits_.getAvailableCount();
    snapshot.freeWorkPermits = workPermits_.getAvailableCount();
    return snapshot;
}

/// Selects the cheapest instantiation of the event loop that supports the active features.
std::int64_t Simulation::runSpecializedLoop(TimePoint horizon, std::int64_t eventBudget)
{
    using enum Feature;
    constexpr FeatureSet untimedFeatures{Warmup, Blocking, Throttling, Lifo};
    constexpr FeatureSet expiryFeatures{Warmup, Lifo, Expiry, Retries};
    constexpr FeatureSet schemeFeatures{Warmup, Incident, Blocking, Throttling, Saturation,
                                        Lifo,   Expiry,   Retries,  Fetch,      ActivityRecording};
    constexpr FeatureSet interpreterFeatures{Warmup, Blocking, Throttling, Lifo, Interpreter};
    constexpr FeatureSet fixedPoolFeatures{Feature::WorkerPool};
    constexpr FeatureSet elasticPoolFeatures{Warmup, Feature::WorkerPool, ElasticPool,
                                             Feature::SharedResources};
    constexpr FeatureSet trafficFeatures{Warmup, Feature::WorkerPool, Classes, Feature::ClassQueues,
                                         ClosedLoop};
    const FeatureSet features = runState_.model.getActiveFeatures();
    if (FeatureSet().containsAll(features))
        return runEvents<FeatureSet{}>(horizon, eventBudget);
    if (untimedFeatures.containsAll(features))
        return runEvents<untimedFeatures>(horizon, eventBudget);
    if (expiryFeatures.containsAll(features))
        return runEvents<expiryFeatures>(horizon, eventBudget);
    if (schemeFeatures.containsAll(features))
        return runEvents<schemeFeatures>(horizon, eventBudget);
    if (interpreterFeatures.containsAll(features))
        return runEvents<interpreterFeatures>(horizon, eventBudget);
    if (fixedPoolFeatures.containsAll(features))
        return runEvents<fixedPoolFeatures>(horizon, eventBudget);
    if (elasticPoolFeatures.containsAll(features))
        return runEvents<elasticPoolFeatures>(horizon, eventBudget);
    if (trafficFeatures.containsAll(features))
        return runEvents<trafficFeatures>(horizon, eventBudget);
    return runEvents<allFeatures>(horizon, eventBudget);
}

/// Processes the events before `horizon`. If `eventBudget` runs out first, it still completes the current
/// instant. Returns the remaining budget.
template <FeatureSet features>
std::int64_t Simulation::runEvents(TimePoint horizon, std::int64_t eventBudget)
{
    QueueingModel& model = runState_.model;
    TimePoint now = now_;
    while (true) {
        TimePoint completionTime = completionQueue_.getNextTime();
        if (features.contains(Feature::Incident))
            completionTime = model.getWorkClock().toRunTime(completionTime);
        const TimePoint arrivalTime = model.getNextArrivalTime<features>();
        const TimePoint timerTime = model.getNextTimerTime<features>();
        constexpr bool hasTimers =
            features.containsAny({Feature::Incident, Feature::Expiry, Feature::Retries, Feature::Fetch,
                                  Feature::ElasticPool, Feature::SharedResources});
        // Order within one instant: completions, timers, arrivals. Each branch has its own copy of the
        // dispatch, which the compiler and the branch predictor specialise.
        if (arrivalTime < completionTime && (!hasTimers || arrivalTime < timerTime)) {
            if (arrivalTime >= horizon) [[unlikely]]
                break;
            now = features.contains(Feature::CallerRuns) ? std::max(now, arrivalTime) : arrivalTime;
            model.processArrival<features>(now,
                                           [&](const Item& item) { startConsumer<features>(item, now); });
        } else if (!hasTimers || completionTime <= std::max(timerTime, now)) [[likely]] {
            if (completionTime >= horizon) [[unlikely]]
                break;
            now = completionTime;
            const Item item = completionQueue_.pop();
            model.finishWork<features>(item, now);
            resumeAfterWork<features>(item, now);
            dispatchUntilIdle<features>(now);
        } else {
            // An elastic pool has timers even after its last item.
            if (timerTime >= horizon ||
                (features.contains(Feature::ElasticPool) && endsWhenDrained_ && model.hasDrained()))
                break;
            now = std::max(now, timerTime);
            if (const auto wakeup = model.fireTimer(timerTime, now); wakeup && wakeup->ticket)
                resumeAfterWork<features>(wakeup->item, now);
            else if (wakeup)
                startConsumer<features>(wakeup->item, now);
            dispatchUntilIdle<features>(now);
        }
        if (--eventBudget == 0) [[unlikely]]
            horizon = now + 1ns;
    }
    if (endsWhenDrained_ && (model.hasDrained() || (interpreter_ && model.isTraceStarved())))
        horizon = end_ = now + 1ns;
    now_ = horizon;
    return eventBudget;
}

void Simulation::processCheckpoint()
{
    Driver<allFeatures> driver(*this, now_);
    runState_.processCheckpoint(now_, driver, [this] {
        if (const auto item =
                interpreter_ ? interpreter_->takeResumableItem(createInterpreterContext(now_)) : std::nullopt)
            interpretConsumers<allFeatures>(*item, false, now_);
        dispatchUntilIdle(now_);
    });
}

template <FeatureSet features>
inline void Simulation::startConsumer(const Item& item, TimePoint now)
{
    Driver<features> driver(*this, now, item);
    if (!QueueingModel::isOutsideScheme<features>(item)) {
        runState_.model.endWait();
        if constexpr (features.contains(Feature::Interpreter)) {
            if (interpreter_)
                return interpretConsumers<features>(item, false, now);
        }
        scheme::runArticleFrom<scheme::articleStart>(driver);
    } else if (driver.performWork()) {
        runState_.model.releaseExecutor<features>(item, now);
    }
}

template <FeatureSet features>
inline void Simulation::resumeAfterWork(const Item& item, TimePoint now)
{
    if (QueueingModel::isOutsideScheme<features>(item))
        return runState_.model.releaseExecutor<features>(item, now);
    if constexpr (features.contains(Feature::Interpreter)) {
        if (interpreter_)
            return interpretConsumers<features>(item, true, now);
    }
    Driver<features> driver(*this, now);
    scheme::runArticleFrom<scheme::articleAfterWork>(driver);
}

/// Runs the consumer of `item` until it is suspended, and then each blocked consumer that can resume.
template <FeatureSet features>
void Simulation::interpretConsumers(Item item, bool isWorkDone, TimePoint now)
{
    const auto context = createInterpreterContext(now);
    while (true) {
        const auto status = interpreter_->run<features, false>(item, isWorkDone, context);
        // An expired item takes no time, so its consumer continues.
        isWorkDone =
            status == SchemeInterpreter::Status::AtWork && Driver<features>(*this, now, item).performWork();
        if (isWorkDone) [[unlikely]]
            continue;
        const std::optional<Item> resumedItem = interpreter_->takeResumableItem(context);
        if (!resumedItem) [[likely]]
            return;
        item = *resumedItem;
    }
}

[[gnu::noinline]] void Simulation::enqueueBlockedItem(Item item)
{
    blockedItems_.push_back(item);
}

/// Free permits go to blocked consumers in FIFO order, before any other consumer runs.
[[gnu::noinline]] void Simulation::resumeBlocked(TimePoint now)
{
    while (!blockedItems_.empty() && workPermits_.getAvailableCount() > 0) {
        Driver<allFeatures> driver(*this, now, blockedItems_.front());
        blockedItems_.pop_front();
        runState_.model.unblockConsumer();
        scheme::runArticleFrom<scheme::articleAcquire>(driver);
    }
}

/// Runs every runnable consumer until it is suspended.
template <FeatureSet features>
inline void Simulation::dispatchUntilIdle(TimePoint now)
{
    if (features.contains(Feature::Blocking) && !blockedItems_.empty()) [[unlikely]]
        resumeBlocked(now);
    runState_.model.dispatchItems<features>(now,
                                            [&](const Item& item) { startConsumer<features>(item, now); });
    runState_.model.updateGauges<features>(now);
}

std::int64_t Simulation::countAssignedItems() const
{
    const auto measured = [this](const Item& item) { return runState_.isMeasured(item); };
    return completionQueue_.countIf(measured) + std::ranges::count_if(blockedItems_, measured) +
           (interpreter_ ? interpreter_->countBlockedItems(runState_.model.getSettings().warmup) : 0);
}

Report simulate(const Scenario& scenario, const JobControl& jobControl)
{
    Simulation simulation(scenario);
    while (!simulation.hasEnded()) {
        jobControl.throwIfCancelled();
        simulation.runUntil(simulation.getEndTime(), eventsBetweenChecks);
    }
    return simulation.getReport();
}

} // namespace poolscope
