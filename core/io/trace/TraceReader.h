#pragma once

#include "core/base/JobControl.h"
#include "core/config/Trace.h"
#include "core/config/TraceOptions.h"

#include <memory>

namespace poolscope {

inline constexpr std::int64_t maxTraceLineCount = 50'000'000;

/// Throws CancelledError, or an InputError that names the file and, if applicable, the line.
std::shared_ptr<const Trace> readTrace(const TraceOptions& options, JobControl& jobControl,
                                       std::int64_t maxLineCount = maxTraceLineCount);

/// The first rows of a file, for choosing its columns.
struct TracePreview {
    QStringList columns;
    QList<QStringList> rows;
    /// Such as "JMeter CSV".
    QString format;
};

/// Reads the first of the paths in `options`. Throws InputError.
TracePreview previewTrace(const TraceOptions& options);

} // namespace poolscope
