#pragma once

#include "core/config/Settings.h"

namespace poolscope {

/// The factor by which work is slower while `itemCount` items progress: processor sharing on the cores, times
/// Gunther's universal scalability law. It is at least 1.
inline double computeSlowdown(const Settings& settings, double itemCount)
{
    const double count = std::max(itemCount, 1.0);
    const double processorSharing =
        settings.cores ? std::max(1.0, count * settings.cpuFraction / *settings.cores) : 1;
    return processorSharing * (1 + (settings.contention + settings.coherency * count) * (count - 1));
}

} // namespace poolscope
