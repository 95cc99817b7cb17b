#pragma once

#include <initializer_list>
#include <utility>

namespace poolscope {

/// An optional part of the model that costs instructions for every item.
enum class Feature {
    /// Items created during the warm-up are still arriving or in flight.
    Warmup,
    /// A timeline event has been applied: recovery is tracked, and the work clock may have stalled.
    Incident,
    /// A consumer can find no work permit free.
    Blocking,
    Throttling,
    Saturation,
    Lifo,
    Expiry,
    Retries,
    Fetch,
    ActivityRecording,
    /// Workers outlive their items, in place of the two-semaphore scheme.
    WorkerPool,
    ElasticPool,
    SharedResources,
    CallerRuns,
    Classes,
    /// A class has a priority or a bulkhead.
    ClassQueues,
    ClosedLoop,
    /// The scheme is not the article's, which is the only one that is unrolled.
    Interpreter,
    Count
};

/// As a template argument, the features that a function must support. The code of the others is compiled out,
/// so the same source yields both the general event loop and its specialisations.
struct FeatureSet {
    unsigned mask = 0;

    constexpr FeatureSet() = default;
    constexpr FeatureSet(std::initializer_list<Feature> features)
    {
        for (const Feature feature : features)
            addIf(true, feature);
    }

    constexpr void addIf(bool condition, Feature feature)
    {
        mask |= static_cast<unsigned>(condition) << std::to_underlying(feature);
    }
    constexpr bool contains(Feature feature) const { return (mask >> std::to_underlying(feature) & 1) != 0; }
    constexpr bool containsAll(FeatureSet other) const { return (other.mask & ~mask) == 0; }
    /// A loop for exactly one feature runs only while that is active, and so need not test for it.
    constexpr bool isOnly(Feature feature) const { return mask == FeatureSet{feature}.mask; }
    constexpr bool containsAny(FeatureSet other) const { return (other.mask & mask) != 0; }
};

inline constexpr FeatureSet allFeatures = [] {
    FeatureSet features;
    features.mask = (1U << std::to_underlying(Feature::Count)) - 1;
    return features;
}();

} // namespace poolscope
