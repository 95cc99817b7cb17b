#include "core/io/trace/ColumnMapping.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/io/trace/DateTimeParser.h"

#include <QRegularExpression>

#include <map>
#include <ranges>

namespace poolscope::trace {
namespace {

std::vector<int> findMatchingColumns(const TableReader& table, const QStringList& names)
{
    std::vector<int> indices;
    for (int i = 0; i < table.columns.size(); ++i) {
        const QString column = normalizeColumnName(table.columns[i]);
        if (!column.isEmpty() && std::ranges::any_of(names, [&](const QString& name) {
                return normalizeColumnName(name) == column;
            }))
            indices.push_back(i);
    }
    return indices;
}

QString formatColumnNames(const TableReader& table)
{
    QStringList names;
    for (const QString& name : table.columns.mid(0, 100)) {
        if (!name.isEmpty())
            names << quoteForMessage(name);
    }
    return names.join(", ");
}

/// Parses the unit in names such as "duration_ms", "Duration (s)" and "durationMs".
std::optional<Duration> parseUnitSuffix(const QString& name)
{
    // U+FFFD may be a µ from another encoding, so a following "s" must not match as seconds.
    static const QRegularExpression lastWordPattern(
        R"((?:[^A-Za-z0-9μ\x{FFFD}]([A-Za-zμ]+)|(?<=[a-z])([A-Z][a-z]+))\W*$)");
    const auto match = lastWordPattern.match(name.normalized(QString::NormalizationForm_KC));
    return findTimeUnit(match.captured(match.lastCapturedIndex()).toLower(), TimeUnitContext::ColumnName);
}

/// Splits "EdgeStartTimestamp" and "edge.start_timestamp" alike into "edge start timestamp".
QString splitNameIntoWords(QString name)
{
    static const QRegularExpression boundaryExpression(R"([^\p{L}\p{N}]+|(?<=[a-z])(?=[A-Z]))");
    return name.replace(boundaryExpression, " ").toLower().trimmed();
}

class ColumnChooser {
public:
    ColumnChooser(const TableReader& table, const SampleRows& samples, const TraceOptions& options)
        : table_(table), format_(table.format), samples_(samples), options_(options)
    {
    }

    ColumnMapping chooseColumns()
    {
        chooseTime();
        if (!options_.rateColumn.isEmpty()) {
            mapping_.rate = getColumnIndex(table_, options_.rateColumn, "rate-column");
            return mapping_;
        }
        if (!format_.rateColumn.isEmpty())
            throwRateCurve({*table_.findColumn(format_.rateColumn)});
        chooseDuration();
        if (!isKnownFormat() && !mapping_.duration)
            rejectRateCurve();
        chooseTimestampPosition();
        static const QStringList statusNames{"status", "status code", "response code", "http status",
                                             "sc-status"};
        const std::vector<int> status =
            findColumns(format_.statusColumn.isEmpty() ? statusNames : QStringList(format_.statusColumn));
        mapping_.status = status.empty() ? std::nullopt : std::optional(status.front());
        return mapping_;
    }

private:
    bool isKnownFormat() const { return !format_.timeColumns.isEmpty(); }
    bool isAccessLog() const { return format_.timestampPosition == TimestampPosition::Auto; }

    /// Those of `names` that are present, in the order of `names`.
    std::vector<int> findColumns(const QStringList& names) const
    {
        std::vector<int> indices;
        for (const QString& name : names) {
            if (const auto column = table_.findColumn(name))
                indices.push_back(*column);
        }
        return indices;
    }

    std::vector<int> filterColumns(const auto& predicate) const
    {
        return std::views::iota(0, static_cast<int>(table_.columns.size())) |
               std::views::filter([&](int column) {
                   return column != mapping_.time && column != mapping_.date && predicate(column);
               }) |
               std::ranges::to<std::vector>();
    }

    /// The sample cells of `column` that have a value.
    QStringList getValues(int column) const
    {
        QStringList values;
        for (const QStringList& row : samples_) {
            if (!row[column].isEmpty() && row[column] != "-")
                values << row[column];
        }
        return values;
    }

    /// Whether over 80% of the values match, which tolerates a damaged row or a row of totals.
    bool hasValues(int column, const QRegularExpression& expression) const
    {
        const QStringList values = getValues(column);
        return 5 * values.filter(expression).size() > 4 * values.size();
    }

