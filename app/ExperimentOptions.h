#pragma once

#include "app/CommandLine.h"

/// The scenario of `size` and `sweep`, which reject any option that they cannot honour.
namespace poolscope {

/// Throws an InputError for --clock real. The clock of a scenario file is meant for `run` and the window.
Scenario readExperimentScenario(const CommandLine& commandLine);
/// Like loadTrace(), but throws an InputError if the trace overrides an option, or ends within the warm-up.
void loadExperimentTrace(const CommandLine& commandLine, Scenario& scenario);

} // namespace poolscope
