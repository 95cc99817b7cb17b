#include "ui/render/ChartRenderer.h"

#include <QPainter>

#include <ranges>

namespace poolscope {
namespace {

using Style = ChartData::Series::Style;

double getMidpoint(const ChartData::DataPoint& dataPoint)
{
    return (dataPoint.from + dataPoint.to) / 2;
}

/// The data point whose interval contains `x`, or the nearest one if the intervals have zero width.
const ChartData::DataPoint* findPointAt(const ChartData::Series& series, double x)
{
    if (series.points.empty())
        return nullptr;
    const auto& nearest =
        *std::ranges::min_element(series.points, {}, [x](const ChartData::DataPoint& dataPoint) {
            return std::max(dataPoint.from - x, x - dataPoint.to);
        });
    const bool containsX = nearest.from == nearest.to || (nearest.from <= x && x <= nearest.to);
    return containsX && nearest.value.hasValue() ? &nearest : nullptr;
}

/// Merges consecutive horizontal segments, because painting cost is proportional to the point count.
void addPoint(QList<QPointF>& points, QPointF point)
{
    const qsizetype count = points.size();
    if (count >= 2 && points[count - 1].y() == point.y() && points[count - 2].y() == point.y())
        points.back() = point;
    else
        points << point;
}

/// Qt delegates a taller translucent fill to another thread and blocks on it, which is slower.
void fillInSlices(QPainter& painter, const QRect& rect, const QColor& color)
{
    const int sliceHeight = color.alpha() == 255 ? rect.height() : 64;
    for (int top = rect.top(); top <= rect.bottom(); top += sliceHeight)
        painter.fillRect(rect & QRect(rect.left(), top, rect.width(), sliceHeight), color);
}

} // namespace

QRegion ChartRenderer::setChart(ChartData chart, const QRectF& area, const RenderStyle& style)
{
    const bool isXAxisChanged = chart.x != chart_.x;
    chart_ = std::move(chart);
    style_ = style;
    area_ = area;
    yAxis_ = chart_.computeYAxis();
    const double em = style.font.pixelSize();
    const double legendHeight = legend_.updateLayout(chart_, area.adjusted(10, 6, -8, 0), style);
    // The half-pixel offset aligns the one-pixel grid lines at the edges with device pixels.
    plotArea_ = QRectF(area.adjusted(4.6 * em, legendHeight + 14, -computeRightMargin(),
                                     -(chart_.x.title.isEmpty() ? 2 : 3.2) * em)
                           .toRect())
                    .translated(0.5, 0.5);
    plotArea_.setSize(plotArea_.size().expandedTo({10, 10}));

    const bool isLayoutChanged = backend_.updateLayout(area, plotArea_, yAxis_, style);
    std::vector<QtChartsBackend::Polyline> polylines;
    // Pinned series lie below the others.
    for (const bool isPinned : {true, false}) {
        for (const ChartData::Series& series : chart_.series) {
            if (series.isVisible && (series.style == Style::Pinned) == isPinned)
                addPolylines(series, polylines);
        }
    }
    backend_.setPolylines(polylines);
    if (isLayoutChanged)
        return area.toAlignedRect();
    const QRect legendRect = area.toRect().adjusted(4, 4, -4, 0);
    return QRegion(legendRect.x(), legendRect.y(), legendRect.width(), static_cast<int>(legendHeight) + 2) +
           getSeriesRect() + (isXAxisChanged ? getXLabelRect() : QRect());
}

void ChartRenderer::paint(QPainter& painter, const QRectF& area, bool isHovered)
{
    painter.save();
    style_.drawCard(painter, area);
    paintContents(painter, area.toAlignedRect(), isHovered);
    painter.restore();
}

void ChartRenderer::paintContents(QPainter& painter, const QRegion& region, bool isHovered)
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const auto& [upper, lower] : chart_.series | std::views::pairwise) {
        if (upper.isVisible && upper.shadesGapToNext)
            paintGap(painter, upper, lower);
    }
    for (const ChartData::Series& series : chart_.series) {
        if (series.isVisible && series.style == Style::Measured && !series.shadesGapToNext &&
            (isHovered || !chart_.hasBandsOnHoverOnly))
            paintRangeBand(painter, series, &series == &chart_.series.front());
    }
    for (const Axis::Tick& tick : chart_.x.ticks)
        paintVerticalLine(painter, tick.value, plotArea_.height(), style_.gridLine);
    paintRegions(painter);
    const QRect seriesRect = getSeriesRect();
    const bool hasYLabels = region.intersects(
        QRect(QPoint(area_.toRect().left(), seriesRect.top()), seriesRect.bottomLeft() - QPoint(1, 0)));
    backend_.paint(painter, hasYLabels ? area_ : seriesRect);
    paintMarkers(painter);
    for (const ChartData::Series& series : chart_.series) {
        if (series.isVisible && series.isDiscrete())
            paintDiscretePoints(painter, series);
    }
    if (chart_.hasEndLabels)
        paintEndLabels(painter);
    legend_.paint(painter, chart_, style_);
    if (region.intersects(getXLabelRect()))
        paintXLabels(painter);
}

