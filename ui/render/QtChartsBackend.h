#pragma once

#include "ui/render/Axis.h"
#include "ui/render/RenderStyle.h"

#include <QGraphicsScene>
#include <QPen>

class QCategoryAxis;
class QChart;
class QLineSeries;

namespace poolscope {

/// Draws the y axis and series. It is the only user of Qt Charts, which is deprecated since Qt 6.10.
/// x is a fraction of the plot width, because a change of an axis costs more than the rest of a frame.
class QtChartsBackend {
public:
    struct Polyline {
        QPen pen;
        QList<QPointF> points;
    };

    QtChartsBackend();

    /// `plotArea` is the part of `area` inside the axes. Returns whether the layout changed, which is slow.
    bool updateLayout(const QRectF& area, const QRectF& plotArea, const Axis& y, const RenderStyle& style);
    /// The points must lie within the axes, because SVG does not clip.
    void setPolylines(const std::vector<Polyline>& polylines);
    void paint(QPainter& painter, const QRectF& exposed);

    /// The points of each non-empty series.
    QList<QList<QPointF>> getSeries() const;

private:
    QGraphicsScene scene_;
    QChart* chart_;
    QCategoryAxis* xAxis_;
    QCategoryAxis* yAxis_;
    std::vector<QLineSeries*> series_;

    QRectF area_;
    QRectF plotArea_;
    Axis y_;
    std::optional<RenderStyle> style_;
};

} // namespace poolscope
