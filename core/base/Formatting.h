#pragma once

#include "core/base/Duration.h"

#include <QString>

#include <cstdint>
#include <optional>

namespace poolscope {

// Lossless, locale-independent serialization for options and files.

/// Parses "250ms", "1.5 s" or "2h". The unit is optional only for zero.
std::optional<Duration> parseDuration(const QString& text);
/// Where the name of a time unit occurs. A column name has no minutes or hours: "latency_min" is a minimum.
enum class TimeUnitContext { DurationLiteral, ColumnName };
std::optional<Duration> findTimeUnit(const QString& name, TimeUnitContext context);
std::optional<double> parseNumber(const QString& text);
QString serializeValue(Duration time);
QString serializeValue(double number);

/// Six significant digits; empty for NaN.
QByteArray formatCsvNumber(double number);

// Rounded formatting for display.

QString formatValue(Duration time);
QString formatValue(double number);
enum class Unit { Count, Number, Seconds, Fraction };
QString formatValue(double value, Unit unit);
QString formatPercent(double fraction);
QString formatInteger(std::int64_t count);
/// Formats as [h:]m:ss[.f]: "0:07.5", "26:03:20".
QString formatElapsedTime(Duration time, int decimals = 0);

double roundToDigits(double number, int significantDigits);
/// The smallest value of the form 1, 2 or 5 times a power of ten that is at least `minValue` (> 0).
double roundUpToNiceNumber(double minValue);

} // namespace poolscope
