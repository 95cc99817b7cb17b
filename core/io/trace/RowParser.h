#pragma once

#include "core/io/trace/ColumnMapping.h"
#include "core/io/trace/DateTimeParser.h"
#include "core/io/trace/DecimalParser.h"
#include "core/io/trace/LocalTimeResolver.h"

namespace poolscope::trace {

/// Parses the time and work cells of one file and infers their format. An invalid cell gives nullopt; a cell
/// that makes the whole file ambiguous throws an InputError.
class RowParser {
public:
    RowParser(const TableReader& table, const ColumnMapping& columns, const TraceOptions& options);

    std::optional<Duration> parseTimestamp(std::string_view cell);
    /// Parses the end of the request whose timestamp `start` was parsed last.
    std::optional<Duration> parseEndTimestamp(std::string_view cell, TimePoint start);
    /// Accepts a number, a number with a unit, and an nginx upstream list, which is summed.
    std::optional<Duration> parseWork(std::string_view cell);
    /// In requests per second.
    std::optional<double> parseRate(std::string_view cell);

    /// The options for a second pass, if a later value contradicted a default used earlier. Throws an
    /// InputError if an ambiguity that affects the result remains.
    std::optional<TraceOptions> getReparseOptions() const;
    /// 1 min or 1 s if every timestamp has that resolution; otherwise zero.
    Duration getTimestampResolution() const;
    bool isEpoch() const { return isEpoch_; }
    /// Describes the inferred timestamp format.
    QString describeTimestamps() const;

private:
    /// Numbers that have no unit. The error is deferred so that it can show what each unit would mean.
    struct UnitlessValues {
        QString firstText;
        double min = std::numeric_limits<double>::infinity();
        double max = -std::numeric_limits<double>::infinity();
        double sum = 0;
        std::int64_t count = 0;

        void add(const ParsedDecimal& number, std::string_view cell);
    };

    std::optional<Duration> parseSingleWork(std::string_view cell);
    std::optional<Duration> findUnit(std::string_view name);
    std::optional<ParsedDecimal> parseDecimal(std::string_view cell);
    std::optional<Duration> convertNumericTimestamp(const ParsedDecimal& number, std::string_view cell);
    Duration convertDateTimestamp(const ParsedDateTime& date, std::string_view cell);

    TraceOptions options_;
    bool isPointAmbiguous_;
    std::optional<Duration> timeUnit_;
    std::optional<Duration> workUnit_;
    UnitlessValues unitlessTimes_;
    UnitlessValues unitlessWork_;
    /// The names of units that have occurred.
    std::vector<std::pair<std::string, Duration>> unitCache_;
    LocalTimeResolver localTimeResolver_;
    /// The last date as written, before localTimeResolver_ converted it.
    TimePoint lastLocalTime_{};
    bool isEpoch_ = false;
    bool hasSecondResolution_ = true;
    bool hasMinuteResolution_ = true;
    std::optional<ParsedDateTime> firstDate_;

    InferredFormat<DecimalSeparator> separator_;
    InferredFormat<DateOrder> order_;
    QString ambiguousNumber_;
    QString ambiguousDate_;
    /// The number of epoch timestamps in exponent notation with too few digits to resolve seconds, minus the
    /// number of other numeric timestamps. A majority is required because an exact value can end in zeros.
    std::int64_t roundedTimestampBalance_ = 0;
    QString roundedTimestamp_;
};

} // namespace poolscope::trace
