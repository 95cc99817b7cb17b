#pragma once

#include "core/policy/PoolPolicy.h"

namespace poolscope {

/// Java's ThreadPoolExecutor, which grows past its core size only while its queue is full.
struct QueueFirstPolicy : PoolPolicy {
    static constexpr bool growsOnOverflow = true;
    static constexpr bool hasIdleTimeout = true;

    static bool needsWorker(const PoolLoad& load) { return load.queuedCount > 0 && load.workerCount == 0; }
};

} // namespace poolscope
