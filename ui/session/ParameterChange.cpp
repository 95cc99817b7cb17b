#include "ui/session/ParameterChange.h"

#include "core/config/System.h"

namespace poolscope {
namespace {

/// Applies the defaults of the system of `settings`, and removes those of the system of `previous`.
void applySystemDefaults(Settings& settings, const Settings& previous)
{
    const System& system = getSystem(settings.system);
    settings.pool = system.pool;
    const Settings defaults = settings.getDefaults();
    const Settings previousDefaults = previous.getDefaults();
    for (const Parameter& parameter : getParameters()) {
        const System::Property* property = system.findProperty(parameter.name);
        if (parameter.scope == Parameter::Scope::Runtime &&
            ((property && !property->defaultValue.isEmpty()) ||
             parameter.serialize(previous) == parameter.serialize(previousDefaults)))
            parameter.copyValue(settings, defaults);
    }
}

} // namespace

std::optional<TimelineEvent> findRequiredChange(const Settings& settings, const Parameter& parameter)
{
    const QString& name = parameter.name;
    const bool isCallerRuns = settings.overflow == OverflowPolicy::CallerRuns;
    if (name == "overflow" && isCallerRuns && settings.retries > 0)
        return TimelineEvent{0ns, "retries", "0"};
    if (name == "arrivals" && settings.isClosedLoop() &&
        (isCallerRuns || settings.overflow == OverflowPolicy::Block))
        return TimelineEvent{0ns, "overflow", "drop-newest"};
    if (name == "connection-fraction" && settings.connectionFraction < 1 && settings.connectionBarging > 0)
        return TimelineEvent{0ns, "connection-barging", "0%"};
    if (name == "min-workers" && parameter.codec.range->getNumber(settings) > settings.maxWork)
        return TimelineEvent{0ns, "max-work", QString::number(settings.minWorkers)};
    return {};
}

void changeParameter(Scenario& scenario, const Parameter& parameter, const QString& value)
{
    Settings& settings = scenario.settings;
    const Settings previous = settings;
    parameter.assign(settings, value);
    if (parameter.scope == Parameter::Scope::Runtime)
        return;
    // Choosing a scheme selects the pool that runs it.
    if (!parameter.appliesTo(settings.pool))
        settings.pool = parameter.pools.front();
    if (settings.system != previous.system && settings.system != SystemKind::None)
        applySystemDefaults(settings, previous);
    if (settings.pool == previous.pool)
        return;
    if (settings.pool != getSystem(settings.system).pool)
        settings.system = SystemKind::None;
    scenario.resetInapplicableParameters();
}

} // namespace poolscope
