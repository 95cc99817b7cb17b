#pragma once

#include "core/model/RunState.h"

#include <limits>
#include <memory>

namespace poolscope {

/// A run in the background, on either clock. No call blocks, and the destructor stops the run.
class Engine {
public:
    static constexpr double fullSpeed = std::numeric_limits<double>::infinity();

    /// Starts the scenario, which must be valid, on the clock that it names.
    static std::unique_ptr<Engine> start(const Scenario& scenario, RecordingLevel recordingLevel,
                                         bool paused = false);

    Engine() = default;
    virtual ~Engine() = default;
    Q_DISABLE_COPY_MOVE(Engine)

    /// Adds events to the timeline, with times relative to now. Throws InputError.
    virtual void scheduleEvents(const Timeline& events) = 0;

    /// Resuming a finished run lets it go on past its end.
    virtual void setPaused(bool paused) = 0;

    // Real threads have one speed and cannot skip.
    virtual void setSpeed(double /*speed*/) {}
    /// Runs this much further at full speed, even while paused. Zero cancels a skip.
    virtual void skip(Duration /*length*/) {}

    virtual Snapshot getSnapshot() = 0;
    /// The samples closed since the last call.
    virtual TimeSeries takeTimeSeries() = 0;
};

} // namespace poolscope
