#include "ui/widgets/RangeChart.h"

#include <QApplication>
#include <QMouseEvent>

namespace poolscope {

void RangeChart::showRange(Limit from, Limit to)
{
    ChartData chart = getRenderer().getChart();
    chart.regions.clear();
    if (from || to)
        chart.regions.push_back(
            {from ? toSeconds(*from) : chart.x.low, to ? toSeconds(*to) : chart.x.high, {}});
    setChart(std::move(chart));
}

void RangeChart::mousePressEvent(QMouseEvent* event)
{
    // The margins beside the plot area count, so that a drag can start at either end of the axis.
    if (event->button() == Qt::LeftButton && event->position().y() >= getRenderer().getPlotArea().top())
        dragStartX_ = event->position().x();
    else
        ChartWidget::mousePressEvent(event);
}

void RangeChart::mouseMoveEvent(QMouseEvent* event)
{
    if (!dragStartX_)
        return ChartWidget::mouseMoveEvent(event);
    setCrosshair({});
    const auto [from, to] = computeRange(event->position().x());
    showRange(from, to);
}

void RangeChart::mouseReleaseEvent(QMouseEvent* event)
{
    if (!dragStartX_ || event->button() != Qt::LeftButton)
        return;
    const auto [from, to] = computeRange(event->position().x());
    dragStartX_.reset();
    showRange(from, to);
    emit rangeSelected(from, to);
}

std::pair<RangeChart::Limit, RangeChart::Limit> RangeChart::computeRange(double x) const
{
    const QRectF plotArea = getRenderer().getPlotArea();
    const double left = std::max(std::min(x, *dragStartX_), plotArea.left());
    const double right = std::min(std::max(x, *dragStartX_), plotArea.right());
    if (right - left < QApplication::startDragDistance())
        return {};
    const Axis& axis = getRenderer().getChart().x;
    const double secondsPerPixel = (axis.high - axis.low) / plotArea.width();
    const Duration step = roundUpSpan(fromSeconds(secondsPerPixel));
    const auto toLimit = [&](double pixel) -> Limit {
        if (pixel <= plotArea.left() || pixel >= plotArea.right())
            return {};
        return (fromSeconds(axis.low + (pixel - plotArea.left()) * secondsPerPixel) + step / 2) / step * step;
    };
    return {toLimit(left), toLimit(right)};
}

} // namespace poolscope
