#include "core/config/SettingsValidation.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"

#include <algorithm>
#include <span>

namespace poolscope {
namespace {

/// Rejects a parameter that the pool would ignore.
void validatePoolParameters(const Settings& settings)
{
    static const Settings defaults;
    for (const Parameter& parameter : getParameters()) {
        if (!parameter.appliesTo(settings.pool) &&
            parameter.serialize(settings) != parameter.serialize(defaults))
            throw InputError(Tr::tr("%1 does not apply to pool=%2")
                                 .arg(parameter.name, getParameter("pool").serialize(settings)));
    }
}

/// Whether so few items take any time that an endless source would produce millions at one instant.
bool isWorkInstant(const Settings& settings)
{
    constexpr double minTimedFraction = 1e-4;
    const auto takesTime = [](const Distribution& work) { return work.getMeanSeconds() >= 1e-9; };
    double totalWeight = 0;
    double timedWeight = 0;
    for (const TrafficClass& trafficClass : settings.classes) {
        totalWeight += trafficClass.weight;
        timedWeight += takesTime(trafficClass.work.value_or(settings.work)) ? trafficClass.weight : 0;
    }
    return settings.classes.empty() ? !takesTime(settings.work)
                                    : timedWeight < minTimedFraction * totalWeight;
}

void validateCombinations(const Settings& settings)
{
    const auto rejectIf = [](bool condition, const QString& message) {
        if (condition)
            throw InputError(message);
    };
    const bool canHoldProducer =
        settings.overflow == OverflowPolicy::Block || settings.overflow == OverflowPolicy::CallerRuns;
    rejectIf(settings.autoscaleInterval < 1ms, Tr::tr("autoscale-interval must be at least 1ms"));
    rejectIf(settings.connectionBarging > 0 && settings.connectionFraction < 1,
             Tr::tr("connection-barging requires connection-fraction=100%, so that the next item needs a "
                    "connection at once"));
    rejectIf(settings.overflow == OverflowPolicy::CallerRuns && settings.retries > 0,
             Tr::tr("overflow=caller-runs cannot be combined with retries"));
    rejectIf(
        settings.isClosedLoop() && canHoldProducer,
        Tr::tr("arrivals=closed has no producer to hold back; set overflow to drop-newest or drop-oldest"));
    rejectIf(settings.isSaturated() && std::ranges::any_of(settings.classes,
                                                           [](const TrafficClass& trafficClass) {
                                                               return trafficClass.maxWork.has_value();
                                                           }),
             Tr::tr("arrivals=backlog cannot be combined with the max-work of a class"));
    // An outcome that takes no time would otherwise be followed by a request at the same instant, without
    // end.
    const bool hasInstantOutcome = settings.buffer < settings.arrivals.clientCount || settings.retries > 0 ||
                                   isWorkInstant(settings) ||
                                   (settings.connections && settings.connectionTimeout == 0ns);
    rejectIf(settings.isClosedLoop() && settings.think.getMeanSeconds() / settings.scale < 1e-6 &&
                 hasInstantOutcome,
             Tr::tr("arrivals=closed with think=0s requires work > 0, no retries, and a buffer with a slot "
                    "for each client"));
    rejectIf(settings.isSaturated() && settings.connections && settings.connectionTimeout == 0ns,
             Tr::tr("arrivals=backlog requires connection-timeout > 0"));
}

} // namespace

void validateSettings(const Settings& settings)
{
    validatePoolParameters(settings);
    validateCombinations(settings);
    const bool exceedsMaxWork = settings.maxWork > settings.getMaxConsumerCount();
    if (exceedsMaxWork || settings.maxWait > settings.getMaxConsumerCount())
        throw InputError(Tr::tr("%1 takes 1 to %2 on real threads; virtual time allows up to %3")
                             .arg(exceedsMaxWork ? "max-work" : "max-wait",
                                  formatInteger(maxThreadedConsumerCount),
                                  formatInteger(maxSimulatedConsumerCount)));
    // Interarrival times have a resolution of 1 ns.
    if (!settings.hasTrace() && settings.rate * settings.scale > 1e8)
        throw InputError(Tr::tr("rate times scale must not exceed 100,000,000 items/s (rate=%1, scale=%2)")
                             .arg(serializeValue(settings.rate), serializeValue(settings.scale)));
    if (settings.clock == ClockMode::Virtual && settings.isSaturated() && isWorkInstant(settings) &&
        settings.fetch.isZero())
        throw InputError(
            Tr::tr("arrivals=backlog with clock=virtual requires work > 0 or fetch > 0 (work=%1, fetch=%2)")
                .arg(settings.work.toString(), settings.fetch.toString()));
}

void validateTraceClasses(const Settings& settings, const Trace& trace)
{
    for (const TrafficClass& trafficClass :
         trace.classNames.isEmpty() ? std::span<const TrafficClass>() : settings.classes) {
        if (!trace.classNames.contains(trafficClass.name))
            throw InputError(Tr::tr("class %1 is not in the trace; its classes are %2")
                                 .arg(quoteForMessage(trafficClass.name), trace.classNames.join(", ")));
        if (trafficClass.weight != 1)
            throw InputError(
                Tr::tr("class %1 cannot have a weight, because class-column assigns the requests")
                    .arg(quoteForMessage(trafficClass.name)));
    }
}

} // namespace poolscope
