#pragma once

#include "core/policy/PoolPolicy.h"

namespace poolscope {

/// Tomcat, QThreadPool and HikariCP, which start a worker for every item that would otherwise wait.
struct GrowFirstPolicy : PoolPolicy {
    static constexpr bool growsOnOverflow = true;
    static constexpr bool hasIdleTimeout = true;

    static bool needsWorker(const PoolLoad& load) { return load.queuedCount > load.startingCount; }
};

} // namespace poolscope
