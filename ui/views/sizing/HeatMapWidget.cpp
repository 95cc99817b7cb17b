#include "ui/views/sizing/HeatMapWidget.h"

#include "core/base/Tr.h"

#include <QMouseEvent>
#include <QPainter>

namespace poolscope {

HeatMapWidget::HeatMapWidget()
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(360, 180);
    setAccessibleName(Tr::tr("Heat map"));
    setAccessibleDescription(Tr::tr("The arrow keys choose a cell, and Enter loads it."));
}

void HeatMapWidget::setMap(HeatMap heatMap)
{
    heatMap_ = std::move(heatMap);
    update();
}

void HeatMapWidget::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (heatMap_)
        heatMap_->paint(painter, rect(), RenderStyle::fromWidget(*this), highlightedCell_);
    drawFocusRing(painter, *this);
}

void HeatMapWidget::mouseMoveEvent(QMouseEvent* event)
{
    if (heatMap_)
        highlightCell(heatMap_->findCellAt(event->position(), rect(), RenderStyle::fromWidget(*this)));
}

void HeatMapWidget::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
    if (highlightedCell_)
        emit cellActivated(*highlightedCell_);
}

void HeatMapWidget::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int columnOffset = int{key == Qt::Key_Right} - int{key == Qt::Key_Left};
    const int rowOffset = int{key == Qt::Key_Up} - int{key == Qt::Key_Down};
    if (heatMap_ && (columnOffset != 0 || rowOffset != 0))
        highlightCell(highlightedCell_ ? heatMap_->offsetCell(*highlightedCell_, columnOffset, rowOffset)
                                       : 0);
    else if (highlightedCell_ && (key == Qt::Key_Return || key == Qt::Key_Enter))
        emit cellActivated(*highlightedCell_);
    else
        QWidget::keyPressEvent(event);
}

void HeatMapWidget::highlightCell(std::optional<int> cell)
{
    if (std::exchange(highlightedCell_, cell) == cell)
        return;
    update();
    if (cell)
        emit cellHovered(*cell);
}

} // namespace poolscope
