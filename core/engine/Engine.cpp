#include "core/engine/Engine.h"

#include "core/engine/ThreadedEngine.h"
#include "core/engine/VirtualEngine.h"

namespace poolscope {

std::unique_ptr<Engine> Engine::start(const Scenario& scenario, RecordingLevel recordingLevel, bool paused)
{
    if (scenario.settings.clock == ClockMode::Real)
        return std::make_unique<ThreadedEngine>(scenario, recordingLevel, paused);
    return std::make_unique<VirtualEngine>(scenario, recordingLevel, paused);
}

} // namespace poolscope
