#pragma once

#include "core/base/Error.h"
#include "core/config/SchemeProgram.h"

#include <QStringList>

namespace poolscope::scheme {

/// Its message starts with the line number.
class SyntaxError : public InputError {
public:
    SyntaxError(qsizetype lineIndex, const QString& message);
    int getLineIndex() const { return lineIndex_; }

private:
    int lineIndex_;
};

/// One line of a program, split into its parts.
struct SourceLine {
    explicit SourceLine(const QString& text);

    int indent;
    /// Without the comment and surplus spaces. For a disabled line, the code that follows its '#'.
    QString code;
    /// Whether the line is a comment.
    bool isDisabled;

    /// Whether `code` opens an indented block.
    bool isHeader() const;
    /// Whether the compiler skips the line. A disabled header still delimits its block, which then always
    /// runs.
    bool isIgnored() const { return code.isEmpty() || (isDisabled && !isHeader()); }
};

/// The source text of the statement that `instruction` executes.
QString formatStatement(const Instruction& instruction);

/// Requires at most `maxLineCount` lines. Throws SyntaxError.
QList<Instruction> compileLines(const QStringList& lines);

} // namespace poolscope::scheme
