#pragma once

#include "ui/widgets/ChartWidget.h"

namespace poolscope {

/// A chart over time on which a drag selects a range.
class RangeChart : public ChartWidget {
    Q_OBJECT

public:
    /// An empty limit is the corresponding end of the axis.
    using Limit = std::optional<TimePoint>;

    /// Outlines the range, unless both limits are empty. setChart() removes the outline.
    void showRange(Limit from, Limit to);

signals:
    /// A click without a drag selects the whole axis.
    void rangeSelected(Limit from, Limit to);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The limits of a drag from `dragStartX_` to `x`, in pixels.
    std::pair<Limit, Limit> computeRange(double x) const;

    std::optional<double> dragStartX_;
};

} // namespace poolscope
