#pragma once

#include "core/base/EnumArray.h"
#include "core/base/JobControl.h"
#include "core/checker/State.h"

#include <optional>
#include <vector>

namespace poolscope::checker {

/// For each step, the program counter of the consumer that executes it.
using ExecutionTrace = std::vector<ProgramCounter>;

struct CheckOptions {
    PermitLimits limits;
    /// Whether consumers can be preempted between steps. If false, each runs until it blocks or starts work.
    bool preempt = false;
    SchemeProgram program{};
    /// The search lowers it for a long program, to keep its memory use under 1 GB.
    std::size_t maxStateCount = 10'000'000;

    /// The consumer count can be unbounded, so states above this cap are not explored.
    int getConsumerCap() const { return limits.maxWait + limits.maxWork + 3; }
};

struct CheckResult {
    std::size_t stateCount = 0;
    bool hitConsumerCap = false;
    bool hitStateLimit = false;

    int peakConsumerCount = 0;
    ExecutionTrace peakTrace{};
    /// A shortest trace to each violation that was found.
    EnumArray<Violation, std::optional<ExecutionTrace>> counterexamples{};

    /// Whether some state has no waiting or runnable consumer, and fewer than maxWork working ones. That
    /// includes a deadlock, an idle permit, and a consumer that works with two permits.
    bool isCapacityReduced = false;

    /// If true, the search was incomplete, and a missing counterexample proves nothing. A state with a
    /// duplicated permit is not expanded, because permit counts can then grow without bound.
    bool isCapped() const
    {
        return hitConsumerCap || hitStateLimit || counterexamples[Violation::DuplicatedPermit].has_value();
    }
    /// Whether the search was complete and found no violation.
    bool hasPassed() const;
};

/// Explores the reachable states breadth first. Throws CancelledError.
CheckResult searchStates(const CheckOptions& options, JobControl& jobControl);

} // namespace poolscope::checker
