#include "ui/session/PinnedRun.h"

namespace poolscope {
namespace {

/// How far the pinned run stays ahead of the live one, so that its lines reach the right edge of a chart.
constexpr Duration pinnedRunLead = 3s;

} // namespace

PinnedRun::PinnedRun()
{
    pollTimer_.setInterval(30ms);
    connect(&pollTimer_, &QTimer::timeout, this, &PinnedRun::pollEngine);
}

void PinnedRun::pin(Scenario scenario)
{
    unpin();
    scenario.settings.clock = ClockMode::Virtual;
    scenario.settings.duration.reset();
    engine_ = Engine::start(scenario, RecordingLevel::TimeSeries, true);
    pollTimer_.start();
}

void PinnedRun::unpin()
{
    pollTimer_.stop();
    engine_.reset();
    timeSeries_ = {};
    emit changed();
}

void PinnedRun::extendTo(TimePoint time)
{
    requiredEnd_ = time;
    if (engine_ && !pollTimer_.isActive() && timeSeries_.getEnd() < time + pinnedRunLead)
        pollTimer_.start();
}

void PinnedRun::pollEngine()
{
    const Snapshot snapshot = engine_->getSnapshot();
    const TimePoint previousEnd = timeSeries_.getEnd();
    timeSeries_.append(engine_->takeTimeSeries());
    const Duration lag = std::min(requiredEnd_ + pinnedRunLead, maxDuration) - snapshot.now;
    if (snapshot.state == Snapshot::State::Failed || (lag <= 0ns && !snapshot.skipProgress)) {
        pollTimer_.stop();
    } else if (!snapshot.skipProgress) {
        // A skip has a fixed sample count, so the last minute is a separate skip with shorter samples.
        engine_->skip(lag > 2min ? lag - 1min : lag + pinnedRunLead);
    } else if (lag < -2 * pinnedRunLead) {
        // The live run has restarted.
        engine_->skip(0ns);
    }
    if (previousEnd < std::min(requiredEnd_, timeSeries_.getEnd()))
        emit changed();
}

} // namespace poolscope