QRect ChartRenderer::getSeriesRect() const
{
    const QRect plotRect = plotArea_.toAlignedRect();
    return {plotRect.topLeft() - QPoint(2, 6), QPoint(area_.toRect().right() - 4, getXLabelRect().top() - 1)};
}

QRect ChartRenderer::getXLabelRect() const
{
    QRect rect = area_.toRect().adjusted(4, 0, -4, -4);
    rect.setTop(static_cast<int>(plotArea_.bottom() + 0.45 * style_.font.pixelSize()));
    return rect;
}

/// The minimum is the same for all charts with end labels, so that their time axes are aligned.
double ChartRenderer::computeRightMargin() const
{
    const double em = style_.font.pixelSize();
    if (!chart_.hasEndLabels)
        return 2 * em;
    double margin = 6 * em;
    for (const ChartData::Series& series : chart_.series) {
        if (series.style == Style::Measured)
            margin = std::max(margin, measureText(series.name, style_.small) + 11);
    }
    return std::min(margin, area_.width() / 4);
}

void ChartRenderer::paintCrosshair(QPainter& painter, double x, const QString& heading) const
{
    const double pixel = std::floor(toPixel(x, 0).x()) + 0.5;
    painter.setPen(style_.secondaryText);
    painter.drawLine(QPointF(pixel, plotArea_.top()), QPointF(pixel, plotArea_.bottom()));

    std::vector<std::pair<ColorRole, QString>> rows;
    const QFontMetricsF metrics(style_.small);
    // Markers can be too dense for labels, so the heading names the latest one under the crosshair.
    QString title = heading;
    for (const ChartData::Marker& marker : chart_.markers) {
        if (std::abs(toPixel(marker.x, 0).x() - pixel) <= 4)
            title = heading + "  " + marker.label;
    }
    double width = measureText(title, style_.small);
    for (const ChartData::Series& series : chart_.series) {
        const bool hasReadout = series.style == Style::Measured || series.style == Style::Pinned;
        const ChartData::DataPoint* dataPoint =
            series.isVisible && hasReadout ? findPointAt(series, x) : nullptr;
        if (!dataPoint)
            continue;
        // An estimate of a fraction is compared with targets far below the resolution of a chart.
        const auto formatReadout = [&](double value) {
            return series.isDiscrete() && chart_.unit == Unit::Fraction
                       ? formatPercent(value)
                       : formatChartValue(value, chart_.unit);
        };
        const auto [low, mean, high] = dataPoint->value;
        const QString range = std::isfinite(high) && low < high && formatReadout(low) != formatReadout(high)
                                  ? QString("  (%1 – %2)").arg(formatReadout(low), formatReadout(high))
                                  : "";
        rows.emplace_back(series.colorRole, series.name + " " + formatReadout(mean) + range);
        width = std::max(width, 14 + measureText(rows.back().second, style_.small));
    }
    const double rowHeight = metrics.height();
    QRectF box(pixel + 8, plotArea_.top(), std::min(width + 14, plotArea_.width()),
               rowHeight * static_cast<double>(rows.size() + 1) + 8);
    if (box.right() > plotArea_.right())
        box.moveLeft(std::max(plotArea_.left(), pixel - 8 - box.width()));
    box.moveBottom(std::min(box.bottom(), plotArea_.bottom()));
    style_.drawCard(painter, box.toRect());
    QRectF row(box.left() + 7, box.top() + 4, box.width() - 12, rowHeight);
    drawLabel(painter, row, Qt::AlignLeft, title, style_.small, style_.secondaryText);
    for (const auto& [colorRole, text] : rows) {
        row.translate(0, rowHeight);
        style_.drawMarker(painter, colorRole, {row.left() + 4, row.center().y()}, 3.5);
        drawLabel(painter, row.adjusted(14, 0, 0, 0), Qt::AlignLeft, text, style_.small, style_.text);
    }
}

