#pragma once

#include "core/config/Parameter.h"
#include "core/config/Scenario.h"

namespace poolscope {

/// The change of another runtime parameter that resolves a conflict with the new value of `parameter` in
/// `settings`. It is valid with the previous value too, so it can be applied first.
std::optional<TimelineEvent> findRequiredChange(const Settings& settings, const Parameter& parameter);

/// Sets an initial value as a control does, with the changes that it implies: a system brings its defaults,
/// and a pool resets what does not apply to it. Throws an InputError if `value` is invalid; does not validate
/// the result.
void changeParameter(Scenario& scenario, const Parameter& parameter, const QString& value);

} // namespace poolscope
