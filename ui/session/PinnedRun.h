#pragma once

#include "core/engine/Engine.h"

#include <QObject>
#include <QTimer>

namespace poolscope {

/// A copy of a run that continues in virtual time without the user's later changes.
class PinnedRun : public QObject {
    Q_OBJECT

public:
    PinnedRun();

    /// Replaces the pinned run with one of `scenario`.
    void pin(Scenario scenario);
    void unpin();
    /// Simulates in the background until the time series covers `time`.
    void extendTo(TimePoint time);
    /// Empty if no run is pinned.
    const TimeSeries& getTimeSeries() const { return timeSeries_; }

signals:
    /// The time series changed before the argument of the last extendTo().
    void changed();

private:
    void pollEngine();

    std::unique_ptr<Engine> engine_;
    TimeSeries timeSeries_;
    TimePoint requiredEnd_{};
    QTimer pollTimer_;
};

} // namespace poolscope
