#include "core/config/ValueCodecs.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace poolscope::codecs {
namespace {

using Kind = Parameter::Kind;
/// Also the limit on the clients of a closed loop.
constexpr int maxBatchSize = 1'000'000;

/// Accepts the digit grouping that error messages use: 10,000,000.
std::optional<double> parseNumberInRange(QString text, double minValue, double maxValue)
{
    static const QRegularExpression groupedDigits(R"(^[1-9]\d{0,2}(,\d{3})+$)");
    const auto number = parseNumber(groupedDigits.match(text).hasMatch() ? text.remove(',') : text);
    return number && *number >= minValue && *number <= maxValue ? number : std::nullopt;
}

/// A bare number other than 0 is rejected, because "1" could mean 1% or 100%.
std::optional<double> parsePercentage(const QString& text)
{
    const auto percentage = parseNumberInRange(text.endsWith('%') ? text.chopped(1).trimmed() : text, 0, 100);
    return percentage && (text.endsWith('%') || *percentage == 0) ? std::optional(*percentage / 100)
                                                                  : std::nullopt;
}

QString serializePercentage(double fraction)
{
    return serializeValue(roundToDigits(100 * fraction, 12)) + "%";
}

QString describeDurationSyntax()
{
    return Tr::tr("a time with its unit (us, ms, s, m or h), up to %1").arg(serializeValue(maxDuration));
}

/// An integer from 0 to `maxValue`, for which `keyword` is a synonym.
Parameter::ValueCodec createKeywordIntegerCodec(FieldAccessor<int> field, int maxValue, const char* keyword)
{
    Parameter::ValueCodec codec = createIntegerCodec(field, {0, maxValue});
    codec.parse = [=, parseInteger = codec.parse](Settings& settings, const QString& text) {
        return text == keyword ? field.storeValue(settings, maxValue) : parseInteger(settings, text);
    };
    codec.describeSyntax = [=, describeInteger = codec.describeSyntax] {
        return Tr::tr("%1, or %2").arg(describeInteger(), keyword);
    };
    return codec;
}

} // namespace