QPointF ChartRenderer::toPixel(double x, double y) const
{
    return {plotArea_.left() + plotArea_.width() * std::clamp(chart_.x.toFraction(x), 0.0, 1.0),
            plotArea_.bottom() - plotArea_.height() * std::clamp(yAxis_.toFraction(y), 0.0, 1.0)};
}

/// One polyline per contiguous range of values. Narrow gaps are interpolated to bound the polyline count.
void ChartRenderer::addPolylines(const ChartData::Series& series,
                                 std::vector<QtChartsBackend::Polyline>& polylines) const
{
    const Axis& x = chart_.x;
    const auto createPoint = [&](double xValue, double value) {
        return QPointF(std::clamp(x.toFraction(xValue), 0.0, 1.0), value);
    };
    const ChartData::DataPoint* previousPoint = nullptr;
    const auto finishPolyline = [&] {
        if (previousPoint && previousPoint->from != previousPoint->to)
            addPoint(polylines.back().points, createPoint(previousPoint->to, previousPoint->value.mean));
    };
    for (const ChartData::DataPoint& dataPoint : series.points) {
        const double mean = dataPoint.value.mean;
        if (!dataPoint.value.hasValue() || mean > yAxis_.high || dataPoint.to < x.low)
            continue;
        if (!previousPoint ||
            (dataPoint.from != dataPoint.to && dataPoint.from - previousPoint->to > (x.high - x.low) / 40)) {
            finishPolyline();
            polylines.push_back({createPen(series, style_), {createPoint(dataPoint.from, mean)}});
        }
        if (series.style == Style::Measured || series.style == Style::Pinned) {
            addPoint(polylines.back().points, createPoint(getMidpoint(dataPoint), mean));
        } else {
            addPoint(polylines.back().points, createPoint(dataPoint.from, mean));
            addPoint(polylines.back().points, createPoint(dataPoint.to, mean));
        }
        previousPoint = &dataPoint;
    }
    finishPolyline();
}

