#pragma once

#include <QStringList>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace poolscope::trace {

/// Splits lines by a template in the syntax of nginx's log_format: literal text with $name or ${name} fields.
/// A field ends where the following literal first matches, and ${name:N} first passes over N spaces. A space
/// matches a run of spaces or the end of the line. Text after the final literal is ignored.
class LinePattern {
public:
    /// Throws an InputError if no literal separates two fields.
    explicit LinePattern(std::string_view pattern);

    const QStringList& getFieldNames() const { return fieldNames_; }

    /// Fills one value for each field, as views of `line`, and returns whether the line matches.
    bool matchLine(std::string_view line, std::span<std::string_view> values) const;

private:
    enum class FieldKind { Text, Quoted, List, Time, Status };
    struct Field {
        FieldKind kind = FieldKind::Text;
        int innerSpaceCount = 0;
        /// The literal that follows the field.
        std::string terminator;
    };

    bool matchFields(std::string_view text, std::size_t minFirstLength,
                     std::span<std::string_view> values) const;

    std::string leadingLiteral_;
    std::vector<Field> fields_;
    QStringList fieldNames_;
};

/// The length of the first word of `text`. nginx's upstream lists, such as "0.1, 0.2 : 0.3", are one word.
std::size_t findListEnd(std::string_view text);

/// The index of the first quotation mark that no backslash escapes, or the size of `text`.
std::size_t findClosingQuote(std::string_view text);

/// Removes the prefix that docker compose, syslog or a Kubernetes container runtime adds to a line.
std::string_view removeLogPrefix(std::string_view line);

} // namespace poolscope::trace
