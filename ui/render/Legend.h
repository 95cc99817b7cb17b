#pragma once

#include "ui/render/ChartData.h"

#include <QPen>

namespace poolscope {

QPen createPen(const ChartData::Series& series, const RenderStyle& style);
/// The fill of the area that `series.shadesGapToNext` selects.
QColor getGapColor(const ChartData::Series& series, const RenderStyle& style);

/// A chart's title and the name and value of each series, in a flow layout above the plot area.
class Legend {
public:
    /// Returns the required height.
    double updateLayout(const ChartData& chart, const QRectF& area, const RenderStyle& style);
    void paint(QPainter& painter, const ChartData& chart, const RenderStyle& style) const;

    std::optional<std::size_t> findSeriesAt(QPointF point) const;

private:
    QRectF titleRect_;
    std::vector<QRectF> entryRects_;
};

} // namespace poolscope
