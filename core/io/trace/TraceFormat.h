#pragma once

#include "core/config/TraceOptions.h"

#include <QStringList>

#include <span>
#include <string_view>
#include <vector>

namespace poolscope::trace {

/// Selects the generic reader.
enum class TraceSyntax { Delimited, Json, Xml, Pattern, Ltsv, W3c };

/// A case-insensitive test of one cell. `text` may start or end with the wildcard *.
struct CellCondition {
    QString column;
    std::string_view text;
};

/// Describes the files that one program writes. A list of columns names alternatives, the preferred one
/// first.
struct TraceFormat {
    QString name{};
    TraceSyntax syntax = TraceSyntax::Delimited;
    /// Detects a file with named columns: all must be present.
    QStringList requiredColumns{};
    /// Detects a delimited file without a header: a regular expression for its first line.
    QString firstLineExpression{};
    /// The leading columns of a file without a header.
    QStringList impliedHeader{};
    /// A LinePattern for each line or, in other syntaxes than Pattern, for the column "message".
    std::string pattern{};
    /// A line that contains this text and does not match `pattern` is malformed, not another kind of record.
    std::string_view requestMarker{};

    QStringList timeColumns{};
    /// Auto is for the layout that nginx and Apache share, where the style of the duration identifies the
    /// server.
    TimestampPosition timestampPosition = TimestampPosition::Start;
    /// If set, the duration is the difference between this column and the time column.
    QString endColumn{};
    /// The second one present is used for rows that have no value in the first.
    QStringList durationColumns{};
    /// If empty, the name of the column or its values give the unit.
    std::optional<Duration> durationUnit{};
    /// Set if rows are rates per interval instead of requests.
    QString rateColumn{};
    /// Whether rates with equal timestamps belong to different series, and add up.
    bool hasAdditiveSeries = false;

    /// A request meets all of these. Conditions on absent columns are ignored, here and below.
    std::vector<CellCondition> includeIf{};
    /// A request meets none of these.
    std::vector<CellCondition> excludeIf{};
    /// A request that meets one of these, or has status 429 or 503, did not reach a worker.
    std::vector<CellCondition> rejectedIf{};
    /// If empty, a column with a usual name such as "status".
    QString statusColumn{};
    /// Whether a row LABEL-N is a part of the preceding row LABEL of its thread.
    bool hasSubSamples = false;

    /// The lines of a small file, and its requests as START+DURATION. Together they are the format's test.
    std::string_view sample{};
    std::string_view expected{};
};

/// Specific formats precede the general ones that also match their files.
std::span<const TraceFormat> getTraceFormats();

} // namespace poolscope::trace
