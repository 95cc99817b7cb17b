#include "core/experiment/SteadyStateEvaluation.h"

#include "core/analysis/Asymptotics.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/Replications.h"

#include <boost/random/poisson_distribution.hpp>

#include <numbers>
#include <numeric>
#include <ranges>

namespace poolscope {
namespace {

// In relaxation times. The warm-up lets an empty queue reach the depths at which losses of 0.001% occur.
constexpr double warmupRelaxations = 5;
constexpr double measuredRelaxations = 15;
constexpr double pilotRelaxations = 32;

// In cycles of an elastic pool, which are fewer because the pool does not need to reach a rare state.
constexpr double warmupCycles = 2;
constexpr double measuredCycles = 5;

/// Seeds auxiliary runs, which must be independent of the replications.
constexpr std::uint64_t pilotIndex = 1ULL << 40;

/// The integrated autocorrelation time, in samples, summed up to the first lag with no correlation.
double computeAutocorrelationTime(std::vector<double> samples)
{
    const double mean = std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
    for (double& sample : samples)
        sample -= mean;
    const auto computeCovariance = [&](std::ptrdiff_t lag) {
        return std::inner_product(samples.begin() + lag, samples.end(), samples.begin(), 0.0);
    };
    const double variance = computeCovariance(0);
    double time = 0;
    for (std::ptrdiff_t lag = 1; lag < std::ssize(samples) && computeCovariance(lag) > 0; ++lag)
        time += computeCovariance(lag) / variance;
    return time;
}

/// The shortest overload, in seconds, that can lose items.
double getSecondsToOverflow(const Settings& settings, double itemRate)
{
    const Duration timeout = std::min(settings.ttl.value_or(maxDuration),
                                      settings.connections ? settings.connectionTimeout : maxDuration);
    return std::min(getMaxQueueDepth(settings) / itemRate, toSeconds(timeout)) / 2;
}

double getTotalWaitSeconds(const Simulation& simulation)
{
    const Histogram& waits = simulation.getStatistics().measuredItems.wait;
    const std::int64_t count = waits.getCount();
    return count > 0 ? toSeconds(waits.getMean()) * static_cast<double>(count) : 0;
}

class SteadyStateEvaluator {
public:
    SteadyStateEvaluator(const Scenario& scenario, const Targets& targets, const EvaluationOptions& options)
        : scenario_(scenario), settings_(scenario.settings), targets_(targets), options_(options),
          itemRate_(std::max(estimateItemRate(scenario), 1e-3 / toSeconds(1h))),
          utilization_(measureUtilization(scenario, options)),
          timeScales_(estimateTimeScales(settings_, utilization_)), mixture_(getWorkMixture(settings_)),
          limitsWorkers_(std::ranges::any_of(targets,
                                             [](const Target& target) {
                                                 return target.metric->getOverallMetric().name.startsWith(
                                                     "workers.");
                                             })),
          cycleItemCount_(itemRate_ *
                          estimatePoolCycleSeconds(scenario, limitsWorkers_ || options.needsAllMetrics))
    {
    }

