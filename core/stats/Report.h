#pragma once

#include "core/base/Duration.h"
#include "core/base/EnumArray.h"

#include <QString>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace poolscope {

/// The final state of an item.
enum class ItemOutcome { Completed, Late, Expired, Dropped, Count };
/// The time-weighted counts. `Working` includes `ConnectionWaiters`. In a worker pool, `Waiting` counts the
/// idle workers and `Workers` the usable ones.
enum class GaugeId {
    Waiting,
    Blocked,
    Working,
    Buffer,
    Workers,
    Starting,
    Connections,
    ConnectionWaiters,
    Count
};
/// The gauges that every run has: consumers in each of three states, and items in the buffer.
inline constexpr std::array stageGaugeIds{GaugeId::Waiting, GaugeId::Blocked, GaugeId::Working,
                                          GaugeId::Buffer};

/// The untranslated name, used in JSON and CSV.
constexpr const char* getName(ItemOutcome outcome)
{
    return EnumArray<ItemOutcome, const char*>{{"completed", "late", "expired", "dropped"}}[outcome];
}

constexpr const char* getName(GaugeId gaugeId)
{
    return EnumArray<GaugeId, const char*>{{"waiting", "blocked", "working", "buffer", "workers", "starting",
                                            "connections", "connection_waiters"}}[gaugeId];
}

inline double computeRate(std::int64_t count, Duration span)
{
    return span > 0ns ? static_cast<double>(count) / toSeconds(span) : 0;
}

struct ItemCounts {
    std::int64_t produced = 0;
    EnumArray<ItemOutcome, std::int64_t> outcomes{};

    std::int64_t getLostCount() const
    {
        return outcomes[ItemOutcome::Late] + outcomes[ItemOutcome::Expired] + outcomes[ItemOutcome::Dropped];
    }
    std::int64_t getFinishedCount() const { return outcomes[ItemOutcome::Completed] + getLostCount(); }
    std::int64_t getUnfinishedCount() const { return produced - getFinishedCount(); }
    /// The fraction of finished items that were late, expired or dropped.
    double getLoss() const
    {
        return getFinishedCount() > 0
                   ? static_cast<double>(getLostCount()) / static_cast<double>(getFinishedCount())
                   : 0;
    }

    ItemCounts addCounts(const ItemCounts& other, int sign = 1) const
    {
        ItemCounts sum{produced + sign * other.produced};
        for (const ItemOutcome outcome : getEnumValues<ItemOutcome>())
            sum.outcomes[outcome] = outcomes[outcome] + sign * other.outcomes[outcome];
        return sum;
    }
    ItemCounts subtractCounts(const ItemCounts& other) const { return addCounts(other, -1); }

    bool operator==(const ItemCounts&) const = default;
};

/// The metrics of a run. They cover the time after the warm-up and the items created in that time.
struct Report {
    struct GaugeSummary {
        double mean = 0;
        int max = 0;
        bool operator==(const GaugeSummary&) const = default;
    };
    struct DurationSummary {
        Duration mean, p50, p90, p95, p99, p999, max;
        bool operator==(const DurationSummary&) const = default;
    };
    struct ClassReport {
        QString name;
        ItemCounts counts;
        std::optional<DurationSummary> wait;
        std::optional<DurationSummary> latency;
        bool operator==(const ClassReport&) const = default;
    };
    enum class Recovery { NoIncident, Recovered, NotRecovered };

    Duration measured{};
    Duration throttled{};
    ItemCounts counts;
    /// Counted from the queues and consumers, independently of `counts`, so that conservation can be checked.
    std::int64_t inFlight = 0;
    EnumArray<GaugeId, GaugeSummary> gauges;
    /// The final buffer depth minus the depth at the end of the warm-up or of the timeline.
    int bufferGrowth = 0;
    /// Nullopt if there are no samples.
    std::optional<DurationSummary> wait;
    std::optional<DurationSummary> latency;
    /// Of the items that received a connection.
    std::optional<DurationSummary> connectionWait;
    std::int64_t connectionTimeouts = 0;
    /// Workers that became usable, not counting those that the run began with.
    std::int64_t startedWorkerCount = 0;
    std::vector<ClassReport> classes;

    /// The number of retry items, and the outcomes of the requests whose first attempt was created after the
    /// warm-up.
    std::int64_t retries = 0;
    std::int64_t succeededRequests = 0;
    std::int64_t failedRequests = 0;
    Recovery recovery = Recovery::NoIncident;
    Duration recoveryTime{};

    double computeRate(std::int64_t count) const { return poolscope::computeRate(count, measured); }

    /// Includes the time that workers spend starting, which is paid for too.
    double getWorkerHours() const
    {
        return (gauges[GaugeId::Workers].mean + gauges[GaugeId::Starting].mean) * toSeconds(measured) / 3600;
    }

    bool operator==(const Report&) const = default;
};

struct Percentile {
    /// The JSON key, and the suffix of the metric name.
    const char* name;
    double quantile;
    Duration Report::DurationSummary::* member;
};

/// The reported percentiles, in ascending order.
inline constexpr std::array reportedPercentiles{Percentile{"p50", 0.5, &Report::DurationSummary::p50},
                                                Percentile{"p90", 0.9, &Report::DurationSummary::p90},
                                                Percentile{"p95", 0.95, &Report::DurationSummary::p95},
                                                Percentile{"p99", 0.99, &Report::DurationSummary::p99},
                                                Percentile{"p999", 0.999, &Report::DurationSummary::p999}};

} // namespace poolscope
