#pragma once

#include "core/checker/StateSearch.h"

#include <QString>

namespace poolscope::checker {

/// The verdict on one checked property, with its description.
struct PropertyResult {
    enum class Verdict { Info, Pass, Fail, Inconclusive };

    Verdict verdict;
    QString text;
    std::optional<ExecutionTrace> trace{};
};

std::vector<PropertyResult> getPropertyResults(const CheckOptions& options, const CheckResult& result);

/// A sentence that announces `violation` in a state that has it.
QString describeViolation(Violation violation, PermitLimits limits);

} // namespace poolscope::checker
