#pragma once

#include "core/config/Settings.h"

#include <QStringList>

namespace poolscope {

/// The lines that configure the system of `settings` like them, in that system's syntax. Comments name the
/// values that it cannot express. Empty without a system. Always in English.
QStringList formatSystemConfiguration(const Settings& settings);

} // namespace poolscope
