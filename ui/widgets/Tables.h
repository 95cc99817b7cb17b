#pragma once

#include <QTableWidget>

namespace poolscope {

/// A read-only table of plain text with row selection.
QTableWidget* createTable(const QString& name);
void fillTable(QTableWidget& table, const QStringList& header, const QList<QStringList>& rows);

/// Fixes the height to that of the rows, so that a short table has no vertical scroll bar or empty space.
void fitHeightToRows(QTableWidget& table);

} // namespace poolscope
