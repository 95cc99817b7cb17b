#include "core/io/trace/LabelTable.h"

#include "core/base/LineReader.h"
#include "core/base/StringUtils.h"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace poolscope::trace {
namespace {

/// A number, a UUID or hash, or a long token with digits. Words such as "v2" and "oauth2" are not.
bool isIdentifier(std::string_view segment)
{
    const auto digitCount =
        std::ranges::count_if(segment, [](unsigned char c) { return std::isdigit(c) != 0; });
    const bool isHexadecimal =
        std::ranges::all_of(segment, [](unsigned char c) { return std::isxdigit(c) != 0 || c == '-'; });
    return digitCount > 0 && (digitCount == std::ssize(segment) || (isHexadecimal && segment.size() >= 8) ||
                              (digitCount >= 3 && segment.size() >= 16));
}

} // namespace

void foldIdentifiers(std::string_view label, std::string& folded)
{
    folded.clear();
    const std::size_t pathStart = label.find('/');
    if (pathStart != std::string_view::npos)
        label = label.substr(0, std::min(label.find('?', pathStart), label.find(" HTTP/", pathStart)));
    for (std::size_t slash = label.find('/'); slash != std::string_view::npos; slash = label.find('/')) {
        folded += label.substr(0, slash + 1);
        label.remove_prefix(slash + 1);
        const std::string_view stem = label.substr(0, label.find_first_of("/. "));
        if (isIdentifier(stem)) {
            folded += ":id";
            label.remove_prefix(stem.size());
        }
    }
    folded += label;
}

std::uint32_t LabelTable::addLabel(std::string_view cell)
{
    constexpr std::size_t maxLabelLength = 500;
    foldIdentifiers(cell.substr(0, maxLabelLength), foldedLabel_);
    if (const auto match = indices_.find(foldedLabel_); match != indices_.end())
        return match->second;
    const auto index = static_cast<std::uint32_t>(indices_.size());
    if (index < maxLabelCount)
        indices_.emplace(foldedLabel_, index);
    return index;
}

QStringList LabelTable::assignClasses(RequestLog& log) const
{
    std::vector<std::int64_t> counts(indices_.size() + 1);
    for (const RequestLog::Record& record : log.records)
        ++counts[record.label];
    auto labels = indices_ | std::ranges::to<std::vector<std::pair<std::string, std::uint32_t>>>();
    std::ranges::sort(labels, {},
                      [&](const auto& label) { return std::pair(-counts[label.second], label.second); });

    const QString otherName = "other";
    QStringList names;
    std::vector<std::optional<std::uint32_t>> classIndices(counts.size());
    for (const auto& [label, index] : labels | std::views::take(maxNamedClassCount)) {
        const QString name = replaceControlCharacters(toString(label)).trimmed();
        if (counts[index] == 0 || name.isEmpty() || name == otherName)
            continue;
        if (!names.contains(name))
            names << name;
        classIndices[index] = names.indexOf(name);
    }
    const auto otherIndex = static_cast<std::uint32_t>(names.size());
    for (RequestLog::Record& record : log.records)
        record.label = classIndices[record.label].value_or(otherIndex);
    if (std::ranges::contains(log.records, otherIndex, &RequestLog::Record::label))
        names << otherName;
    return names;
}

} // namespace poolscope::trace
