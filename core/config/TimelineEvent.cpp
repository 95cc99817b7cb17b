#include "core/config/TimelineEvent.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace poolscope {

namespace {

/// Each step holds the ramp's value at its midpoint, which keeps the integral and is within 0.25% of the
/// change.
constexpr int rampStepCount = 200;

const QStringList& getRampParameterNames()
{
    static const QStringList names{"rate",   "scale", "work",        "fetch",      "max-work", "max-wait",
                                   "buffer", "think", "min-workers", "contention", "coherency"};
    return names;
}

void validateValue(const TimelineEvent& event)
{
    if (event.value.startsWith('+') || event.value.startsWith('-'))
        throw InputError(Tr::tr("%1 is not valid; a timeline entry cannot add or subtract, so %2 takes the "
                                "new value without a sign")
                             .arg(quoteForMessage(event.value), quoteForMessage(event.name)));
    if (event.isStall()) {
        if (event.getStallDuration() == 0ns)
            throw InputError(
                Tr::tr("%1 is not valid; a stall takes a time such as 5s").arg(quoteForMessage(event.value)));
    } else if (getParameter(event.name, {"stall"}).scope != Parameter::Scope::Runtime) {
        throw InputError(Tr::tr("%1 cannot change during a run").arg(event.name));
    }
    Settings scratchSettings;
    event.applyTo(scratchSettings);
}

/// Reads space-separated "VALUE@TIME" items.
QList<TimelineEvent::Waypoint> parseWaypoints(const QString& text, const TimelineEvent& event)
{
    QList<TimelineEvent::Waypoint> waypoints;
    TimePoint previousTime = event.time;
    for (const QString& item : text.simplified().split(' ')) {
        const auto time = parseDuration(item.section('@', 1));
        if (!time || *time < previousTime || *time > event.getEndTime())
            throw InputError(Tr::tr("%1 is not valid; via takes VALUE@TIME items in time order, within %2")
                                 .arg(quoteForMessage(item), event.serializeTimes()));
        previousTime = *time;
        waypoints.append({*time - event.time, item.section('@', 0, 0)});
        validateValue({*time, event.name, waypoints.back().value});
    }
    return waypoints;
}

QList<TimelineEvent::Waypoint> computeRampWaypoints(const TimelineEvent& ramp, const Settings& initial)
{
    const Parameter::NumericRange& range = *getParameter(ramp.name).codec.range;
    Settings target = initial;
    ramp.applyTo(target);
    const double from = range.getNumber(initial);
    const double to = range.getNumber(target);
    QList<TimelineEvent::Waypoint> waypoints;
    for (int i = 0; i < rampStepCount; ++i) {
        // A distribution takes the shape of the target, unless that is zero and has none.
        const QString value = range.formatNumber(
            to > 0 ? target : initial, roundToDigits(std::lerp(from, to, (i + 0.5) / rampStepCount), 6));
        if (waypoints.isEmpty() || waypoints.back().value != value)
            waypoints.append({ramp.length / rampStepCount * i, value});
    }
    return waypoints;
}

} // namespace

TimelineEvent TimelineEvent::parse(const QString& text)
{
    const QStringList times = text.section(':', 0, 0).split("..");
    const auto startTime = parseDuration(times.front());
    const auto endTime = parseDuration(times.back());
    const QString assignment = text.section(':', 1);
    if (!startTime || !endTime || times.size() > 2 || !assignment.contains('='))
        throw InputError(
            Tr::tr("%1 is not valid; an entry looks like 30s:rate=40, 30s..60s:rate=40 or 30s:stall=5s")
                .arg(quoteForMessage(text)));
    if (times.size() == 2 && *endTime <= *startTime)
        throw InputError(
            Tr::tr("%1 is not valid; a ramp must end after it starts").arg(quoteForMessage(text)));

    const QString values = assignment.section('=', 1);
    TimelineEvent event{.time = *startTime,
                        .name = assignment.section('=', 0, 0).trimmed(),
                        .value = values.section(" via ", 0, 0).trimmed(),
                        .length = *endTime - *startTime};
    validateValue(event);
    if (values.contains(" via ") && !event.isStall() && getParameter(event.name).codec.range)
        event.waypoints = parseWaypoints(values.section(" via ", 1), event);
    else if (values.contains(" via ") || (!event.isStep() && !supportsRamp(event.name)))
        throw InputError(Tr::tr("%1 takes a single time; a ramp applies to %2")
                             .arg(event.name, getRampParameterNames().join(", ")));
    return event;
}

QString TimelineEvent::toString() const
{
    QString text = serializeTimes() + ":" + name + "=" + value + (waypoints.isEmpty() ? "" : " via");
    for (const Waypoint& waypoint : waypoints)
        text += " " + waypoint.value + "@" + serializeValue(time + waypoint.offset);
    return text;
}

QString TimelineEvent::serializeTimes() const
{
    return serializeValue(time) + (length > 0ns ? ".." + serializeValue(getEndTime()) : "");
}

QString TimelineEvent::formatLabel() const
{
    return name + (length > 0ns && waypoints.isEmpty() ? " → " : " ") + value;
}

Duration TimelineEvent::getStallDuration() const
{
    return isStall() ? parseDuration(value).value_or(0ns) : 0ns;
}

void TimelineEvent::applyTo(Settings& settings) const
{
    if (!isStall())
        getParameter(name).assign(settings, value);
}

void insertEvent(Timeline& timeline, TimelineEvent event)
{
    using enum TimelineEvent::Origin;
    const qsizetype index =
        std::ranges::upper_bound(std::as_const(timeline), event.time, {}, &TimelineEvent::time) -
        timeline.cbegin();
    if (event.origin == ContinuedInput) {
        // Only adjacent entries are merged, so that all steps keep their order and a replay is exact.
        if (index > 0 && timeline[index - 1].origin == UserInput && timeline[index - 1].name == event.name) {
            TimelineEvent& previous = timeline[index - 1];
            previous.waypoints.append({previous.length, std::exchange(previous.value, event.value)});
            previous.length = event.time - previous.time;
            return;
        }
        event.origin = UserInput;
    }
    timeline.insert(index, std::move(event));
}

bool supportsRamp(const QString& name)
{
    return getRampParameterNames().contains(name);
}

Timeline expandTimeline(const Timeline& timeline, Settings settings)
{
    if (std::ranges::all_of(timeline, &TimelineEvent::isStep))
        return timeline;
    Timeline steps;
    for (auto event = timeline.begin(); event != timeline.end(); ++event) {
        const auto successor =
            std::ranges::find(event + 1, timeline.end(), event->name, &TimelineEvent::name);
        const TimePoint cutoffTime = successor == timeline.end() ? infiniteTime : successor->time;
        const bool isRamp = event->length > 0ns && event->waypoints.isEmpty();
        auto waypoints = isRamp ? computeRampWaypoints(*event, settings) : event->waypoints;
        waypoints.append({event->length, event->value});
        for (const auto& [offset, value] : std::as_const(waypoints)) {
            if (event->time + offset <= cutoffTime)
                steps.append(
                    {event->time + offset, event->name, value,
                     isRamp && offset < event->length ? TimelineEvent::Origin::RampStep : event->origin});
        }
        // The next ramp of this parameter starts from the value that this entry reaches.
        if (!steps.isEmpty())
            steps.back().applyTo(settings);
    }
    std::ranges::stable_sort(steps, {}, &TimelineEvent::time);
    return steps;
}

} // namespace poolscope
