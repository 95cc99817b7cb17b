#pragma once

#include "core/config/Parameter.h"
#include "core/config/Scenario.h"

namespace poolscope {

/// Parses space-separated parameters and timeline events, which start with a digit: "rate=40 work=exp:1s
/// 30s:stall=5s".
inline Scenario parseScenario(const QString& specification)
{
    Scenario scenario;
    for (const QString& token : specification.split(' ', Qt::SkipEmptyParts)) {
        if (token.front().isDigit())
            insertEvent(scenario.timeline, TimelineEvent::parse(token));
        else
            getParameter(token.section('=', 0, 0)).assign(scenario.settings, token.section('=', 1));
    }
    scenario.validate();
    return scenario;
}

} // namespace poolscope
