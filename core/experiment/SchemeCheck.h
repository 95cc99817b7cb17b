#pragma once

#include "core/config/Scenario.h"

namespace poolscope {

/// Whether the scheme provably serves every item and, under load, keeps exactly MAX_WORK consumers working in
/// virtual time, at the initial and at the final limits. A pool that does not can hide its backlog from every
/// metric, so no target may pass for it.
bool hasSoundScheme(const Scenario& scenario);

/// The error message for a scenario that fails hasSoundScheme().
QString describeUnsoundScheme(const Settings& settings);

} // namespace poolscope
