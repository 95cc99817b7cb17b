#include "ui/window/ImportedScenario.h"

#include "core/config/Parameter.h"
#include "core/report/TraceReport.h"

namespace poolscope {

ParameterValues findCustomPoolValues(const Settings& settings)
{
    ParameterValues values;
    const Settings defaults = settings.getDefaults();
    for (const Parameter& parameter : getParameters()) {
        const bool isPoolParameter = parameter.name == "system" || parameter.name == "pool" ||
                                     (parameter.scope == Parameter::Scope::Runtime && !parameter.isTraffic());
        if (isPoolParameter && parameter.serialize(settings) != parameter.serialize(defaults))
            values[parameter.name] = parameter.serialize(settings);
    }
    return values;
}

Scenario createImportedScenario(const Scenario& current, const TraceOptions& options,
                                const std::shared_ptr<const Trace>& trace, const ParameterValues& overrides)
{
    Scenario scenario{.settings = {},
                      .trace = trace,
                      .title = describeTraceFiles(options),
                      .targets = current.targets,
                      .statedParameters = overrides.keys()};
    Settings& settings = scenario.settings;
    settings.trace = options;
    settings.clock = current.settings.clock;
    settings.seed = current.settings.seed;
    for (const auto& [name, value] : overrides.asKeyValueRange())
        getParameter(name).assign(settings, value);
    scenario.applyDefaults();
    if (!overrides.contains("max-work"))
        settings.maxWork = trace->recordedWorkerCount.value_or(settings.maxWork);
    if (settings.maxWork > settings.getMaxConsumerCount())
        settings.clock = ClockMode::Virtual;
    return scenario;
}

} // namespace poolscope
