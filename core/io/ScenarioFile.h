#pragma once

#include "core/config/Scenario.h"

namespace poolscope {

inline constexpr int scenarioFormat = 2;

/// Migrates older formats. Validates each value but not their combination, since options can override them.
/// The trace is not loaded. Throws an InputError that names the file and the line.
Scenario readScenario(const QString& path, ClockMode defaultClock);

/// Returns commented TOML with the trace paths relative to `path`. Preserves the comments of an existing file
/// at `path`. Throws an InputError if the trace is a stream.
QByteArray serializeScenario(const Scenario& scenario, const QString& path);

} // namespace poolscope
