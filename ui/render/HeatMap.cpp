#include "ui/render/HeatMap.h"

#include "core/base/Tr.h"
#include "ui/render/Axis.h"

#include <QPainter>

namespace poolscope {
namespace {

/// Five stops of van der Walt and Smith's viridis. Its lightness is monotonic, so it is legible in grayscale.
QColor getColormapColor(double normalizedValue)
{
    static const std::array stops{QColor(0x440154), QColor(0x3b528b), QColor(0x21918c), QColor(0x5ec962),
                                  QColor(0xfde725)};
    const double position = std::clamp(normalizedValue, 0.0, 0.9999) * (stops.size() - 1);
    const auto index = static_cast<std::size_t>(position);
    return blendColors(stops[index], stops[index + 1], position - std::floor(position));
}

} // namespace

HeatMap::HeatMap(std::shared_ptr<const Sweep> sweep, const Metric& metric)
    : sweep_(std::move(sweep)), metric_(&metric), cells_(sweep_->getCells()),
      columnCount_(static_cast<int>(sweep_->getAxes()[0].values.size())),
      rowCount_(static_cast<int>(sweep_->getAxes()[1].values.size()))
{
    double minPositiveValue = INFINITY;
    for (const auto& cell : cells_) {
        if (const double value = cell ? (*cell)[metric].mean : NAN; std::isfinite(value)) {
            minValue_ = std::min(minValue_, value);
            maxValue_ = std::max(maxValue_, value);
            minPositiveValue = value > 0 ? std::min(minPositiveValue, value) : minPositiveValue;
        }
    }
    // Wait times and losses span orders of magnitude, and a linear scale would hide the small values.
    isLogarithmic_ = metric.unit != Unit::Number && maxValue_ > 100 * minPositiveValue;
    minValue_ = isLogarithmic_ ? std::max(minPositiveValue, maxValue_ / 1e4) : std::min(minValue_, maxValue_);
}

void HeatMap::paint(QPainter& painter, const QRectF& area, const RenderStyle& style,
                    std::optional<int> highlightedCell) const
{
    const QRectF grid = getGridRect(area, style);
    style.drawCard(painter, area);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintCells(painter, grid, style);
    paintScales(painter, area, grid, style);
    paintOutline(painter, grid);
    if (highlightedCell) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(style.getColor(ColorRole::Dropped), 2, Qt::DotLine));
        painter.drawRect(getCellRect(*highlightedCell / rowCount_, *highlightedCell % rowCount_, grid));
    }
}

std::optional<int> HeatMap::findCellAt(QPointF point, const QRectF& area, const RenderStyle& style) const
{
    const QRectF grid = getGridRect(area, style);
    if (!grid.contains(point))
        return {};
    return offsetCell(0, static_cast<int>((point.x() - grid.left()) / grid.width() * columnCount_),
                      static_cast<int>((grid.bottom() - point.y()) / grid.height() * rowCount_));
}

int HeatMap::offsetCell(int cell, int columnOffset, int rowOffset) const
{
    return std::clamp(cell / rowCount_ + columnOffset, 0, columnCount_ - 1) * rowCount_ +
           std::clamp(cell % rowCount_ + rowOffset, 0, rowCount_ - 1);
}

QRectF HeatMap::getGridRect(const QRectF& area, const RenderStyle& style)
{
    const double em = style.font.pixelSize();
    return area.adjusted(8 * em, 4.2 * em, -9 * em, -3.6 * em);
}

QRectF HeatMap::getCellRect(int column, int row, const QRectF& grid) const
{
    const auto toPixelX = [&](int edge) {
        return std::round(grid.left() + grid.width() * edge / columnCount_);
    };
    const auto toPixelY = [&](int edge) {
        return std::round(grid.bottom() - grid.height() * edge / rowCount_);
    };
    return {QPointF(toPixelX(column), toPixelY(row + 1)), QPointF(toPixelX(column + 1), toPixelY(row))};
}

const Evaluation* HeatMap::getCell(int column, int row) const
{
    return column >= 0 && column < columnCount_ && row >= 0 && row < rowCount_
               ? cells_[column * rowCount_ + row].get()
               : nullptr;
}

double HeatMap::normalizeValue(double value) const
{
    if (value <= minValue_)
        return 0;
    return isLogarithmic_ ? std::log(value / minValue_) / std::log(maxValue_ / minValue_)
                          : (value - minValue_) / (maxValue_ - minValue_);
}

void HeatMap::paintCells(QPainter& painter, const QRectF& grid, const RenderStyle& style) const
{
    const bool fitsLabels = grid.width() / columnCount_ > 4.6 * style.small.pixelSize() &&
                            grid.height() / rowCount_ > 1.2 * style.small.pixelSize();
    for (int column = 0; column < columnCount_; ++column) {
        for (int row = 0; row < rowCount_; ++row) {
            const QRectF rect = getCellRect(column, row, grid);
            // A pending cell shows the faded color of the nearest computed cell on a coarser grid.
            const Evaluation* cell = nullptr;
            for (int level = 0; !cell && level < 15; ++level)
                cell = getCell(column >> level << level, row >> level << level);
            if (!cell || !(*cell)[*metric_].hasValue()) {
                painter.fillRect(rect, style.window);
                continue;
            }
            const double value = (*cell)[*metric_].mean;
            const bool isComputed = cell == getCell(column, row);
            const QColor textColor = normalizeValue(value) > 0.6 ? Qt::black : Qt::white;
            painter.fillRect(rect, blendColors(getColormapColor(normalizeValue(value)), style.background,
                                               isComputed ? 0 : 0.45));
            if (isComputed && cell->isUnstable) {
                painter.setPen(blendColors(textColor, getColormapColor(normalizeValue(value)), 0.5));
                painter.drawLine(rect.bottomLeft(), rect.topRight());
            }
            if (isComputed && fitsLabels)
                drawLabel(painter, rect, Qt::AlignHCenter, formatValue(value, metric_->unit), style.small,
                          textColor);
        }
    }
}

