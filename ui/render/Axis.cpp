#include "ui/render/Axis.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "core/config/System.h"

namespace poolscope {

Axis Axis::createFromZero(double maxValue, Unit unit)
{
    const double upperBound = maxValue > 0                                      ? maxValue * 1.04
                              : unit == Unit::Seconds || unit == Unit::Fraction ? 0.01
                                                                                : 1;
    double step = roundUpToNiceNumber(upperBound / 5);
    if (unit == Unit::Count)
        step = std::max(step, 1.0);
    if (unit == Unit::Seconds && step > 10)
        step = toSeconds(roundUpSpan(fromSeconds(upperBound / 5)));
    // The lower bound is slightly negative, so that a series at zero is not clipped.
    Axis axis{0, std::ceil(upperBound / step) * step};
    axis.low = -axis.high / 40;
    for (int i = 0; i * step <= axis.high * 1.000001; ++i)
        axis.ticks.push_back({i * step, i == 0 ? "0" : formatValue(i * step, unit)});
    return axis;
}

Axis TimeRange::getAxis() const
{
    const Duration step = roundUpSpan(getSpan() / 6);
    Axis axis{toAxisValue(from),
              toAxisValue(std::max(to, from + 1us)),
              {},
              relative ? Tr::tr("time before now") : Tr::tr("time since the start")};
    if (relative) {
        for (Duration age = getSpan() - getSpan() % step; age >= 0ns; age -= step)
            axis.ticks.push_back({-toSeconds(age), age == 0ns ? Tr::tr("now") : "−" + formatValue(age)});
        return axis;
    }
    const int decimals = step >= 1s ? 0 : step >= 100ms ? 1 : step >= 1ms ? 3 : 6;
    const bool isNearStart = to / step < 100;
    for (Duration tick = (from + step - 1ns) / step * step; tick <= to; tick += step)
        axis.ticks.push_back(
            {toSeconds(tick), isNearStart ? formatValue(tick) : formatElapsedTime(tick, decimals)});
    return axis;
}

QString formatAxisTitle(const Parameter& parameter, const Settings& settings)
{
    QString label = getParameterLabel(parameter, settings);
    // The unit does not suit a system's own name.
    if (!*parameter.unit || label != Tr::tr(parameter.label))
        return label;
    const bool countsWorkers = parameter.name == "max-work" && settings.hasWorkerPool();
    return label + " (" + (countsWorkers ? Tr::tr("workers") : Tr::tr(parameter.unit)) + ")";
}

Duration roundUpSpan(Duration atLeast)
{
    if (atLeast <= 10s)
        return std::max<Duration>(
            1us, fromSeconds(roundUpToNiceNumber(toSeconds(std::max<Duration>(atLeast, 1us)))));
    for (const Duration span :
         std::initializer_list<Duration>{20s, 30s, 1min, 2min, 5min, 10min, 20min, 30min, 1h}) {
        if (span >= atLeast)
            return span;
    }
    return scaleDuration(1h, roundUpToNiceNumber(computeRatio(atLeast, 1h)));
}

} // namespace poolscope
