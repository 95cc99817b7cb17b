#pragma once

#include "core/config/Trace.h"
#include "core/config/TraceOptions.h"

namespace poolscope::trace {

/// The requests of a log as they were written, before their arrivals and work are recovered.
struct RequestLog {
    struct Record {
        /// Relative to any fixed origin.
        TimePoint timestamp;
        /// The response time; 0 if the log has none, or `rejected`.
        Duration duration;
        /// An index into a LabelTable, and later into `classNames`.
        std::uint32_t label = 0;
    };

    /// The duration of a request that failed before it reached a worker: connection refused, 429 or 503.
    static constexpr Duration rejected = -1ns;

    /// In file order; the files of a rotated log in order of time. Not empty.
    std::vector<Record> records;
    bool hasDurations = false;
    /// Start or End.
    TimestampPosition timestampPosition = TimestampPosition::Start;
    /// A second or a minute if every timestamp is a whole one; otherwise 0.
    Duration timestampResolution{};
    QStringList classNames{};
};

} // namespace poolscope::trace
