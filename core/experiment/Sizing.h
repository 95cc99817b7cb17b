#pragma once

#include "core/base/JobControl.h"
#include "core/config/Parameter.h"
#include "core/experiment/PairSearch.h"

#include <map>

namespace poolscope {

/// The parameters that can be sought: the largest passing rate or scale, and the smallest value of the
/// others.
inline const QStringList sizingParameterNames{"max-work",    "buffer", "max-wait",
                                              "rate",        "scale",  "min-workers",
                                              "connections", "cores",  "spawn-concurrency"};

/// A buffer slot is far cheaper than a worker, a connection or a core.
inline double getDefaultUnitCost(const Parameter& parameter)
{
    return parameter.name == "buffer" ? 0.01 : 1;
}

inline constexpr Duration defaultTimeBudget = 15s;

struct SizingRequest {
    Scenario scenario;
    /// Without the implied ones.
    Targets targets;
    const Parameter* parameter = &getParameter("max-work");
    int threadCount = 0;
    /// A hard limit on wall time. Without one the limit is `defaultTimeBudget`, which is extended until a
    /// first value passes or every candidate has been tried once.
    std::optional<Duration> timeBudget{};
    /// Replaces the time budget by a limit on the items simulated for one value, so that the result does not
    /// depend on the machine's speed.
    std::optional<std::int64_t> maxItemsPerValue{};
    bool allowsFormulas = true;
    /// If false, the current value, the curve and the headroom are left out.
    bool needsContext = true;
    /// If set, the cheapest pair is sought, where a unit of `parameter` costs `unitCost`.
    std::optional<PricedParameter> second{};
    double unitCost = 1;

    bool seeksLargest() const { return parameter->isTraffic(); }
};

/// What a search for a pair adds. The rest of its result is about the first parameter at `secondValue`.
struct PairResult {
    struct Candidate {
        int firstValue;
        int secondValue;
        double cost;
    };

    /// Of the answer, or else of the pair that came nearest.
    int secondValue = 0;
    /// The passing pairs that no other one improves on in both values, by ascending `secondValue`.
    std::vector<Candidate> candidates{};
    /// Whether every cheaper pair that was tried fails.
    bool isDecided = false;
    double currentSecondValue = 0;
    /// Of the scenario's own pair; empty if the time budget ended first.
    std::optional<Evaluation> currentEvaluation{};
};

struct SizingResult {
    /// The request's targets, followed by the implied ones.
    Targets targets;
    /// The smallest value that is shown to pass, or the largest if the request seeks that.
    std::optional<double> answer{};
    /// The values next to the answer that were shown neither to pass nor to fail, as an inclusive range.
    std::optional<std::pair<double, double>> undecidedRange{};
    /// Every value that was evaluated. It is empty only if the time budget ended before the first evaluation.
    std::map<double, Evaluation> evaluations{};
    /// The keys of `evaluations` to chart, ascending and about evenly spaced around the answer.
    std::vector<double> curveValues{};

    /// The scenario's own value of the parameter. It is a key of `evaluations` unless the time budget ended
    /// first.
    double currentValue = 0;
    /// The largest factor on the traffic at which the answer is shown to pass; at least 1. Empty if there is
    /// no answer, the request seeks a rate or scale, arrivals are saturated, or the time budget ended first.
    std::optional<double> headroom{};
    /// The answer does not recover when it is started from a full buffer.
    bool isMetastable = false;
    /// If it is metastable, the nearest MAX_WORK that does recover, which under contention is smaller; empty
    /// if there is none or time ran out.
    std::optional<int> recoveringMaxWork{};

    /// The search for the answer ended at the time budget.
    bool isBudgetExhausted = false;
    /// The timeline's own events for the parameter were left out.
    bool removedTimelineEvents = false;
    std::optional<PairResult> pair{};

    /// Null if the scenario's own values were not evaluated.
    const Evaluation* findCurrentEvaluation() const;
};

bool isSought(const SizingRequest& request, const QString& name);
/// The request's scenario with each sought size at its maximum.
Scenario liftSoughtLimits(const SizingRequest& request);
/// The request's scenario with the values of the answer. `result` must have one.
Scenario applyAnswer(const SizingRequest& request, const SizingResult& result);

/// Throws CancelledError or JobError; or an InputError if the scenario has no items, does not use the
/// parameter, or would take more than a day.
SizingResult findSize(const SizingRequest& request, JobControl& jobControl);

} // namespace poolscope
