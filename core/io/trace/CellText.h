#pragma once

#include <string_view>
#include <vector>

namespace poolscope::trace {

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Replaces `fields` with the parts of `text` between the delimiters.
void splitFields(std::string_view text, char delimiter, std::vector<std::string_view>& fields);

/// Removes leading and trailing spaces, tabs and no-break spaces.
std::string_view trimWhitespace(std::string_view text);

/// Distinguishes data cells from header cells.
bool isNumberOrDate(std::string_view text);

} // namespace poolscope::trace