/// Paints min to max as a band, or as an error bar for a zero-width interval. Pixel-aligned rectangles are
/// much faster than a polygon. Their cost is per scan line, so adjacent ones of equal height are merged.
void ChartRenderer::paintRangeBand(QPainter& painter, const ChartData::Series& series,
                                   bool isBottomLayer) const
{
    const QColor bandColor = isBottomLayer
                                 ? blendColors(style_.background, style_.getColor(series.colorRole), 0.2)
                                 : style_.getColor(series.colorRole, 0.2);
    QRect pending;
    for (const auto& [from, to, value] : series.points) {
        if (!(value.min < value.max) || to < chart_.x.low)
            continue;
        const QPoint topLeft = toPixel(from, value.max).toPoint();
        const QPoint extent = toPixel(to, value.min).toPoint() - topLeft;
        const QRect rect(topLeft, QSize(extent.x(), extent.y()).expandedTo({1, 1}));
        if (from == to)
            painter.fillRect(rect.adjusted(-3, 0, 1, 0), style_.getColor(series.colorRole, 0.4));
        else if (rect.top() == pending.top() && rect.bottom() == pending.bottom() &&
                 rect.left() <= pending.right() + 1)
            pending.setRight(rect.right());
        else
            fillInSlices(painter, std::exchange(pending, rect), bandColor);
    }
    fillInSlices(painter, pending, bandColor);
}

