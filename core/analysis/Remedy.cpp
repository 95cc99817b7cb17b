#include "core/analysis/Remedy.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/config/Parameter.h"

#include <cmath>

namespace poolscope {
namespace {

/// Collects the remedies that apply to one diagnosis.
class RemedyCollector {
public:
    RemedyCollector(const Diagnosis& diagnosis, const Scenario& scenario)
        : diagnosis_(diagnosis), settings_(diagnosis.settings), current_(scenario.copyWithSettings(settings_))
    {
    }

    std::vector<Remedy> collectRemedies()
    {
        switch (diagnosis_.kind) {
            using enum Diagnosis::Kind;
        case Idle:
        case Measuring:
        case Stable:
        case Stalled: break;
        case Saturated:
        case Draining:
        case CriticallyLoaded: addCapacity(); break;
        case Overloaded:
            addCapacity();
            addChange(Throttle, "overflow", "block");
            break;
        case OverloadedBeforeThrottling:
        case CallerRunning:
        case Throttled:
            addCapacity();
            addChange(Drop, "overflow", "drop-newest");
            break;
        case OverloadedAndExpiring:
            addCapacity();
            addFreshnessRemedies();
            break;
        case RetryStorm:
            addFreshnessRemedies();
            addRetryBudget();
            break;
        case Expiring:
            if (diagnosis_.hasQueue())
                addCapacity();
            break;
        case Overflowing:
            raiseCount(EnlargeBuffer, "buffer", settings_.buffer,
                       std::min(2 * std::max(settings_.buffer, settings_.maxWork), maxBufferCapacity));
            addCapacity();
            break;
        case FetchLimited: addFetchRemedy(); break;
        case ClosedLoopOverloaded:
            addOpenLoop();
            addCapacity();
            break;
        case ResourceLimited: addResourceRemedies(); break;
        case WorkersStarting:
        case QueueNotFull:
        case AutoscalerLagging: addGrowthRemedies(); break;
        case BulkheadFull: addWiderBulkhead(); break;
        case ClassStarved:
            addClassChange(SetBulkhead, diagnosis_.slowClass->withBulkhead);
            addClassChange(LowerPriority, diagnosis_.slowClass->withLowPriority);
            addCapacity();
            break;
        case SchemeLimited: addChange(UseArticleScheme, "scheme", "article"); break;
        case ProducerLagging:
        case MachineLimited: addChange(UseVirtualTime, "clock", "virtual"); break;
        }
        return remedies_;
    }

private:
    using enum Remedy::Kind;

    void addChange(Remedy::Kind kind, const QString& parameter, const QString& value)
    {
        remedies_.push_back({kind, {{parameter, value}}});
    }

    void raiseCount(Remedy::Kind kind, const QString& parameter, int currentCount, int count)
    {
        if (count > currentCount)
            addChange(kind, parameter, QString::number(count));
    }

    void addClassChange(Remedy::Kind kind, const std::optional<TrafficClass>& trafficClass)
    {
        if (!trafficClass)
            return;
        addChange(kind, "class", getParameter("class").serialize(copyWithClass(settings_, *trafficClass)));
        remedies_.back().trafficClass = *trafficClass;
    }

    void addPlan(const Settings& plan)
    {
        if (const auto remedy = createCapacityRemedy(settings_, plan))
            remedies_.push_back(*remedy);
    }

    void addCapacity() { addPlan(planCapacity(current_, diagnosis_.load)); }

    void addResourceRemedies()
    {
        Settings plan = planCapacity(current_, diagnosis_.load);
        if (diagnosis_.bottleneck == Bottleneck::ExcessWorkers) {
            addChange(LowerMaxWork, "max-work", QString::number(diagnosis_.peakConcurrency));
            plan = plan.cores > settings_.cores ? plan : settings_;
        } else if (diagnosis_.bottleneck == Bottleneck::Connections) {
            // Peaks can exhaust the connections although their mean suffices.
            plan.connections = std::max(
                *plan.connections, suggestPermitCount(0, *settings_.connections, maxSimulatedConsumerCount));
        }
        addPlan(plan);
        if (settings_.isClosedLoop() && diagnosis_.isOverloaded())
            addOpenLoop();
    }

