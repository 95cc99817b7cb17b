#pragma once

#include "core/analysis/Diagnosis.h"

namespace poolscope {

/// A change of the settings that addresses a diagnosis.
struct Remedy {
    enum class Kind {
        /// Raises the first of `changes`: max-work, connections or cores. The others go with it.
        RaiseLimits,
        LowerMaxWork,
        RaiseMaxWait,
        RaiseMinWorkers,
        GrowFirst,
        StartInParallel,
        LowerAutoscaleTarget,
        Throttle,
        Drop,
        ShortenBuffer,
        EnlargeBuffer,
        TakeNewestFirst,
        SetRetryBudget,
        OpenLoop,
        SetBulkhead,
        LowerPriority,
        UseVirtualTime,
        UseArticleScheme
    };
    /// The name and the value, as on the command line.
    struct Change {
        QString parameter;
        QString value;
    };

    Kind kind;
    /// At least one. The settings are valid after each.
    std::vector<Change> changes;
    /// The class that SetBulkhead or LowerPriority changes, with its new fields.
    TrafficClass trafficClass{};
};

/// The remedy that turns `settings` into `plan`, which differs only in max-work, connections and cores.
std::optional<Remedy> createCapacityRemedy(const Settings& settings, const Settings& plan);

/// At most three, each of which changes the settings of `diagnosis`, and is valid for a restart of `scenario`
/// too.
std::vector<Remedy> suggestRemedies(const Diagnosis& diagnosis, const Scenario& scenario);

} // namespace poolscope
