#pragma once

#include "ui/render/Legend.h"
#include "ui/render/QtChartsBackend.h"

#include <QRegion>

namespace poolscope {

/// Paints a ChartData on a widget or into a file.
class ChartRenderer {
public:
    /// Returns the region that needs repainting.
    QRegion setChart(ChartData chart, const QRectF& area, const RenderStyle& style);
    /// Paints the whole chart with its card.
    void paint(QPainter& painter, const QRectF& area, bool isHovered = false);
    /// Paints over a cleared `region`. Skips the axis labels outside of it, which are slow to paint.
    void paintContents(QPainter& painter, const QRegion& region, bool isHovered);
    /// Paints a vertical line at `x` and a box with the value of each measured series there.
    void paintCrosshair(QPainter& painter, double x, const QString& heading) const;

    const ChartData& getChart() const { return chart_; }
    const Legend& getLegend() const { return legend_; }
    const QtChartsBackend& getBackend() const { return backend_; }
    QRectF getPlotArea() const { return plotArea_; }
    /// The plot area and the end labels.
    QRect getSeriesRect() const;

private:
    QPointF toPixel(double x, double y) const;
    void addPolylines(const ChartData::Series& series,
                      std::vector<QtChartsBackend::Polyline>& polylines) const;
    void paintRangeBand(QPainter& painter, const ChartData::Series& series, bool isBottomLayer) const;
    void paintGap(QPainter& painter, const ChartData::Series& upper, const ChartData::Series& lower) const;
    void paintDiscretePoints(QPainter& painter, const ChartData::Series& series) const;
    void paintEndLabels(QPainter& painter) const;
    void paintXLabels(QPainter& painter) const;
    void paintRegions(QPainter& painter) const;
    void paintMarkers(QPainter& painter) const;
    void paintVerticalLine(QPainter& painter, double x, double height, const QColor& color) const;
    QRect getXLabelRect() const;
    double computeRightMargin() const;

    ChartData chart_;
    RenderStyle style_{RenderStyle::ColorScheme::Light};
    QRectF area_;
    QRectF plotArea_;
    Axis yAxis_;
    Legend legend_;
    QtChartsBackend backend_;
};

} // namespace poolscope
