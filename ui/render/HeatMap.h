#pragma once

#include "core/experiment/Sweep.h"
#include "ui/render/RenderStyle.h"

#include <QRectF>

namespace poolscope {

/// One metric of a sweep over two parameters, with the cells that meet the targets outlined.
class HeatMap {
public:
    HeatMap(std::shared_ptr<const Sweep> sweep, const Metric& metric);

    void paint(QPainter& painter, const QRectF& area, const RenderStyle& style,
               std::optional<int> highlightedCell = {}) const;
    std::optional<int> findCellAt(QPointF point, const QRectF& area, const RenderStyle& style) const;
    /// The index of the cell at the given offsets from `cell`, clamped to the grid. Rows count upwards.
    int offsetCell(int cell, int columnOffset, int rowOffset) const;

private:
    static QRectF getGridRect(const QRectF& area, const RenderStyle& style);
    QRectF getCellRect(int column, int row, const QRectF& grid) const;
    const Evaluation* getCell(int column, int row) const;
    double normalizeValue(double value) const;
    void paintCells(QPainter& painter, const QRectF& grid, const RenderStyle& style) const;
    void paintOutline(QPainter& painter, const QRectF& grid) const;
    void paintScales(QPainter& painter, const QRectF& area, const QRectF& grid,
                     const RenderStyle& style) const;

    std::shared_ptr<const Sweep> sweep_;
    const Metric* metric_;
    Sweep::Cells cells_;
    int columnCount_;
    int rowCount_;
    double minValue_ = INFINITY;
    double maxValue_ = 0;
    bool isLogarithmic_ = false;
};

} // namespace poolscope