std::optional<int> parseIntegerInRange(const QString& text, ValueRange<int> limits)
{
    const auto number = parseNumberInRange(text, limits.min, limits.max);
    return number && *number == std::floor(*number) ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

Parameter::ValueCodec createIntegerCodec(FieldAccessor<int> field, ValueRange<int> limits)
{
    return {Kind::Integer,
            [=](Settings& settings, const QString& text) {
                return field.storeValue(settings, parseIntegerInRange(text, limits));
            },
            [=](const Settings& settings) { return QString::number(field.getReference(settings)); },
            [=] {
                return Tr::tr("a whole number from %1 to %2")
                    .arg(formatInteger(limits.min), formatInteger(limits.max));
            },
            {},
            {{1, static_cast<double>(limits.max), limits.min == 0,
              [=](const Settings& settings) { return field.getReference(settings); },
              [](const Settings&, double value) { return serializeValue(std::round(value)); }}}};
}

Parameter::ValueCodec createNumberCodec(FieldAccessor<double> field, ValueRange<double> limits,
                                        ValueRange<double> sliderRange)
{
    return {Kind::Number,
            [=](Settings& settings, const QString& text) {
                return field.storeValue(settings, parseNumberInRange(text, limits.min, limits.max));
            },
            [=](const Settings& settings) { return serializeValue(field.getReference(settings)); },
            [=] {
                return Tr::tr("a number from %1 to %2")
                    .arg(serializeValue(limits.min), formatInteger(std::llround(limits.max)));
            },
            {},
            {{sliderRange.min, sliderRange.max, limits.min == 0,
              [=](const Settings& settings) { return field.getReference(settings); },
              [](const Settings&, double value) { return serializeValue(value); }}}};
}

Parameter::ValueCodec createBufferCodec()
{
    return createKeywordIntegerCodec(&Settings::buffer, maxBufferCapacity, "unlimited");
}

Parameter::ValueCodec createMinWorkersCodec()
{
    Parameter::ValueCodec codec =
        createKeywordIntegerCodec(&Settings::minWorkers, maxSimulatedConsumerCount, "all");
    codec.serialize = [](const Settings& settings) {
        return settings.minWorkers == maxSimulatedConsumerCount ? "all"
                                                                : QString::number(settings.minWorkers);
    };
    codec.range->getNumber = [](const Settings& settings) {
        return settings.minWorkers == maxSimulatedConsumerCount ? settings.maxWork : settings.minWorkers;
    };
    return codec;
}

Parameter::ValueCodec createLimitCodec(FieldAccessor<std::optional<int>> field)
{
    const auto serializeLimit = [](double limit) {
        return limit >= 0.5 ? serializeValue(std::round(limit)) : "unlimited";
    };
    return {
        Kind::Integer,
        [=](Settings& settings, const QString& text) {
            const auto limit = parseIntegerInRange(text, {1, maxSimulatedConsumerCount});
            return (text == "unlimited" || limit) && field.storeValue(settings, std::make_optional(limit));
        },
        [=](const Settings& settings) { return serializeLimit(field.getReference(settings).value_or(0)); },
        [] {
            return Tr::tr("unlimited, or a whole number from 1 to %1")
                .arg(formatInteger(maxSimulatedConsumerCount));
        },
        {},
        {{1, maxSimulatedConsumerCount, true,
          [=](const Settings& settings) { return field.getReference(settings).value_or(0); },
          [=](const Settings&, double limit) { return serializeLimit(limit); }}}};
}

Parameter::ValueCodec createPercentageCodec(FieldAccessor<double> field)
{
    return {Kind::Number,
            [=](Settings& settings, const QString& text) {
                return field.storeValue(settings, parsePercentage(text));
            },
            [=](const Settings& settings) { return serializePercentage(field.getReference(settings)); },
            [] { return Tr::tr("a percentage from 0% to 100%, with its percent sign"); },
            {},
            {{0.01, 1, true, [=](const Settings& settings) { return field.getReference(settings); },
              [](const Settings&, double fraction) { return serializePercentage(fraction); }}}};
}

Parameter::ValueCodec createOptionalPercentageCodec(FieldAccessor<std::optional<double>> field)
{
    return {
        Kind::Number,
        [=](Settings& settings, const QString& text) {
            const auto fraction = parsePercentage(text);
            return (text == "off" || fraction) && field.storeValue(settings, std::make_optional(fraction));
        },
        [=](const Settings& settings) {
            return field.getReference(settings).transform(serializePercentage).value_or("off");
        },
        [] { return Tr::tr("off, or a percentage from 0% to 100%, with its percent sign"); },
        {},
        {{0.01, 1, true, [=](const Settings& settings) { return field.getReference(settings).value_or(0); },
          [](const Settings&, double fraction) {
              return fraction > 0 ? serializePercentage(fraction) : "off";
          }}}};
}

Parameter::ValueCodec createClassListCodec(FieldAccessor<std::vector<TrafficClass>> field)
{
    return {
        .kind = Kind::String,
        .parse =
            [=](Settings& settings, const QString& text) {
                std::vector<TrafficClass> classes;
                for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
                    const auto trafficClass = TrafficClass::parse(line);
                    if (!trafficClass || std::ssize(classes) == maxClassCount ||
                        std::ranges::contains(classes, trafficClass->name, &TrafficClass::name))
                        return false;
                    classes.push_back(*trafficClass);
                }
                return field.storeValue(settings, classes);
            },
        .serialize =
            [=](const Settings& settings) {
                QStringList lines;
                for (const TrafficClass& trafficClass : field.getReference(settings))
                    lines << trafficClass.toString();
                return lines.join('\n');
            },
        .describeSyntax =
            [] {
                return Tr::tr(
                           "up to %1 classes with different names, each like "
                           "NAME:weight=9,work=exp:20ms,priority=1,max-work=3, where every field is optional")
                    .arg(maxClassCount);
            },
        .isList = true};
}

