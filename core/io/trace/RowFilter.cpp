#include "core/io/trace/RowFilter.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"

#include <QRegularExpression>

#include <charconv>
#include <cmath>
#include <compare>
#include <utility>

namespace poolscope::trace {
namespace {

template <class Number>
std::optional<long double> parseEntireOperand(std::string_view text)
{
    Number number{};
    const auto [end, error] =
        std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
    const bool isValid = error == std::errc() && end == std::to_address(text.end()) && std::isfinite(number);
    return isValid ? std::optional<long double>(number) : std::nullopt;
}

std::optional<long double> parseFilterOperand(std::string_view text)
{
    return parseEntireOperand<std::int64_t>(text).or_else([&] { return parseEntireOperand<double>(text); });
}

} // namespace

RowFilter::RowFilter(const QString& conditions)
{
    // In the order of the enumerators. The two-character symbols come first, so that they match first.
    static const QStringList symbols{"!=", "!~", "<=", ">=", "=", "~", "<", ">"};
    static const QRegularExpression pattern(R"(\A(.*?)(==|)" + symbols.join('|') + R"()(.*)\z)");
    for (const QString& line : conditions.split('\n', Qt::SkipEmptyParts)) {
        const auto match = pattern.match(line);
        const QString column = match.captured(1).trimmed();
        if (column.isEmpty())
            throw InputError(Tr::tr("%1 is not valid; filter takes a column, one of %2 and a value, such as "
                                    "status<500")
                                 .arg(quoteForMessage(line), "= != < <= > >= ~ !~"));
        const QString symbol = match.captured(2).replace("==", "=");
        const std::string text = match.captured(3).trimmed().toStdString();
        const std::optional<long double> number = parseFilterOperand(text);
        if (!number && (symbol.startsWith('<') || symbol.startsWith('>')))
            throw InputError(Tr::tr("%1 is not valid; in a filter, %2 takes a number with no unit")
                                 .arg(quoteForMessage(line), symbol));
        columnNames_ << column;
        conditions_.push_back({static_cast<Operator>(symbols.indexOf(symbol)), text, number});
    }
}

bool RowFilter::matchesRow(std::span<const std::string_view> cells) const
{
    return std::ranges::equal(conditions_, cells, &Condition::matchesCell, {}, trimWhitespace);
}

bool RowFilter::Condition::matchesCell(std::string_view cell) const
{
    const auto compareNumbers = [&] {
        const auto value = number ? parseFilterOperand(cell) : std::nullopt;
        return value ? *value <=> *number : std::partial_ordering::unordered;
    };
    switch (comparison) {
    case Operator::Equal: return cell == text || std::is_eq(compareNumbers());
    case Operator::NotEqual: return cell != text && std::is_neq(compareNumbers());
    case Operator::Contains: return cell.contains(text);
    case Operator::Excludes: return !cell.contains(text);
    case Operator::Less: return std::is_lt(compareNumbers());
    case Operator::LessOrEqual: return std::is_lteq(compareNumbers());
    case Operator::Greater: return std::is_gt(compareNumbers());
    case Operator::GreaterOrEqual: return std::is_gteq(compareNumbers());
    }
    std::unreachable();
}

} // namespace poolscope::trace
