#include "core/experiment/Replications.h"

#include "core/base/Parallel.h"

#include <ranges>

namespace poolscope {

namespace {

/// Whether no loss was observed, yet even `growthFactor` times the sample could not bound it below its limit.
bool isFutile(const Evaluation& evaluation, const Targets& targets, double growthFactor)
{
    return std::ranges::any_of(targets, [&](const Target& target) {
        const ConfidenceInterval& interval = evaluation[*target.metric];
        return target.metric->unit == Unit::Fraction && target.limit > 0 && interval.mean == 0 &&
               interval.high / growthFactor > target.limit;
    });
}

/// The statistics of all items, and of each class.
class PooledReplications {
public:
    explicit PooledReplications(const Scenario& scenario)
        : classes_(scenario.getClasses()), classPools_(classes_.size())
    {
    }

    const PooledStatistics& getOverall() const { return overall_; }

    void addReplication(int groupIndex, const Report& report, const Statistics& statistics)
    {
        overall_.addReplication(groupIndex, report, statistics.measuredItems.wait,
                                statistics.measuredItems.latency);
        for (auto&& [pool, classReport, items] :
             std::views::zip(classPools_, report.classes, statistics.classes))
            pool.addReplication(groupIndex, createClassReport(report, classReport), items.wait,
                                items.latency);
    }

    void estimateMetrics(const SamplingRisk& risk, Evaluation& evaluation) const
    {
        evaluation.intervals = overall_.estimateMetrics(risk);
        ConfidenceInterval& worst = evaluation[getMetric("loss.worst")];
        for (const auto& [trafficClass, pool] : std::views::zip(classes_, classPools_)) {
            // A period of long waits holds the class's fraction of the items.
            SamplingRisk classRisk = risk;
            const double itemFraction = static_cast<double>(pool.getFinishedItemCount()) /
                                        static_cast<double>(overall_.getFinishedItemCount() + 1);
            classRisk.delayClusterSize = std::max(1.0, itemFraction * risk.delayClusterSize);
            const auto& intervals = evaluation.classIntervals[trafficClass.name] =
                pool.estimateMetrics(classRisk);

            ConfidenceInterval loss = intervals[getMetric("loss").getIndex()];
            // A replay can have only a few items of a class, so there it is enough that none was lost.
            if (evaluation.method == Evaluation::Method::Replay && !(loss.mean > 0))
                loss = ConfidenceInterval::createExact(0);
            else if (!loss.hasValue())
                loss = {0, 0, 1};
            worst.raiseTo(loss);
        }
    }

private:
    std::vector<TrafficClass> classes_;
    PooledStatistics overall_;
    std::vector<PooledStatistics> classPools_;
};

} // namespace

bool isRandom(const Scenario& scenario)
{
    const bool hasTraceClasses = scenario.trace && !scenario.trace->classNames.isEmpty();
    const bool hasRandomClasses =
        (!hasTraceClasses && scenario.settings.classes.size() > 1) ||
        std::ranges::any_of(scenario.getClasses(), [](const TrafficClass& trafficClass) {
            return trafficClass.work && trafficClass.work->isRandom();
        });
    if (hasRandomClasses || (scenario.trace && scenario.trace->drawRequests))
        return true;
    const auto hasRandomness = [&](const Settings& settings) {
        using enum ArrivalProcess::Kind;
        const bool hasRandomArrivals =
            !scenario.trace && (settings.arrivals.kind == Poisson || settings.arrivals.kind == Burst);
        const bool hasRandomWork = !scenario.isSuppliedByTrace("work") && settings.work.isRandom();
        return hasRandomArrivals || hasRandomWork || settings.fetch.isRandom() || settings.retries > 0 ||
               (settings.isClosedLoop() && settings.think.isRandom()) ||
               (settings.connections && settings.connectionBarging > 0);
    };
    Settings settings = scenario.settings;
    return hasRandomness(settings) ||
           std::ranges::any_of(scenario.getSteps(), [&](const TimelineEvent& event) {
               event.applyTo(settings);
               return hasRandomness(settings);
           });
}

std::uint64_t getReplicationSeed(std::uint64_t seed, std::uint64_t index)
{
    // Not seed + index: adjacent seeds would itemFraction all but one of their replications.
    return index == 0 ? seed : RandomEngine(seed, RandomStreamId::Replications)() + index;
}

void advanceSimulation(Simulation& simulation, TimePoint time, const EvaluationOptions& options)
{
    constexpr std::int64_t eventsPerSlice = 100'000;
    while (simulation.getCurrentTime() < time && !simulation.hasEnded()) {
        const std::int64_t previousCount = simulation.getStatistics().getTotals().produced;
        simulation.runUntil(time, eventsPerSlice);
        options.reportItems(simulation.getStatistics().getTotals().produced - previousCount);
    }
}

void runReplications(const Scenario& scenario, const ReplicationPlan& plan, const Targets& targets,
                     const EvaluationOptions& options, Evaluation& evaluation)
{
    // The fixed cost of a replication, which limits the count of very short ones.
    constexpr std::int64_t overheadItemCount = 2'000;
    constexpr int groupCount = PooledStatistics::groupCount;
    PooledReplications replications(scenario);
    const PooledStatistics& pool = replications.getOverall();
    for (int count = evaluation.isRandom ? plan.initialCount : 1;; count *= 2) {
        const int firstIndex = pool.getReplicationCount();
        // One task for each group keeps the order of summation independent of the thread count.
        parallelFor(std::min(count - firstIndex, groupCount), options.threadCount, [&](int task) {
            for (int index = firstIndex + task; index < count; index += groupCount) {
                Simulation simulation = plan.runReplication(index);
                Report report = simulation.getReport();
                plan.adjustReport(simulation, report);
                replications.addReplication(index % groupCount, report, simulation.getStatistics());
            }
        });
        evaluation.replicationCount = count;
        evaluation.itemCount = pool.getFinishedItemCount();
        evaluation.peaks = pool.getPeaks();
        replications.estimateMetrics(plan.assessRisk(pool), evaluation);
        plan.adjustEvaluation(pool, evaluation);
        evaluation.verdict = evaluation.getVerdict(targets);
        if (!evaluation.isRandom)
            return;

        const std::int64_t nextCost = 2 * (evaluation.itemCount + count * overheadItemCount);
        const bool needsMore = evaluation.verdict == Verdict::Pass && count < plan.minPassingCount;
        const bool isUndecided =
            evaluation.verdict == Verdict::Inconclusive && !evaluation.isTruncated &&
            !isFutile(evaluation, targets,
                      3.0 * static_cast<double>(options.maxItemCount) / static_cast<double>(nextCost));
        if (!needsMore && nextCost > (isUndecided ? options.maxItemCount : options.minItemCount) * 3 / 2)
            return;
    }
}

} // namespace poolscope
