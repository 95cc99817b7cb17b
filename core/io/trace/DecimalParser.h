#pragma once

#include "core/config/TraceOptions.h"
#include "core/io/trace/InferredFormat.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace poolscope::trace {

/// Split into two parts, because a double cannot represent an epoch time in nanoseconds exactly.
struct ParsedDecimal {
    bool negative = false;
    std::int64_t integerPart = 0;
    double fraction = 0;
    /// The number of integer digits that the exponent replaces: 7 in 1.55178E+12.
    int omittedDigitCount = 0;

    double toDouble() const { return (negative ? -1 : 1) * (static_cast<double>(integerPart) + fraction); }
    /// Returns nullopt on overflow.
    std::optional<Duration> toDuration(Duration unit) const;
};

/// Ambiguous values such as "1,234" and "1.234" are parsed with a decimal point until `separator` is known.
std::optional<ParsedDecimal> parseNumber(std::string_view text, InferredFormat<DecimalSeparator>& separator);

} // namespace poolscope::trace
