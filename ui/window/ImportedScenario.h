#pragma once

#include "core/config/Scenario.h"

#include <QMap>

namespace poolscope {

/// Serialized values by parameter name.
using ParameterValues = QMap<QString, QString>;

/// The pool parameters of `settings` that differ from their defaults.
ParameterValues findCustomPoolValues(const Settings& settings);

/// A scenario that replays `trace` with the command line's defaults, at the recorded pool size if there is
/// one. It takes the clock, seed and targets from `current`. `overrides` are applied last.
Scenario createImportedScenario(const Scenario& current, const TraceOptions& options,
                                const std::shared_ptr<const Trace>& trace, const ParameterValues& overrides);

} // namespace poolscope
