#pragma once

#include <QStringList>

/// The edits that the mouse makes in a listing. Their result can be a program with a syntax error.
namespace poolscope {

/// Turns the line into a comment, or a comment back into code.
QStringList toggleLine(QStringList lines, int index);

struct LineMove {
    int fromIndex;
    /// The line before which it is inserted, counted before the move.
    int toIndex;
    /// The requested change of indentation, in levels.
    int levelDelta = 0;
};

/// The indentation that the line gets: the nearest to the requested one that its new neighbours allow.
int computeMovedIndent(const QStringList& lines, LineMove move);

/// A header moves together with its block.
QStringList moveLine(QStringList lines, LineMove move);

} // namespace poolscope
