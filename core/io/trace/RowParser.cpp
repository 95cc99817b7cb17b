#include "core/io/trace/RowParser.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"

namespace poolscope::trace {
namespace {

/// 1995 to 2096: the range is narrow enough that no value is plausible in two units.
bool isPlausibleEpoch(std::optional<Duration> time)
{
    return time >= 800'000'000s && time <= 4'000'000'000s;
}

std::chrono::year_month_day toCalendarDate(const ParsedDateTime& date)
{
    return std::chrono::sys_days(std::chrono::floor<std::chrono::days>(date.time));
}

/// Such as "1ms: 17 min; 1s: 284 h".
QString describeUnitCandidates(double value, std::initializer_list<Duration> units)
{
    QStringList descriptions;
    for (const Duration unit : units) {
        if (value * toSeconds(unit) <= toSeconds(maxDuration))
            descriptions << (unit == 1ns ? "1ns" : serializeValue(unit)) + ": " +
                                formatValue(scaleDuration(unit, value));
    }
    return descriptions.join("; ");
}

} // namespace

void RowParser::UnitlessValues::add(const ParsedDecimal& number, std::string_view cell)
{
    if (count++ == 0)
        firstText = quoteForMessage(toString(cell));
    min = std::min(min, number.toDouble());
    max = std::max(max, number.toDouble());
    sum += std::abs(number.toDouble());
}

RowParser::RowParser(const TableReader& table, const ColumnMapping& columns, const TraceOptions& options)
    : options_(options), isPointAmbiguous_(table.isPointAmbiguous), timeUnit_(columns.timeUnit),
      workUnit_(columns.durationUnit), localTimeResolver_(options.timeZone),
      separator_{options.decimalSeparator}, order_{options.dateOrder}
{
}

std::optional<Duration> RowParser::parseTimestamp(std::string_view cell)
{
    std::optional<Duration> time;
    if (const auto value = cell.contains(':') ? std::nullopt : parseDecimal(cell))
        time = convertNumericTimestamp(*value, cell);
    else if (const auto date = parseDate(cell, order_))
        time = convertDateTimestamp(*date, cell);
    hasSecondResolution_ = hasSecondResolution_ && time.value_or(0ns) % 1s == 0ns;
    // The difference of two timestamps must not overflow.
    return time && abs(*time) < infiniteTime ? time : std::nullopt;
}

std::optional<Duration> RowParser::parseEndTimestamp(std::string_view cell, TimePoint start)
{
    if (!firstDate_)
        return parseTimestamp(cell);
    // Ends bypass localTimeResolver_, which infers the day and the offset from the order of the starts.
    const auto end = parseDate(cell, order_);
    if (!end || end->hasDay != firstDate_->hasDay || end->hasZone != firstDate_->hasZone)
        return {};
    hasSecondResolution_ = hasSecondResolution_ && end->time % 1s == 0ns;
    if (abs(end->time / 2 - lastLocalTime_ / 2) > maxDuration)
        return {};
    const Duration elapsed = end->time - lastLocalTime_;
    return start + elapsed + (!end->hasDay && elapsed < -12h ? 24h : 0h);
}

std::optional<Duration> RowParser::parseWork(std::string_view cell)
{
    std::optional<Duration> total;
    while (true) {
        const std::size_t end = cell.contains(' ') ? std::min(cell.find(", "), cell.find(" : ")) : cell.npos;
        if (const std::string_view part = trimWhitespace(cell.substr(0, end)); part != "-") {
            const auto work = parseSingleWork(part);
            if (!work || *work > maxDuration - total.value_or(0ns))
                return {};
            total = total.value_or(0ns) + *work;
        }
        if (end == cell.npos)
            return total;
        cell.remove_prefix(end + 2);
    }
}

std::optional<Duration> RowParser::parseSingleWork(std::string_view cell)
{
    const std::size_t numberLength = cell.find_last_of("0123456789.") + 1;
    const std::string_view unitName = trimWhitespace(cell.substr(numberLength));
    const auto value = parseDecimal(cell.substr(0, numberLength));
    if (value && unitName.empty() && !workUnit_) {
        unitlessWork_.add(*value, cell);
        return 0ns;
    }
    const auto unit = unitName.empty() ? workUnit_ : findUnit(unitName);
    const auto time = value && unit ? value->toDuration(*unit) : std::nullopt;
    return time >= 0ns ? time : std::nullopt;
}

std::optional<Duration> RowParser::findUnit(std::string_view name)
{
    for (const auto& [cachedName, unit] : unitCache_) {
        if (cachedName == name)
            return unit;
    }
    const auto unit = findTimeUnit(toString(name), TimeUnitContext::DurationLiteral);
    if (unit)
        unitCache_.emplace_back(name, *unit);
    return unit;
}

std::optional<double> RowParser::parseRate(std::string_view cell)
{
    // Grafana's formatted export appends the panel's unit.
    for (const std::string_view unit : {" req/s", " ops/s", " rps"})
        cell.remove_suffix(cell.ends_with(unit) ? unit.size() : 0);
    const auto value = parseDecimal(cell);
    return value && !value->negative ? std::optional(value->toDouble()) : std::nullopt;
}

std::optional<TraceOptions> RowParser::getReparseOptions() const
{
    if (unitlessTimes_.count > 0)
        throw InputError(
            Tr::tr("%1 is neither a date nor an epoch timestamp; for offsets set a time-unit. The "
                   "trace would span, with %2")
                .arg(unitlessTimes_.firstText,
                     describeUnitCandidates(unitlessTimes_.max - unitlessTimes_.min, {1us, 1ms, 1s})));
    if (unitlessWork_.count > 0)
        throw InputError(
            Tr::tr("the duration %1 has no unit; set a work-unit. The mean would be, with %2")
                .arg(unitlessWork_.firstText,
                     describeUnitCandidates(unitlessWork_.sum / static_cast<double>(unitlessWork_.count),
                                            {1ns, 1us, 1ms, 1s})));
    if (roundedTimestampBalance_ > 0)
        throw InputError(Tr::tr("%1 has lost digits, as happens when a spreadsheet saves a long number; "
                                "use the original file")
                             .arg(roundedTimestamp_));
    if (separator_.choice == DecimalSeparator::Auto && !ambiguousNumber_.isEmpty())
        throw InputError(
            Tr::tr(
                "%1 could have a decimal mark or a thousands separator; set decimal-mark to point or comma")
                .arg(ambiguousNumber_));
    if (order_.choice == DateOrder::Auto && !ambiguousDate_.isEmpty())
        throw InputError(Tr::tr("%1 could have its day or its month first; set date-order to dmy or mdy")
                             .arg(ambiguousDate_));
    TraceOptions inferredOptions = options_;
    inferredOptions.decimalSeparator = separator_.choice;
    inferredOptions.dateOrder = order_.choice;
    const bool needsReparse = (separator_.usedDefault && separator_.choice == DecimalSeparator::Comma) ||
                              (order_.usedDefault && order_.choice == DateOrder::MonthFirst);
    if (!needsReparse)
        localTimeResolver_.checkUnambiguous();
    return needsReparse ? std::optional(inferredOptions) : std::nullopt;
}

Duration RowParser::getTimestampResolution() const
{
    return firstDate_ && hasMinuteResolution_ ? 1min : hasSecondResolution_ ? 1s : 0s;
}

QString RowParser::describeTimestamps() const
{
    if (firstDate_)
        return firstDate_->hasDay ? Tr::tr("dates") : Tr::tr("times within one day");
    return (isEpoch_ ? Tr::tr("epoch timestamps in units of %1") : Tr::tr("offsets in units of %1"))
        .arg(formatValue(timeUnit_.value_or(0ns)));
}

std::optional<ParsedDecimal> RowParser::parseDecimal(std::string_view cell)
{
    const bool usedDefaultBefore = std::exchange(separator_.usedDefault, false);
    const auto value = parseNumber(cell, separator_);
    if (separator_.usedDefault && ambiguousNumber_.isEmpty() && (isPointAmbiguous_ || cell.contains(',')))
        ambiguousNumber_ = quoteForMessage(toString(cell));
    separator_.usedDefault = separator_.usedDefault || usedDefaultBefore;
    return value;
}

std::optional<Duration> RowParser::convertNumericTimestamp(const ParsedDecimal& number, std::string_view cell)
{
    if (firstDate_)
        return {};
    for (const Duration unit : std::initializer_list<Duration>{1s, 1ms, 1us, 1ns}) {
        if (!timeUnit_ && isPlausibleEpoch(number.toDuration(unit))) {
            timeUnit_ = unit;
            isEpoch_ = true;
        }
    }
    if (!timeUnit_) {
        unitlessTimes_.add(number, cell);
        return 0ns;
    }
    const auto time = number.toDuration(*timeUnit_);
    const bool isRounded = number.omittedDigitCount > 0 && isPlausibleEpoch(time) &&
                           std::pow(10.0, number.omittedDigitCount) * toSeconds(*timeUnit_) > 2;
    roundedTimestampBalance_ += isRounded ? 1 : -1;
    if (isRounded && roundedTimestamp_.isEmpty())
        roundedTimestamp_ = quoteForMessage(toString(cell));
    return !isEpoch_ || isPlausibleEpoch(time) ? time : std::nullopt;
}

Duration RowParser::convertDateTimestamp(const ParsedDateTime& date, std::string_view cell)
{
    if (!firstDate_)
        firstDate_ = date;
    if (date.hasZone != firstDate_->hasZone || date.hasDay != firstDate_->hasDay)
        throw InputError(Tr::tr("%1 has a different format from the first timestamp; the date and the time "
                                "zone must each be present in all timestamps or in none")
                             .arg(quoteForMessage(toString(cell))));
    if (date.yearDigits == 0 && toCalendarDate(date).month() != toCalendarDate(*firstDate_).month())
        throw InputError(
            Tr::tr(
                "%1 has no year and a different month from the first timestamp, so their order is ambiguous")
                .arg(quoteForMessage(toString(cell))));
    if (date.yearDigits == 2 && options_.dateOrder == DateOrder::Auto && cell.front() <= '9' &&
        toCalendarDate(date).year() != toCalendarDate(*firstDate_).year())
        throw InputError(Tr::tr("%1 could have its year first or last; write years with four digits, or set "
                                "date-order if they come last")
                             .arg(quoteForMessage(toString(cell))));
    // If all dates are equal, the order of day and month does not affect the offsets.
    if (order_.usedDefault && ambiguousDate_.isEmpty() && date.time / 24h != firstDate_->time / 24h)
        ambiguousDate_ = quoteForMessage(toString(cell));
    hasMinuteResolution_ = hasMinuteResolution_ && !date.hasSeconds;
    lastLocalTime_ = date.time;
    return localTimeResolver_.resolveTimestamp(date);
}

} // namespace poolscope::trace
