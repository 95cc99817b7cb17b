#include "core/experiment/JobEstimate.h"

#include "core/analysis/Asymptotics.h"
#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/experiment/ReplayEvaluation.h"
#include "core/experiment/Replications.h"

#include <QThread>

namespace poolscope {
namespace {

/// A producer that blocks is limited by the pool's capacity, unless expiry also frees buffer slots.
double estimateProducedRate(const Scenario& scenario)
{
    const OverflowPolicy overflow = scenario.settings.overflow;
    const bool isLimited = (overflow == OverflowPolicy::Block || overflow == OverflowPolicy::CallerRuns) &&
                           !scenario.settings.ttl;
    return estimateItemRate(scenario) /
           (isLimited ? std::max(1.0, scenario.getUtilization().getMaxAtPeak()) : 1);
}

} // namespace

double estimateItemRate(const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    // Clients that are not dropped wait for the pool.
    if (settings.isClosedLoop() && !settings.ttl &&
        settings.arrivals.clientCount <= settings.buffer + settings.maxWork)
        return std::min(scenario.getRate(), 1 / scenario.getUtilization(1).getMaxAtPeak());
    return settings.isSaturated() ? 1 / scenario.getUtilization(1).getMax() : scenario.getRate();
}

double estimateItemCount(const Scenario& scenario)
{
    if (scenario.trace)
        return static_cast<double>(scenario.trace->requests.size());
    const TimePoint end = scenario.getExpectedLength();
    Scenario current = scenario.copyWithSettings(scenario.settings);
    TimePoint now{};
    double itemCount = 0;
    for (const TimelineEvent& event : scenario.getSteps()) {
        const TimePoint previous = std::exchange(now, std::min(event.time, end));
        itemCount += estimateProducedRate(current) * toSeconds(now - previous);
        event.applyTo(current.settings);
    }
    return itemCount + estimateProducedRate(current) * toSeconds(end - now);
}

double estimateMinItemCount(Scenario scenario)
{
    constexpr int minReplicationCount = 4;
    Settings& settings = scenario.settings;
    if (isSteady(scenario))
        settings.duration = settings.duration.value_or(
            settings.warmup + fromSeconds(std::max(20 * scenario.getMeanWorkSeconds(),
                                                   14 * estimatePoolCycleSeconds(scenario, false))));
    else if (!scenario.trace)
        settings.duration = computeTimelineDuration(scenario);
    return std::max(1.0, estimateItemCount(scenario) * (isRandom(scenario) ? minReplicationCount : 1));
}

void rejectIfOverOneDay(double itemCount, int threadCount)
{
    // About the speed of the reference job, so that no job is rejected which would finish in time.
    constexpr double itemsPerCoreSecond = 30e6;
    const int coreCount = QThread::idealThreadCount();
    const double days = itemCount / itemsPerCoreSecond /
                        (threadCount > 0 ? std::min(threadCount, coreCount) : coreCount) / toSeconds(24h);
    if (days > 1)
        throw InputError(Tr::tr("this job would take about %1 days, and the limit is one day; "
                                "lower the rate or the duration")
                             .arg(formatValue(days)));
}

} // namespace poolscope
