#include "core/io/trace/CellText.h"

#include "core/io/trace/DateTimeParser.h"
#include "core/io/trace/DecimalParser.h"

namespace poolscope::trace {

void splitFields(std::string_view text, char delimiter, std::vector<std::string_view>& fields)
{
    fields.clear();
    for (std::size_t end = text.find(delimiter); end < text.size(); end = text.find(delimiter)) {
        fields.emplace_back(text.data(), end);
        text.remove_prefix(end + 1);
    }
    fields.push_back(text);
}

std::string_view trimWhitespace(std::string_view text)
{
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t' || text.starts_with("\u00a0")))
        text.remove_prefix(text.starts_with("\u00a0") ? 2 : 1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t' || text.ends_with("\u00a0")))
        text.remove_suffix(text.ends_with("\u00a0") ? 2 : 1);
    return text;
}

bool isNumberOrDate(std::string_view text)
{
    InferredFormat<DecimalSeparator> separator;
    InferredFormat<DateOrder> order;
    return parseNumber(trimWhitespace(text), separator) || parseDate(trimWhitespace(text), order);
}

} // namespace poolscope::trace
