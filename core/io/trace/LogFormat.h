#pragma once

#include "core/io/trace/TraceFormat.h"

namespace poolscope::trace {

/// Converts an nginx log_format or Apache LogFormat string, or the whole directive. Throws InputError.
TraceFormat parseLogFormat(const QString& logFormat);

} // namespace poolscope::trace
