#pragma once

#include "ui/session/Preferences.h"

#include <QFont>
#include <QIcon>

namespace poolscope {

/// Sets the application's style and palette.
void applyTheme(Theme theme);

/// The application font at the first call, with its size multiplied by `scale`.
QFont getScaledFont(double scale);

QIcon getApplicationIcon();

} // namespace poolscope
