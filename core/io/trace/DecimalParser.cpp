#include "core/io/trace/DecimalParser.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace poolscope::trace {
namespace {

constexpr std::size_t maxNumberLength = 48;
constexpr auto npos = std::string_view::npos;

/// The digits of a number and the positions of its separators.
struct Digits {
    std::array<char, maxNumberLength> text{};
    std::size_t count = 0;
    /// The last separator.
    char separator = 0;
    std::size_t separatorIndex = npos;
    /// The preceding separator, which can only be a group separator.
    char groupSeparator = 0;
};

std::optional<Digits> scanDigits(std::string_view text)
{
    Digits digits;
    for (; !text.empty(); text.remove_prefix(1)) {
        const char c = text.front();
        if (c >= '0' && c <= '9') {
            digits.text[digits.count++] = c;
            continue;
        }
        // Spaces (including no-break and narrow no-break) and apostrophes are always group separators.
        const std::size_t groupSeparatorSize = c == ' ' || c == '\''        ? 1
                                               : text.starts_with("\u00a0") ? 2
                                               : text.starts_with("\u202f") ? 3
                                                                            : 0;
        if (groupSeparatorSize == 0 && c != '.' && c != ',')
            return {};
        if (digits.separator != 0) {
            if (digits.count - digits.separatorIndex != 3 ||
                (digits.groupSeparator == 0 ? digits.separatorIndex > 3
                                            : digits.groupSeparator != digits.separator))
                return {};
            digits.groupSeparator = digits.separator;
        }
        digits.separator = groupSeparatorSize > 0 ? ' ' : c;
        digits.separatorIndex = digits.count;
        text.remove_prefix(groupSeparatorSize > 0 ? groupSeparatorSize - 1 : 0);
    }
    return digits.count > 0 ? std::optional(digits) : std::nullopt;
}

/// The number of digits before the decimal separator; nullopt if the separators are inconsistent.
std::optional<std::size_t> countIntegerDigits(const Digits& digits, InferredFormat<DecimalSeparator>& format)
{
    if (digits.separator == 0)
        return digits.count;
    const bool hasThreeTrailingDigits = digits.count - digits.separatorIndex == 3;
    const DecimalSeparator asDecimal =
        digits.separator == '.' ? DecimalSeparator::Point : DecimalSeparator::Comma;
    const DecimalSeparator asGroup =
        digits.separator == '.' ? DecimalSeparator::Comma : DecimalSeparator::Point;
    if (digits.separator == ' ' || digits.separator == digits.groupSeparator) {
        const bool isGrouped =
            hasThreeTrailingDigits && (digits.separator == ' ' || format.tryInfer(asGroup));
        return isGrouped ? std::optional(digits.count) : std::nullopt;
    }
    if (!hasThreeTrailingDigits || digits.groupSeparator != 0 || digits.separatorIndex == 0 ||
        digits.separatorIndex > 3 || digits.text[0] == '0')
        return format.tryInfer(asDecimal) ? std::optional(digits.separatorIndex) : std::nullopt;
    format.usedDefault = format.usedDefault || format.choice == DecimalSeparator::Auto;
    const DecimalSeparator choice =
        format.choice == DecimalSeparator::Auto ? DecimalSeparator::Point : format.choice;
    return choice == asDecimal ? digits.separatorIndex : digits.count;
}

} // namespace

std::optional<Duration> ParsedDecimal::toDuration(Duration unit) const
{
    if (integerPart >= Duration::max() / unit)
        return {};
    const Duration time = integerPart * unit + scaleDuration(unit, fraction);
    return negative ? -time : time;
}

std::optional<ParsedDecimal> parseNumber(std::string_view text, InferredFormat<DecimalSeparator>& separator)
{
    ParsedDecimal number;
    number.negative = text.starts_with('-');
    // Spreadsheets prefix an apostrophe to store a long number as text.
    if (number.negative || text.starts_with('+') || text.starts_with('\''))
        text.remove_prefix(1);
    int exponent = 0;
    if (const std::size_t exponentIndex = std::min(text.find('e'), text.find('E')); exponentIndex != npos) {
        const std::string_view exponentText =
            text.substr(exponentIndex + (text.substr(exponentIndex + 1).starts_with('+') ? 2 : 1));
        const auto [end, error] =
            std::from_chars(exponentText.data(), exponentText.data() + exponentText.size(), exponent);
        if (error != std::errc() || end != exponentText.data() + exponentText.size() || exponent < -40 ||
            exponent > 40)
            return {};
        text = text.substr(0, exponentIndex);
    }
    const auto digits = text.size() <= maxNumberLength ? scanDigits(text) : std::nullopt;
    const auto integerDigitCount = !digits         ? std::nullopt
                                   : exponent != 0 ? std::min(digits->separatorIndex, digits->count)
                                                   : countIntegerDigits(*digits, separator);
    if (!integerDigitCount)
        return {};

    const int pointIndex = static_cast<int>(*integerDigitCount) + exponent;
    const int count = static_cast<int>(digits->count);
    const auto getDigit = [&](int i) { return i >= 0 && i < count ? digits->text[i] - '0' : 0; };
    for (int i = 0; i < pointIndex; ++i) {
        if (number.integerPart > (std::numeric_limits<std::int64_t>::max() - 9) / 10)
            return {};
        number.integerPart = number.integerPart * 10 + getDigit(i);
    }
    for (int i = count - 1; i >= pointIndex; --i)
        number.fraction = (number.fraction + getDigit(i)) / 10;
    number.omittedDigitCount = std::max(0, pointIndex - count);
    return number;
}

} // namespace poolscope::trace
