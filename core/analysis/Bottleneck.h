#pragma once

#include "core/config/Scenario.h"

namespace poolscope {

/// What limits the throughput of a pool whose workers are all busy.
enum class Bottleneck {
    Workers,
    /// More workers help only together with more of a shared resource.
    WorkersAndResources,
    Connections,
    Cores,
    /// More workers add little, whatever the resources.
    Contention,
    /// Fewer workers would finish more.
    ExcessWorkers
};

/// The settings of `scenario` with exactly `workerCount` workers, and no bulkhead or caller that changes how
/// many of them work.
Scenario createFixedPool(const Scenario& scenario, int workerCount);

Bottleneck findBottleneck(const Scenario& scenario, int workerCount);

/// The smallest max-work whose capacity exceeds `rate`; empty if the shared resources allow none.
std::optional<std::int64_t> findMinStableMaxWork(const Scenario& scenario, double rate);

/// A permit count for `load` by the square-root staffing rule, and at least a quarter above `currentCount`.
int suggestPermitCount(double load, int currentCount, int maxCount);

/// The settings with the max-work, connections and cores that give `load` the headroom of
/// suggestPermitCount(), or come near the peak throughput. They are unchanged if nothing raises the capacity.
Settings planCapacity(const Scenario& scenario, double load);

} // namespace poolscope