    void addGrowthRemedies()
    {
        raiseCount(RaiseMinWorkers, "min-workers", settings_.minWorkers,
                   suggestPermitCount(diagnosis_.load, diagnosis_.workerCount, settings_.maxWork));
        // A named system has one kind of pool.
        if (diagnosis_.kind == Diagnosis::Kind::QueueNotFull && settings_.system == SystemKind::None)
            addChange(GrowFirst, "pool", "grow-first");
        if (diagnosis_.kind == Diagnosis::Kind::WorkersStarting && settings_.spawnConcurrency &&
            *settings_.spawnConcurrency <= diagnosis_.startingCount)
            addChange(StartInParallel, "spawn-concurrency", "unlimited");
        // With more than one item for each worker, the autoscaler maintains a queue.
        if (diagnosis_.kind == Diagnosis::Kind::AutoscalerLagging && settings_.autoscaleTarget >= 1)
            addChange(LowerAutoscaleTarget, "autoscale-target", "0.7");
    }

    void addWiderBulkhead()
    {
        TrafficClass trafficClass = diagnosis_.bulkheadClass->trafficClass;
        trafficClass.maxWork = suggestPermitCount(diagnosis_.bulkheadClass->getLoad(diagnosis_.offeredRate),
                                                  *trafficClass.maxWork, settings_.maxWork);
        addClassChange(SetBulkhead, trafficClass);
    }

    void addFreshnessRemedies()
    {
        if (!settings_.ttl)
            return;
        // The pool drains a buffer of this length in a quarter of the TTL.
        const double length = std::floor(diagnosis_.capacity * toSeconds(*settings_.ttl) / 4 + 1e-9);
        if (length < settings_.buffer &&
            length >= (settings_.isClosedLoop() ? settings_.arrivals.clientCount : 0))
            addChange(ShortenBuffer, "buffer", QString::number(std::llround(length)));
        if (settings_.order == QueueDiscipline::Fifo && settings_.buffer > 1)
            addChange(TakeNewestFirst, "order", "lifo");
    }

    /// The retries may use at most half of the spare capacity, so that the backlog drains.
    void addRetryBudget()
    {
        const double percent =
            std::min(10.0, std::floor(50 * (diagnosis_.capacity / diagnosis_.offeredRate - 1)));
        if (percent >= 0 && percent < 100 * settings_.retryBudget.value_or(INFINITY) - 0.5)
            addChange(SetRetryBudget, "retry-budget", serializeValue(percent) + "%");
    }

    void addFetchRemedy()
    {
        if (settings_.maxWork == 1)
            return addCapacity();
        if (settings_.hasRepairedScheme())
            return addChange(UseArticleScheme, "scheme", "article");
        raiseCount(RaiseMaxWait, "max-wait", settings_.maxWait,
                   suggestPermitCount(diagnosis_.offeredRate * diagnosis_.meanFetchSeconds, settings_.maxWait,
                                      settings_.getMaxConsumerCount()));
    }

    void addOpenLoop()
    {
        const double rate = roundToDigits(diagnosis_.offeredRate / settings_.scale, 3);
        if (std::max(rate, diagnosis_.offeredRate) <= 1e7)
            remedies_.push_back({OpenLoop, {{"rate", serializeValue(rate)}, {"arrivals", "poisson"}}});
    }

    const Diagnosis& diagnosis_;
    const Settings& settings_;
    Scenario current_;
    std::vector<Remedy> remedies_;
};

/// False for overflow=block, for example, in a run that begins as a closed loop.
bool isValidFromStart(const Remedy& remedy, Scenario scenario)
{
    try {
        for (const auto& [parameter, value] : remedy.changes)
            getParameter(parameter).assign(scenario.settings, value);
        scenario.validate();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

std::optional<Remedy> createCapacityRemedy(const Settings& settings, const Settings& plan)
{
    std::vector<Remedy::Change> changes;
    for (const char* name : {"connections", "cores", "max-work"}) {
        if (const Parameter& parameter = getParameter(name);
            parameter.serialize(plan) != parameter.serialize(settings))
            changes.push_back({name, parameter.serialize(plan)});
    }
    if (changes.empty())
        return {};
    const bool onlyLowersMaxWork = changes.size() == 1 && plan.maxWork < settings.maxWork;
    return Remedy{onlyLowersMaxWork ? Remedy::Kind::LowerMaxWork : Remedy::Kind::RaiseLimits, changes};
}

std::vector<Remedy> suggestRemedies(const Diagnosis& diagnosis, const Scenario& scenario)
{
    std::vector<Remedy> remedies = RemedyCollector(diagnosis, scenario).collectRemedies();
    std::erase_if(remedies, [&](const Remedy& remedy) { return !isValidFromStart(remedy, scenario); });
    return remedies;
}

} // namespace poolscope