/// Not antialiased, because the lines of both series cover the edges.
void ChartRenderer::paintGap(QPainter& painter, const ChartData::Series& upper,
                             const ChartData::Series& lower) const
{
    QPolygonF upperEdge;
    QPolygonF lowerEdge;
    for (const auto& [top, bottom] : std::views::zip(upper.points, lower.points)) {
        if (!bottom.value.hasValue())
            continue;
        const double x = &top == &upper.points.back() ? top.to : getMidpoint(top);
        upperEdge << toPixel(x, top.value.hasValue() ? top.value.mean : bottom.value.mean);
        lowerEdge.prepend(toPixel(x, bottom.value.mean));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(getGapColor(upper, style_));
    painter.drawPolygon(upperEdge + lowerEdge);
}

void ChartRenderer::paintDiscretePoints(QPainter& painter, const ChartData::Series& series) const
{
    for (const auto& [from, to, value] : series.points) {
        if (value.hasValue() && series.points.size() <= 64)
            style_.drawMarker(painter, series.colorRole, toPixel(from, value.mean),
                              style_.font.pixelSize() / 4.3);
    }
}

void ChartRenderer::paintEndLabels(QPainter& painter) const
{
    struct EndLabel {
        double y;
        const ChartData::Series* series;
    };
    std::vector<EndLabel> labels;
    for (const ChartData::Series& series : chart_.series) {
        if (!series.isVisible || series.style != Style::Measured || series.isAllZero())
            continue;
        // The mean of the last points, so that labels do not follow the noise of a line.
        double sum = 0;
        int count = 0;
        for (const ChartData::DataPoint& dataPoint :
             series.points | std::views::reverse | std::views::take(4)) {
            if (dataPoint.value.hasValue()) {
                sum += dataPoint.value.mean;
                ++count;
            }
        }
        if (count > 0)
            labels.push_back({toPixel(0, sum / count).y(), &series});
    }
    // Overlapping labels move down, then up from the bottom edge.
    std::ranges::stable_sort(labels, {}, &EndLabel::y);
    const double rowHeight = style_.small.pixelSize() + 1;
    const QRectF bounds = getSeriesRect();
    for (double minY = bounds.top() + rowHeight / 2 + 1; EndLabel& label : labels) {
        label.y = std::max(label.y, minY);
        minY = label.y + rowHeight;
    }
    for (double maxY = bounds.bottom() - rowHeight / 2 - 2;
         const auto& [y, series] : labels | std::views::reverse) {
        const double top = std::min(y, maxY) - rowHeight / 2;
        if (top < bounds.top())
            break;
        drawLabel(painter,
                  QRectF(QPointF(plotArea_.right() + 5, top), QPointF(bounds.right(), top + rowHeight)),
                  Qt::AlignLeft, series->name, style_.small, style_.getColor(series->colorRole));
        maxY = top - rowHeight / 2;
    }
}

/// Omits a label that would overlap the one to its right.
void ChartRenderer::paintXLabels(QPainter& painter) const
{
    const double em = style_.font.pixelSize();
    const QRectF bounds = getXLabelRect();
    double maxRight = bounds.right();
    for (const auto& [value, label] : chart_.x.ticks | std::views::reverse) {
        QRectF rect(0, bounds.top(), measureText(label, style_.small), 1.15 * em);
        rect.moveLeft(std::min(toPixel(value, 0).x() - rect.width() / 2, bounds.right() - rect.width()));
        if (rect.right() > maxRight + 0.5 || rect.left() < bounds.left())
            continue;
        drawLabel(painter, rect, Qt::AlignLeft, label, style_.small, style_.secondaryText);
        maxRight = rect.left() - em / 2;
    }
    drawLabel(painter, {plotArea_.left(), area_.bottom() - 1.6 * em, plotArea_.width(), 1.3 * em},
              Qt::AlignHCenter, chart_.x.title, style_.small, style_.secondaryText);
}

void ChartRenderer::paintVerticalLine(QPainter& painter, double x, double height, const QColor& color) const
{
    painter.fillRect(QRectF(std::floor(toPixel(x, 0).x()), std::floor(plotArea_.top()), 1, height), color);
}

void ChartRenderer::paintRegions(QPainter& painter) const
{
    for (const auto& [from, to, label] : chart_.regions) {
        const QRectF region(toPixel(from, yAxis_.high), toPixel(to, yAxis_.low));
        painter.setPen(style_.getColor(ColorRole::Completed));
        painter.setBrush(style_.getColor(ColorRole::Completed, 0.07));
        painter.drawRect(region);
        drawLabel(painter, {region.topLeft(), QSizeF(region.width(), 22)}, Qt::AlignHCenter, label,
                  style_.small, style_.text);
    }
}

/// Iterates in reverse, so that the latest event keeps its label when labels overlap. Among many markers,
/// labels are sparse, and a marker without one is only a tick.
void ChartRenderer::paintMarkers(QPainter& painter) const
{
    const QFontMetricsF metrics(style_.small);
    const bool isDense =
        chart_.markers.size() > 4 && std::ranges::none_of(chart_.series, &ChartData::Series::isDiscrete);
    const double labelSpacing = isDense ? plotArea_.width() / 6 : 2;
    const QColor lineColor = blendColors(style_.background, style_.secondaryText, 0.6);
    painter.setRenderHint(QPainter::Antialiasing, false);
    std::vector<double> rowRightEdges(isDense ? 1 : 2, plotArea_.right());
    std::vector<std::pair<QRectF, QString>> labels;
    double previousPixel = INFINITY;
    for (const auto& [x, label] : chart_.markers | std::views::reverse) {
        const double pixel = std::floor(toPixel(x, 0).x());
        if (isDense && previousPixel - pixel < 3)
            continue;
        previousPixel = pixel;
        const double width = measureText(label, style_.small) + 6;
        const double left = pixel + 1 + width <= plotArea_.right() ? pixel + 1 : pixel - width;
        const auto row =
            std::ranges::find_if(rowRightEdges, [&](double edge) { return left + width <= edge; });
        const bool hasLabel = !label.isEmpty() && row != rowRightEdges.end() && left >= plotArea_.left();
        paintVerticalLine(painter, x, hasLabel || !isDense ? plotArea_.height() : metrics.height() / 3,
                          lineColor);
        if (!hasLabel)
            continue;
        const double rowOffset = isDense ? 1.0 / 3 : static_cast<double>(row - rowRightEdges.begin());
        labels.emplace_back(
            QRectF(left, plotArea_.top() + 1 + metrics.height() * rowOffset, width, metrics.height()), label);
        *row = left - labelSpacing;
    }
    QColor labelBackground = style_.background;
    labelBackground.setAlphaF(0.75F);
    for (const auto& [rect, label] : labels) {
        painter.fillRect(rect, labelBackground);
        drawLabel(painter, rect, Qt::AlignHCenter, label, style_.small, style_.secondaryText);
    }
}

} // namespace poolscope
