#pragma once

#include "core/base/Duration.h"
#include "core/stats/Report.h"

#include <QStringList>

#include <functional>
#include <memory>
#include <vector>

namespace poolscope {

/// Logged latencies beside those of a replay at the recorded pool size: the evidence that the model fits a
/// log.
struct LatencyFit {
    /// The means of the requests that arrive in one of up to 120 equal intervals. Empty intervals are left
    /// out.
    struct Interval {
        TimePoint begin;
        TimePoint end;
        Duration logged;
        Duration replayed;
        Duration work;
    };

    std::vector<Interval> intervals;
    Report::DurationSummary logged{};
    Report::DurationSummary replayed{};
    /// If false, the model does not fit the log, and no size is exact.
    bool isConsistent = true;
    /// False if the user gave the recorded pool size, and other sizes would reproduce the log as well.
    bool isPoolSizeConfirmed = true;
};

/// Recorded requests, sorted by arrival and starting at 0.
struct Trace {
    struct Request {
        TimePoint arrival;
        Duration work;
        /// An index into `classNames`, if there are any.
        std::uint8_t classIndex = 0;
        bool operator==(const Request&) const = default;
    };

    struct ClassTotals {
        std::int64_t requestCount = 0;
        double workSeconds = 0;
    };

    /// The seed of `requests`, if they are random.
    static constexpr std::uint64_t defaultSeed = 1;

    std::vector<Request> requests;
    /// Empty unless the classes of the requests come from the trace.
    QStringList classNames;
    /// One for each class name.
    std::vector<ClassTotals> classTotals;
    /// If false, work times are sampled from the `work` parameter.
    bool hasWork = false;
    double meanWorkSeconds = 0;
    /// Set if `requests` is one random sample of the source: of coarse timestamps, rejected requests or a
    /// rate curve. It returns the sample for a seed, and is thread-safe.
    std::function<std::shared_ptr<const std::vector<Request>>(std::uint64_t seed)> drawRequests;

    /// Such as "JMeter CSV".
    QString format;
    /// Unreadable rows. Records that are not requests are not counted.
    std::int64_t skippedRowCount = 0;
    /// As logged; empty if the source has no durations.
    std::optional<double> meanDurationSeconds;
    /// The size of the pool whose queueing was removed; empty if none was.
    std::optional<int> recordedWorkerCount;
    /// Empty if the source has no durations.
    std::optional<LatencyFit> fit;
    /// The import summary: the detected format, the statistics and the skipped rows. One entry per line.
    QStringList summary;

    Duration getSpan() const { return requests.empty() ? 0ns : requests.back().arrival; }
    double getMeanRate() const
    {
        return getSpan() > 0ns ? static_cast<double>(requests.size()) / toSeconds(getSpan()) : 0;
    }
};

} // namespace poolscope
