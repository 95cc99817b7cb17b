#include "core/engine/VirtualEngine.h"

#ifdef Q_OS_LINUX
#include <sched.h>
#endif

namespace poolscope {
namespace {

/// About 0.2 ms of processor time.
constexpr std::int64_t eventsInSlice = 5'000;
constexpr Duration pacingInterval = 4ms;

/// Otherwise the playback thread preempts the UI thread that has just notified it.
void useBatchScheduling()
{
#ifdef Q_OS_LINUX
    const sched_param none{};
    sched_setscheduler(0, SCHED_BATCH, &none);
#endif
}

} // namespace

/// Locks `mutex_` ahead of the playback thread, and notifies that thread on release.
class VirtualEngine::PriorityLock {
public:
    explicit PriorityLock(VirtualEngine& engine) : engine_(engine)
    {
        ++engine_.lockRequestCount_;
        engine_.mutex_.lock();
    }
    ~PriorityLock()
    {
        --engine_.lockRequestCount_;
        engine_.mutex_.unlock();
        engine_.wakeCondition_.notify_one();
    }
    Q_DISABLE_COPY_MOVE(PriorityLock)

private:
    VirtualEngine& engine_;
};

VirtualEngine::VirtualEngine(const Scenario& scenario, RecordingLevel recordingLevel, bool paused)
    : simulation_(scenario, recordingLevel), paused_(paused),
      pacingWallTime_(PausableClock::SteadyClock::now())
{
    try {
        playbackThread_ = std::thread(&VirtualEngine::runPlaybackLoop, this);
    } catch (const std::system_error& error) {
        errorMessage_ = QString::fromUtf8(error.what());
    }
}

VirtualEngine::~VirtualEngine()
{
    {
        const PriorityLock visit(*this);
        stopping_ = true;
    }
    if (playbackThread_.joinable())
        playbackThread_.join();
}

void VirtualEngine::scheduleEvents(const Timeline& events)
{
    const PriorityLock visit(*this);
    for (const TimelineEvent& event : events)
        simulation_.scheduleEvent(event);
}

void VirtualEngine::setPaused(bool paused)
{
    const PriorityLock visit(*this);
    paused_ = paused;
    simulation_.closeSample();
    if (!paused && simulation_.hasEnded())
        simulation_.extend();
    resetPacing();
}

void VirtualEngine::setSpeed(double speed)
{
    const PriorityLock visit(*this);
    speed_ = speed;
    resetPacing();
}

void VirtualEngine::skip(Duration length)
{
    const PriorityLock visit(*this);
    if (length > 0ns && simulation_.hasEnded())
        simulation_.extend();
    skipFrom_ = simulation_.getCurrentTime();
    skipTo_ = std::min(skipFrom_ + length, simulation_.getEndTime());
    resetPacing();
}

Snapshot VirtualEngine::getSnapshot()
{
    using enum Snapshot::State;
    const PriorityLock visit(*this);
    Snapshot snapshot = simulation_.getSnapshot();
    snapshot.state = !errorMessage_.isEmpty() ? Failed
                     : simulation_.hasEnded() ? Finished
                     : paused_                ? Paused
                                              : Running;
    snapshot.errorMessage = errorMessage_;
    if (hasWork() && snapshot.now < skipTo_)
        snapshot.skipProgress = computeRatio(snapshot.now - skipFrom_, skipTo_ - skipFrom_);
    return snapshot;
}

TimeSeries VirtualEngine::takeTimeSeries()
{
    const PriorityLock visit(*this);
    return simulation_.takeTimeSeries();
}

void VirtualEngine::runPlaybackLoop()
{
    useBatchScheduling();
    std::unique_lock lock(mutex_);
    while (true) {
        wakeCondition_.wait(lock, [this] { return stopping_ || (lockRequestCount_ == 0 && hasWork()); });
        if (stopping_)
            return;
        try {
            if (runSlice())
                wakeCondition_.wait_for(lock, pacingInterval);
        } catch (const std::exception& error) {
            errorMessage_ = QString::fromUtf8(error.what());
        }
    }
}

/// Returns whether the simulation has reached its target time.
bool VirtualEngine::runSlice()
{
    const TimePoint from = simulation_.getCurrentTime();
    const bool skipping = from < skipTo_;
    const bool paced = !skipping && speed_ != fullSpeed;
    Duration target = skipping ? skipTo_ : maxDuration;
    Duration interval =
        std::max(RunState::liveSampleInterval,
                 skipping ? (skipTo_ - from) / 300 : std::min(4 * lastSliceDuration_, from / 300));
    if (paced) {
        // Whole milliseconds give recorded changes times that are easy to read.
        const TimePoint due =
            pacingVirtualTime_ + scaleDuration(PausableClock::SteadyClock::now() - pacingWallTime_, speed_);
        target = std::chrono::floor<std::chrono::milliseconds>(due);
        interval =
            scaleDuration(RunState::liveSampleInterval, speed_ < 1 ? speed_ : std::max(1.0, speed_ / 10));
    }
    simulation_.setSampleInterval(interval);
    simulation_.runUntil(target, eventsInSlice);
    lastSliceDuration_ = simulation_.getCurrentTime() - from;

    const bool arrived = simulation_.getCurrentTime() >= target;
    if (simulation_.hasEnded() || (skipping && arrived))
        simulation_.closeSample();
    // A lag behind the requested speed is not made up later.
    if (!paced || target - simulation_.getCurrentTime() > scaleDuration(250ms, speed_))
        resetPacing();
    return arrived;
}

void VirtualEngine::resetPacing()
{
    pacingWallTime_ = PausableClock::SteadyClock::now();
    pacingVirtualTime_ = simulation_.getCurrentTime();
}

bool VirtualEngine::hasWork() const
{
    return errorMessage_.isEmpty() && !simulation_.hasEnded() &&
           (!paused_ || simulation_.getCurrentTime() < skipTo_);
}

} // namespace poolscope