void HeatMap::paintOutline(QPainter& painter, const QRectF& grid) const
{
    const auto isPassing = [this](int column, int row) {
        return !sweep_->getTargets().empty() && getCell(column, row) &&
               getCell(column, row)->verdict == Verdict::Pass;
    };
    QList<QLineF> edges;
    for (int column = 0; column <= columnCount_; ++column) {
        for (int row = 0; row <= rowCount_; ++row) {
            const QRectF rect = getCellRect(column, row, grid);
            if (isPassing(column, row) != isPassing(column - 1, row))
                edges << QLineF(rect.bottomLeft(), rect.topLeft());
            if (isPassing(column, row) != isPassing(column, row - 1))
                edges << QLineF(rect.bottomLeft(), rect.bottomRight());
        }
    }
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(Qt::white, 2)}) {
        painter.setPen(pen);
        painter.drawLines(edges);
    }
}

void HeatMap::paintScales(QPainter& painter, const QRectF& area, const QRectF& grid,
                          const RenderStyle& style) const
{
    const double em = style.font.pixelSize();
    const SweepAxis& xAxis = sweep_->getAxes()[0];
    const SweepAxis& yAxis = sweep_->getAxes()[1];
    const QRectF titleRect(area.left() + 10, area.top() + 6, area.width() - 20, 1.6 * em);
    QStringList legendNotes;
    if (!sweep_->getTargets().empty())
        legendNotes << (std::ranges::any_of(
                            cells_, [](const auto& cell) { return cell && cell->verdict == Verdict::Pass; })
                            ? Tr::tr("Outlined: meets the targets.")
                            : Tr::tr("No cell meets the targets."));
    if (std::ranges::any_of(cells_, [](const auto& cell) { return cell && cell->isUnstable; }))
        legendNotes << Tr::tr("Struck through: the backlog was still growing.");
    drawLabel(painter, titleRect, Qt::AlignLeft, metric_->getLabel(), style.bold, style.text);
    drawLabel(painter, titleRect, Qt::AlignRight, legendNotes.join(' '), style.small, style.secondaryText);
    drawLabel(painter, titleRect.translated(0, 1.7 * em), Qt::AlignLeft,
              formatAxisTitle(*yAxis.parameter, sweep_->getScenario().settings), style.small,
              style.secondaryText);
    drawLabel(painter, {grid.left(), grid.bottom() + 1.7 * em, grid.width(), 1.5 * em}, Qt::AlignHCenter,
              formatAxisTitle(*xAxis.parameter, sweep_->getScenario().settings), style.small,
              style.secondaryText);

    const double maxWidth =
        QFontMetricsF(style.small).horizontalAdvance(std::ranges::max(xAxis.values, {}, &QString::size)) + em;
    const int columnStep = static_cast<int>(std::ceil(maxWidth / (grid.width() / columnCount_)));
    for (int column = 0; column < columnCount_; column += std::max(columnStep, 1))
        drawLabel(
            painter,
            {getCellRect(column, 0, grid).center().x() - maxWidth / 2, grid.bottom() + 2, maxWidth, 1.5 * em},
            Qt::AlignHCenter, xAxis.values[column], style.small, style.secondaryText);
    const int rowStep = static_cast<int>(std::ceil(1.3 * em / (grid.height() / rowCount_)));
    for (int row = 0; row < rowCount_; row += std::max(rowStep, 1))
        drawLabel(painter, {area.left() + 4, getCellRect(0, row, grid).center().y() - em, 7.2 * em, 2 * em},
                  Qt::AlignRight, yAxis.values[row], style.small, style.secondaryText);

    constexpr int bandCount = 32;
    for (int band = 0; band < bandCount; ++band)
        painter.fillRect(QRectF(grid.right() + em,
                                std::floor(grid.bottom() - grid.height() * (band + 1) / bandCount), em,
                                std::ceil(grid.height() / bandCount) + 1),
                         getColormapColor((band + 0.5) / bandCount));
    for (const double normalizedValue : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const double value = isLogarithmic_ ? minValue_ * std::pow(maxValue_ / minValue_, normalizedValue)
                                            : minValue_ + normalizedValue * (maxValue_ - minValue_);
        drawLabel(
            painter,
            {grid.right() + 2.5 * em, grid.bottom() - grid.height() * normalizedValue - em, 6.3 * em, 2 * em},
            Qt::AlignLeft,
            (isLogarithmic_ && normalizedValue == 0 ? "≤ " : "") + formatValue(value, metric_->unit),
            style.small, style.secondaryText);
    }
}

} // namespace poolscope
