#pragma once

#include <QStringList>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace poolscope::trace {

/// Selects rows by conditions such as "status<500" or "path~/api/". A row must meet them all.
///
/// `=` and `!=` compare numbers if both sides are numbers, and otherwise text. `<`, `<=`, `>` and `>=` take a
/// number, and fail for a cell that is not one. `~` and `!~` test for a substring. Text is case-sensitive.
class RowFilter {
public:
    /// `conditions` has one on each line, as TraceOptions::filter. Throws an InputError for invalid syntax.
    explicit RowFilter(const QString& conditions);

    bool isEmpty() const { return conditions_.empty(); }
    /// The column of each condition, as the user wrote it. The caller resolves the names.
    const QStringList& getColumnNames() const { return columnNames_; }
    /// `cells` has one cell for each entry of getColumnNames(), in that order.
    bool matchesRow(std::span<const std::string_view> cells) const;

private:
    enum class Operator { NotEqual, Excludes, LessOrEqual, GreaterOrEqual, Equal, Contains, Less, Greater };

    struct Condition {
        Operator comparison;
        std::string text;
        /// Its 64-bit significand keeps long integer identifiers distinct.
        std::optional<long double> number;

        bool matchesCell(std::string_view cell) const;
    };

    QStringList columnNames_;
    std::vector<Condition> conditions_;
};

} // namespace poolscope::trace
