#pragma once

#include "core/io/trace/ColumnMapping.h"
#include "core/io/trace/LabelTable.h"
#include "core/io/trace/RateTrace.h"
#include "core/io/trace/RequestLog.h"

#include <functional>

namespace poolscope::trace {

/// The contents of one file: requests or, if `rateColumn` is set, rates.
struct LogFile {
    QString path;
    QString format;
    /// May have no records, if `filter` excludes them all.
    RequestLog requests;
    std::vector<RateSample> rates;
    LogClock clock;
    std::int64_t skippedRowCount = 0;
    /// How the file was read; one entry per line.
    QStringList interpretation;
    /// The rows that were not used, by reason; one entry per line.
    QStringList unusedRows;
};

/// `reportProgress` receives the fraction read, and may throw. Throws an InputError that names the file.
LogFile readLogFile(const QString& path, const TraceOptions& options, std::int64_t maxLineCount,
                    LabelTable& labels, const std::function<void(double)>& reportProgress);

/// Reads the first `maxRowCount` requests of `table`, with each cell truncated. Throws InputError.
SampleRows readSampleRows(TableReader& table, int maxRowCount);

} // namespace poolscope::trace
