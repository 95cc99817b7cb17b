#include "core/io/trace/CellText.h"
#include "core/io/trace/LinePattern.h"
#include "core/io/trace/TableReader.h"

#include <algorithm>

namespace poolscope::trace {
namespace {

/// A field that follows the common log format. `name` is empty unless it has the form name=value.
struct ExtraField {
    std::string_view name;
    std::string_view value;
};

void splitExtraFields(std::string_view text, std::vector<ExtraField>& fields)
{
    fields.clear();
    for (text = trimWhitespace(text); !text.empty(); text = trimWhitespace(text)) {
        ExtraField& field = fields.emplace_back();
        const auto nameEnd = std::ranges::find_if_not(
            text, [](char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '-'; });
        if (nameEnd != text.begin() && nameEnd != text.end() && *nameEnd == '=') {
            field.name = {text.begin(), nameEnd};
            text.remove_prefix(field.name.size() + 1);
        }
        const bool isQuoted = text.starts_with('"');
        text.remove_prefix(isQuoted ? 1 : 0);
        field.value = text.substr(0, isQuoted ? findClosingQuote(text) : findListEnd(text));
        text.remove_prefix(std::min(field.value.size() + 1, text.size()));
        field.value.remove_suffix(!isQuoted && field.value.ends_with(',') ? 1 : 0);
    }
}

bool matchPrefixedLine(const LinePattern& pattern, std::string_view line, std::span<std::string_view> values)
{
    const std::string_view message = removeLogPrefix(line);
    return pattern.matchLine(message, values) ||
           (message.size() < line.size() && pattern.matchLine(line, values));
}

/// The columns are the pattern's fields, the method and path of a field "request", and the parts of a final
/// field "extra_fields".
class PatternReader final : public TableReader {
public:
    PatternReader(const QString& path, const LeadingLines& leadingLines, const TraceFormat& traceFormat)
        : TableReader(path), pattern_(traceFormat.pattern), values_(pattern_.getFieldNames().size()),
          hasExtraFields_(pattern_.getFieldNames().endsWith("extra_fields"))
    {
        format = traceFormat;
        columns = pattern_.getFieldNames();
        if (hasExtraFields_)
            columns.removeLast();
        for (int i = 0; i < columns.size(); ++i)
            sources_.push_back({Source::Field, static_cast<std::size_t>(i), {}});
        if (const qsizetype requestIndex = columns.indexOf("request"); requestIndex >= 0) {
            addSource("method", {Source::Method, static_cast<std::size_t>(requestIndex), {}});
            addSource("path", {Source::Path, static_cast<std::size_t>(requestIndex), {}});
        }
        for (const std::string& line : leadingLines) {
            if (hasExtraFields_ && matchPrefixedLine(pattern_, line, values_))
                addExtraColumns();
        }
    }

    RowStatus readRow() override
    {
        if (!readNextLine())
            return RowStatus::End;
        if (!matchPrefixedLine(pattern_, rowText, values_))
            return trimWhitespace(rowText).empty()          ? RowStatus::None
                   : rowText.contains(format.requestMarker) ? RowStatus::Malformed
                                                            : RowStatus::Other;
        if (hasExtraFields_)
            splitExtraFields(values_.back(), extraFields_);
        return RowStatus::Read;
    }

    std::string_view getCell(int column) override
    {
        const auto& [kind, index, name] = sources_[column];
        switch (kind) {
        case Source::Field: return trimWhitespace(values_[index]);
        case Source::Method: return values_[index].substr(0, values_[index].find(' '));
        case Source::Path: {
            const std::string_view target = values_[index].substr(values_[index].find(' ') + 1);
            return target.substr(0, target.find(' '));
        }
        case Source::UnnamedExtra: return index < extraFields_.size() ? extraFields_[index].value : "";
        case Source::NamedExtra: break;
        }
        const auto field = std::ranges::find(extraFields_, std::string_view(name), &ExtraField::name);
        return field != extraFields_.end() ? field->value : "";
    }

private:
    struct Source {
        enum Kind { Field, Method, Path, UnnamedExtra, NamedExtra } kind;
        std::size_t index;
        std::string name;
    };

    void addSource(const QString& name, const Source& source)
    {
        if (addColumn(name) == std::ssize(sources_))
            sources_.push_back(source);
    }

    void addExtraColumns()
    {
        // Time, request, status and size are fields 1 to 4.
        constexpr std::size_t firstExtraNumber = 5;
        splitExtraFields(values_.back(), extraFields_);
        for (std::size_t i = 0; i < std::min<std::size_t>(extraFields_.size(), 100); ++i) {
            const QString positionalName = QString("field%1").arg(i + firstExtraNumber);
            if (const std::string_view name = extraFields_[i].name; name.empty()) {
                addSource(positionalName, {Source::UnnamedExtra, i, {}});
            } else {
                addSource(toString(name), {Source::NamedExtra, i, std::string(name)});
                if (const auto column = findColumn(toString(name)))
                    columnAliases.insert(positionalName, *column);
            }
        }
    }

    LinePattern pattern_;
    std::vector<std::string_view> values_;
    bool hasExtraFields_;
    std::vector<ExtraField> extraFields_;
    /// One for each column.
    std::vector<Source> sources_;
};

} // namespace

std::unique_ptr<TableReader> openPattern(const QString& path, const LeadingLines& leadingLines,
                                         const TraceFormat& format)
{
    return std::make_unique<PatternReader>(path, leadingLines, format);
}

std::ptrdiff_t countPatternMatches(const LeadingLines& leadingLines, const TraceFormat& format)
{
    const LinePattern pattern(format.pattern);
    const QStringList& names = pattern.getFieldNames();
    const QStringList numericNames =
        format.timeColumns + format.durationColumns + QStringList(format.endColumn);
    std::vector<std::string_view> values(names.size());
    return std::ranges::count_if(leadingLines, [&](const std::string& line) {
        return matchPrefixedLine(pattern, line, values) &&
               std::ranges::all_of(numericNames, [&](const QString& name) {
                   const qsizetype index = names.indexOf(name);
                   return index < 0 || values[index] == "-" || isNumberOrDate(values[index]);
               });
    });
}

} // namespace poolscope::trace
