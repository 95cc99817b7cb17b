#include "core/experiment/Comparison.h"

#include "core/analysis/Bottleneck.h"
#include "core/analysis/ClassLoad.h"
#include "core/base/Formatting.h"
#include "core/base/Parallel.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "core/engine/Simulation.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/ReplayEvaluation.h"

namespace poolscope {

namespace {

/// Dropping and throttling are identical until the buffer is full, so the run covers twice that time.
void extendPastBufferOverflow(Scenario& scenario)
{
    constexpr double maxItemCount = 5e6;
    const double utilization = scenario.getUtilization().getMax();
    if (scenario.trace || !(utilization > 1))
        return;
    const double itemCount = 2 * scenario.settings.buffer / (1 - 1 / utilization);
    const double seconds = std::ceil(itemCount / scenario.getRate());
    if (itemCount <= maxItemCount && seconds < toSeconds(maxDuration) &&
        seconds > toSeconds(computeTimelineDuration(scenario)))
        scenario.settings.duration = fromSeconds(seconds);
}

/// The maximum values of `rate` and `scale`.
constexpr double maxComparedRate = 1e7;
constexpr double maxComparedScale = 1e6;

/// Replaces a closed loop, at any time of the run, by Poisson arrivals. Returns whether there was one.
bool openClosedLoop(Scenario& scenario)
{
    Settings& settings = scenario.settings;
    bool hasClosedLoop = settings.isClosedLoop();
    for (Settings current = settings; const TimelineEvent& event : scenario.timeline) {
        event.applyTo(current);
        hasClosedLoop = hasClosedLoop || current.isClosedLoop();
    }
    if (!hasClosedLoop)
        return false;
    if (settings.isClosedLoop()) {
        settings.rate =
            roundToDigits(std::min(scenario.getRate(), maxComparedRate) / std::max(settings.scale, 1.0), 3);
        settings.scale = std::max(settings.scale, 1.0);
        settings.arrivals = {};
    }
    scenario.removeEvents("arrivals");
    return true;
}

bool isOverloadedAtAnyTime(const Scenario& scenario)
{
    Scenario current = scenario.copyWithSettings(scenario.settings);
    return current.isOverloaded() ||
           std::ranges::any_of(scenario.getSteps(), [&](const TimelineEvent& event) {
               event.applyTo(current.settings);
               return current.isOverloaded();
           });
}

void useDropping(Scenario& scenario)
{
    scenario.removeEvents("overflow");
    scenario.removeEvents("max-work");
    if (scenario.settings.overflow != OverflowPolicy::DropOldest)
        scenario.settings.overflow = OverflowPolicy::DropNewest;
}

QString describePlan(const Settings& settings, const Settings& plan)
{
    return plan.connections != settings.connections
               ? Tr::tr("%1 connections").arg(formatInteger(*plan.connections))
           : plan.cores != settings.cores ? Tr::tr("%1 cores").arg(formatInteger(*plan.cores))
                                          : Tr::tr("%1 consumers").arg(formatInteger(plan.maxWork));
}

} // namespace

std::optional<Scenario> createOverloadScenario(Scenario scenario)
{
    Settings& settings = scenario.settings;
    useDropping(scenario);
    std::optional<Scenario> fallback = openClosedLoop(scenario) ? std::optional(scenario) : std::nullopt;
    if (settings.isSaturated() || isOverloadedAtAnyTime(scenario))
        return fallback;
    for (const char* name : {"rate", "scale", "work"})
        scenario.removeEvents(name);
    settings.scale = 1;
    double& traffic = scenario.trace ? settings.scale : settings.rate;
    traffic = 1;
    const double overloadTraffic = 4.0 / 3 * scenario.getPeakCapacity() / scenario.getRate();
    if (!(overloadTraffic <= (scenario.trace ? maxComparedScale : maxComparedRate)))
        return fallback;
    traffic = roundToDigits(overloadTraffic, 3);
    return scenario;
}

std::vector<ComparisonCase> createRemedyCases(const Scenario& scenario)
{
    Scenario drop = createOverloadScenario(scenario).value_or(scenario);
    useDropping(drop);
    drop.settings.clock = ClockMode::Virtual;
    extendPastBufferOverflow(drop);
    Scenario throttle = drop;
    throttle.settings.overflow = OverflowPolicy::Block;
    Scenario more = drop;
    more.settings.maxWork =
        suggestPermitCount(more.getPeakLoad(), more.settings.maxWork, maxSimulatedConsumerCount);
    std::vector<ComparisonCase> cases{{Tr::tr("drop"), drop},
                                      {Tr::tr("throttle"), throttle},
                                      {describePlan(drop.settings, more.settings), more}};

    Scenario planned = drop;
    planned.settings = planCapacity(drop, drop.getPeakLoad());
    if (planned.settings != drop.settings && planned.settings != more.settings) {
        planned.removeEvents("cores");
        planned.removeEvents("connections");
        cases.push_back({describePlan(drop.settings, planned.settings), planned});
    }
    return cases;
}

std::vector<ComparisonCase> createPoolCases(const Scenario& scenario)
{
    const Parameter& poolParameter = getParameter("pool");
    std::vector<ComparisonCase> cases;
    for (const Parameter::Choice& choice : poolParameter.codec.choices) {
        Scenario variant = scenario;
        poolParameter.assign(variant.settings, choice.value);
        variant.settings.system = SystemKind::None;
        variant.resetInapplicableParameters();
        cases.push_back({choice.value, variant});
    }
    return cases;
}

std::vector<ComparisonCase> createStarvationCases(const Scenario& scenario)
{
    Scenario shared = scenario;
    for (TrafficClass& trafficClass : shared.settings.classes) {
        trafficClass.priority = 0;
        trafficClass.maxWork.reset();
    }
    const std::optional<SlowClass> slowClass = findSlowClass(shared, shared.getRate());
    if (!slowClass)
        return {};
    std::vector<ComparisonCase> cases{{Tr::tr("no cure"), shared}};
    for (const auto& [name, trafficClass] : {std::pair(Tr::tr("priority"), slowClass->withLowPriority),
                                             std::pair(Tr::tr("bulkhead"), slowClass->withBulkhead)}) {
        if (trafficClass)
            cases.emplace_back(name, shared).scenario.settings =
                copyWithClass(shared.settings, *trafficClass);
    }
    return cases;
}

std::vector<ComparisonCase> runComparison(std::vector<ComparisonCase> cases, JobControl& jobControl)
{
    Duration duration{};
    for (const ComparisonCase& each : cases) {
        const Scenario& scenario = each.scenario;
        const Duration minRequired =
            scenario.settings.warmup + fromSeconds(40 * scenario.getMeanWorkSeconds());
        duration = std::max({duration, computeTimelineDuration(scenario),
                             scenario.settings.duration ? 0ns : std::min(minRequired + 1s, maxDuration)});
    }
    const std::uint64_t seed = cases.front().scenario.settings.seed;
    double totalItemCount = 0;
    for (ComparisonCase& comparisonCase : cases) {
        Settings& settings = comparisonCase.scenario.settings;
        settings.clock = ClockMode::Virtual;
        settings.seed = seed;
        settings.duration = comparisonCase.scenario.trace ? std::nullopt : std::optional(duration);
        comparisonCase.scenario.validate();
        totalItemCount += estimateItemCount(comparisonCase.scenario);
    }
    const auto caseCount = static_cast<int>(cases.size());
    rejectIfOverOneDay(totalItemCount, caseCount);
    parallelFor(caseCount, 0, [&](int index) {
        ComparisonCase& comparisonCase = cases[index];
        // One is added for each case, so that the weights sum to 1 even without items.
        JobControl caseControl(jobControl, (estimateItemCount(comparisonCase.scenario) + 1) /
                                               (totalItemCount + caseCount));
        Simulation simulation(comparisonCase.scenario, RecordingLevel::TimeSeries);
        simulation.runToEnd(caseControl);
        jobControl.throwIfCancelled();
        comparisonCase.report = simulation.getReport();
        comparisonCase.timeSeries = simulation.takeTimeSeries();
    });
    return cases;
}

} // namespace poolscope
