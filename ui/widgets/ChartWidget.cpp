#include "ui/widgets/ChartWidget.h"

#include "core/base/Tr.h"

#include <QCoreApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace poolscope {

ChartWidget::ChartWidget(QWidget* parent) : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(Tr::tr("Chart"));
    setAccessibleDescription(
        Tr::tr("Keys 1 to 9 show or hide lines, and the comma and full stop move the crosshair."));
}

void ChartWidget::setChart(ChartData chart)
{
    if (!chart.title.isEmpty() && chart.title != accessibleName())
        setAccessibleName(chart.title);
    update(renderer_.setChart(applyHiddenSeries(std::move(chart)), rect(), RenderStyle::fromWidget(*this)));
}

void ChartWidget::setCrosshair(std::optional<double> x, const QString& heading)
{
    if (x == crosshairX_ && heading == crosshairHeading_)
        return;
    crosshairX_ = x;
    crosshairHeading_ = heading;
    update(renderer_.getSeriesRect());
}

ChartData ChartWidget::applyHiddenSeries(ChartData chart) const
{
    for (ChartData::Series& series : chart.series)
        series.isVisible = !hiddenSeriesNames_.contains(series.name);
    return chart;
}

void ChartWidget::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    const bool isPartialRepaint = rect().adjusted(4, 4, -4, -4).contains(event->rect());
    painter.fillRect(event->rect(), isPartialRepaint ? palette().base() : palette().window());
    if (isPartialRepaint)
        renderer_.paintContents(painter, event->region(), crosshairX_.has_value());
    else
        renderer_.paint(painter, rect(), crosshairX_.has_value());
    if (crosshairX_)
        renderer_.paintCrosshair(painter, *crosshairX_, crosshairHeading_);
    if (!isPartialRepaint)
        drawFocusRing(painter, *this);
}

void ChartWidget::resizeEvent(QResizeEvent* /*event*/)
{
    setChart(renderer_.getChart());
}

void ChartWidget::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        setChart(renderer_.getChart());
}

void ChartWidget::mousePressEvent(QMouseEvent* event)
{
    dragPosition_.reset();
    if (event->button() != Qt::LeftButton)
        return;
    if (const auto seriesIndex = renderer_.getLegend().findSeriesAt(event->position())) {
        toggleSeries(*seriesIndex);
    } else if (renderer_.getPlotArea().contains(event->position())) {
        dragPosition_ = toPlotFraction(event->position());
        emit clicked(*dragPosition_);
    }
}

void ChartWidget::mouseMoveEvent(QMouseEvent* event)
{
    const double position = toPlotFraction(event->position());
    if (dragPosition_ && event->buttons().testFlag(Qt::LeftButton))
        emit panned(*std::exchange(dragPosition_, position) - position);
    setCursor(renderer_.getLegend().findSeriesAt(event->position()) ? Qt::PointingHandCursor
                                                                    : Qt::ArrowCursor);
    emit hovered(renderer_.getPlotArea().contains(event->position()) ? std::optional(position)
                                                                     : std::nullopt);
}

void ChartWidget::leaveEvent(QEvent* /*event*/)
{
    emit hovered({});
}

void ChartWidget::wheelEvent(QWheelEvent* event)
{
    if (event->angleDelta().y() != 0)
        emit zoomed(std::pow(0.8, event->angleDelta().y() / 120.0),
                    std::clamp(toPlotFraction(event->position()), 0.0, 1.0));
}

void ChartWidget::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const double position = crosshairX_ ? renderer_.getChart().x.toFraction(*crosshairX_) : 1.0;
    const auto& series = renderer_.getChart().series;
    const double stride =
        std::max(0.02, 1.0 / std::max<double>(series.empty() ? 0 : series.front().points.size(), 1));
    if (key >= Qt::Key_1 && key <= Qt::Key_9)
        toggleSeries(key - Qt::Key_1);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        emit panned(key == Qt::Key_Left ? -0.1 : 0.1);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        emit zoomed(key == Qt::Key_Minus ? 2 : 0.5, position);
    else if (key == Qt::Key_Comma || key == Qt::Key_Period)
        emit hovered(std::clamp(position + (key == Qt::Key_Comma ? -stride : stride), 0.0, 1.0));
    else if (key == Qt::Key_Return && crosshairX_)
        emit clicked(position);
    else if (key == Qt::Key_Escape)
        emit hovered({});
    else
        QWidget::keyPressEvent(event);
}

void ChartWidget::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(Tr::tr("&Copy this chart"), this,
                    [this] { requestExport(ChartExportEvent::Destination::Clipboard); });
    menu->addAction(Tr::tr("&Export this chart…"), this,
                    [this] { requestExport(ChartExportEvent::Destination::Dialog); });
    menu->addSeparator();
    emit contextMenuCreated(menu);
    QMenu* seriesMenu = menu->addMenu(Tr::tr("&Lines"));
    QSet<QString> names;
    for (std::size_t i = 0; i < renderer_.getChart().series.size(); ++i) {
        const ChartData::Series& series = renderer_.getChart().series[i];
        if (names.contains(series.name))
            continue;
        names.insert(series.name);
        QAction* action = seriesMenu->addAction(QString(series.name).replace('&', "&&"), this,
                                                [this, i] { toggleSeries(i); });
        action->setCheckable(true);
        action->setChecked(series.isVisible);
    }
    menu->popup(event->globalPos());
}

double ChartWidget::toPlotFraction(QPointF point) const
{
    return (point.x() - renderer_.getPlotArea().left()) / renderer_.getPlotArea().width();
}

void ChartWidget::toggleSeries(std::size_t seriesIndex)
{
    if (seriesIndex >= renderer_.getChart().series.size())
        return;
    const QString name = renderer_.getChart().series[seriesIndex].name;
    if (!hiddenSeriesNames_.remove(name))
        hiddenSeriesNames_.insert(name);
    setChart(renderer_.getChart());
}

/// The event is posted, so that the menu is closed before a modal dialog opens.
void ChartWidget::requestExport(ChartExportEvent::Destination destination)
{
    QCoreApplication::postEvent(window(), new ChartExportEvent(renderer_.getChart(), destination));
}

} // namespace poolscope
