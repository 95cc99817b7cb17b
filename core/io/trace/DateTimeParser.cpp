#include "core/io/trace/DateTimeParser.h"

#include <QByteArray>

#include <algorithm>
#include <array>

namespace poolscope::trace {
namespace {

class Scanner {
public:
    struct Digits {
        int value = 0;
        int count = 0;
    };

    explicit Scanner(std::string_view text) : remaining_(text) {}

    bool isAtEnd() const { return remaining_.empty(); }
    char peek() const { return isAtEnd() ? '\0' : remaining_.front(); }

    bool skipOneOf(std::string_view characters)
    {
        const bool found = !isAtEnd() && std::ranges::contains(characters, peek());
        remaining_.remove_prefix(found ? 1 : 0);
        return found;
    }

    void skipAll(std::string_view characters)
    {
        while (skipOneOf(characters)) {
        }
    }

    bool skipWord(std::string_view word)
    {
        const bool found =
            QByteArrayView(remaining_.substr(0, word.size())).compare(word, Qt::CaseInsensitive) == 0;
        remaining_.remove_prefix(found ? word.size() : 0);
        return found;
    }

    Digits readDigits(int maxDigitCount)
    {
        Digits result;
        for (; result.count < maxDigitCount && peek() >= '0' && peek() <= '9';
             ++result.count, remaining_.remove_prefix(1))
            result.value = result.value * 10 + (peek() - '0');
        return result;
    }

    /// Consumes the next word if it starts with one of `names`, and returns that name's 1-based index;
    /// otherwise 0.
    int matchName(std::initializer_list<std::string_view> names)
    {
        for (int position = 1; const std::string_view name : names) {
            if (peek() > '9' && skipWord(name)) {
                skipAll("abcdefghijklmnopqrstuvwxyz");
                return position;
            }
            ++position;
        }
        return 0;
    }

private:
    std::string_view remaining_;
};

struct Day {
    std::chrono::sys_days date;
    int yearDigits;
};

std::optional<Day> parseDay(Scanner& scanner, InferredFormat<DateOrder>& order)
{
    constexpr int namedMonth = -1;
    scanner.matchName({"mon", "tue", "wed", "thu", "fri", "sat", "sun"});
    std::array<Scanner::Digits, 3> parts;
    bool hasDotSeparator = false;
    for (Scanner::Digits& part : parts) {
        hasDotSeparator = hasDotSeparator || scanner.peek() == '.';
        const Scanner checkpoint = scanner;
        scanner.skipAll("-/., ");
        const int month = scanner.matchName(
            {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"});
        part = month > 0 ? Scanner::Digits{month, namedMonth}
                         : scanner.readDigits(&part == &parts[0] || parts[0].count != 4 ? 4 : 2);
        if (part.count == 0)
            return {};
        // In "Jan 15 10:00:00" the third part is the hour.
        if (&part == &parts[2] && parts[0].count != 4 && part.count <= 2 && checkpoint.peek() == ' ' &&
            scanner.peek() == ':') {
            part = {};
            scanner = checkpoint;
        }
    }
    auto [day, month, year] = parts;
    if (day.count == 4) {
        std::swap(day, year);
    } else if (day.count == namedMonth) {
        std::swap(day, month);
    } else if (month.count != namedMonth && (!hasDotSeparator || order.choice != DateOrder::Auto)) {
        if (day.value > 12 || month.value > 12)
            order.tryInfer(day.value > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst);
        order.usedDefault = order.usedDefault || order.choice == DateOrder::Auto;
        if (order.choice == DateOrder::MonthFirst)
            std::swap(day, month);
    }
    year.value += year.count == 2 || year.count == 0 ? 2000 : 0;
    if (year.value < 1900 || year.value > 2200 || month.value > 12 || day.value > 31)
        return {};
    const std::chrono::year_month_day date = std::chrono::year(year.value) / month.value / day.value;
    return date.ok() ? std::optional(Day{date, year.count}) : std::nullopt;
}

std::optional<ParsedDateTime> parseTimeOfDay(Scanner& scanner, bool hasDay)
{
    auto hours = scanner.readDigits(hasDay ? 2 : 5);
    const bool hasColon = scanner.skipOneOf(":");
    const auto minutes = scanner.readDigits(2);
    const auto seconds = !hasColon || scanner.skipOneOf(":") ? scanner.readDigits(2) : Scanner::Digits{};
    // Without a day, "12:30" is ambiguous between hh:mm and mm:ss.
    if (hours.count == 0 || minutes.count != 2 || minutes.value > 59 || seconds.value > 60 ||
        (hasDay ? hours.value > 24 : !hasColon || seconds.count != 2))
        return {};
    Duration fraction{};
    if (scanner.skipOneOf(".,")) {
        const auto digits = scanner.readDigits(9);
        fraction = Duration(digits.value * std::llround(std::pow(10.0, 9 - digits.count)));
        scanner.skipAll("0123456789");
    }
    scanner.skipAll(" \u202f");
    if (const int meridiem = scanner.matchName({"am", "pm"}))
        hours.value = hours.value % 12 + 12 * (meridiem - 1);
    return ParsedDateTime{hours.value * 1h + minutes.value * 1min + seconds.value * 1s + fraction, hasDay,
                          false, seconds.count > 0};
}

bool applyZone(Scanner& scanner, ParsedDateTime& date)
{
    scanner.skipAll(" ");
    date.hasZone = scanner.matchName({"z", "utc", "gmt"}) > 0;
    const int sign = scanner.peek() == '-' ? -1 : 1;
    if (scanner.skipOneOf("+-")) {
        const auto hours = scanner.readDigits(2);
        scanner.skipOneOf(":");
        date.time -= sign * (hours.value * 1h + scanner.readDigits(2).value * 1min);
        date.hasZone = true;
        if (hours.count == 0 || hours.value > 14)
            return false;
    }
    // Abbreviations such as CST name several zones, so such a time counts as local.
    if (!date.hasZone)
        scanner.skipAll("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return scanner.isAtEnd();
}

} // namespace

std::optional<ParsedDateTime> parseDate(std::string_view text, InferredFormat<DateOrder>& order)
{
    Scanner scanner(text);
    auto day = parseDay(scanner, order);
    if (day)
        scanner.skipAll("Tt ,:_");
    else
        scanner = Scanner(text);
    auto date = parseTimeOfDay(scanner, day.has_value());
    // ctime() writes the year after the time.
    if (date && day && day->yearDigits == 0 && scanner.peek() >= '1' && scanner.peek() <= '2') {
        const std::chrono::year year(scanner.readDigits(4).value);
        const std::chrono::year_month_day monthAndDay(day->date);
        if (year < std::chrono::year(1900) || year > std::chrono::year(2200))
            return {};
        day = Day{year / monthAndDay.month() / monthAndDay.day(), 4};
    }
    if (!date || !applyZone(scanner, *date))
        return {};
    if (day) {
        date->time += day->date.time_since_epoch();
        date->yearDigits = day->yearDigits;
    }
    return date;
}

} // namespace poolscope::trace
