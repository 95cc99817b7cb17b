#pragma once

#include "core/config/Scenario.h"
#include "core/stats/ConfidenceInterval.h"
#include "core/stats/Metric.h"

#include <functional>
#include <map>

namespace poolscope {

enum class Verdict { Pass, Fail, Inconclusive };

/// The English name, as in JSON and CSV.
constexpr const char* getName(Verdict verdict)
{
    return verdict == Verdict::Pass ? "meets" : verdict == Verdict::Fail ? "fails" : "too-close";
}

/// The metrics of one scenario, and its verdict against targets.
struct Evaluation {
    enum class Method {
        /// An exact long-run formula.
        Formula,
        /// Steady traffic: replications from near the stationary state.
        SteadyState,
        /// A trace or timeline, replayed whole.
        Replay
    };

    Method method = Method::Formula;
    /// For `Method::Formula`, such as "Erlang C".
    QString formulaName{};
    /// In the order of getMetrics(). A metric that no target needs can be missing.
    std::vector<ConfidenceInterval> intervals = std::vector<ConfidenceInterval>(getMetrics().size());
    /// The same for each class, by name.
    std::map<QString, std::vector<ConfidenceInterval>> classIntervals{};
    Verdict verdict = Verdict::Inconclusive;

    /// The backlog grows for as long as it can be observed. The verdict is Fail.
    bool isUnstable = false;
    /// The runs were too short for the relaxation time, so the intervals have no upper end and cannot pass.
    bool isTruncated = false;
    /// The loss was extrapolated along its geometric tail from a smaller buffer.
    bool isLossExtrapolated = false;
    /// A count at which a queue-first pool can stay for longer than the runs. The delays are at least those
    /// of a fixed pool of that size.
    std::optional<int> persistentWorkerCount{};
    /// If false, one run is exact.
    bool isRandom = false;
    /// Set if no target fails but the pool is metastable: it does not recover from a full buffer.
    std::optional<ConfidenceInterval> secondsToCollapse{};

    int replicationCount = 0;
    /// Finished items, over all replications.
    std::int64_t itemCount = 0;
    Duration warmup{};
    /// The measured time of each replication; empty for a whole trace.
    std::optional<Duration> runLength{};
    /// Over all replications; empty if there were none.
    std::optional<EnumArray<GaugeId, int>> peaks{};

    const ConfidenceInterval& operator[](const Metric& metric) const;
    ConfidenceInterval& operator[](const Metric& metric);

    /// Of one target alone.
    Verdict getVerdict(const Target& target) const;
    /// Of the targets, stability and time to collapse together.
    Verdict getVerdict(const Targets& targets) const;
    /// The worst ratio of an estimate to its limit: at most 1 if the estimates meet every target.
    double computeViolationRatio(const Targets& targets) const;
};

/// The last evaluation of a geometric tail's anchor. A search over buffers needs the same one for each.
struct AnchorCache {
    Settings settings;
    std::int64_t maxItemCount = 0;
    Evaluation evaluation;
};

struct EvaluationOptions {
    /// Replications are added until the verdict is decided, or about this many items have been simulated.
    std::int64_t maxItemCount = 250'000;
    /// Simulated even if the verdict is decided earlier.
    std::int64_t minItemCount = 0;
    /// If false, metrics that no target needs may be left out.
    bool needsAllMetrics = false;
    bool allowsFormulas = true;
    /// Optional. Evaluations that share one must not run concurrently.
    AnchorCache* anchorCache = nullptr;
    /// 0 is one for each core. Results do not depend on it.
    int threadCount = 0;
    /// Called from any thread every few milliseconds, with the items simulated since its last call. It stops
    /// the evaluation by throwing.
    std::function<void(std::int64_t)> reportItems = [](std::int64_t) {};
};

/// `targets` should include the implied ones. Throws a JobError, or an InputError if the scenario is invalid.
Evaluation evaluateScenario(Scenario scenario, const Targets& targets, const EvaluationOptions& options);

/// No trace and no timeline, so that targets are about the long run.
inline bool isSteady(const Scenario& scenario)
{
    return !scenario.trace && scenario.timeline.isEmpty();
}

/// Random steady traffic always loses some items, so there a limit of 0 on a fraction stands for this one.
inline constexpr double minResolvedFraction = 1e-6;

/// `targets`, followed by loss<=0.1% unless one of them limits loss, and likewise throttled<=0.1% if the
/// producer can block, or can run items while no target limits a delay. Otherwise a pool could meet a limit
/// on waits by shedding its load. For the same reason, a class that has a target gets the same limit on loss,
/// and no class may lose over ten times that limit.
Targets addImpliedTargets(const Scenario& scenario, Targets targets);

} // namespace poolscope
