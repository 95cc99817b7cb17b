// Readers of the two syntaxes in which the order of the fields can change within a file.

#include "core/io/trace/CellText.h"
#include "core/io/trace/LinePattern.h"
#include "core/io/trace/TableReader.h"

#include <QRegularExpression>

#include <algorithm>

namespace poolscope::trace {
namespace {

constexpr std::string_view fieldsDirective = "#Fields:";

/// The W3C extended log format: each #Fields directive names the fields of the rows below it.
class W3cReader final : public TableReader {
public:
    W3cReader(const QString& path, const LeadingLines& leadingLines) : TableReader(path)
    {
        format = {.name = "W3C log", .syntax = TraceSyntax::W3c};
        for (const std::string& line : leadingLines) {
            for (const QString& name : parseDirective(line))
                addColumn(name);
        }
    }

    RowStatus readRow() override
    {
        if (!readNextLine())
            return RowStatus::End;
        if (const QStringList names = parseDirective(rowText); !names.isEmpty()) {
            fieldCount_ = names.size();
            fieldIndices_.clear();
            for (const QString& column : std::as_const(columns))
                fieldIndices_.push_back(names.indexOf(column));
        }
        const std::string_view line = trimWhitespace(rowText);
        if (line.empty() || line.starts_with('#'))
            return RowStatus::None;
        splitFields(line, line.contains('\t') ? '\t' : ' ', fields_);
        return std::ssize(fields_) == fieldCount_ ? RowStatus::Read : RowStatus::Malformed;
    }

    std::string_view getCell(int column) override
    {
        return fieldIndices_[column] >= 0 ? fields_[fieldIndices_[column]] : "";
    }

private:
    static QStringList parseDirective(std::string_view line)
    {
        return line.starts_with(fieldsDirective)
                   ? toString(line.substr(fieldsDirective.size())).simplified().split(' ')
                   : QStringList();
    }

    std::vector<std::string_view> fields_;
    qsizetype fieldCount_ = 0;
    /// One for each column; -1 if the current directive lacks it.
    std::vector<qsizetype> fieldIndices_;
};

/// Labeled tab-separated values: label:value.
class LtsvReader final : public TableReader {
public:
    LtsvReader(const QString& path, const LeadingLines& leadingLines) : TableReader(path)
    {
        format.syntax = TraceSyntax::Ltsv;
        for (const std::string& line : leadingLines) {
            if (!isLtsvLine(line))
                continue;
            splitFields(removeLogPrefix(line), '\t', fields_);
            for (const std::string_view field : fields_) {
                const std::string_view label = field.substr(0, field.find(':'));
                if (addColumn(toString(label)) == std::ssize(prefixes_))
                    prefixes_.push_back(std::string(label) + ':');
            }
        }
    }

    static bool isLtsvLine(std::string_view line)
    {
        static const QRegularExpression expression(
            R"(^[A-Za-z_][\w.-]*:[^\t]*+(\t[A-Za-z_][\w.-]*:[^\t]*+)++\t?$)");
        return line.contains('\t') && toString(removeLogPrefix(line)).contains(expression);
    }

    RowStatus readRow() override
    {
        if (!readNextLine())
            return RowStatus::End;
        splitFields(removeLogPrefix(rowText), '\t', fields_);
        return trimWhitespace(rowText).empty() ? RowStatus::None
               : fields_.size() > 1            ? RowStatus::Read
                                               : RowStatus::Other;
    }

    std::string_view getCell(int column) override
    {
        const std::string& prefix = prefixes_[column];
        const auto field =
            std::ranges::find_if(fields_, [&](std::string_view text) { return text.starts_with(prefix); });
        const std::string_view value =
            field != fields_.end() ? trimWhitespace(field->substr(prefix.size())) : "";
        return value.starts_with('[') && value.ends_with(']') ? value.substr(1, value.size() - 2) : value;
    }

private:
    std::vector<std::string_view> fields_;
    /// "label:" for each column.
    std::vector<std::string> prefixes_;
};

} // namespace

std::unique_ptr<TableReader> openW3c(const QString& path, const LeadingLines& leadingLines)
{
    return std::ranges::any_of(leadingLines,
                               [](const std::string& line) { return line.starts_with(fieldsDirective); })
               ? std::make_unique<W3cReader>(path, leadingLines)
               : nullptr;
}

std::unique_ptr<TableReader> openLtsv(const QString& path, const LeadingLines& leadingLines)
{
    const auto tabLineCount =
        std::ranges::count_if(leadingLines, [](const std::string& line) { return line.contains('\t'); });
    return 2 * std::ranges::count_if(leadingLines, LtsvReader::isLtsvLine) > tabLineCount
               ? std::make_unique<LtsvReader>(path, leadingLines)
               : nullptr;
}

} // namespace poolscope::trace
