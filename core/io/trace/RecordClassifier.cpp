#include "core/io/trace/RecordClassifier.h"

#include "core/io/trace/CellText.h"

#include <algorithm>
#include <functional>

namespace poolscope::trace {

RecordClassifier::RecordClassifier(TableReader& table, std::optional<int> statusColumn)
    : table_(table), includeIf_(resolveConditions(table.format.includeIf)),
      excludeIf_(resolveConditions(table.format.excludeIf)),
      rejectedIf_(resolveConditions(table.format.rejectedIf))
{
    if (statusColumn)
        rejectedIf_.insert(rejectedIf_.end(), {{*statusColumn, "429"}, {*statusColumn, "503"}});
    if (table.format.hasSubSamples) {
        labelColumn_ = table.findColumn("label");
        threadColumn_ = table.findColumn("threadName");
    }
}

std::vector<int> RecordClassifier::getColumns() const
{
    std::vector<int> columns;
    for (const auto* conditions : {&includeIf_, &excludeIf_, &rejectedIf_})
        std::ranges::transform(*conditions, std::back_inserter(columns), &Condition::column);
    for (const std::optional<int> column : {labelColumn_, threadColumn_}) {
        if (column)
            columns.push_back(*column);
    }
    return columns;
}

bool RecordClassifier::isRequest() const
{
    const auto matches = std::bind_front(&RecordClassifier::matchesCell, this);
    return std::ranges::all_of(includeIf_, matches) && std::ranges::none_of(excludeIf_, matches);
}

bool RecordClassifier::isRejected() const
{
    return std::ranges::any_of(rejectedIf_, std::bind_front(&RecordClassifier::matchesCell, this));
}

bool RecordClassifier::detectSubSample(TimePoint start, Duration duration)
{
    if (!labelColumn_)
        return false;
    const std::string_view label = table_.getCell(*labelColumn_);
    ParentSample& parent =
        parents_[threadColumn_ ? std::hash<std::string_view>()(table_.getCell(*threadColumn_)) : 0];
    if (!parent.label.empty() && label.starts_with(parent.label) && start >= parent.start &&
        start < parent.end + (duration == 0ns ? 1ns : 0ns)) {
        const std::string_view suffix = label.substr(parent.label.size());
        if (suffix.starts_with('-') && isDigit(suffix.back()) &&
            suffix.find_first_not_of("-0123456789") == suffix.npos)
            return true;
    }
    parent.label = label;
    parent.start = start;
    parent.end = start + duration;
    return false;
}

std::vector<RecordClassifier::Condition>
RecordClassifier::resolveConditions(const std::vector<CellCondition>& conditions) const
{
    std::vector<Condition> resolved;
    for (const auto& [name, text] : conditions) {
        if (const auto column = table_.findColumn(name))
            resolved.push_back({*column, text});
    }
    return resolved;
}

bool RecordClassifier::matchesCell(const Condition& condition) const
{
    const std::string_view cell = table_.getCell(condition.column);
    const bool isOpenAtStart = condition.text.starts_with('*');
    const bool isOpenAtEnd = condition.text.ends_with('*');
    const std::string_view text =
        condition.text.substr(isOpenAtStart, condition.text.size() - isOpenAtStart - isOpenAtEnd);
    if (cell.size() < text.size())
        return false;
    const auto isSameLetter = [](char a, char b) { return a == b || (isLetter(a) && (a ^ b) == 'a' - 'A'); };
    if (isOpenAtStart && isOpenAtEnd)
        return std::ranges::contains_subrange(cell, text, isSameLetter);
    return std::ranges::equal(isOpenAtStart ? cell.substr(cell.size() - text.size())
                              : isOpenAtEnd ? cell.substr(0, text.size())
                                            : cell,
                              text, isSameLetter);
}

} // namespace poolscope::trace
