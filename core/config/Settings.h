#pragma once

#include "core/config/Distribution.h"
#include "core/config/SchemeProgram.h"
#include "core/config/TraceOptions.h"
#include "core/config/TrafficClass.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace poolscope {

struct ArrivalProcess {
    enum class Kind { Poisson, Deterministic, Burst, Saturated, Closed };
    Kind kind = Kind::Poisson;
    int batchSize = 1;
    /// Of a closed loop.
    int clientCount = 0;

    bool operator==(const ArrivalProcess&) const = default;
};

enum class OverflowPolicy { DropNewest, DropOldest, Block, CallerRuns };
enum class ExpiryPolicy { Discard, Work };
enum class QueueDiscipline { Fifo, Lifo, Adaptive };
enum class ClockMode { Real, Virtual };
enum class PoolKind { TwoSemaphore, Fixed, QueueFirst, GrowFirst, Autoscale };
/// A real pool that the settings describe. See System.h.
enum class SystemKind { None, JavaExecutor, Tomcat, QThreadPool, HikariCp, Kubernetes };
/// Which idle worker takes an item: the one that has been idle longest, or shortest.
enum class IdleOrder { Fifo, Lifo };

inline constexpr int maxThreadedConsumerCount = 1'024;
inline constexpr int maxSimulatedConsumerCount = 65'536;
inline constexpr int maxBufferCapacity = 10'000'000;

/// The value of every parameter, initialized to its default. Parameter.cpp defines the names, ranges and help
/// texts.
struct Settings {
    double rate = 20;
    int maxWait = 1;
    int maxWork = 6;
    Distribution work = Distribution::createExponential(250ms);
    int buffer = 32;
    OverflowPolicy overflow = OverflowPolicy::DropNewest;
    std::optional<Duration> ttl;
    ArrivalProcess arrivals;
    Distribution fetch;
    ExpiryPolicy stale = ExpiryPolicy::Discard;
    QueueDiscipline order = QueueDiscipline::Fifo;
    Duration adaptiveAfter = 100ms;
    int retries = 0;
    Duration backoff = 100ms;
    /// The retries allowed for each first attempt; unlimited if unset.
    std::optional<double> retryBudget;
    double scale = 1;
    Distribution think = Distribution::createExponential(1s);
    std::vector<TrafficClass> classes;

    SystemKind system = SystemKind::None;
    PoolKind pool = PoolKind::TwoSemaphore;
    scheme::SchemeProgram scheme;
    /// May exceed `maxWork`, which then is the minimum too.
    int minWorkers = 1;
    Duration idleTimeout = 60s;
    IdleOrder idleOrder = IdleOrder::Fifo;
    Duration spawnTime{};
    std::optional<int> spawnConcurrency;
    double autoscaleTarget = 5;
    Duration autoscaleInterval = 15s;
    Duration autoscaleWindow = 5min;

    std::optional<int> cores;
    double cpuFraction = 1;
    double contention = 0;
    double coherency = 0;
    std::optional<int> connections;
    double connectionFraction = 1;
    Duration connectionTimeout = 30s;
    double connectionBarging = 0;

    ClockMode clock = ClockMode::Virtual;
    std::optional<Duration> duration;
    Duration warmup{};
    std::uint64_t seed = 1;
    TraceOptions trace;

    bool hasTrace() const { return !trace.path.isEmpty(); }
    /// The default values for this system, pool and source of arrivals. A trace's buffer is the maximum, so
    /// that a replay has no loss that the log did not have.
    Settings getDefaults() const;
    bool isSaturated() const { return arrivals.kind == ArrivalProcess::Kind::Saturated && !hasTrace(); }
    bool isClosedLoop() const { return arrivals.kind == ArrivalProcess::Kind::Closed && !hasTrace(); }
    bool hasWorkerPool() const { return pool != PoolKind::TwoSemaphore; }
    /// Whether the number of workers follows the load.
    bool hasElasticPool() const { return hasWorkerPool() && pool != PoolKind::Fixed; }
    bool hasEditedScheme() const { return scheme.getKind() == scheme::SchemeProgram::Kind::Edited; }
    bool hasRepairedScheme() const { return scheme.getKind() == scheme::SchemeProgram::Kind::Repaired; }
    /// The repaired scheme keeps one consumer waiting, whatever `maxWait` is.
    int getMaxWaiterCount() const { return hasRepairedScheme() ? 1 : maxWait; }
    bool hasSlowdown() const { return cores || contention > 0 || coherency > 0; }
    bool hasSharedResources() const { return hasSlowdown() || connections; }
    int getMaxConsumerCount() const
    {
        return clock == ClockMode::Real ? maxThreadedConsumerCount : maxSimulatedConsumerCount;
    }

    bool operator==(const Settings&) const = default;
};

} // namespace poolscope
