#pragma once

#include "core/config/SchemeProgram.h"

namespace poolscope {

/// The path in a value of --scheme. Empty if the value is a built-in name, or a program of several lines.
QString getSchemePath(const QString& value);

/// Resolves a value of --scheme, and reads its file if it is a path. Throws InputError.
scheme::SchemeProgram readScheme(const QString& value);

} // namespace poolscope