    Evaluation evaluate()
    {
        Evaluation evaluation{.method = Evaluation::Method::SteadyState,
                              .isUnstable = hidesOverload(scenario_, utilization_),
                              .isRandom = isRandom(scenario_)};
        ReplicationPlan plan;
        planRunLength(evaluation.isRandom ? plan.initialCount : 1, evaluation);
        plan.runReplication = [&](int index) {
            Simulation simulation =
                startStationarySimulation(scenario_, getReplicationSeed(settings_.seed, index));
            // Every replication starts the pool's cycle at once, so their measurements start at evenly spread
            // phases.
            const TimePoint start =
                evaluation.warmup + toDuration(cycleItemCount_ * std::fmod(index * std::numbers::phi, 1.0));
            advanceSimulation(simulation, start, options_);
            simulation.restartMeasuring();
            advanceSimulation(simulation, start + *evaluation.runLength, options_);
            return simulation;
        };
        plan.adjustReport = [this](const Simulation&, Report& report) { correctMeans(report); };
        plan.assessRisk = [this](const PooledStatistics& pool) { return assessSamplingRisk(pool); };
        plan.adjustEvaluation = [this](const PooledStatistics&, Evaluation& result) {
            scaleWorkerHours(result);
            applyKnownBounds(result);
        };
        runReplications(scenario_, plan, targets_, options_, evaluation);
        return evaluation;
    }

private:
    /// The longest delays outlast a run, so their means come from the gauges, by Little's law.
    void correctMeans(Report& report) const
    {
        if (!report.wait || !report.latency)
            return;
        const double servedRate = report.computeRate(report.counts.outcomes[ItemOutcome::Completed] +
                                                     report.counts.outcomes[ItemOutcome::Late]);
        const bool servesEveryQueuedItem = !settings_.ttl &&
                                           settings_.overflow != OverflowPolicy::DropOldest &&
                                           report.connectionTimeouts == 0;
        if (settings_.order != QueueDiscipline::Fifo && servesEveryQueuedItem) {
            const Duration omittedWait = std::max(
                fromSeconds(report.gauges[GaugeId::Buffer].mean / servedRate) - report.wait->mean, 0ns);
            report.wait->mean += omittedWait;
            report.latency->mean += omittedWait;
        }
        if (std::ranges::any_of(mixture_, &WorkComponent::isHeavyTailed))
            report.latency->mean =
                report.wait->mean + fromSeconds(report.gauges[GaugeId::Working].mean / servedRate);
    }

