#pragma once

#include <QColor>
#include <QFont>
#include <QPointF>
#include <QStringList>

#include <vector>

class QPainter;

namespace poolscope {

struct RenderStyle;

/// Plain text wrapped to a width. The line breaks do not depend on the paint device.
class TextBlock {
public:
    /// '\n' starts a paragraph, and other control characters become spaces. An empty `text` has no lines.
    TextBlock(const QString& text, const QFont& font, double width);

    double getHeight() const;
    void paint(QPainter& painter, QPointF topLeft, const QColor& color) const;

private:
    QFont font_;
    double lineHeight_;
    QStringList lines_;
};

/// A table of plain text that spans a width. Cells of the widest columns wrap if the table would exceed it.
class TableBlock {
public:
    /// The first of `rows` is the header. All rows must have the same number of cells.
    TableBlock(const QList<QStringList>& rows, const RenderStyle& style, double width);

    double getHeight() const;
    void paint(QPainter& painter, QPointF topLeft, const RenderStyle& style) const;

private:
    struct Row {
        std::vector<TextBlock> cells;
        double height = 0;
    };

    double width_;
    std::vector<double> columnWidths_;
    std::vector<Row> rows_;
};

} // namespace poolscope
