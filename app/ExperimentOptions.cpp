#include "app/ExperimentOptions.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/config/Parameter.h"

namespace poolscope {

Scenario readExperimentScenario(const CommandLine& commandLine)
{
    Scenario scenario = commandLine.readScenarioOptions(ClockMode::Virtual);
    if (commandLine.hasOption("clock") && scenario.settings.clock != ClockMode::Virtual)
        throw InputError("--clock real is not supported: size and sweep use virtual time");
    scenario.settings.clock = ClockMode::Virtual;
    return scenario;
}

void loadExperimentTrace(const CommandLine& commandLine, Scenario& scenario)
{
    loadTrace(scenario);
    if (!scenario.trace)
        return;
    for (const Parameter& parameter : getParameters()) {
        if (commandLine.hasOption(parameter.name) && scenario.isSuppliedByTrace(parameter.name))
            throw InputError("--" + parameter.name + " has no effect, because the trace supplies it" +
                             (parameter.name == "rate" ? "; use --scale" : ""));
    }
    const Settings& settings = scenario.settings;
    const Duration span = scaleDuration(scenario.trace->getSpan(), 1 / settings.scale);
    if (settings.warmup > 0s && settings.warmup >= span)
        throw InputError(
            QString("warmup (%1) must be shorter than the trace (%2 at scale %3)")
                .arg(serializeValue(settings.warmup), formatValue(span), serializeValue(settings.scale)));
}

} // namespace poolscope