Parameter::ValueCodec createDurationCodec(FieldAccessor<Duration> field, ValueRange<Duration> sliderRange)
{
    return {Kind::TimeSpan,
            [=](Settings& settings, const QString& text) {
                return field.storeValue(settings, parseDuration(text));
            },
            [=](const Settings& settings) { return serializeValue(field.getReference(settings)); },
            describeDurationSyntax,
            {},
            {{toSeconds(sliderRange.min), toSeconds(sliderRange.max), true,
              [=](const Settings& settings) { return toSeconds(field.getReference(settings)); },
              [](const Settings&, double seconds) { return serializeValue(fromSeconds(seconds)); }}}};
}

Parameter::ValueCodec createOptionalDurationCodec(const char* unsetKeyword,
                                                  FieldAccessor<std::optional<Duration>> field,
                                                  ValueRange<Duration> sliderRange)
{
    const auto serializeDuration = [unsetKeyword](Duration time) {
        return time > 0ns ? serializeValue(time) : unsetKeyword;
    };
    return {Kind::TimeSpan,
            [=](Settings& settings, const QString& text) {
                const auto time = parseDuration(text);
                return (text == unsetKeyword || time > 0ns) &&
                       field.storeValue(settings, std::make_optional(time));
            },
            [=](const Settings& settings) {
                return serializeDuration(field.getReference(settings).value_or(0ns));
            },
            [=] { return Tr::tr("%1, or above zero %2").arg(unsetKeyword, describeDurationSyntax()); },
            {},
            {{toSeconds(sliderRange.min), toSeconds(sliderRange.max), true,
              [=](const Settings& settings) { return toSeconds(field.getReference(settings).value_or(0ns)); },
              [=](const Settings&, double seconds) { return serializeDuration(fromSeconds(seconds)); }}}};
}

Parameter::ValueCodec createDistributionCodec(FieldAccessor<Distribution> field,
                                              ValueRange<Duration> sliderRange)
{
    return {Kind::Distribution,
            [=](Settings& settings, const QString& text) {
                return field.storeValue(settings, Distribution::parse(text));
            },
            [=](const Settings& settings) { return field.getReference(settings).toString(); },
            [] {
                return Tr::tr("a time with its unit such as 100ms, or exp:MEAN, uniform:MIN..MAX or "
                              "lognormal:P50..P99 with the smaller time first");
            },
            {{"fixed", QT_TRANSLATE_NOOP("Tr", "Always the same")},
             {"exp", QT_TRANSLATE_NOOP("Tr", "Exponential (mean)")},
             {"uniform", QT_TRANSLATE_NOOP("Tr", "Uniform (min..max)")},
             {"lognormal", QT_TRANSLATE_NOOP("Tr", "Lognormal (p50..p99)")}},
            {{toSeconds(sliderRange.min), toSeconds(sliderRange.max), true,
              [=](const Settings& settings) { return field.getReference(settings).getMeanSeconds(); },
              [=](const Settings& settings, double seconds) {
                  return field.getReference(settings).copyWithMean(seconds).toString();
              }}}};
}

