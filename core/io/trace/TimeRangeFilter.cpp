#include "core/io/trace/TimeRangeFilter.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/io/trace/LocalTimeResolver.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace poolscope::trace {

LogClock LogClock::fromTimestamp(std::string_view cell, bool isEpoch)
{
    InferredFormat<DateOrder> order;
    const auto date = isEpoch ? std::nullopt : parseDate(cell, order);
    if (!date)
        return {isEpoch ? Origin::Epoch : Origin::Unknown};
    const auto local = date->hasZone ? parseDate(cell.substr(0, cell.find_last_of("+-")), order) : date;
    return {date->hasDay ? Origin::Epoch : Origin::Midnight, local ? local->time - date->time : 0ns};
}

TimeRangeFilter::TimeRangeFilter(const TraceOptions& options)
    : dateOrder_(options.dateOrder), zone_(findTimeZone(options.timeZone)),
      from_(parseBound("from", options.from.trimmed())), to_(parseBound("to", options.to.trimmed()))
{
}

std::optional<TimeRangeFilter::Bound> TimeRangeFilter::parseBound(const QString& name,
                                                                  const QString& text) const
{
    if (text.isEmpty())
        return {};
    if (const auto offset = parseDuration(text))
        return Bound{name, text, Bound::Kind::Offset, *offset};
    // A bound may omit the seconds or the whole time of day, which a timestamp may not.
    static const QRegularExpression hourAndMinutePattern(R"(\A(\d\d?:\d\d)(?!:))");
    const QString fullText =
        text.contains(':') ? QString(text).replace(hourAndMinutePattern, "\\1:00") : text + " 00:00:00";
    InferredFormat<DateOrder> order{dateOrder_};
    const auto date = parseDate(fullText.toStdString(), order);
    if (!date || order.usedDefault || (!date->hasDay && !date->hasZone && date->time > 24h))
        throw InputError(
            Tr::tr("%1 is not valid; %2 takes an offset such as 90s, a time of day such as 14:00, "
                   "or a date such as 2025-03-01T14:00")
                .arg(quoteForMessage(text), name));
    return Bound{name, text, date->hasDay ? Bound::Kind::Date : Bound::Kind::TimeOfDay, date->time,
                 date->hasZone};
}

TimePoint TimeRangeFilter::resolveBound(const Bound& bound, TimePoint first, TimeRange window,
                                        const LogClock& clock) const
{
    if (bound.kind == Bound::Kind::Offset)
        return first + bound.time;
    if (clock.origin == LogClock::Origin::Unknown ||
        (clock.origin == LogClock::Origin::Midnight && bound.kind == Bound::Kind::Date))
        throw InputError(Tr::tr("%1 is %2, but the timestamps have no date; use an offset such as 90s")
                             .arg(bound.name, quoteForMessage(bound.text)));
    const auto convertToLogClock = [&](TimePoint time) -> TimePoint {
        if (bound.hasZone)
            return time;
        if (!zone_)
            return time - clock.utcOffset;
        return zone_->to_sys(std::chrono::local_time<Duration>(time), std::chrono::choose::earliest)
            .time_since_epoch();
    };
    if (bound.kind == Bound::Kind::Date)
        return convertToLogClock(bound.time);
    const TimePoint midnight = std::chrono::floor<std::chrono::days>(window.begin);
    const auto occurrences = std::views::iota(-2, 3) | std::views::transform([&](int dayIndex) {
                                 return convertToLogClock(midnight + dayIndex * 24h + bound.time);
                             });
    return std::ranges::min(occurrences, {}, [&](TimePoint time) {
        return abs(time - std::clamp(time, window.begin, window.end));
    });
}

TimeRange TimeRangeFilter::resolveRange(TimeRange extent, const LogClock& clock) const
{
    TimeRange range = extent;
    if (from_)
        range.begin = std::max(extent.begin, resolveBound(*from_, extent.begin, extent, clock));
    if (to_ && range.begin < range.end)
        range.end = std::min(extent.end, resolveBound(*to_, extent.begin, range, clock));
    if (range.begin >= range.end)
        throwEmptyRange(extent);
    return range;
}

QStringList TimeRangeFilter::applyTo(RequestLog& log, const LogClock& clock) const
{
    if (!from_ && !to_)
        return {};
    const auto getArrival = [&](const RequestLog::Record& record) {
        return record.timestamp -
               (log.timestampPosition == TimestampPosition::End ? std::max(record.duration, 0ns) : 0ns);
    };
    const auto [first, last] = std::ranges::minmax(log.records | std::views::transform(getArrival));
    const TimeRange extent{first, last + 1ns};
    const TimeRange range = resolveRange(extent, clock);
    const std::size_t removedCount = std::erase_if(log.records, [&](const RequestLog::Record& record) {
        return getArrival(record) < range.begin || getArrival(record) >= range.end;
    });
    if (log.records.empty())
        throwEmptyRange(extent);
    return {Tr::tr("The range is %1 to %2 after the first request. Requests outside it: %3, not used.")
                .arg(formatElapsedTime(range.begin - first), formatElapsedTime(range.end - first),
                     formatInteger(static_cast<std::int64_t>(removedCount)))};
}

void TimeRangeFilter::throwEmptyRange(TimeRange extent) const
{
    QStringList bounds;
    for (const auto& bound : {from_, to_}) {
        if (bound)
            bounds << bound->name + "=" + quoteForMessage(bound->text);
    }
    throw InputError(Tr::tr("no request is in the range %1; the trace spans %2")
                         .arg(bounds.join(", "), formatValue(extent.end - extent.begin)));
}

} // namespace poolscope::trace
