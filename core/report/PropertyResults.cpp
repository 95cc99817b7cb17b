#include "core/report/PropertyResults.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"

namespace poolscope::checker {
namespace {

/// The property that `violation` refutes.
QString describeProperty(Violation violation, PermitLimits limits)
{
    switch (violation) {
        using enum Violation;
    case OverBound:
        return Tr::tr("the claimed bound of %1 consumers").arg(formatInteger(limits.getClaimedBound()));
    case ExtraWaiting: return Tr::tr("a MAX_WAIT above MAX_WORK acts like an equal one");
    case Deadlock: return Tr::tr("there is no deadlock");
    case IdlePermit: return Tr::tr("no work permit lies idle with nobody waiting");
    case LeakedPermit: return Tr::tr("no permit is leaked");
    case DuplicatedPermit: return Tr::tr("no permit is duplicated");
    case ExcessWorkers: return Tr::tr("at most MAX_WORK consumers work");
    case UnservedItem: return Tr::tr("every item that a consumer gets is served");
    case Count: break;
    }
    std::unreachable();
}

QString describeSearchExtent(const CheckOptions& options, const CheckResult& result)
{
    const QString stateCount = formatInteger(static_cast<std::int64_t>(result.stateCount));
    if (result.hitStateLimit)
        return Tr::tr(
                   "The search stopped at its limit of %1 states, so it proves nothing that it did not find.")
            .arg(stateCount);
    if (result.hitConsumerCap)
        return Tr::tr("The search reached its cap of %1 consumers after %2 states, so it proves nothing "
                      "beyond that.")
            .arg(formatInteger(options.getConsumerCap()), stateCount);
    if (result.isCapped())
        return Tr::tr("The search covered %1 states, and did not continue beyond a duplicated permit.")
            .arg(stateCount);
    return Tr::tr("All %1 reachable states were searched.").arg(stateCount);
}

} // namespace

std::vector<PropertyResult> getPropertyResults(const CheckOptions& options, const CheckResult& result)
{
    using enum PropertyResult::Verdict;
    const QString peakTemplate = result.isCapped()
                                     ? Tr::tr("Peak of consumers between steps 1 and 5: at least %1.")
                                     : Tr::tr("Peak of consumers between steps 1 and 5: %1.");
    std::vector<PropertyResult> propertyResults{
        {Info, describeSearchExtent(options, result)},
        {Info, peakTemplate.arg(formatInteger(result.peakConsumerCount)), result.peakTrace}};
    for (const Violation violation : getEnumValues<Violation>()) {
        if (violation == Violation::ExtraWaiting && options.limits.maxWait <= options.limits.maxWork)
            continue;
        const QString claim = describeProperty(violation, options.limits);
        if (const auto& counterexample = result.counterexamples[violation])
            propertyResults.push_back({Fail, Tr::tr("False: %1.").arg(claim), counterexample});
        else if (result.isCapped())
            propertyResults.push_back({Inconclusive, Tr::tr("Not refuted within the cap: %1.").arg(claim)});
        else
            propertyResults.push_back({Pass, Tr::tr("Holds: %1.").arg(claim)});
    }
    return propertyResults;
}

QString describeViolation(Violation violation, PermitLimits limits)
{
    switch (violation) {
        using enum Violation;
    case OverBound:
        return Tr::tr("The bound of %1 consumers is exceeded.").arg(formatInteger(limits.getClaimedBound()));
    case ExtraWaiting: return Tr::tr("More than MAX_WORK wait permits are taken.");
    case Deadlock: return Tr::tr("Deadlock: no consumer can ever move again.");
    case IdlePermit: return Tr::tr("A work permit lies idle, and nobody waits.");
    case LeakedPermit: return Tr::tr("A permit has leaked: nobody holds it.");
    case DuplicatedPermit: return Tr::tr("A semaphore has more permits than its limit.");
    case ExcessWorkers: return Tr::tr("More than MAX_WORK consumers are working.");
    case UnservedItem: return Tr::tr("An item is left unserved.");
    case Count: break;
    }
    std::unreachable();
}

} // namespace poolscope::checker
