#pragma once

#include "app/CommandLine.h"
#include "core/experiment/Evaluation.h"

#include <QJsonObject>

namespace poolscope {

Command createWindowCommand();
Command createRunCommand();
Command createCheckCommand();
Command createSizeCommand();
Command createSweepCommand();

// Options and serialization shared by several commands.

inline Command::Option getJsonOption()
{
    return {"json", "", "Print JSON instead of text."};
}

inline Command::Option getThreadsOption()
{
    return {"threads", "N", "How many threads to use. Default: one for each core."};
}

inline Command::Option getTargetOption()
{
    QStringList names;
    for (const Metric& metric : getMetrics())
        names << metric.name;
    return {"target", "BOUND",
            "Such as 'wait.p99<=50ms', 'goodput>=90' or, for one class, 'checkout:loss<=0.1%'. May be "
            "repeated. The metrics are " +
                names.join(", ") + "."};
}

inline QJsonValue toJson(const ConfidenceInterval& interval)
{
    return interval.hasValue()
               ? QJsonObject{{"mean", interval.mean}, {"low", interval.low}, {"high", interval.high}}
               : QJsonValue();
}

} // namespace poolscope