    bool hasNumbers(int column) const
    {
        static const QRegularExpression numberExpression(
            R"(^[-+]?[.,]?\d[\d.,' \x{a0}\x{202f}]*([eE][-+]?\d+)? ?[a-zµμ/]{0,5}$)");
        const QStringList values = getValues(column);
        return 2 * values.filter(numberExpression).size() > values.size();
    }

    /// nginx writes every duration as seconds with three decimals, and retries as a list.
    bool hasNginxSeconds(int column) const
    {
        static const QRegularExpression secondsExpression(
            R"(^(\d{1,6}\.\d{3}|-)((, | : )(\d{1,6}\.\d{3}|-))*$)");
        return format_.syntax == TraceSyntax::Pattern && hasValues(column, secondsExpression);
    }

    bool hasTimestamps(int column) const
    {
        static const QRegularExpression timestampExpression(R"(^\d{10}|\d:\d\d)");
        return hasValues(column, timestampExpression);
    }

    static std::optional<ParsedDateTime> parseSampleDate(const QString& cell)
    {
        InferredFormat<DateOrder> order;
        return parseDate(cell.toStdString(), order);
    }

    /// The column whose name has "end" where that of `column` has "start".
    std::optional<int> findEndColumn(int column) const
    {
        static const QRegularExpression startExpression(R"(\b(start|begin)(ed)?(?=\b|time))");
        const QString words = splitNameIntoWords(table_.columns[column]);
        if (!words.contains(startExpression))
            return {};
        for (const char* word : {"end", "ended", "finish", "finished", "stop", "stopped", "completed"}) {
            if (const auto end = table_.findColumn(QString(words).replace(startExpression, word)))
                return end;
        }
        return {};
    }

    int findTimeColumn() const
    {
        if (const std::vector<int> known = findColumns(format_.timeColumns); !known.empty())
            return isAccessLog() ? findMsecColumn(known.front()).value_or(known.front()) : known.front();
        static const QStringList defaultNames{"timestamp",    "time",       "ts",         "datetime",
                                              "date",         "start",      "start time", "arrival",
                                              "arrival time", "created at", "started at", "offset ms"};
        std::vector<int> indices;
        for (int column = 0; column < table_.columns.size(); ++column) {
            if (table_.columns.size() == 1 ||
                (findEndColumn(column) && (hasTimestamps(column) || parseUnitSuffix(table_.columns[column]))))
                indices.push_back(column);
        }
        if (indices.empty())
            indices = findMatchingColumns(table_, defaultNames);
        if (const auto time = table_.findColumn("time"); indices.size() == 2 && time && findDateColumn(*time))
            return *time;
        if (indices.size() != 1)
            throw InputError(
                Tr::tr("choose a time-column; the columns are %1").arg(formatColumnNames(table_)));
        return indices.front();
    }

    /// Finds nginx's $msec, which is the time of the row with milliseconds.
    std::optional<int> findMsecColumn(int timeColumn) const
    {
        for (int column = 0; column < table_.columns.size() && !samples_.isEmpty(); ++column) {
            if (std::ranges::all_of(samples_, [&](const QStringList& row) {
                    const auto date =
                        row[column].size() == 14 ? parseSampleDate(row[timeColumn]) : std::nullopt;
                    return date && row[column].startsWith(QString::number(date->time / 1s) + '.');
                }))
                return column;
        }
        return {};
    }

    std::optional<int> findDateColumn(int timeColumn) const
    {
        const auto time = parseSampleDate(getValues(timeColumn).value(0));
        return time && !time->hasDay ? table_.findColumn("date") : std::nullopt;
    }

    void chooseTime()
    {
        mapping_.time = options_.timeColumn.isEmpty()
                            ? findTimeColumn()
                            : getColumnIndex(table_, options_.timeColumn, "time-column");
        mapping_.date = findDateColumn(mapping_.time);
        mapping_.timeUnit =
            options_.timeUnit ? options_.timeUnit : parseUnitSuffix(table_.columns[mapping_.time]);
    }

    QString describeCandidates(const std::vector<int>& columns) const
    {
        QStringList descriptions;
        for (const int column : columns | std::views::take(10))
            descriptions << QString("%1 (%2)").arg(quoteForMessage(table_.columns[column]),
                                                   quoteForMessage(getValues(column).mid(0, 3).join(' ')));
        return descriptions.join(", ");
    }

