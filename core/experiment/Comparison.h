#pragma once

#include "core/base/JobControl.h"
#include "core/config/Scenario.h"
#include "core/stats/TimeSeries.h"

namespace poolscope {

/// One of several scenarios that are run side by side.
struct ComparisonCase {
    QString name;
    Scenario scenario;
    Report report{};
    TimeSeries timeSeries{};
};

/// `scenario` with constant traffic at 4/3 of its capacity, and without its MAX_WORK events. Empty if it is
/// already overloaded at some time, or if no traffic can overload it. A closed loop cannot be overloaded or
/// throttled, so it always gives open traffic: at the rate that its clients would send, if that is an
/// overload.
std::optional<Scenario> createOverloadScenario(Scenario scenario);

/// Dropping, throttling and adding consumers, each applied to `scenario`, or to createOverloadScenario() of
/// it. If shared resources are a limit, a fourth case has the settings of planCapacity().
std::vector<ComparisonCase> createRemedyCases(const Scenario& scenario);

/// One case for each kind of pool. Each keeps the parameters of `scenario` that apply to it.
std::vector<ComparisonCase> createPoolCases(const Scenario& scenario);

/// The slow class of `scenario` with no priority or bulkhead in any class, then with each cure. Empty unless
/// it has a slow class.
std::vector<ComparisonCase> createStarvationCases(const Scenario& scenario);

/// Runs them in virtual time for the same duration and with the first one's seed, so on the same items.
/// Throws CancelledError, or an InputError if a case is invalid or the job would take more than a day.
std::vector<ComparisonCase> runComparison(std::vector<ComparisonCase> cases, JobControl& jobControl);

} // namespace poolscope
