#include "core/config/ParameterEffect.h"

namespace poolscope {
namespace {

bool isSatisfiedAtAnyTime(const Scenario& scenario, const std::function<bool(const Settings&)>& predicate)
{
    Settings settings = scenario.settings;
    return predicate(settings) || std::ranges::any_of(scenario.getSteps(), [&](const TimelineEvent& event) {
               event.applyTo(settings);
               return predicate(settings);
           });
}

} // namespace

bool hasEffectInScenario(const Parameter& parameter, const Scenario& scenario)
{
    return parameter.appliesTo(scenario.settings.pool) &&
           (!parameter.prerequisite || isSatisfiedAtAnyTime(scenario, parameter.prerequisite->isMet));
}

bool hasUnreachableMinWorkers(const Scenario& scenario)
{
    const double minWorkers = getParameter("min-workers").codec.range->getNumber(scenario.settings);
    return !isSatisfiedAtAnyTime(scenario,
                                 [=](const Settings& settings) { return settings.maxWork >= minWorkers; });
}

} // namespace poolscope