    /// Returns the only column that is certainly the duration, or nullopt if no column could be it.
    std::optional<int> findDurationColumn() const
    {
        static const QRegularExpression durationName(
            R"(\b(duration|took|elapsed|latency|work|rt|runtime|time taken|(response|request|service|processing|execution) ?time|response [mnuµμ]?s)\b)");
        static const QRegularExpression valueWithUnit(R"(^\d[\d.]* ?[mnuµμ]?s$)");
        static const QRegularExpression plainNumber(R"(^\d{1,9}(\.\d|\.\d{3,})?$)");
        const auto isUnnamed = [&](int column) {
            return isAccessLog() &&
                   (table_.columns[column].startsWith("field") || table_.columns[column] == "before_request");
        };
        const auto hasDurationName = [&](int column) {
            return splitNameIntoWords(table_.columns[column]).contains(durationName) && hasNumbers(column);
        };
        // $request_time has one value in every row, which the upstream times need not have.
        const auto countSingleValues = [&](int column) {
            return std::ranges::count_if(samples_,
                                         [&](const QStringList& row) { return row[column].count('.') == 1; });
        };
        std::vector<int> likely = filterColumns(hasDurationName);
        if (likely.empty())
            likely = filterColumns([&](int column) {
                return isUnnamed(column) && (hasNginxSeconds(column) || hasValues(column, valueWithUnit));
            });
        if (likely.size() == 1)
            return likely.front();
        if (!likely.empty() &&
            std::ranges::all_of(likely, [&](int column) { return hasNginxSeconds(column); })) {
            const int fullest = std::ranges::max(likely, {}, countSingleValues);
            if (std::ranges::count(likely, countSingleValues(fullest), countSingleValues) == 1)
                return fullest;
        }
        const std::vector<int> candidates = !likely.empty() ? likely : filterColumns([&](int column) {
            return hasNginxSeconds(column) || hasValues(column, valueWithUnit) ||
                   (isUnnamed(column) ? hasValues(column, plainNumber)
                                      : parseUnitSuffix(table_.columns[column]) && hasNumbers(column));
        });
        if (!candidates.empty() && mapping_.isDurationWork)
            throw InputError(
                Tr::tr("the column with the durations is not certain; set work-column to one of %1, or "
                       "to none")
                    .arg(describeCandidates(candidates)) +
                (isAccessLog() ? Tr::tr("; or give the server's log-format") : QString()));
        return {};
    }

    void chooseDuration()
    {
        const std::vector<int> known = findColumns(format_.durationColumns);
        const auto end =
            isKnownFormat() ? table_.findColumn(format_.endColumn) : findEndColumn(mapping_.time);
        mapping_.isDurationWork = options_.workColumn != noWorkColumn;
        // Scenarios may refer to an access log's unnamed request time by its nginx name.
        const bool isDefault = options_.workColumn.isEmpty() || !mapping_.isDurationWork ||
                               (isAccessLog() && options_.workColumn == "request_time");
        if (!isDefault) {
            mapping_.duration = getColumnIndex(table_, options_.workColumn, "work-column");
        } else if (!known.empty()) {
            mapping_.duration = known.front();
        } else if (end) {
            mapping_.duration = end;
        } else if (!isKnownFormat() || isAccessLog() || format_.syntax == TraceSyntax::Ltsv) {
            mapping_.duration = findDurationColumn();
        }
        if (!mapping_.duration)
            return;
        const int column = *mapping_.duration;
        if (known.size() > 1 && column == known[0] && format_.durationUnit)
            mapping_.fallbackDuration = known[1];
        mapping_.isEndTimestamp =
            column == end ||
            (!options_.workUnit && splitNameIntoWords(table_.columns[column]).split(' ').contains("end") &&
             hasTimestamps(column));
        const auto suffixUnit = parseUnitSuffix(table_.columns[column]);
        mapping_.durationUnit = options_.workUnit ? options_.workUnit
                                : std::ranges::contains(known, column) && format_.durationUnit
                                    ? format_.durationUnit
                                : !suffixUnit && hasNginxSeconds(column) ? Duration(1s)
                                                                         : suffixUnit;
    }

