#include "ui/views/live/ClassViews.h"

#include "core/report/DiagnosisText.h"
#include "ui/render/RunCharts.h"
#include "ui/widgets/Tables.h"

#include <QHeaderView>
#include <QPainter>

namespace poolscope {

QStringList listClassNames(const Snapshot& snapshot)
{
    QStringList names;
    for (const WindowStatistics::ClassWindow& window : snapshot.recent.classes)
        names << window.name;
    return names;
}

void paintClassKey(QPainter& painter, QRectF row, const RenderStyle& style, const QStringList& classNames)
{
    const double em = style.small.pixelSize();
    for (int i = 0; i < classNames.size(); ++i) {
        const QString name = formatClassName(classNames[i]);
        const double width = measureText(name, style.small) + 2.2 * em;
        if (width + (i + 1 < classNames.size() ? 2 * em : 0) > row.width())
            return drawLabel(painter, row, Qt::AlignLeft, "+" + QString::number(classNames.size() - i),
                             style.small, style.secondaryText);
        painter.fillRect(QRectF(row.left(), row.center().y() - 0.4 * em, 0.8 * em, 0.8 * em).toRect(),
                         style.getColor(getClassColorRole(i)));
        drawLabel(painter, row.adjusted(1.1 * em, 0, 0, 0), Qt::AlignLeft, name, style.small, style.text);
        row.setLeft(row.left() + width);
    }
}

void updateClassTable(QTableWidget& table, const Report& report)
{
    QList<QStringList> rows = createClassTable(report);
    const QStringList header = rows.isEmpty() ? QStringList() : rows.takeFirst();
    if (table.rowCount() != rows.size()) {
        fillTable(table, header, rows);
        table.horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    }
    table.setHorizontalHeaderLabels(header);
    const RenderStyle style = RenderStyle::fromWidget(table);
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < header.size(); ++column)
            table.item(row, column)->setText(rows[row][column]);
        table.item(row, 0)->setData(Qt::DecorationRole, style.getColor(getClassColorRole(row)));
    }
}

} // namespace poolscope
