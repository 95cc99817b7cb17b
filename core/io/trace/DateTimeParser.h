#pragma once

#include "core/config/TraceOptions.h"
#include "core/io/trace/InferredFormat.h"

#include <optional>
#include <string_view>

namespace poolscope::trace {

struct ParsedDateTime {
    /// Since the epoch, or since midnight if `hasDay` is false.
    Duration time;
    bool hasDay;
    bool hasZone;
    bool hasSeconds;
    /// 0 if the date has no year, which then defaults to 2000.
    int yearDigits = 4;
};

/// Ambiguous dates such as "01/02/2024" are parsed day first until `order` is known. Qt's parsers are not
/// used because they truncate to milliseconds, require a known format and are much slower.
std::optional<ParsedDateTime> parseDate(std::string_view text, InferredFormat<DateOrder>& order);

} // namespace poolscope::trace