    /// Of one run, so that its fixed cost is small.
    double getMinItemCount() const
    {
        return std::min(10'000.0, static_cast<double>(options_.maxItemCount) / 16);
    }

    Duration toDuration(double itemCount) const
    {
        return std::min(fromSeconds(itemCount / itemRate_), maxDuration / 2);
    }

    /// Runs for `interval`, and returns the items that are then delayed, wherever they are.
    double sampleDepth(Simulation& simulation, Duration interval) const
    {
        const bool hasOverdueItems = settings_.overflow == OverflowPolicy::CallerRuns;
        const double previousWaitSeconds = hasOverdueItems ? getTotalWaitSeconds(simulation) : 0;
        advanceSimulation(simulation, simulation.getCurrentTime() + interval, options_);
        const auto& gauges = simulation.getStatistics().gauges;
        // No gauge counts the producer's overdue items, but Little's law does.
        const double queuedCount =
            hasOverdueItems && interval > 0ns
                ? (getTotalWaitSeconds(simulation) - previousWaitSeconds) / toSeconds(interval)
                : gauges[GaugeId::Buffer].getValue();
        return queuedCount + (settings_.hasSharedResources() ? gauges[GaugeId::Working].getValue() : 0);
    }

    /// Extends a pilot run until it is long beside the autocorrelation time of its queue depth, or exceeds
    /// `maxItemCount`. Returns that time, in items.
    double measureRelaxation(double expectedItemCount, double maxItemCount) const
    {
        constexpr int sampleCount = 256;
        Simulation simulation =
            startStationarySimulation(scenario_, getReplicationSeed(settings_.seed, pilotIndex));
        advanceSimulation(simulation, toDuration(warmupCycles * cycleItemCount_), options_);
        for (double length = std::max(
                 {pilotRelaxations * expectedItemCount, measuredCycles * cycleItemCount_, getMinItemCount()});
             ; length *= 3) {
            std::vector<double> depths;
            std::vector<double> workerCounts;
            while (depths.size() < sampleCount) {
                depths.push_back(sampleDepth(simulation, toDuration(length / sampleCount)));
                workerCounts.push_back(simulation.getStatistics().gauges[GaugeId::Workers].getValue());
            }
            // The count can also drift upwards for as long as it is observed, while no worker times out.
            const double workerTime = limitsWorkers_ ? std::min(computeAutocorrelationTime(workerCounts),
                                                                2 * cycleItemCount_ * sampleCount / length)
                                                     : 0;
            const double relaxation =
                std::max(computeAutocorrelationTime(depths), workerTime) * length / sampleCount;
            if (pilotRelaxations * relaxation <= length || relaxation > maxItemCount || simulation.hasEnded())
                return relaxation;
        }
    }

    /// The warm-up, in items, that lets the queue respond to every overload by long items that can matter to
    /// a target.
    double getLongOverloadItemCount() const
    {
        double itemCount = 0;
        for (const Target& target : targets_) {
            const Metric& metric = *target.metric;
            const bool isFraction = metric.unit == Unit::Fraction;
            if (target.isLowerBound || (metric.quantile == 0 && !isFraction))
                continue;
            const double negligible =
                std::max(isFraction ? target.limit : 1 - metric.quantile, minResolvedFraction) / 10;
            double seconds = std::max(
                isFraction ? getSecondsToOverflow(settings_, itemRate_) : target.limit / 2, 1 / itemRate_);
            while (computeLongOverloadFraction(settings_, seconds) > negligible &&
                   seconds < toSeconds(maxDuration)) {
                seconds *= 2;
                itemCount = std::max(itemCount, seconds * itemRate_);
            }
        }
        return itemCount;
    }

    void planRunLength(int replicationCount, Evaluation& evaluation)
    {
        const double serviceSeconds =
            scenario_.getMeanWorkSeconds() * estimateSlowdown(scenario_) + settings_.fetch.getMeanSeconds();
        const double backoffSeconds = settings_.retries > 0 ? toSeconds(settings_.backoff) : 0;
        const double serviceRelaxation = std::max({serviceSeconds * itemRate_, backoffSeconds * itemRate_,
                                                   getLongOverloadItemCount() / warmupRelaxations});
        // A run is never cut below what the service times and the pool's cycle need: it would measure
        // nothing.
        const double minRelaxation =
            std::max(serviceSeconds * itemRate_, cycleItemCount_ * measuredCycles / measuredRelaxations);
        const double maxRelaxation =
            std::max(std::min(static_cast<double>(options_.maxItemCount) / replicationCount,
                              toSeconds(maxDuration) * itemRate_ / 2) /
                         (warmupRelaxations + measuredRelaxations),
                     minRelaxation);

        double& queueRelaxation = timeScales_.relaxationItemCount;
        if (evaluation.isRandom && !evaluation.isUnstable &&
            std::max(queueRelaxation, serviceRelaxation) <= maxRelaxation)
            queueRelaxation =
                std::max(queueRelaxation,
                         measureRelaxation(std::max(queueRelaxation, serviceRelaxation), maxRelaxation));
        const double relaxation = std::max(queueRelaxation, serviceRelaxation);

        // A truncated run can only fail, which a shorter one usually shows as well.
        const double affordable =
            std::max(relaxation <= maxRelaxation ? relaxation : maxRelaxation / 4, minRelaxation);
        evaluation.warmup =
            std::max(settings_.warmup,
                     toDuration(std::max(warmupRelaxations * affordable, warmupCycles * cycleItemCount_)));
        // One run cannot average over the phases of the cycle, so it measures more cycles.
        const double minItemCount =
            std::max(getMinItemCount(), evaluation.isRandom ? 0 : 8 * measuredCycles * cycleItemCount_);
        evaluation.runLength = std::max(settings_.duration.value_or(0ns) - settings_.warmup,
                                        toDuration(std::max(measuredRelaxations * affordable, minItemCount)));
        evaluation.isTruncated = relaxation > maxRelaxation;
    }

    SamplingRisk assessSamplingRisk(const PooledStatistics& pool) const
    {
        // Overloads by long items that would occur fewer times than this in the sample count as missed.
        constexpr double minEpisodeCount = 5;
        std::vector<std::pair<double, double>> missedOverloads;
        SamplingRisk risk{timeScales_.lossClusterSize, timeScales_.relaxationItemCount / 2};
        constexpr double tailFactor = 3;
        // One long item in the producer delays every arrival, so that tail is not geometric.
        if (settings_.overflow != OverflowPolicy::CallerRuns)
            risk.negligibleTailFactor = tailFactor;
        // A queue that stayed far from overflowing has no cluster of losses to miss.
        const double peakDepth = pool.getPeaks()[GaugeId::Buffer] + settings_.arrivals.batchSize +
                                 (settings_.hasSharedResources() ? pool.getPeaks()[GaugeId::Working] : 0);
        if (tailFactor * peakDepth < 2 * getSecondsToOverflow(settings_, itemRate_) * itemRate_)
            risk.lossClusterSize = settings_.arrivals.batchSize;
        for (int doublingCount = 0;; ++doublingCount) {
            const double seconds = std::ldexp(std::max(scenario_.getMeanWorkSeconds(), 1e-9), doublingCount);
            const double fraction =
                seconds < toSeconds(maxDuration) ? computeLongOverloadFraction(settings_, seconds) : 0;
            if (fraction == 0)
                break;
            if (fraction * pool.getMeasuredSeconds() / seconds < minEpisodeCount) {
                missedOverloads.emplace_back(seconds, fraction);
                risk.unsampledWaitSeconds +=
                    fraction * std::min(seconds, 2 * getSecondsToOverflow(settings_, itemRate_));
            } else {
                // The sample can still lack some of these, and each delays every item that arrives during it.
                risk.delayClusterSize = std::max(risk.delayClusterSize, 2 * seconds * itemRate_);
            }
        }
        risk.getUnsampledFraction = [missedOverloads](double waitSeconds) {
            const auto overload = std::ranges::lower_bound(missedOverloads, waitSeconds / 2, {},
                                                           &std::pair<double, double>::first);
            return overload == missedOverloads.end() ? 0 : overload->second;
        };
        risk.unsampledLoss = risk.getUnsampledFraction(getSecondsToOverflow(settings_, itemRate_));
        return risk;
    }

    /// From the length of a replication to the scenario's duration.
    void scaleWorkerHours(Evaluation& evaluation) const
    {
        const double factor =
            computeRatio(settings_.duration.value_or(0ns) - settings_.warmup, *evaluation.runLength);
        ConfidenceInterval& hours = evaluation[getMetric("workers.hours")];
        hours = {hours.mean * factor, hours.low * factor, hours.high * factor};
    }

    void applyKnownBounds(Evaluation& evaluation) const
    {
        // The longest items of a class outlast a run, but its mean work is known.
        for (const auto& [trafficClass, component] : std::views::zip(settings_.classes, mixture_)) {
            const auto [mean, low, high] =
                evaluation[getClassMetric(trafficClass.name, getMetric("wait.mean"))];
            if (const double work = component.work.getMeanSeconds(); component.isHeavyTailed())
                evaluation[getClassMetric(trafficClass.name, getMetric("latency.mean"))].raiseTo(
                    {mean + work, low + work, high + work});
        }

        const bool blocks = settings_.overflow == OverflowPolicy::Block;
        const bool holdsProducer = blocks || settings_.overflow == OverflowPolicy::CallerRuns;
        const bool isLossless = (holdsProducer || settings_.isSaturated()) && !settings_.ttl &&
                                settings_.retries == 0 && !settings_.connections;
        const auto applyBounds = [&](std::vector<ConfidenceInterval>& intervals) {
            for (auto&& [metric, interval] : std::views::zip(getMetrics(), intervals)) {
                // A run that starts with an empty queue and ends too soon can only understate waits and
                // losses.
                if (evaluation.isTruncated && interval.hasValue())
                    interval.high = metric.unit == Unit::Fraction ? 1 : INFINITY;
                if (metric.name == "unrecovered" || (metric.name == "throttled" && !holdsProducer) ||
                    (metric.name.startsWith("loss") && isLossless))
                    interval = ConfidenceInterval::createExact(0);
            }
        };
        applyBounds(evaluation.intervals);
        std::ranges::for_each(evaluation.classIntervals | std::views::values, applyBounds);

        // Whatever exceeds the capacity is shed in the long run. Among classes, fewer and longer items can
        // be.
        const double excess = 1 - 1 / scenario_.getUtilization().getMaxAtPeak();
        if (excess > 1e-9 && settings_.classes.empty() &&
            (!holdsProducer || (blocks && !settings_.ttl && !settings_.connections)))
            evaluation[getMetric(blocks ? "throttled" : "loss")].raiseTo(
                ConfidenceInterval::createExact(excess));
    }

    const Scenario& scenario_;
    const Settings& settings_;
    const Targets& targets_;
    const EvaluationOptions& options_;
    double itemRate_;
    double utilization_;
    QueueTimeScales timeScales_;
    std::vector<WorkComponent> mixture_;
    bool limitsWorkers_;
    double cycleItemCount_;
};

Evaluation evaluateAnchor(const Scenario& anchor, const Targets& targets, const EvaluationOptions& options)
{
    AnchorCache unshared;
    AnchorCache& cache = options.anchorCache ? *options.anchorCache : unshared;
    const bool isSameAnchor = cache.maxItemCount > 0 && cache.settings == anchor.settings;
    if (!isSameAnchor || (cache.evaluation.getVerdict(targets) == Verdict::Inconclusive &&
                          cache.maxItemCount < options.maxItemCount)) {
        // A second evaluation uses the whole limit, so that the following buffers need none.
        EvaluationOptions anchorOptions = options;
        anchorOptions.minItemCount = isSameAnchor ? options.maxItemCount : options.minItemCount;
        cache = {anchor.settings, isSameAnchor ? options.maxItemCount : 1,
                 SteadyStateEvaluator(anchor, targets, anchorOptions).evaluate()};
    }
    Evaluation evaluation = cache.evaluation;
    evaluation.verdict = evaluation.getVerdict(targets);
    return evaluation;
}

} // namespace

Evaluation evaluateSteadyState(const Scenario& scenario, const Targets& targets,
                               const EvaluationOptions& options)
{
    const Metric& loss = getMetric("loss");
    const auto lossTarget = std::ranges::find(targets, &loss, &Target::metric);
    const auto tail = lossTarget != targets.end() && !lossTarget->isLowerBound
                          ? GeometricLossTail::create(scenario.settings)
                          : std::nullopt;
    if (!tail)
        return SteadyStateEvaluator(scenario, targets, options).evaluate();

    const int slotCount = scenario.settings.buffer - tail->getAnchorCapacity();
    Scenario anchor = scenario;
    anchor.settings.buffer = tail->getAnchorCapacity();
    const Targets anchorTargets{
        {&loss,
         tail->extrapolateLoss(std::max(lossTarget->limit, minResolvedFraction * (lossTarget->limit == 0)),
                               -slotCount)}};
    Evaluation evaluation = evaluateAnchor(anchor, anchorTargets, options);
    const ConfidenceInterval anchorLoss = evaluation[loss];
    const bool isAnchorTruncated = evaluation.isTruncated;

    Targets otherTargets = targets;
    std::erase_if(otherTargets, [&](const Target& target) { return target.metric == &loss; });
    if (options.minItemCount > 0 || (!otherTargets.empty() && evaluation.verdict != Verdict::Fail))
        evaluation = SteadyStateEvaluator(scenario, otherTargets, options).evaluate();
    else
        evaluation.intervals.assign(getMetrics().size(), {});
    evaluation[loss] = {tail->extrapolateLoss(anchorLoss.mean, slotCount),
                        tail->extrapolateLoss(anchorLoss.low, slotCount),
                        tail->extrapolateLoss(isAnchorTruncated ? 1 : anchorLoss.high, slotCount)};
    evaluation.isLossExtrapolated = true;
    evaluation.peaks.reset();
    evaluation.verdict = evaluation.getVerdict(targets);
    return evaluation;
}

bool hidesOverload(const Scenario& scenario, double measuredUtilization)
{
    constexpr double maxRelaxationItemCount = 1e6;
    // Beyond the error of the measurement.
    constexpr double minMeasuredOverload = 1.05;
    const Scenario ungrown = createUngrownPool(scenario);
    const double utilization = std::max(scenario.getUtilization().getMaxAtPeak(), measuredUtilization);
    return (ungrown.isOverloaded(1 - 1e-9) ||
            (!scenario.settings.isClosedLoop() && measuredUtilization > minMeasuredOverload)) &&
           estimateTimeScales(scenario.settings, utilization).relaxationItemCount > maxRelaxationItemCount;
}

double measureUtilization(const Scenario& scenario, const EvaluationOptions& options)
{
    Scenario saturated = scenario;
    Settings& settings = saturated.settings;
    const Utilization bound = scenario.getUtilization();
    const double utilization = bound.getMaxAtPeak();
    // Workers go unused while they fetch, while the producer runs an item, and between the two parts of the
    // work.
    const bool hasCallerRuns = settings.overflow == OverflowPolicy::CallerRuns;
    const bool hasTwoParts =
        settings.connections && settings.connectionFraction > 0 && settings.connectionFraction < 1;
    // An edited scheme can keep fewer than max-wait consumers fetching.
    const double minUtilization = hasCallerRuns || settings.hasEditedScheme() ? 1e-6 : 0.4;
    if ((settings.fetch.isZero() && !hasCallerRuns && !hasTwoParts) || settings.isSaturated() ||
        settings.isClosedLoop() || bound.work > bound.workAtPeak || utilization < minUtilization ||
        utilization > 2)
        return utilization;

    if (hasCallerRuns)
        settings.scale *= 4 / utilization;
    else
        settings.arrivals = {ArrivalProcess::Kind::Saturated};
    settings.ttl.reset();
    if (settings.hasElasticPool())
        settings.pool = PoolKind::Fixed;
    for (TrafficClass& trafficClass : settings.classes)
        trafficClass.maxWork.reset();
    Simulation simulation =
        startStationarySimulation(saturated, getReplicationSeed(settings.seed, pilotIndex));
    // The run completes about as many items, however far below the capacity the rate is.
    const double rate = scenario.getRate();
    const Duration length =
        std::min(fromSeconds(std::max(40'000.0, 20 * scenario.getLoad() / utilization) * utilization / rate),
                 maxDuration / 2);
    advanceSimulation(simulation, length / 4, options);
    simulation.restartMeasuring();
    advanceSimulation(simulation, length, options);
    const Report report = simulation.getReport();
    return std::max(utilization, rate / report.computeRate(report.counts.getFinishedCount() + 1));
}

Simulation startStationarySimulation(Scenario scenario, std::uint64_t seed)
{
    Settings& settings = scenario.settings;
    settings.seed = seed;
    settings.duration.reset();
    settings.warmup = 0ns;
    Simulation simulation(scenario);
    if (!isRandom(scenario) || settings.isSaturated())
        return simulation;

    RandomEngine random(seed, RandomStreamId::InitialState);
    const double itemRate = estimateItemRate(scenario);
    // More items than the peak concurrency could start the run in a collapse.
    auto freeCount = static_cast<std::int64_t>(
        std::min<double>(settings.maxWork, std::ceil(scenario.getPeakConcurrency())));
    if (settings.isClosedLoop())
        freeCount = std::min<std::int64_t>(freeCount, settings.arrivals.clientCount);
    for (const auto& [classIndex, component] : std::views::enumerate(getWorkMixture(settings))) {
        const double load = itemRate * component.arrivalFraction * component.work.getMeanSeconds();
        if (load <= 0)
            continue;
        const std::int64_t busyCount =
            std::min<std::int64_t>({boost::random::poisson_distribution<std::int64_t>(load)(random),
                                    freeCount, component.bulkhead.value_or(settings.maxWork)});
        freeCount -= busyCount;
        for (std::int64_t i = 0; i < busyCount; ++i)
            simulation.injectItem(component.work.drawResidual(random), static_cast<std::uint8_t>(classIndex));
    }
    return simulation;
}

} // namespace poolscope
