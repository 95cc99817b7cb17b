#pragma once

#include <QStringList>

namespace poolscope {

/// The candidate with the smallest edit distance to `word`.
QString findClosestMatch(const QString& word, const QStringList& candidates);

/// Replaces control characters with spaces: terminals interpret them and XML forbids them.
QString replaceControlCharacters(QString text);

/// Quotes user input for an error message, truncated and without control characters.
QString quoteForMessage(QStringView text);

} // namespace poolscope
