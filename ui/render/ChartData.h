#pragma once

#include "core/stats/TimeSeries.h"
#include "ui/render/Axis.h"
#include "ui/render/RenderStyle.h"

namespace poolscope {

/// The contents of a chart as plain data. ChartRenderer paints it.
struct ChartData {
    /// Min, mean and max over an interval or, if `from == to`, a value with its error bar.
    struct DataPoint {
        double from;
        double to;
        MinMeanMax value;
    };

    struct Series {
        enum class Style { Measured, Limit, Theory, Pinned };

        QString name;
        ColorRole colorRole;
        Style style = Style::Measured;
        std::vector<DataPoint> points{};
        /// Displayed after `name` in the legend.
        QString legendValue{};
        bool isVisible = true;
        /// Shades the area between this series and the next one, which must have the same intervals.
        bool shadesGapToNext = false;

        bool isAllZero() const;
        /// Whether the points are separate estimates, as in a sweep, instead of intervals of time.
        bool isDiscrete() const { return !points.empty() && points.front().from == points.front().to; }
    };

    struct Marker {
        double x;
        QString label;
    };

    /// An outlined interval of the x axis.
    struct Region {
        double from;
        double to;
        QString label;
    };

    QString title;
    Unit unit = Unit::Number;
    std::vector<Series> series{};
    std::vector<Marker> markers{};
    std::vector<Region> regions{};
    Axis x{};
    /// If set, the y axis covers this value instead of the series. Larger values lie on its upper edge.
    std::optional<double> maxY{};
    /// Whether each measured series has its name in a margin beside the end of its line.
    bool hasEndLabels = false;
    /// Whether min-max bands are painted only together with the crosshair.
    bool hasBandsOnHoverOnly = false;

    /// Covers the visible series. Excludes limits far above the measured values, which would compress them.
    Axis computeYAxis() const;
    /// Adds a constant series over the full range of `x`.
    void addHorizontalLine(const QString& name, ColorRole colorRole, Series::Style style, double value);
};

/// Like formatValue(), but rounded to the resolution that is useful on a chart: "0.04", "<0.01".
QString formatChartValue(double value, Unit unit);

} // namespace poolscope
