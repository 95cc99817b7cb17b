#include "ui/render/ChartData.h"

namespace poolscope {

bool ChartData::Series::isAllZero() const
{
    return style == Style::Measured && !points.empty() && !isDiscrete() &&
           std::ranges::none_of(points, [](const DataPoint& dataPoint) { return dataPoint.value.max > 0; });
}

Axis ChartData::computeYAxis() const
{
    if (maxY)
        return Axis::createFromZero(*maxY, unit);
    const auto getMaxValue = [this](Series::Style style, double cutoff) {
        double maxValue = 0;
        for (const Series& chartSeries : series) {
            for (const DataPoint& dataPoint : chartSeries.points) {
                if (chartSeries.isVisible && chartSeries.style == style && dataPoint.value.max <= cutoff)
                    maxValue = std::max<double>(maxValue, dataPoint.value.max);
            }
        }
        return maxValue;
    };
    const double maxMeasuredValue = std::max(getMaxValue(Series::Style::Measured, INFINITY),
                                             getMaxValue(Series::Style::Pinned, INFINITY));
    const double cutoff = maxMeasuredValue > 0 || unit == Unit::Count
                              ? std::max(10 * maxMeasuredValue, unit == Unit::Count ? 64.0 : 0.0)
                              : INFINITY;
    return Axis::createFromZero(std::max({maxMeasuredValue, getMaxValue(Series::Style::Limit, cutoff),
                                          getMaxValue(Series::Style::Theory, cutoff)}),
                                unit);
}

void ChartData::addHorizontalLine(const QString& name, ColorRole colorRole, Series::Style style, double value)
{
    series.push_back(
        {name,
         colorRole,
         style,
         {{x.low, x.high, MinMeanMax::fromValue(value)}},
         style == Series::Style::Theory ? formatChartValue(value, unit) : formatValue(value, unit)});
}

QString formatChartValue(double value, Unit unit)
{
    const double resolution = unit == Unit::Seconds ? 1e-6 : unit == Unit::Fraction ? 1e-4 : 0.01;
    if (value > 0 && value < resolution)
        return "<" + formatValue(resolution, unit);
    return formatValue(value < 100 * resolution ? std::round(value / resolution) * resolution : value, unit);
}

} // namespace poolscope
