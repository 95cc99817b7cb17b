#pragma once

#include "core/config/Distribution.h"

namespace poolscope {

inline constexpr int maxClassCount = 32;

/// One kind of request, such as an endpoint.
struct TrafficClass {
    QString name;
    /// Its share of the arrivals, relative to the other classes.
    double weight = 1;
    /// If unset, the scenario's work time or the trace's applies.
    std::optional<Distribution> work{};
    /// A higher priority is served first, without preemption.
    int priority = 0;
    /// A bulkhead: the most items of this class that consumers may hold at once.
    std::optional<int> maxWork{};

    /// Parses NAME or NAME:FIELD=VALUE,... Empty if `text` is not valid.
    static std::optional<TrafficClass> parse(const QString& text);
    QString toString() const;

    bool operator==(const TrafficClass&) const = default;
};

} // namespace poolscope
