#include "ui/render/TraceCharts.h"

#include "core/base/Tr.h"
#include "core/report/TraceReport.h"

#include <algorithm>

namespace poolscope {
namespace {

ChartData::DataPoint createIntervalPoint(TimePoint begin, TimePoint end, double value)
{
    return {toSeconds(begin), toSeconds(end), MinMeanMax::fromValue(value)};
}

/// At least 1 ms, so that simultaneous requests have a finite rate.
Duration getChartSpan(const Trace& trace)
{
    return std::max<Duration>(trace.getSpan(), 1ms);
}

} // namespace

ChartData createRateChart(const Trace& trace)
{
    // An interval with fewer requests shows mostly sampling noise.
    constexpr std::int64_t minMeanRequestCount = 10;
    const auto intervalCount =
        std::clamp<std::int64_t>(std::ssize(trace.requests) / minMeanRequestCount, 1, 120);
    const Duration span = getChartSpan(trace);
    const Duration width = span / intervalCount + 1ns;
    const auto findFirstRequest = [&](TimePoint time) {
        return std::ranges::lower_bound(trace.requests, time, {}, &Trace::Request::arrival);
    };
    ChartData::Series series{Tr::tr("arrivals"), ColorRole::Buffer};
    for (TimePoint begin{}; begin <= span; begin += width) {
        const auto requestCount =
            static_cast<double>(findFirstRequest(begin + width) - findFirstRequest(begin));
        series.points.push_back(createIntervalPoint(begin, begin + width, requestCount / toSeconds(width)));
    }
    return {.title = Tr::tr("Requests/s"), .series = {series}, .x = TimeRange{0ns, span}.getAxis()};
}

ChartData createFitChart(const Trace& trace)
{
    using Interval = LatencyFit::Interval;
    const auto createMeanSeries = [&](const QString& name, ColorRole colorRole, Duration Interval::* field) {
        ChartData::Series series{name, colorRole};
        for (const Interval& interval : trace.fit->intervals)
            series.points.push_back(
                createIntervalPoint(interval.begin, interval.end, toSeconds(interval.*field)));
        return series;
    };
    return {.title = Tr::tr("Mean latency"),
            .unit = Unit::Seconds,
            .series = {createMeanSeries(Tr::tr("logged"), ColorRole::First, &Interval::logged),
                       createMeanSeries(Tr::tr("replayed"), ColorRole::Second, &Interval::replayed),
                       createMeanSeries(Tr::tr("work"), ColorRole::Third, &Interval::work)},
            .x = TimeRange{0ns, getChartSpan(trace)}.getAxis()};
}

ExportPage createTracePage(const Scenario& scenario)
{
    const Trace& trace = *scenario.trace;
    const TraceReport report(trace);
    QStringList caption = trace.summary;
    std::vector charts{createRateChart(trace)};
    if (trace.fit) {
        charts.push_back(createFitChart(trace));
        caption << QString() << report.conclusion;
    }
    for (const QStringList& row : report.rows) {
        QStringList figures;
        for (qsizetype column = 1; column < row.size(); ++column)
            figures << report.header[column] + " " + row[column];
        caption << report.header.front() + ", " + row.front() + ": " + figures.join(",  ");
    }
    return {describeTraceFiles(scenario.settings.trace), caption, createPanels(charts)};
}

} // namespace poolscope
