#pragma once

#include "core/config/Settings.h"
#include "core/stats/Statistics.h"
#include "core/stats/TimeSeries.h"

#include <deque>
#include <utility>

namespace poolscope {

/// The metrics of the most recent interval of a run.
struct WindowStatistics {
    struct ClassWindow {
        QString name;
        ItemCounts counts;
        std::optional<Duration> meanWait;
    };

    Duration span{};
    ItemCounts counts;
    EnumArray<GaugeId, double> mean;
    double throttledFraction = 0;
    std::optional<Duration> waitP50;
    std::optional<Duration> waitP99;
    /// Without the items of the warm-up.
    std::vector<ClassWindow> classes;

    double computeRate(std::int64_t count) const { return poolscope::computeRate(count, span); }
    /// False just after a change, while the window is too short for its rates and ratios to be shown.
    bool hasEnoughData() const { return span >= 1s || (span > 0ns && counts.getFinishedCount() >= 50); }
};

/// Divides running statistics into samples for the charts.
class TimeSeriesRecorder {
public:
    /// The maximum window of getWindowStatistics().
    static constexpr Duration retentionWindow = 10s;

    void closeSample(Statistics& statistics, const Settings& settings, TimePoint now);
    /// Adds to the last sample what has happened at its very end since it was closed.
    void amendTotals(const Statistics& statistics);
    /// The samples closed since the last call.
    TimeSeries takeTimeSeries() { return std::exchange(timeSeries_, {}); }

    /// Excludes everything recorded so far from getWindowStatistics().
    void resetWindow(const Statistics& statistics, TimePoint now)
    {
        windowStart_ = captureCounters(statistics, now);
    }
    /// From the last counter snapshot at or before `since`, or from resetWindow() if that is later, up to
    /// `now`.
    WindowStatistics getWindowStatistics(const Statistics& statistics, TimePoint since, TimePoint now) const;

private:
    /// It has no histogram, because a hundred snapshots of 32 would take 100 MB.
    struct ClassCounters {
        QString name;
        ItemCounts totals;
        std::int64_t waitCount = 0;
        double waitSumSeconds = 0;
    };
    /// The running sums at one instant. The metrics of an interval are the difference of two snapshots.
    struct CounterSnapshot {
        Duration time{};
        ItemCounts totals;
        EnumArray<GaugeId, double> areas;
        double throttleArea = 0;
        Histogram::Counts waits;
        std::vector<ClassCounters> classes{};
    };

    static CounterSnapshot captureCounters(const Statistics& statistics, TimePoint now);
    const CounterSnapshot& findCounters(TimePoint time) const;
    static WindowStatistics computeWindowStatistics(const CounterSnapshot& first,
                                                    const CounterSnapshot& last);

    TimeSeries timeSeries_;
    std::deque<CounterSnapshot> counterSnapshots_{1};
    CounterSnapshot windowStart_{};
    TimePoint closedAt_{};
    EnumArray<GaugeId, double> closedAreas_;
};

} // namespace poolscope