Parameter::ValueCodec createArrivalCodec(FieldAccessor<ArrivalProcess> field)
{
    using enum ArrivalProcess::Kind;
    static const QStringList kindNames{"poisson", "steady", "burst:", "backlog", "closed:"};
    return {Kind::Choice,
            [=](Settings& settings, const QString& text) {
                const bool hasCount = text.contains(':');
                const auto kindIndex = kindNames.indexOf(hasCount ? text.section(':', 0, 0) + ':' : text);
                const auto count =
                    hasCount ? parseIntegerInRange(text.section(':', 1), {1, maxBatchSize}) : 1;
                if (kindIndex < 0 || !count)
                    return false;
                const auto kind = static_cast<ArrivalProcess::Kind>(kindIndex);
                return field.storeValue(
                    settings, ArrivalProcess{kind, kind == Burst ? *count : 1, kind == Closed ? *count : 0});
            },
            [=](const Settings& settings) {
                const auto [kind, batchSize, clientCount] = field.getReference(settings);
                const QString& name = kindNames[static_cast<int>(kind)];
                return name.endsWith(':') ? name + QString::number(kind == Burst ? batchSize : clientCount)
                                          : name;
            },
            [] {
                return Tr::tr("poisson, steady, backlog, or burst:N or closed:N with N from 1 to %1")
                    .arg(formatInteger(maxBatchSize));
            },
            {{"poisson", QT_TRANSLATE_NOOP("Tr", "Random (Poisson)")},
             {"steady", QT_TRANSLATE_NOOP("Tr", "Steady")},
             {"burst:10", QT_TRANSLATE_NOOP("Tr", "In bursts")},
             {"backlog", QT_TRANSLATE_NOOP("Tr", "Endless backlog")},
             {"closed:50", QT_TRANSLATE_NOOP("Tr", "Closed loop")}}};
}

Parameter::ValueCodec createSeedCodec(FieldAccessor<std::uint64_t> field)
{
    return {Kind::Integer,
            [=](Settings& settings, const QString& text) {
                bool ok = false;
                const std::uint64_t value = text.toLongLong(&ok);
                return ok && !text.startsWith('-') && field.storeValue(settings, value);
            },
            [=](const Settings& settings) { return QString::number(field.getReference(settings)); },
            [] { return Tr::tr("a whole number from %1 to %2").arg("0", "2^63-1"); }};
}

Parameter::ValueCodec createSchemeCodec(FieldAccessor<scheme::SchemeProgram> field)
{
    return {Kind::String,
            [=](Settings& settings, const QString& text) {
                return field.storeValue(settings, scheme::SchemeProgram::fromString(text));
            },
            [=](const Settings& settings) { return field.getReference(settings).toString(); },
            [] { return Tr::tr("article, repaired or a program (as an option, its file)"); }};
}

Parameter::ValueCodec createStringCodec(FieldAccessor<QString> field)
{
    return {Kind::String,
            [=](Settings& settings, const QString& text) { return field.storeValue(settings, text); },
            [=](const Settings& settings) { return field.getReference(settings); },
            [] { return Tr::tr("a name"); }};
}

Parameter::ValueCodec createStringListCodec(FieldAccessor<QString> field)
{
    Parameter::ValueCodec codec = createStringCodec(field);
    codec.isList = true;
    return codec;
}

Parameter::ValueCodec createRecordedWorkersCodec(FieldAccessor<RecordedWorkers> field)
{
    using enum RecordedWorkers::Kind;
    return {Kind::String,
            [=](Settings& settings, const QString& untrimmedText) {
                const QString text = untrimmedText.trimmed();
                if (text == "auto" || text == "unlimited")
                    return field.storeValue(settings, RecordedWorkers{text == "auto" ? Auto : Unlimited});
                const auto count = parseIntegerInRange(text, {1, maxSimulatedConsumerCount});
                return count && field.storeValue(settings, RecordedWorkers{Fixed, *count});
            },
            [=](const Settings& settings) {
                const auto [kind, count] = field.getReference(settings);
                return kind == Fixed ? QString::number(count) : kind == Auto ? "auto" : "unlimited";
            },
            [] {
                return Tr::tr("auto, unlimited, or a whole number from 1 to %1")
                    .arg(formatInteger(maxSimulatedConsumerCount));
            }};
}

Parameter::ValueCodec excludeZeroFromSlider(Parameter::ValueCodec codec)
{
    codec.range->hasZero = false;
    return codec;
}

QString formatChoices(const std::vector<Parameter::Choice>& choices)
{
    QStringList values;
    for (const auto& choice : choices)
        values << choice.value;
    return Tr::tr("one of %1").arg(values.join(", "));
}

} // namespace poolscope::codecs
