#pragma once

#include "core/config/Scenario.h"
#include "core/experiment/RunVerdict.h"
#include "core/model/Snapshot.h"

#include <QJsonObject>

namespace poolscope {

/// What was read from the trace, before `scale` applies. Null without a trace.
QJsonValue formatTraceJson(const Scenario& scenario);

QJsonObject formatRunJson(const Scenario& scenario, const Snapshot& finalSnapshot,
                          const std::optional<RunVerdict>& verdict);
QString formatRunText(const Scenario& scenario, const Snapshot& finalSnapshot,
                      const std::optional<RunVerdict>& verdict);

} // namespace poolscope
