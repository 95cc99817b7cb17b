#include "core/io/trace/LinePattern.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"

#include <QRegularExpression>

#include <algorithm>

namespace poolscope::trace {
namespace {

/// Removes `literal` from the start of `text` if it matches there.
bool consumeLiteral(std::string_view& text, std::string_view literal)
{
    std::size_t index = 0;
    for (const char expected : literal) {
        if (index == text.size() && (expected == ' ' || expected == '\t'))
            continue;
        if (index == text.size() || text[index] != expected)
            return false;
        ++index;
        while (expected == ' ' && index < text.size() && text[index] == ' ')
            ++index;
    }
    text.remove_prefix(index);
    return true;
}

std::string_view consumeWord(std::string_view& text)
{
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(word.size());
    consumeLiteral(text, " ");
    return word;
}

} // namespace

LinePattern::LinePattern(std::string_view pattern)
{
    static const QRegularExpression fieldExpression(R"(\$(?|(\w+)|\{(\w+)(?::(\d))?\}))");
    static const QRegularExpression spacesExpression(" +");
    const QString text = QString::fromUtf8(pattern).replace(spacesExpression, " ");
    qsizetype literalBegin = 0;
    const auto endLiteral = [&](qsizetype end) -> const std::string& {
        return (fields_.empty() ? leadingLiteral_ : fields_.back().terminator) =
                   text.sliced(literalBegin, end - literalBegin).toStdString();
    };
    for (const QRegularExpressionMatch& match : fieldExpression.globalMatch(text)) {
        const QString name = match.captured(1);
        const std::string& literal = endLiteral(match.capturedStart());
        if (literal.empty() && !fields_.empty())
            throw InputError(Tr::tr("no text separates the fields %1 and %2")
                                 .arg(quoteForMessage(fieldNames_.back()), quoteForMessage(name)));
        literalBegin = match.capturedEnd();
        const bool isQuoted = literal.ends_with('"') && text.sliced(literalBegin).startsWith('"');
        const FieldKind kind = isQuoted                                 ? FieldKind::Quoted
                               : name == "time" || name == "time_local" ? FieldKind::Time
                               : name == "status"                       ? FieldKind::Status
                               : name.startsWith("upstream_")           ? FieldKind::List
                                                                        : FieldKind::Text;
        fields_.push_back({kind, name == "time_local" ? 1 : match.captured(2).toInt(), {}});
        fieldNames_ << name;
    }
    endLiteral(text.size());
}

bool LinePattern::matchLine(std::string_view line, std::span<std::string_view> values) const
{
    if (fields_.empty() || !consumeLiteral(line, leadingLiteral_))
        return false;
    // A field that starts the line may contain its terminator, as in "[::1] - - [time]". The limit keeps
    // matching linear.
    const int maxAttemptCount = leadingLiteral_.empty() ? 3 : 1;
    std::size_t minFirstLength = 0;
    for (int attempt = 0; attempt < maxAttemptCount && minFirstLength <= line.size(); ++attempt) {
        values[0] = line;
        if (matchFields(line, minFirstLength, values))
            return true;
        minFirstLength = values[0].size() + 1;
    }
    return false;
}

bool LinePattern::matchFields(std::string_view text, std::size_t minFirstLength,
                              std::span<std::string_view> values) const
{
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const auto& [kind, innerSpaceCount, terminator] = fields_[i];
        std::size_t end = terminator.empty()                                ? text.size()
                          : kind == FieldKind::Quoted                       ? findClosingQuote(text)
                          : kind == FieldKind::List && terminator[0] == ' ' ? findListEnd(text)
                          : i == 0                                          ? minFirstLength
                                                                            : 0;
        for (int spaceIndex = 0; spaceIndex < innerSpaceCount; ++spaceIndex)
            end = std::min(text.find(' ', end), text.size() - 1) + 1;
        std::string_view remainder;
        for (; !terminator.empty(); ++end) {
            end = std::min(text.find(terminator[0], end), text.size());
            remainder = text.substr(end);
            if (consumeLiteral(remainder, terminator))
                break;
            if (end == text.size())
                return false;
            // Every space of a run gives the same result.
            if (text[end] == ' ')
                end = std::min(text.find_first_not_of(' ', end), text.size()) - 1;
        }
        const std::string_view value = values[i] = text.substr(0, end);
        if ((kind == FieldKind::Time && (value.size() < 8 || value.contains('['))) ||
            (kind == FieldKind::Status && (value.empty() || value.size() > 3 || value.back() > '9')))
            return false;
        text = remainder;
    }
    return true;
}

std::size_t findListEnd(std::string_view text)
{
    for (std::size_t end = 0;; ++end) {
        end = std::min(text.find(' ', end), text.size());
        const std::string_view remainder = text.substr(end);
        if (remainder.starts_with(" : "))
            end += 2;
        else if (end == 0 || text[end - 1] != ',' || remainder.size() < 2 ||
                 (!isDigit(remainder[1]) && remainder[1] != '-' && remainder[1] != '[' &&
                  !remainder.starts_with(" unix:")))
            return end;
    }
}

std::size_t findClosingQuote(std::string_view text)
{
    for (std::size_t index = text.find('"'); index < text.size(); index = text.find('"', index + 1)) {
        std::size_t backslashCount = 0;
        while (backslashCount < index && text[index - backslashCount - 1] == '\\')
            ++backslashCount;
        if (backslashCount % 2 == 0)
            return index;
    }
    return text.size();
}

std::string_view removeLogPrefix(std::string_view line)
{
    if (line.starts_with('{'))
        return line;
    std::string_view remainder = line;
    std::string_view word = consumeWord(remainder);
    if (consumeLiteral(remainder, "| ")) {
        line = remainder;
        word = consumeWord(remainder);
    }
    if (word.starts_with('<'))
        word.remove_prefix(word.find('>') + 1);
    const bool isIsoTime = word.size() >= 19 && word[4] == '-' && word[10] == 'T';
    if (isIsoTime) {
        if (remainder.starts_with('{') || remainder.starts_with('[') ||
            consumeLiteral(remainder, "stdout F ") || consumeLiteral(remainder, "stderr F "))
            return remainder;
    } else if (word.size() != 3 || consumeWord(remainder).size() > 2 ||
               !consumeWord(remainder).contains(':')) {
        return line;
    }
    consumeWord(remainder); // The host.
    return consumeWord(remainder).ends_with(':') ? remainder : line;
}

} // namespace poolscope::trace
