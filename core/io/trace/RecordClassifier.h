#pragma once

#include "core/io/trace/ColumnMapping.h"

#include <unordered_map>

namespace poolscope::trace {

/// Applies the conditions of a table's format to its current row.
class RecordClassifier {
public:
    RecordClassifier(TableReader& table, std::optional<int> statusColumn);

    /// The columns that the other functions read.
    std::vector<int> getColumns() const;

    bool isRequest() const;
    /// Whether the request failed before it reached a worker.
    bool isRejected() const;
    /// Whether the row is a part of an earlier one. Call once for each request, in file order.
    bool detectSubSample(TimePoint start, Duration duration);

private:
    struct Condition {
        int column;
        std::string_view text;
    };
    struct ParentSample {
        std::string label;
        TimePoint start;
        TimePoint end;
    };

    std::vector<Condition> resolveConditions(const std::vector<CellCondition>& conditions) const;
    bool matchesCell(const Condition& condition) const;

    TableReader& table_;
    std::vector<Condition> includeIf_;
    std::vector<Condition> excludeIf_;
    std::vector<Condition> rejectedIf_;
    std::optional<int> labelColumn_;
    std::optional<int> threadColumn_;
    /// The last top-level sample, by the hash of its thread's name.
    std::unordered_map<std::size_t, ParentSample> parents_;
};

} // namespace poolscope::trace
