#include "ui/render/Legend.h"

#include <QPainter>

#include <ranges>

namespace poolscope {
namespace {

constexpr double entrySpacing = 9;

double getKeyWidth(const RenderStyle& style)
{
    return std::round(1.3 * style.font.pixelSize());
}

QString formatLegendEntry(const ChartData::Series& series)
{
    return series.legendValue.isEmpty() ? series.name : series.name + " " + series.legendValue;
}

} // namespace

QPen createPen(const ChartData::Series& series, const RenderStyle& style)
{
    // Lines thicken with the font. Whole widths keep the fast path of one-pixel pens at the default size.
    const double scale = std::max(1.0, style.font.pixelSize() / 13.0);
    const double thinWidth = std::round(scale);
    const QColor color = style.getColor(series.colorRole);
    switch (series.style) {
    case ChartData::Series::Style::Limit: return {color, thinWidth, Qt::DashLine, Qt::FlatCap};
    case ChartData::Series::Style::Theory: return {style.text, thinWidth, Qt::DotLine, Qt::FlatCap};
    case ChartData::Series::Style::Pinned:
        return {blendColors(style.background, color, 0.4), 1.6 * scale, Qt::SolidLine, Qt::FlatCap,
                Qt::BevelJoin};
    case ChartData::Series::Style::Measured: break;
    }
    if (series.isAllZero())
        return {style.getColor(series.colorRole, 0.25), thinWidth, Qt::SolidLine, Qt::FlatCap};
    return {color, 1.6 * scale, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin};
}

QColor getGapColor(const ChartData::Series& series, const RenderStyle& style)
{
    return blendColors(style.background, style.getColor(series.colorRole), 0.4);
}

double Legend::updateLayout(const ChartData& chart, const QRectF& area, const RenderStyle& style)
{
    const QFontMetricsF metrics(style.small);
    const double rowHeight = std::ceil(metrics.height()) + 3;
    const double digitWidth = measureText("0", style.small);
    titleRect_ = {area.topLeft(),
                  QSizeF(std::min(area.width(), measureText(chart.title, style.bold)), rowHeight)};
    entryRects_.clear();
    double totalWidth = 0;
    for (const ChartData::Series& series : chart.series) {
        // Series with the same name share one entry.
        if (&*std::ranges::find(chart.series, series.name, &ChartData::Series::name) != &series) {
            entryRects_.emplace_back();
            continue;
        }
        // Width depends on the digit count only, so that entries do not shift when their values change.
        const auto digitCount = static_cast<double>(
            series.legendValue.isEmpty() ? 0 : std::max<qsizetype>(series.legendValue.size(), 2));
        const double width =
            getKeyWidth(style) + measureText(series.name + " ", style.small) + digitCount * digitWidth * 1.05;
        entryRects_.emplace_back(0, 0, std::min(width, area.width()), rowHeight);
        totalWidth += width + entrySpacing;
    }
    QPointF nextPosition = totalWidth - entrySpacing <= area.width()
                               ? titleRect_.bottomLeft()
                               : titleRect_.topRight() + QPointF(2 * entrySpacing, 0);
    for (QRectF& entry : entryRects_) {
        if (entry.isNull())
            continue;
        if (nextPosition.x() + entry.width() > area.right() + 1)
            nextPosition = {area.left(), nextPosition.y() + rowHeight};
        entry.moveTopLeft(nextPosition);
        nextPosition.rx() += entry.width() + entrySpacing;
    }
    return std::max(2 * rowHeight, nextPosition.y() + rowHeight - area.top());
}

void Legend::paint(QPainter& painter, const ChartData& chart, const RenderStyle& style) const
{
    drawLabel(painter, titleRect_, Qt::AlignLeft, chart.title, style.bold, style.text);
    for (const auto& [series, entry] : std::views::zip(chart.series, entryRects_)) {
        if (entry.isNull())
            continue;
        const double keyWidth = getKeyWidth(style);
        const QLineF key =
            QLineF(0, 0, keyWidth - 4, 0).translated(entry.left(), std::round(entry.center().y()) + 0.5);
        painter.setOpacity(series.isVisible ? 1 : 0.45);
        if (series.shadesGapToNext)
            painter.fillRect(QRectF(key.p1(), QSizeF(key.dx(), keyWidth / 3)), getGapColor(series, style));
        if (series.isDiscrete()) {
            style.drawMarker(painter, series.colorRole, key.center(), keyWidth / 4);
        } else {
            QPen pen = createPen(series, style);
            if (pen.style() == Qt::SolidLine)
                pen.setWidthF(keyWidth / 6);
            painter.setPen(pen);
            painter.drawLine(key);
        }
        QFont font = style.small;
        if (!series.isVisible)
            font.setStrikeOut(true);
        drawLabel(painter, entry.adjusted(keyWidth - 1, 0, entrySpacing, 0), Qt::AlignLeft,
                  formatLegendEntry(series), font, series.isAllZero() ? style.secondaryText : style.text);
    }
    painter.setOpacity(1);
}

std::optional<std::size_t> Legend::findSeriesAt(QPointF point) const
{
    const auto match =
        std::ranges::find_if(entryRects_, [&](const QRectF& entry) { return entry.contains(point); });
    return match == entryRects_.end() ? std::nullopt
                                      : std::optional<std::size_t>(match - entryRects_.begin());
}

} // namespace poolscope
