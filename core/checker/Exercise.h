#pragma once

#include "core/checker/Stepper.h"

namespace poolscope::checker {

/// A task for a learner: to reach a violation by scheduling consumers, or to repair a program.
struct Exercise {
    /// Both are translated with Tr::tr().
    const char* title;
    const char* task;
    SchemeProgram program;
    PermitLimits limits;
    /// The violation to reach. Empty if the program is to be repaired.
    std::optional<Violation> goal;

    /// Whether `stepper` has the limits of the exercise, and its program unless that is to be repaired.
    bool isSetUpIn(const Stepper& stepper) const;
    bool isSolvedBy(const Stepper& stepper) const;
    bool isSolvedBy(const CheckOptions& options, const CheckResult& result) const;
};

const std::vector<Exercise>& getExercises();

} // namespace poolscope::checker
