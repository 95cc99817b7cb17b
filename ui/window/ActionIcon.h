#pragma once

#include <QIcon>

namespace poolscope {

/// The icon resources/icons/actions/`name`.svg, in the text color of the palette at the time of painting.
QIcon getActionIcon(const QString& name);

} // namespace poolscope
