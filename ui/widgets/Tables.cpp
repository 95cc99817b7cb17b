#include "ui/widgets/Tables.h"

#include <QHeaderView>
#include <QScrollBar>

namespace poolscope {

QTableWidget* createTable(const QString& name)
{
    auto* table = new QTableWidget;
    table->setAccessibleName(name);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setAlternatingRowColors(true);
    table->verticalHeader()->hide();
    table->verticalHeader()->setMinimumSectionSize(10);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().lineSpacing() + 7);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setResizeContentsPrecision(50);
    return table;
}

void fillTable(QTableWidget& table, const QStringList& header, const QList<QStringList>& rows)
{
    table.clearContents();
    table.setColumnCount(static_cast<int>(header.size()));
    table.setHorizontalHeaderLabels(header);
    table.setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column)
            table.setItem(row, column, new QTableWidgetItem(rows[row][column]));
    }
    table.resizeColumnsToContents();
    for (int column = 0; column + 1 < header.size(); ++column)
        table.setColumnWidth(column, table.columnWidth(column) + 12);
}

void fitHeightToRows(QTableWidget& table)
{
    // The stretched last column shrinks to the default section size, whatever its contents.
    const int requiredWidth = table.horizontalHeader()->length() -
                              table.horizontalHeader()->sectionSize(table.columnCount() - 1) +
                              table.horizontalHeader()->defaultSectionSize();
    const int scrollBarHeight = requiredWidth + 20 > table.parentWidget()->width()
                                    ? table.horizontalScrollBar()->sizeHint().height()
                                    : 0;
    table.setFixedHeight(table.horizontalHeader()->sizeHint().height() + table.verticalHeader()->length() +
                         2 * table.frameWidth() + scrollBarHeight);
}

} // namespace poolscope
