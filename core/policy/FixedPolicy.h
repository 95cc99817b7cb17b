#pragma once

#include "core/policy/PoolPolicy.h"

namespace poolscope {

/// Java's newFixedThreadPool, and gunicorn.
struct FixedPolicy : PoolPolicy {
    static WorkerLimits getLimits(const Settings& settings) { return {settings.maxWork, settings.maxWork}; }
};

} // namespace poolscope
