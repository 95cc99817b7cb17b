#include "core/base/Formatting.h"

#include <QLocale>
#include <QRegularExpression>
#include <QStringList>

namespace poolscope {
namespace {

QString formatDecimal(Duration time, Duration unit, const char* suffix)
{
    QString fraction = QString::number((time % unit + unit).count()).mid(1);
    while (fraction.endsWith('0'))
        fraction.chop(1);
    return QString::number(time / unit) + (fraction.isEmpty() ? "" : "." + fraction) + suffix;
}

QString formatThreeDigits(double number)
{
    return serializeValue(roundToDigits(number, 3));
}

} // namespace

std::optional<Duration> findTimeUnit(const QString& name, TimeUnitContext context)
{
    struct TimeUnit {
        Duration duration;
        QStringList literalNames;
        QStringList columnNames;
    };
    // Column names are NFKC-normalized, which maps the micro sign (U+00B5) to the Greek mu (U+03BC).
    static const std::vector<TimeUnit> units{
        {1ns, {"ns"}, {"ns", "nanos", "nanoseconds"}},
        {1us, {"us", "\u00b5s"}, {"us", "\u03bcs", "micros", "microseconds"}},
        {1ms, {"ms"}, {"ms", "millis", "milliseconds"}},
        {1s, {"s"}, {"s", "sec", "secs", "seconds"}},
        {1min, {"m", "min"}, {}},
        {1h, {"h"}, {}}};
    for (const TimeUnit& unit : units) {
        if ((context == TimeUnitContext::ColumnName ? unit.columnNames : unit.literalNames).contains(name))
            return unit.duration;
    }
    return {};
}

std::optional<Duration> parseDuration(const QString& text)
{
    static const QRegularExpression pattern(R"(^\s*(?=\.?\d)(\d{0,18})(\.\d+)?\s*(\D*?)\s*$)");
    const auto match = pattern.match(text);
    if (!match.hasMatch())
        return {};
    // The integer part is parsed separately, because a double cannot represent long durations to the
    // nanosecond.
    const Duration::rep integerPart = match.captured(1).toLongLong();
    const double fraction = match.captured(2).toDouble();
    if (integerPart == 0 && fraction == 0 && match.captured(3).isEmpty())
        return 0ns;
    const auto unit = findTimeUnit(match.captured(3), TimeUnitContext::DurationLiteral);
    if (!unit || integerPart > maxDuration / *unit)
        return {};
    const Duration time = integerPart * *unit + scaleDuration(*unit, fraction);
    return time <= maxDuration ? std::optional(time) : std::nullopt;
}

std::optional<double> parseNumber(const QString& text)
{
    bool ok = false;
    const double number = text.toDouble(&ok);
    return ok && std::isfinite(number) ? std::optional(number + 0.0) : std::nullopt;
}

QString serializeValue(Duration time)
{
    if (time >= 1h && time % 1h == 0ns)
        return QString::number(time / 1h) + "h";
    if (time >= 10min && time % 1min == 0ns)
        return QString::number(time / 1min) + "m";
    if (time >= 1s || time == 0ns)
        return formatDecimal(time, 1s, "s");
    return time >= 1ms ? formatDecimal(time, 1ms, "ms") : formatDecimal(time, 1us, "us");
}

QString serializeValue(double number)
{
    const bool useExponent = number != 0 && std::abs(number) < 1e-6;
    return QString::number(number, useExponent ? 'g' : 'f', QLocale::FloatingPointShortest);
}

double roundToDigits(double number, int significantDigits)
{
    return QString::number(number, 'e', significantDigits - 1).toDouble();
}

double roundUpToNiceNumber(double minValue)
{
    const double power = std::pow(10.0, std::floor(std::log10(minValue)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= minValue)
            return factor * power;
    }
    return 10 * power;
}

QString formatValue(Duration time)
{
    const double seconds = roundToDigits(toSeconds(time), 3);
    if (seconds >= 3600)
        return formatThreeDigits(toSeconds(time) / 3600) + " h";
    if (seconds >= 600)
        return formatThreeDigits(toSeconds(time) / 60) + " min";
    if (seconds >= 1 || seconds == 0)
        return formatThreeDigits(seconds) + " s";
    return seconds >= 1e-3 ? formatThreeDigits(seconds * 1e3) + " ms"
                           : formatThreeDigits(seconds * 1e6) + " µs";
}

QString formatValue(double number)
{
    const double magnitude = std::abs(roundToDigits(number, 3));
    if (magnitude >= 1e9)
        return formatThreeDigits(number / 1e9) + "G";
    if (magnitude >= 1e6)
        return formatThreeDigits(number / 1e6) + "M";
    if (magnitude >= 1e4)
        return formatThreeDigits(number / 1e3) + "k";
    return magnitude >= 1e3 ? serializeValue(std::round(number)) : formatThreeDigits(number);
}

QString formatValue(double value, Unit unit)
{
    if (unit == Unit::Seconds)
        return (value < 0 ? "-" : "") + formatValue(fromSeconds(std::abs(value)));
    return unit == Unit::Fraction ? formatPercent(value) : formatValue(value);
}

QByteArray formatCsvNumber(double number)
{
    // Integers are not rounded.
    return std::isnan(number) ? QByteArray()
                              : QByteArray::number(number, 'g', number == std::floor(number) ? 15 : 6);
}

QString formatPercent(double fraction)
{
    return serializeValue(roundToDigits(fraction * 100, std::abs(fraction) < 0.001 ? 2 : 3)) + "%";
}

QString formatInteger(std::int64_t count)
{
    static const QLocale englishLocale(QLocale::English);
    return englishLocale.toString(static_cast<qlonglong>(count));
}

QString formatElapsedTime(Duration time, int decimals)
{
    const auto formatTwoDigits = [](Duration::rep number) {
        return QString::number(number).rightJustified(2, '0');
    };
    const QString minutes = time >= 1h ? QString::number(time / 1h) + ":" + formatTwoDigits(time % 1h / 1min)
                                       : QString::number(time / 1min);
    const QString fraction = QString::number((time % 1s + 1s).count()).mid(1, decimals);
    return minutes + ":" + formatTwoDigits(time % 1min / 1s) + (decimals > 0 ? "." + fraction : "");
}

} // namespace poolscope
