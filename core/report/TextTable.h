#pragma once

#include <QStringList>

namespace poolscope {

/// Rows of cells in aligned columns.
QString formatTable(const QList<QStringList>& rows);

} // namespace poolscope
