#pragma once

#include "core/config/Scenario.h"
#include "core/model/Snapshot.h"

namespace poolscope {

/// The verdict on one finished or interrupted run, against the targets of its scenario.
struct RunVerdict {
    struct TargetResult {
        Target target;
        bool isImplied;
        /// NaN if the run has no value for the metric.
        double measuredValue;
        /// Empty unless a formula is exact.
        std::optional<double> longRunValue;

        bool isMetInRun() const { return target.isSatisfiedBy(measuredValue); }
        /// In the run, and in the long run if its value is known.
        bool isMet() const;
    };
    /// A reason why the measured values cannot be trusted. Each fails the run.
    enum class Defect {
        Interrupted,
        /// On real threads, the pool received less traffic than the scenario specifies.
        ProducerLagged,
        /// The pool ends overloaded, and its buffer still hides the consequences.
        Overloaded,
        /// The run ends with a backlog, whose waits and outcomes are in no metric.
        UnfinishedBacklog,
        /// See hasSoundScheme().
        UnsoundScheme
    };

    /// The scenario's targets, followed by the implied ones.
    std::vector<TargetResult> targetResults;
    std::optional<Defect> defect;

    bool hasPassed() const { return !defect && std::ranges::all_of(targetResults, &TargetResult::isMet); }
};

/// Empty if the scenario has no targets.
std::optional<RunVerdict> evaluateRun(const Scenario& scenario, const Snapshot& finalSnapshot);

} // namespace poolscope
