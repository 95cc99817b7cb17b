#pragma once

#include "core/config/Settings.h"
#include "core/config/Trace.h"

namespace poolscope {

/// Throws an InputError if the combination of parameters is invalid.
void validateSettings(const Settings& settings);
/// Throws an InputError unless, beside a trace with classes, `settings.classes` only adds fields to those.
void validateTraceClasses(const Settings& settings, const Trace& trace);

} // namespace poolscope
