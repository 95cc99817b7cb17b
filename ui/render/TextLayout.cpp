#include "ui/render/TextLayout.h"

#include "core/base/StringUtils.h"
#include "ui/render/RenderStyle.h"

#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace poolscope {
namespace {

/// Bounds the layout time and the page height. Longer text is elided.
constexpr qsizetype maxTextBlockLength = 4000;
constexpr QSizeF tableCellPadding(10, 3);

const QFont& getTableRowFont(std::ptrdiff_t rowIndex, const RenderStyle& style)
{
    return rowIndex == 0 ? style.bold : style.font;
}

/// The results sum to `totalWidth`. A column shrinks only if it is wider than an equal share of what the
/// narrower ones leave.
std::vector<double> fitColumnWidths(std::vector<double> widths, double totalWidth)
{
    auto indexes = std::views::iota(0UZ, widths.size()) | std::ranges::to<std::vector>();
    std::ranges::sort(indexes, {}, [&](std::size_t index) { return widths[index]; });
    double remainingWidth = totalWidth;
    for (std::size_t remainingCount = widths.size(); const std::size_t index : indexes) {
        widths[index] = std::min(widths[index], remainingWidth / static_cast<double>(remainingCount--));
        remainingWidth -= widths[index];
    }
    for (double& width : widths)
        width += remainingWidth / static_cast<double>(widths.size());
    return widths;
}

} // namespace

TextBlock::TextBlock(const QString& text, const QFont& font, double width)
    : font_(font), lineHeight_(std::ceil(1.35 * font.pixelSize()))
{
    if (text.isEmpty())
        return;
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    const QString elidedText = text.size() > maxTextBlockLength ? text.left(maxTextBlockLength) + "…" : text;
    for (const QString& paragraph : elidedText.split('\n')) {
        QTextLayout layout(replaceControlCharacters(paragraph), font);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            lines_ << layout.text().mid(line.textStart(), line.textLength()).trimmed();
        }
        layout.endLayout();
    }
}

double TextBlock::getHeight() const
{
    return lineHeight_ * static_cast<double>(lines_.size());
}

void TextBlock::paint(QPainter& painter, QPointF topLeft, const QColor& color) const
{
    painter.setFont(font_);
    painter.setPen(color);
    for (QPointF baseline = topLeft + QPointF(0, font_.pixelSize()); const QString& line : lines_) {
        painter.drawText(baseline, line);
        baseline.ry() += lineHeight_;
    }
}

TableBlock::TableBlock(const QList<QStringList>& rows, const RenderStyle& style, double width)
    : width_(width), columnWidths_(rows.value(0).size())
{
    for (const auto& [rowIndex, texts] : std::views::enumerate(rows)) {
        const QFontMetricsF metrics(getTableRowFont(rowIndex, style));
        for (auto&& [columnWidth, text] : std::views::zip(columnWidths_, texts))
            columnWidth =
                std::max(columnWidth, metrics.horizontalAdvance(text) + 2 * tableCellPadding.width() + 2);
    }
    columnWidths_ = fitColumnWidths(columnWidths_, width);
    for (const auto& [rowIndex, texts] : std::views::enumerate(rows)) {
        Row& row = rows_.emplace_back();
        for (const auto& [columnWidth, text] : std::views::zip(columnWidths_, texts)) {
            const TextBlock& cell = row.cells.emplace_back(text, getTableRowFont(rowIndex, style),
                                                           columnWidth - 2 * tableCellPadding.width());
            row.height = std::max(row.height, cell.getHeight() + 2 * tableCellPadding.height());
        }
    }
}

double TableBlock::getHeight() const
{
    return std::ranges::fold_left(rows_ | std::views::transform(&Row::height), 0.0, std::plus());
}

void TableBlock::paint(QPainter& painter, QPointF topLeft, const RenderStyle& style) const
{
    for (const Row& row : rows_) {
        const bool isHeader = &row == &rows_.front();
        if (isHeader)
            painter.fillRect(QRectF(topLeft, QSizeF(width_, row.height)), style.window);
        QPointF position = topLeft + QPointF(tableCellPadding.width(), tableCellPadding.height());
        for (const auto& [cell, columnWidth] : std::views::zip(row.cells, columnWidths_)) {
            cell.paint(painter, position, style.text);
            position.rx() += columnWidth;
        }
        topLeft.ry() += row.height;
        painter.fillRect(QRectF(topLeft.x(), topLeft.y() - 1, width_, 1),
                         isHeader ? style.secondaryText : style.gridLine);
    }
}

} // namespace poolscope
