#include "core/base/StringUtils.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace poolscope {
namespace {

constexpr qsizetype maxQuotedLength = 60;

int computeEditDistance(const QString& from, const QString& to)
{
    std::vector<int> row(to.size() + 1);
    std::ranges::iota(row, 0);
    for (const QChar character : from) {
        int diagonal = row[0]++;
        for (qsizetype i = 1; i <= to.size(); ++i) {
            const int substitutionCost = diagonal + (character == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({substitutionCost, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString findClosestMatch(const QString& word, const QStringList& candidates)
{
    const QString normalizedWord = word.left(maxQuotedLength).toLower();
    return std::ranges::min(candidates, {},
                            [&](const QString& name) { return computeEditDistance(normalizedWord, name); });
}

QString replaceControlCharacters(QString text)
{
    std::replace_if(
        text.begin(), text.end(),
        [](QChar c) { return c.category() == QChar::Other_Control || c.isNonCharacter(); }, QChar(' '));
    return text;
}

QString quoteForMessage(QStringView text)
{
    return "'" + replaceControlCharacters(text.left(maxQuotedLength).toString()) +
           (text.size() > maxQuotedLength ? "…'" : "'");
}

} // namespace poolscope
