#pragma once

#include "core/model/Snapshot.h"
#include "ui/render/RenderStyle.h"

class QTableWidget;

namespace poolscope {

QStringList listClassNames(const Snapshot& snapshot);

/// Paints the color and name of as many classes as fit in `row`, and the number of the others.
void paintClassKey(QPainter& painter, QRectF row, const RenderStyle& style, const QStringList& classNames);

/// Shows createClassTable() with the color of each class. It keeps the selection and the scroll position.
void updateClassTable(QTableWidget& table, const Report& report);

} // namespace poolscope
