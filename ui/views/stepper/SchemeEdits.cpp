#include "ui/views/stepper/SchemeEdits.h"

#include "core/config/SchemeCompiler.h"

#include <algorithm>

namespace poolscope {
namespace {

using scheme::indentWidth;
using scheme::SourceLine;

/// Removes the moved line and its block from `lines`, and returns them. Adjusts `move.toIndex` to the rest.
QStringList takeMovedLines(QStringList& lines, LineMove& move)
{
    const SourceLine first(lines[move.fromIndex]);
    int count = 1;
    while (first.isHeader() && move.fromIndex + count < lines.size() &&
           SourceLine(lines[move.fromIndex + count]).indent > first.indent)
        ++count;
    const QStringList movedLines = lines.mid(move.fromIndex, count);
    lines.remove(move.fromIndex, count);
    move.toIndex -= std::clamp(move.toIndex - move.fromIndex, 0, count);
    return movedLines;
}

} // namespace

QStringList toggleLine(QStringList lines, int index)
{
    QString& text = lines[index];
    const SourceLine line(text);
    text = text.left(line.indent) +
           (line.isDisabled ? text.mid(line.indent + 1).trimmed() : "# " + text.mid(line.indent));
    return lines;
}

int computeMovedIndent(const QStringList& lines, LineMove move)
{
    QStringList otherLines = lines;
    const int indent = SourceLine(takeMovedLines(otherLines, move).front()).indent;
    int minIndent = 0;
    int maxIndent = 0;
    // From the last line, so that the nearest successor sets `minIndent`.
    for (qsizetype index = otherLines.size() - 1; index >= 0; --index) {
        const SourceLine line(otherLines[index]);
        if (line.isIgnored())
            continue;
        if (index < move.toIndex) {
            maxIndent = line.indent + (line.isHeader() ? indentWidth : 0);
            break;
        }
        minIndent = line.indent + (line.code.startsWith("else:") ? indentWidth : 0);
    }
    return std::max(minIndent, std::min(indent + move.levelDelta * indentWidth, maxIndent));
}

QStringList moveLine(QStringList lines, LineMove move)
{
    const QString indentation(computeMovedIndent(lines, move), ' ');
    const int previousIndent = SourceLine(lines[move.fromIndex]).indent;
    const QStringList movedLines = takeMovedLines(lines, move);
    for (const QString& text : movedLines)
        lines.insert(move.toIndex++, indentation + text.mid(previousIndent));
    return lines;
}

} // namespace poolscope
