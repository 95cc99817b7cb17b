#include "core/experiment/SchemeCheck.h"

#include "core/base/Tr.h"
#include "core/checker/StateSearch.h"

#include <algorithm>

namespace poolscope {
namespace {

bool isSchemeSound(const Settings& settings)
{
    using enum checker::Violation;
    // Takes a fraction of a second, so the search needs no cancellation.
    constexpr std::size_t maxStateCount = 500'000;
    const checker::PermitLimits limits{std::min(settings.maxWait, checker::maxPermitCount),
                                       std::min(settings.maxWork, checker::maxPermitCount)};
    JobControl jobControl;
    const checker::CheckResult result =
        checker::searchStates({limits, false, settings.scheme, maxStateCount}, jobControl);
    return !result.isCapped() && !result.isCapacityReduced &&
           std::ranges::none_of(
               std::array{LeakedPermit, ExcessWorkers, UnservedItem},
               [&](checker::Violation violation) { return result.counterexamples[violation].has_value(); });
}

} // namespace

bool hasSoundScheme(const Scenario& scenario)
{
    return !scenario.settings.hasEditedScheme() ||
           (isSchemeSound(scenario.settings) &&
            (scenario.timeline.isEmpty() || isSchemeSound(scenario.getFinalScenario().settings)));
}

QString describeUnsoundScheme(const Settings& settings)
{
    return Tr::tr("no target can pass with this scheme: at max-wait=%1 and max-work=%2, the checker cannot "
                  "show that it "
                  "serves every item with MAX_WORK consumers; see poolscope check, or Step through")
        .arg(settings.maxWait)
        .arg(settings.maxWork);
}

} // namespace poolscope
