#include "core/io/trace/LocalTimeResolver.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"

#include <QTime>

#include <algorithm>
#include <utility>

namespace poolscope::trace {
namespace {

/// How far a row can be out of order in a file that counts as sorted.
constexpr Duration maxRowDisorder = 15min;

std::chrono::local_info getLocalInfo(const std::chrono::time_zone& zone, TimePoint localTime)
{
    return zone.get_info(std::chrono::local_seconds(std::chrono::floor<std::chrono::seconds>(localTime)));
}

/// Whether summer time ends at this local time in any zone.
bool isRepeatedInAnyZone(TimePoint localTime)
{
    return std::ranges::any_of(std::chrono::get_tzdb().zones, [&](const std::chrono::time_zone& zone) {
        return getLocalInfo(zone, localTime).result == std::chrono::local_info::ambiguous;
    });
}

Duration getTimeSinceMidnight(TimePoint time)
{
    return time - std::chrono::floor<std::chrono::days>(time);
}

QString formatClockTime(TimePoint time)
{
    return QTime::fromMSecsSinceStartOfDay(static_cast<int>(getTimeSinceMidnight(time) / 1ms)).toString();
}

} // namespace

const std::chrono::time_zone* findTimeZone(const QString& name)
{
    if (name.isEmpty())
        return nullptr;
    try {
        // libstdc++ has a built-in copy of the database for systems without tzdata.
        return std::chrono::locate_zone(name.toStdString());
    } catch (const std::runtime_error&) {
        throw InputError(Tr::tr("%1 is not valid; time-zone takes an IANA name such as Europe/Berlin or UTC")
                             .arg(quoteForMessage(name)));
    }
}

TimePoint LocalTimeResolver::resolveTimestamp(const ParsedDateTime& date)
{
    if (date.hasZone && date.hasDay)
        return date.time;
    hasFullDates_ = date.hasDay && date.yearDigits > 0;
    TimePoint time = date.hasDay ? date.time : addDayOffset(date.time);
    if (zone_ && hasFullDates_)
        time = convertToUtc(time);
    recordStep(time);
    return time;
}

TimePoint LocalTimeResolver::addDayOffset(TimePoint timeOfDay)
{
    isElapsedTime_ = isElapsedTime_ || (timeOfDay > 24h + 1s && !hasRolledOver_);
    if (previous_ && !isElapsedTime_) {
        const Duration step = dayOffset_ + timeOfDay - *previous_;
        // A step of almost a day forward is a row that is slightly out of order around midnight.
        const Duration correction = step < -12h ? 24h : step > 23h ? -24h : 0h;
        dayOffset_ = std::clamp(dayOffset_ + correction, -maxDuration, maxDuration);
        hasRolledOver_ = hasRolledOver_ || correction != 0h;
    }
    return dayOffset_ + timeOfDay;
}

TimePoint LocalTimeResolver::convertToUtc(TimePoint localTime)
{
    const auto localSeconds = std::chrono::floor<std::chrono::seconds>(localTime);
    if (localSeconds >= cacheBegin_ && localSeconds < cacheEnd_)
        return localTime - cachedOffset_;
    const std::chrono::local_info info = getLocalInfo(*zone_, localTime);
    const TimePoint earlier = localTime - info.first.offset;
    if (info.result != std::chrono::local_info::ambiguous) {
        // Transitions fall on whole minutes. Away from them, the offset holds until a day before the next.
        const auto safeBegin = info.first.begin.time_since_epoch() + 24h;
        const auto safeEnd = info.first.end.time_since_epoch() - 24h;
        const bool isNearTransition = localSeconds < safeBegin || localSeconds >= safeEnd;
        cacheBegin_ = isNearTransition ? std::chrono::floor<std::chrono::minutes>(localSeconds) : safeBegin;
        cacheEnd_ = isNearTransition ? cacheBegin_ + 1min : safeEnd;
        cachedOffset_ = info.first.offset;
        return earlier;
    }
    if (!previous_)
        return earlier;
    const TimePoint later = localTime - info.second.offset;
    const bool isAscending = forwardSteps_.count >= backwardSteps_.count;
    const TimePoint expected = *previous_ + (isAscending ? maxRowDisorder : -maxRowDisorder);
    return abs(earlier - expected) <= abs(later - expected) ? earlier : later;
}

void LocalTimeResolver::recordStep(TimePoint time)
{
    const TimePoint previous = std::exchange(previous_, time).value_or(time);
    earliest_ = std::min(earliest_, time);
    latest_ = std::max(latest_, time);
    if (time == previous)
        return;
    Steps& steps = time > previous ? forwardSteps_ : backwardSteps_;
    ++steps.count;
    const Duration length = abs(time - previous);
    steps.longCount += length > maxRowDisorder ? 1 : 0;
    if (length >= 30min && length <= 1h + maxRowDisorder)
        steps.hourStep = {previous, time};
}

void LocalTimeResolver::checkUnambiguous() const
{
    const Steps& reversals = forwardSteps_.count >= backwardSteps_.count ? backwardSteps_ : forwardSteps_;
    if (hasRolledOver_ && reversals.longCount > 0)
        throw InputError(
            Tr::tr("the times have no date and are not in order, so their day is ambiguous; sort "
                   "the rows or add dates"));
    if (zone_ && !hasFullDates_ && zone_ != findTimeZone("UTC"))
        throw InputError(Tr::tr("time-zone %1 requires timestamps with a day and a year; with time-zone UTC "
                                "they are read as written")
                             .arg(QString::fromStdString(std::string(zone_->name()))));
    // Summer time ends once a year, so more reversals than that mean an unsorted file.
    if (zone_ || !reversals.hourStep || reversals.longCount > 1 + (latest_ - earliest_) / 360 / 24h)

        return;
    const auto [before, after] = *reversals.hourStep;
    const TimePoint middle = before + (after - before) / 2;
    const auto hour = getTimeSinceMidnight(middle) / 1h;
    if (hasFullDates_ ? isRepeatedInAnyZone(middle) : hour >= 1 && hour <= 3)
        throw InputError(
            Tr::tr("the times have no zone and step from %1 to %2, as when summer time ends; set "
                   "--time-zone to an IANA name such as Europe/Berlin, or to UTC to read them as "
                   "written")
                .arg(formatClockTime(before), formatClockTime(after)));
}

} // namespace poolscope::trace