    void chooseTimestampPosition()
    {
        TimestampPosition position = options_.timestampPosition;
        if (position == TimestampPosition::End && !mapping_.duration)
            throw InputError(
                Tr::tr("stamps=end requires a work-column to compute the start time of each request"));
        if (position == TimestampPosition::Auto && isAccessLog()) {
            const bool isNginx = mapping_.duration && hasNginxSeconds(*mapping_.duration);
            position = isNginx ? TimestampPosition::End : TimestampPosition::Start;
        } else if (position == TimestampPosition::Auto && isKnownFormat()) {
            position = splitNameIntoWords(table_.columns[mapping_.time]).contains("start")
                           ? TimestampPosition::Start
                           : format_.timestampPosition;
        } else if (position == TimestampPosition::Auto) {
            static const QRegularExpression endName(R"(\b(end|ended|finish|finished|completed)(\b|time))");
            position = splitNameIntoWords(table_.columns[mapping_.time]).contains(endName)
                           ? TimestampPosition::End
                           : TimestampPosition::Start;
        }
        mapping_.timestampPosition =
            mapping_.duration && !mapping_.isEndTimestamp ? position : TimestampPosition::Start;
        if (!mapping_.isDurationWork && mapping_.timestampPosition == TimestampPosition::Start)
            mapping_.duration.reset();
    }

    /// Whether most consecutive sample rows are the same whole number of seconds apart.
    bool isEvenlySpaced() const
    {
        std::map<double, int> stepCounts;
        std::optional<double> previous;
        for (const QStringList& row : samples_) {
            const auto date = parseSampleDate(row[mapping_.time]);
            const double time = date ? toSeconds(date->time) : row[mapping_.time].toDouble();
            if (const double step = std::abs(time - previous.value_or(time)); step >= 1)
                ++stepCounts[std::round(1000 * step)];
            previous = time;
        }
        return samples_.size() >= 3 && std::ranges::any_of(stepCounts | std::views::values, [&](int count) {
                   return 5 * count >= 4 * (samples_.size() - 1);
               });
    }

    void rejectRateCurve() const
    {
        static const QRegularExpression rateName(R"(rate\(|\b([rqt]ps|per sec(ond)?)\b|/s(ec)?\b)",
                                                 QRegularExpression::CaseInsensitiveOption);
        std::vector<int> columns = filterColumns([&](int column) {
            return QString(table_.columns[column]).replace('_', ' ').contains(rateName) && hasNumbers(column);
        });
        const bool hasRegularSteps = isEvenlySpaced();
        // The user's choice of columns overrides one sign of a rate curve, but not both.
        if (!options_.timeColumn.isEmpty() && !mapping_.isDurationWork &&
            (columns.empty() || !hasRegularSteps))
            return;
        if (columns.empty() && hasRegularSteps)
            columns = filterColumns([&](int column) { return hasNumbers(column); });
        if (!columns.empty())
            throwRateCurve(columns);
    }

    [[noreturn]] void throwRateCurve(const std::vector<int>& columns) const
    {
        throw InputError(
            Tr::tr("the rows are rates per interval, not requests; set rate-column to the column with "
                   "requests per second: %1")
                .arg(describeCandidates(columns)) +
            (isKnownFormat()
                 ? QString()
                 : Tr::tr("; if each row is one request, set work-column, or time-column and work")));
    }

    const TableReader& table_;
    const TraceFormat& format_;
    const SampleRows& samples_;
    const TraceOptions& options_;
    ColumnMapping mapping_;
};

} // namespace

int getColumnIndex(const TableReader& table, const QString& name, const char* option)
{
    if (table.columns.count(name) == 1)
        return static_cast<int>(table.columns.indexOf(name));
    const std::vector<int> indices = findMatchingColumns(table, {name});
    if (indices.empty() && table.columnAliases.contains(name))
        return table.columnAliases[name];
    if (indices.empty())
        throw InputError(Tr::tr("%1: there is no column %2; the columns are %3")
                             .arg(option, quoteForMessage(name), formatColumnNames(table)));
    if (indices.size() > 1)
        throw InputError(Tr::tr("%1: more than one column is named %2").arg(option, quoteForMessage(name)));
    return indices.front();
}

ColumnMapping chooseColumns(const TableReader& table, const SampleRows& samples, const TraceOptions& options)
{
    return ColumnChooser(table, samples, options).chooseColumns();
}

} // namespace poolscope::trace
