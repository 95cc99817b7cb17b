#pragma once

#include "core/base/Formatting.h"
#include "core/io/trace/LogFileReader.h"
#include "core/io/trace/TraceReader.h"

#include <QFile>

namespace poolscope {

/// Returns `path`.
inline QString writeTraceFile(const QString& path, QByteArrayView bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.toByteArray()) < 0)
        qFatal("cannot write a trace");
    return path;
}

/// The requests of a file as START+DURATION, or its rates as START:RATE/s, before any work is recovered.
inline QString readLoggedRequests(const QString& path, const TraceOptions& options = {})
{
    trace::LabelTable labels;
    trace::LogFile file = trace::readLogFile(path, options, maxTraceLineCount, labels, [](double) {});
    trace::RequestLog& log = file.requests;
    for (auto& [timestamp, duration, label] : log.records)
        timestamp -= log.timestampPosition == TimestampPosition::End ? std::max(duration, 0ns) : 0ns;
    std::ranges::stable_sort(log.records, {}, &trace::RequestLog::Record::timestamp);
    QStringList entries;
    for (const auto& [start, duration, label] : log.records) {
        entries << serializeValue(start - log.records.front().timestamp);
        if (log.hasDurations)
            entries.back() += "+" + (duration == log.rejected ? "rejected" : serializeValue(duration));
    }
    for (const auto& [timestamp, rate] : file.rates)
        entries << serializeValue(timestamp - file.rates.front().timestamp) + ":" + serializeValue(rate) +
                       "/s";
    return entries.join(' ');
}

} // namespace poolscope
