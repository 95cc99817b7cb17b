#pragma once

#include "core/engine/Engine.h"
#include "core/engine/PausableClock.h"
#include "core/engine/Simulation.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace poolscope {

/// Runs a simulation on its own thread at a given speed, in slices short enough that callers do not wait.
class VirtualEngine final : public Engine {
public:
    VirtualEngine(const Scenario& scenario, RecordingLevel recordingLevel, bool paused);
    ~VirtualEngine() override;
    Q_DISABLE_COPY_MOVE(VirtualEngine)

    void scheduleEvents(const Timeline& events) override;
    void setPaused(bool paused) override;
    void setSpeed(double speed) override;
    void skip(Duration length) override;
    Snapshot getSnapshot() override;
    TimeSeries takeTimeSeries() override;

private:
    class PriorityLock;

    void runPlaybackLoop();
    bool runSlice();
    void resetPacing();
    bool hasWork() const;

    std::mutex mutex_;
    std::condition_variable wakeCondition_;
    /// Callers waiting for `mutex_`. It is not fair, so the playback thread would otherwise reacquire it at
    /// once.
    std::atomic<int> lockRequestCount_ = 0;

    Simulation simulation_;
    double speed_ = 1;
    bool paused_;
    bool stopping_ = false;
    QString errorMessage_;

    /// The wall time and the virtual time from which pacing is computed.
    PausableClock::SteadyClock::time_point pacingWallTime_;
    TimePoint pacingVirtualTime_{};
    /// The virtual time that the last slice covered.
    Duration lastSliceDuration_{};
    TimePoint skipFrom_{};
    TimePoint skipTo_{};

    std::thread playbackThread_;
};

} // namespace poolscope
