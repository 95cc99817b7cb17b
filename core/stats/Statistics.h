#pragma once

#include "core/stats/Gauge.h"
#include "core/stats/Histogram.h"
#include "core/stats/Report.h"

namespace poolscope {

/// Empty if the histogram is.
std::optional<Report::DurationSummary> summarizeDurations(const Histogram& histogram);

struct ItemStatistics : ItemCounts {
    std::int64_t retries = 0;
    std::int64_t failedRequests = 0;
    /// Completed retries of requests whose first attempt was created during the warm-up.
    std::int64_t warmupRequests = 0;
    Histogram wait;
    Histogram latency;
    Histogram connectionWait;
    std::int64_t connectionTimeouts = 0;

    /// The requests that have had a first attempt and have neither succeeded nor failed for good.
    std::int64_t getOutstandingRequestCount() const
    {
        return produced - retries - outcomes[ItemOutcome::Completed] - failedRequests;
    }
};

struct ClassStatistics : ItemCounts {
    QString name;
    Histogram wait;
    Histogram latency;
};

/// Accumulates the statistics of a run. Items created during the warm-up are counted separately, because
/// charts include them and the report does not.
class Statistics {
public:
    explicit Statistics(Duration warmup) : warmup_(warmup) {}

    EnumArray<GaugeId, Gauge> gauges;
    /// 1 while the producer is blocked, otherwise 0.
    Gauge throttle;

    ItemStatistics measuredItems;
    ItemStatistics warmupItems;
    /// Of the measured items.
    std::vector<ClassStatistics> classes;
    std::int64_t startedWorkerCount = 0;
    /// The present factor by which shared resources slow the work.
    double slowdown = 1;

    bool isInWarmup(TimePoint creationTime) const { return creationTime < warmup_; }

    ItemStatistics& getItemStatistics(TimePoint creationTime)
    {
        return isInWarmup(creationTime) ? warmupItems : measuredItems;
    }
    std::int64_t getOutstandingRequestCount() const
    {
        return measuredItems.getOutstandingRequestCount() + warmupItems.getOutstandingRequestCount() +
               outstandingRequestOffset_;
    }

    /// Includes the warm-up.
    ItemCounts getTotals() const { return measuredItems.addCounts(warmupItems); }
    Histogram::Counts getWaitCounts() const;

    /// Call at the end of the warm-up.
    void startMeasuring(TimePoint now);
    /// Discards what has been measured. Items in flight stay counted, and are measured when they start and
    /// end.
    void restartMeasuring(TimePoint now);
    bool isMeasuring() const { return baseline_.has_value(); }

    /// The caller sets `inFlight` and the recovery fields.
    Report getReport(TimePoint now) const;

private:
    struct MeasurementBaseline {
        Duration time;
        EnumArray<GaugeId, Gauge> gauges;
        Gauge throttle;
    };

    Duration warmup_;
    /// Keeps getOutstandingRequestCount() unchanged by restartMeasuring().
    std::int64_t outstandingRequestOffset_ = 0;
    std::optional<MeasurementBaseline> baseline_;
};

} // namespace poolscope
