#pragma once

#include "core/io/trace/RequestLog.h"

#include <string>
#include <unordered_map>

namespace poolscope::trace {

/// Removes the query from a path, and replaces its identifiers: "/items/7?a=1" gives "/items/:id".
void foldIdentifiers(std::string_view label, std::string& folded);

/// The distinct values of `class-column`, from which the classes are chosen once all files have been read.
class LabelTable {
public:
    static constexpr int maxNamedClassCount = 16;

    /// Returns the value for `RequestLog::Record::label`.
    std::uint32_t addLabel(std::string_view cell);

    /// Replaces the label of each record by the index of its class, and returns the names of the classes: the
    /// most frequent labels, then "other" if there are more.
    QStringList assignClasses(RequestLog& log) const;

private:
    /// Bounds the memory for a column of unique values. Further labels count as "other".
    static constexpr std::uint32_t maxLabelCount = 200'000;

    std::unordered_map<std::string, std::uint32_t> indices_;
    std::string foldedLabel_;
};

} // namespace poolscope::trace
