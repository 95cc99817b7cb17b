#include "core/config/Parameter.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/config/ValueCodecs.h"

namespace poolscope {
namespace {

std::vector<Parameter::Choice> getSystemChoices()
{
    std::vector<Parameter::Choice> choices;
    for (const System& system : getSystems())
        choices.push_back(system.choice);
    return choices;
}

constexpr Parameter::Prerequisite needsOpenLoop{
    "arrivals", "with --arrivals closed:N, whose clients set the rate",
    [](const Settings& settings) { return !settings.isClosedLoop(); }};
constexpr Parameter::Prerequisite needsClosedLoop{
    "arrivals", "without --arrivals closed:N",
    [](const Settings& settings) { return settings.isClosedLoop(); }};
constexpr Parameter::Prerequisite needsRetries{"retries", "without --retries",
                                               [](const Settings& settings) { return settings.retries > 0; }};
constexpr Parameter::Prerequisite needsSpawnTime{
    "spawn-time", "without --spawn-time", [](const Settings& settings) { return settings.spawnTime > 0ns; }};
constexpr Parameter::Prerequisite needsCores{
    "cores", "without --cores", [](const Settings& settings) { return settings.cores.has_value(); }};
constexpr Parameter::Prerequisite needsConnections{
    "connections", "without --connections",
    [](const Settings& settings) { return settings.connections.has_value(); }};

} // namespace

const std::vector<Parameter>& getParameters()
{
    using enum Parameter::Scope;
    using enum Parameter::Group;
    static const std::vector schemePools{PoolKind::TwoSemaphore};
    static const std::vector growingPools{PoolKind::QueueFirst, PoolKind::GrowFirst};
    static const std::vector elasticPools{PoolKind::QueueFirst, PoolKind::GrowFirst, PoolKind::Autoscale};
    static const std::vector autoscaledPools{PoolKind::Autoscale};
    static const std::vector<Parameter> table{
        {"rate",
         Runtime,
         Arrivals,
         QT_TRANSLATE_NOOP("Tr", "Rate P"),
         QT_TRANSLATE_NOOP("Tr", "How many items the producer makes each second, on average."),
         codecs::createNumberCodec(&Settings::rate, {0, 1e7}, {0.1, 1e6}),
         QT_TRANSLATE_NOOP("Tr", "items/s"),
         {},
         needsOpenLoop},
        {"max-wait", Runtime, Pool, QT_TRANSLATE_NOOP("Tr", "MAX_WAIT"),
         QT_TRANSLATE_NOOP(
             "Tr",
             "How many consumers may wait for an item at once. It matters when fetching an item takes time."),
         codecs::createIntegerCodec(&Settings::maxWait, {1, maxSimulatedConsumerCount}),
         QT_TRANSLATE_NOOP("Tr", "permits"), schemePools},
        {"max-work", Runtime, Pool, QT_TRANSLATE_NOOP("Tr", "MAX_WORK"),
         QT_TRANSLATE_NOOP("Tr", "How many consumers may work at once: the size of the pool."),
         codecs::createIntegerCodec(&Settings::maxWork, {1, maxSimulatedConsumerCount}),
         QT_TRANSLATE_NOOP("Tr", "permits")},
        {"work", Runtime, WorkTime, QT_TRANSLATE_NOOP("Tr", "Work time"),
         QT_TRANSLATE_NOOP("Tr", "How long one item takes. One consumer's speed C is one over the mean."),
         codecs::createDistributionCodec(&Settings::work, {100us, 100s})},
        {"buffer", Runtime, Buffer, QT_TRANSLATE_NOOP("Tr", "Buffer size"),
         QT_TRANSLATE_NOOP("Tr", "How many items can queue for a consumer."), codecs::createBufferCodec(),
         QT_TRANSLATE_NOOP("Tr", "items")},
        {"overflow", Runtime, Buffer, QT_TRANSLATE_NOOP("Tr", "When full"),
         QT_TRANSLATE_NOOP("Tr", "What happens when an item arrives at a full buffer."),
         codecs::createChoiceCodec(&Settings::overflow,
                                   {{"drop-newest", QT_TRANSLATE_NOOP("Tr", "Drop the newest")},
                                    {"drop-oldest", QT_TRANSLATE_NOOP("Tr", "Drop the oldest")},
                                    {"block", QT_TRANSLATE_NOOP("Tr", "Throttle the producer")},
                                    {"caller-runs", QT_TRANSLATE_NOOP("Tr", "The producer works on it")}})},
        {"ttl", Runtime, Buffer, QT_TRANSLATE_NOOP("Tr", "TTL"),
         QT_TRANSLATE_NOOP("Tr", "Time to live: the age at which an item goes stale."),
         codecs::createOptionalDurationCodec("off", &Settings::ttl, {1ms, 1000s})},
        {"arrivals", Runtime, Arrivals, QT_TRANSLATE_NOOP("Tr", "Arrivals"),
         QT_TRANSLATE_NOOP("Tr",
                           "How items are spaced. An endless backlog always has one ready, whatever P is."),
         codecs::createArrivalCodec(&Settings::arrivals)},
        {"fetch", Runtime, FetchTime, QT_TRANSLATE_NOOP("Tr", "Fetch time"),
         QT_TRANSLATE_NOOP(
             "Tr", "How long a waiting consumer takes to get an item, like the round trip of a poll."),
         codecs::createDistributionCodec(&Settings::fetch, {100us, 100s}), "", schemePools},
        {"stale", Runtime, Buffer, QT_TRANSLATE_NOOP("Tr", "Stale items"),
         QT_TRANSLATE_NOOP("Tr", "What happens to an item that reaches its TTL before work on it begins."),
         codecs::createChoiceCodec(&Settings::stale, {{"discard", QT_TRANSLATE_NOOP("Tr", "Discard")},
                                                      {"work", QT_TRANSLATE_NOOP("Tr", "Work on them")}})},
        {"order", Runtime, Buffer, QT_TRANSLATE_NOOP("Tr", "Order"),
         QT_TRANSLATE_NOOP("Tr", "Which item leaves the buffer next. Adaptive takes the oldest, but the "
                                 "newest while a queue persists."),
         codecs::createChoiceCodec(&Settings::order,
                                   {{"fifo", QT_TRANSLATE_NOOP("Tr", "Oldest first (FIFO)")},
                                    {"lifo", QT_TRANSLATE_NOOP("Tr", "Newest first (LIFO)")},
                                    {"adaptive", QT_TRANSLATE_NOOP("Tr", "Adaptive")}})},
        {"adaptive-after", Runtime, Buffer, QT_TRANSLATE_NOOP("Tr", "LIFO after"),
         QT_TRANSLATE_NOOP(
             "Tr", "How long the buffer must go without being empty before adaptive order takes the newest."),
         codecs::createDurationCodec(&Settings::adaptiveAfter, {1ms, 100s})},
        {"retries", Runtime, Retries, QT_TRANSLATE_NOOP("Tr", "Retries"),
         QT_TRANSLATE_NOOP("Tr",
                           "How often a client tries again when its item is dropped or reaches the TTL."),
         codecs::createIntegerCodec(&Settings::retries, {0, 20})},
        {"backoff", Runtime, Retries, QT_TRANSLATE_NOOP("Tr", "Backoff"),
         QT_TRANSLATE_NOOP("Tr",
                           "The longest delay before the first retry. It doubles with each further one."),
         codecs::createDurationCodec(&Settings::backoff, {1ms, 100s})},
        {"retry-budget",
         Runtime,
         Retries,
         QT_TRANSLATE_NOOP("Tr", "Retry budget"),
         QT_TRANSLATE_NOOP("Tr",
                           "The retries allowed, as a percentage of first attempts, after a reserve of ten."),
         codecs::createOptionalPercentageCodec(&Settings::retryBudget),
         "",
         {},
         needsRetries},
        {"scale", Runtime, TrafficScale, QT_TRANSLATE_NOOP("Tr", "Traffic scale"),
         QT_TRANSLATE_NOOP(
             "Tr", "Multiplies the traffic. At 2 a trace arrives twice as fast, with the same work times."),
         codecs::createNumberCodec(&Settings::scale, {0.001, 1e6}, {0.1, 100}), "×"},
        {"think",
         Runtime,
         Arrivals,
         QT_TRANSLATE_NOOP("Tr", "Think time"),
         QT_TRANSLATE_NOOP(
             "Tr", "How long a client of a closed loop pauses between an outcome and its next request."),
         codecs::createDistributionCodec(&Settings::think, {1ms, 100s}),
         "",
         {},
         needsClosedLoop},
        {"class", Run, Classes, QT_TRANSLATE_NOOP("Tr", "Classes"),
         QT_TRANSLATE_NOOP("Tr",
                           "A kind of request, such as "
                           "checkout:weight=9,work=exp:20ms,priority=1,max-work=3. Every field is optional."),
         codecs::createClassListCodec(&Settings::classes)},

        {"system", Run, Pool, QT_TRANSLATE_NOOP("Tr", "System"),
         QT_TRANSLATE_NOOP("Tr",
                           "A real pool, which supplies its defaults and its names for the parameters."),
         codecs::createChoiceCodec(&Settings::system, getSystemChoices())},
        {"pool", Run, Pool, QT_TRANSLATE_NOOP("Tr", "Pool"),
         QT_TRANSLATE_NOOP("Tr", "The rule by which workers start and stop."),
         codecs::createChoiceCodec(&Settings::pool,
                                   {{"two-semaphore", QT_TRANSLATE_NOOP("Tr", "Two semaphores")},
                                    {"fixed", QT_TRANSLATE_NOOP("Tr", "Fixed size")},
                                    {"queue-first", QT_TRANSLATE_NOOP("Tr", "Queue first, then grow")},
                                    {"grow-first", QT_TRANSLATE_NOOP("Tr", "Grow first, then queue")},
                                    {"autoscale", QT_TRANSLATE_NOOP("Tr", "Autoscaled")}})},
        {"scheme",
         Run,
         Pool,
         QT_TRANSLATE_NOOP("Tr", "Scheme"),
         QT_TRANSLATE_NOOP("Tr", "The program that a consumer runs once it has an item."),
         codecs::createSchemeCodec(&Settings::scheme),
         "",
         {PoolKind::TwoSemaphore}},
        {"min-workers", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Minimum workers"),
         QT_TRANSLATE_NOOP("Tr", "How many workers start with the run and never retire."),
         codecs::createMinWorkersCodec(), QT_TRANSLATE_NOOP("Tr", "workers"), elasticPools},
        {"idle-timeout", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Idle timeout"),
         QT_TRANSLATE_NOOP("Tr", "How long a worker above the minimum stays idle before it exits."),
         codecs::createDurationCodec(&Settings::idleTimeout, {100ms, 1h}), "", growingPools},
        {"idle-order", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Idle order"),
         QT_TRANSLATE_NOOP(
             "Tr", "Which idle worker takes the next item. Taking the newest lets the others time out."),
         codecs::createChoiceCodec(&Settings::idleOrder,
                                   {{"fifo", QT_TRANSLATE_NOOP("Tr", "Idle longest (FIFO)")},
                                    {"lifo", QT_TRANSLATE_NOOP("Tr", "Idle shortest (LIFO)")}}),
         "", elasticPools},
        {"spawn-time", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Start-up time"),
         QT_TRANSLATE_NOOP("Tr", "How long a new worker takes to become usable."),
         codecs::createDurationCodec(&Settings::spawnTime, {1ms, 10min}), "", elasticPools},
        {"spawn-concurrency", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Concurrent starts"),
         QT_TRANSLATE_NOOP("Tr", "How many workers can be starting at once."),
         codecs::createLimitCodec(&Settings::spawnConcurrency), QT_TRANSLATE_NOOP("Tr", "workers"),
         elasticPools, needsSpawnTime},
        {"autoscale-target", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Items per worker"),
         QT_TRANSLATE_NOOP("Tr", "The queued and running items for which the autoscaler wants one worker."),
         codecs::createNumberCodec(&Settings::autoscaleTarget, {0.01, 1e7}, {0.1, 1000}),
         QT_TRANSLATE_NOOP("Tr", "items"), autoscaledPools},
        {"autoscale-interval", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Autoscale interval"),
         QT_TRANSLATE_NOOP("Tr", "How often the autoscaler measures the load."),
         codecs::excludeZeroFromSlider(
             codecs::createDurationCodec(&Settings::autoscaleInterval, {100ms, 10min})),
         "", autoscaledPools},
        {"autoscale-window", Runtime, Workers, QT_TRANSLATE_NOOP("Tr", "Scale-down window"),
         QT_TRANSLATE_NOOP(
             "Tr", "The autoscaler keeps the highest count that it has recommended within this time."),
         codecs::createDurationCodec(&Settings::autoscaleWindow, {1s, 1h}), "", autoscaledPools},

        {"cores", Runtime, Resources, QT_TRANSLATE_NOOP("Tr", "Cores"),
         QT_TRANSLATE_NOOP("Tr", "How many processor cores the items in progress share."),
         codecs::createLimitCodec(&Settings::cores)},
        {"cpu-fraction",
         Runtime,
         Resources,
         QT_TRANSLATE_NOOP("Tr", "CPU fraction"),
         QT_TRANSLATE_NOOP("Tr", "The part of the work time that needs a core."),
         codecs::createPercentageCodec(&Settings::cpuFraction),
         "",
         {},
         needsCores},
        {"contention", Runtime, Resources, QT_TRANSLATE_NOOP("Tr", "Contention"),
         QT_TRANSLATE_NOOP(
             "Tr", "The serial part of the work: each further item in progress slows all by this much."),
         codecs::createNumberCodec(&Settings::contention, {0, 1}, {0.001, 1})},
        {"coherency", Runtime, Resources, QT_TRANSLATE_NOOP("Tr", "Coherency"),
         QT_TRANSLATE_NOOP(
             "Tr", "The slowdown for each pair of items in progress. Above zero, throughput has a peak."),
         codecs::createNumberCodec(&Settings::coherency, {0, 1}, {0.00001, 1})},
        {"connections", Runtime, Resources, QT_TRANSLATE_NOOP("Tr", "Connections"),
         QT_TRANSLATE_NOOP(
             "Tr",
             "The size of a connection pool behind the workers. A worker is held while it waits for one."),
         codecs::createLimitCodec(&Settings::connections)},
        {"connection-fraction",
         Runtime,
         Resources,
         QT_TRANSLATE_NOOP("Tr", "Connection fraction"),
         QT_TRANSLATE_NOOP("Tr", "The last part of the work time, which needs a connection."),
         codecs::createPercentageCodec(&Settings::connectionFraction),
         "",
         {},
         needsConnections},
        {"connection-timeout",
         Runtime,
         Resources,
         QT_TRANSLATE_NOOP("Tr", "Connection timeout"),
         QT_TRANSLATE_NOOP("Tr", "How long an item waits for a connection before it expires."),
         codecs::createDurationCodec(&Settings::connectionTimeout, {1ms, 10min}),
         "",
         {},
         needsConnections},
        {"connection-barging",
         Runtime,
         Resources,
         QT_TRANSLATE_NOOP("Tr", "Barging"),
         QT_TRANSLATE_NOOP(
             "Tr", "How often a worker keeps its connection for its next item, ahead of those that wait."),
         codecs::createPercentageCodec(&Settings::connectionBarging),
         "",
         {},
         needsConnections},

        {"clock", Run, None, QT_TRANSLATE_NOOP("Tr", "Clock"),
         QT_TRANSLATE_NOOP("Tr", "Real threads show what this machine does. Virtual time is exact, "
                                 "repeatable and runs at any speed."),
         codecs::createChoiceCodec(&Settings::clock, {{"real", QT_TRANSLATE_NOOP("Tr", "Real threads")},
                                                      {"virtual", QT_TRANSLATE_NOOP("Tr", "Virtual time")}})},
        {"duration", Run, None, QT_TRANSLATE_NOOP("Tr", "Duration"),
         QT_TRANSLATE_NOOP("Tr", "When the run ends, warm-up included. With auto a trace runs until it has "
                                 "drained, the window runs on, and the run command takes 60s."),
         codecs::createOptionalDurationCodec("auto", &Settings::duration, {1s, 1000h})},
        {"warmup", Run, None, QT_TRANSLATE_NOOP("Tr", "Warm-up"),
         QT_TRANSLATE_NOOP("Tr", "Totals leave out this first stretch and the items made in it."),
         codecs::createDurationCodec(&Settings::warmup, {1s, 1000h})},
        {"seed", Run, None, QT_TRANSLATE_NOOP("Tr", "Seed"),
         QT_TRANSLATE_NOOP("Tr", "The same seed gives the same items."),
         codecs::createSeedCodec(&Settings::seed)},

        {"trace", Trace, None, QT_TRANSLATE_NOOP("Tr", "Trace"),
         QT_TRANSLATE_NOOP("Tr", "A log or table whose requests replace the producer. It may be several "
                                 "files, compressed with gzip, or - for standard input."),
         codecs::createStringListCodec(&TraceOptions::path)},
        {"time-column", Trace, None, QT_TRANSLATE_NOOP("Tr", "Time column"),
         QT_TRANSLATE_NOOP("Tr", "The column that says when each request came."),
         codecs::createStringCodec(&TraceOptions::timeColumn)},
        {"time-unit", Trace, None, QT_TRANSLATE_NOOP("Tr", "Time unit"),
         QT_TRANSLATE_NOOP(
             "Tr", "The time that 1 in the time column stands for. Dates and epoch stamps need none."),
         codecs::createOptionalDurationCodec("auto", &TraceOptions::timeUnit, {1us, 1h})},
        {"work-column", Trace, None, QT_TRANSLATE_NOOP("Tr", "Work column"),
         QT_TRANSLATE_NOOP(
             "Tr",
             "The column that says how long each request took. With none, work times are drawn as usual."),
         codecs::createStringCodec(&TraceOptions::workColumn)},
        {"work-unit", Trace, None, QT_TRANSLATE_NOOP("Tr", "Work unit"),
         QT_TRANSLATE_NOOP("Tr", "The time that 1 in the work column stands for."),
         codecs::createOptionalDurationCodec("auto", &TraceOptions::workUnit, {1us, 1h})},
        {"stamps", Trace, None, QT_TRANSLATE_NOOP("Tr", "Stamps mark"),
         QT_TRANSLATE_NOOP(
             "Tr", "Whether a time stamp marks the start of a request or, as in nginx logs, its end."),
         codecs::createChoiceCodec(&TraceOptions::timestampPosition,
                                   {{"auto", QT_TRANSLATE_NOOP("Tr", "As the file shows")},
                                    {"start", QT_TRANSLATE_NOOP("Tr", "The start of a request")},
                                    {"end", QT_TRANSLATE_NOOP("Tr", "The end of a request")}})},
        {"date-order", Trace, None, QT_TRANSLATE_NOOP("Tr", "Date order"),
         QT_TRANSLATE_NOOP("Tr", "How to read a date such as 01/02/2024, where the file does not show it."),
         codecs::createChoiceCodec(&TraceOptions::dateOrder,
                                   {{"auto", QT_TRANSLATE_NOOP("Tr", "As the file shows")},
                                    {"dmy", QT_TRANSLATE_NOOP("Tr", "Day first")},
                                    {"mdy", QT_TRANSLATE_NOOP("Tr", "Month first")}})},
        {"decimal-mark", Trace, None, QT_TRANSLATE_NOOP("Tr", "Decimal mark"),
         QT_TRANSLATE_NOOP("Tr", "How to read a number such as 1,234, where the file does not show it."),
         codecs::createChoiceCodec(&TraceOptions::decimalSeparator,
                                   {{"auto", QT_TRANSLATE_NOOP("Tr", "As the file shows")},
                                    {"point", QT_TRANSLATE_NOOP("Tr", "Point: 1,234.5")},
                                    {"comma", QT_TRANSLATE_NOOP("Tr", "Comma: 1.234,5")}})},
        {"recorded-workers", Trace, None, QT_TRANSLATE_NOOP("Tr", "Recorded workers"),
         QT_TRANSLATE_NOOP("Tr", "The size of the pool that wrote the log, whose queueing is removed from "
                                 "the durations. With unlimited they are replayed as logged."),
         codecs::createRecordedWorkersCodec(&TraceOptions::recordedWorkers)},
        {"time-zone", Trace, None, QT_TRANSLATE_NOOP("Tr", "Time zone"),
         QT_TRANSLATE_NOOP("Tr",
                           "The IANA name, such as Europe/Berlin, of the zone of times that have none."),
         codecs::createStringCodec(&TraceOptions::timeZone)},
        {"log-format", Trace, None, QT_TRANSLATE_NOOP("Tr", "Log format"),
         QT_TRANSLATE_NOOP("Tr", "The nginx log_format or Apache LogFormat string that wrote the log."),
         codecs::createStringCodec(&TraceOptions::logFormat)},
        {"rate-column", Trace, None, QT_TRANSLATE_NOOP("Tr", "Rate column"),
         QT_TRANSLATE_NOOP(
             "Tr",
             "The column of requests per second, in a file of rates. Arrivals are random at each rate."),
         codecs::createStringCodec(&TraceOptions::rateColumn)},
        {"class-column", Trace, None, QT_TRANSLATE_NOOP("Tr", "Class column"),
         QT_TRANSLATE_NOOP(
             "Tr", "The column, such as label or path, whose 16 most frequent values become classes."),
         codecs::createStringCodec(&TraceOptions::classColumn)},
        {"filter", Trace, None, QT_TRANSLATE_NOOP("Tr", "Filter"),
         QT_TRANSLATE_NOOP("Tr", "A condition that a request must meet, such as status<500 or path~/api/. "
                                 "The operators are =, !=, <, <=, >, >=, ~ (contains) and !~."),
         codecs::createStringListCodec(&TraceOptions::filter)},
        {"from", Trace, None, QT_TRANSLATE_NOOP("Tr", "From"),
         QT_TRANSLATE_NOOP("Tr", "The start of the range to replay: an offset from the first request such as "
                                 "90s, a time of day or a date."),
         codecs::createStringCodec(&TraceOptions::from)},
        {"to", Trace, None, QT_TRANSLATE_NOOP("Tr", "To"),
         QT_TRANSLATE_NOOP("Tr", "The end of the range to replay: an offset from the first request such as "
                                 "5m, a time of day or a date."),
         codecs::createStringCodec(&TraceOptions::to)},

    };
    return table;
}

const Parameter& getParameter(const QString& name, const QStringList& otherNames)
{
    const auto match = std::ranges::find(getParameters(), name, &Parameter::name);
    if (match != getParameters().end())
        return *match;
    QStringList names = otherNames;
    for (const Parameter& parameter : getParameters())
        names << parameter.name;
    throw InputError(Tr::tr("%1 is unknown; the nearest valid name is '%2'")
                         .arg(quoteForMessage(name), findClosestMatch(name, names)));
}

void Parameter::assignValues(Settings& settings, const QStringList& values) const
{
    for (const QString& value : values) {
        if (codec.isList && value.contains('\n'))
            throw InputError(Tr::tr("%1 is not valid; a value of %2 cannot contain a line break")
                                 .arg(quoteForMessage(value), name));
        assign(settings, value);
    }
    if (codec.isList)
        assign(settings, values.join('\n'));
}

void Parameter::assign(Settings& settings, const QString& text) const
{
    if (!codec.parse(settings, codec.kind == Kind::String ? text : text.trimmed()))
        throw InputError(
            Tr::tr("%1 is not valid; %2 takes %3").arg(quoteForMessage(text), name, codec.describeSyntax()));
}

} // namespace poolscope
