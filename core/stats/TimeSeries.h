#pragma once

#include "core/stats/Report.h"

#include <QStringList>

#include <limits>
#include <utility>
#include <vector>

namespace poolscope {

/// The first enumerators must match GaugeId, and the next ones ItemOutcome. A series has no values while the
/// part of the model that it describes is absent.
enum class SeriesId {
    Waiting,
    Blocked,
    Working,
    Buffer,
    Workers,
    Starting,
    Connections,
    ConnectionWaiters,
    Completed,
    Late,
    Expired,
    Dropped,
    Produced, // items/s over the preceding second
    WaitP50,
    WaitP99, // seconds, of the items that began work in the preceding second
    MaxWait,
    MaxWork,
    Capacity,
    Ttl,
    Slowdown, // at the end of the sample
    ConnectionLimit,
    Throttled, // the fraction of the preceding second in which the producer was stopped
    Offered,   // Produced plus the rate that throttling suppressed; missing for a trace or a backlog
    Count
};

constexpr SeriesId getSeriesId(GaugeId gaugeId)
{
    return static_cast<SeriesId>(gaugeId);
}

constexpr SeriesId getSeriesId(ItemOutcome outcome)
{
    return static_cast<SeriesId>(std::to_underlying(SeriesId::Completed) + std::to_underlying(outcome));
}

/// The summary of a series over an interval. NaN if the series has no value there.
struct MinMeanMax {
    static constexpr float missingValue = std::numeric_limits<float>::quiet_NaN();
    float min = missingValue;
    float mean = missingValue;
    float max = missingValue;

    static MinMeanMax fromValue(double value)
    {
        return {static_cast<float>(value), static_cast<float>(value), static_cast<float>(value)};
    }
    bool hasValue() const { return !std::isnan(mean); }
};

/// The items of one class, without those of the warm-up.
struct ClassSample {
    /// Seconds, of the items that began work in the preceding second.
    MinMeanMax meanWait;
    /// Cumulative.
    ItemCounts totals;
};

struct Sample {
    TimePoint begin{};
    TimePoint end{};
    EnumArray<SeriesId, MinMeanMax> series{};
    /// Cumulative, from the start of the run to `end`.
    ItemCounts totals{};
    std::vector<ClassSample> classes{};

    /// Extends this sample to include the adjacent sample `next`.
    void mergeNext(const Sample& next);
};

/// The samples of a run, in bounded memory: older samples are merged, preserving their minimum and maximum.
class TimeSeries {
public:
    static constexpr std::size_t capacity = 8192;

    /// The names of `Sample::classes`.
    QStringList classNames;

    /// A zero-length sample only updates the totals of the last sample.
    void append(const Sample& sample);
    void append(const TimeSeries& later);

    const std::vector<Sample>& getSamples() const { return samples_; }
    /// Whether any sample has a value of this series.
    bool hasSeries(SeriesId seriesId) const;
    TimePoint getEnd() const { return samples_.empty() ? 0ns : samples_.back().end; }

    /// The samples that overlap from..to, merged into buckets of `width`. Buckets are aligned to the start of
    /// the run, so that a scrolling chart does not jitter.
    std::vector<Sample> resample(TimePoint from, TimePoint to, Duration width) const;

private:
    void coarsen();

    std::vector<Sample> samples_;
};

} // namespace poolscope
