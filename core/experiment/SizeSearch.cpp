#include "core/experiment/SizeSearch.h"

#include <numeric>
#include <ranges>

namespace poolscope {

void SizeSearch::runPass(const EvaluationOptions& options)
{
    options_ = options;
    options_.anchorCache = &anchorCache_;
    const int start = domain_.getStartIndex();
    const int min = domain_.getMinIndex();
    if (isPassing(start))
        searchDownFrom(start);
    else if (!searchUpFrom(start, domain_.getMaxIndex(), domain_.getInitialStep()) &&
             (domain_.isDescending() || (!isPassing(min) && !searchUpFrom(min, start, 1))))
        searchNearBest();

    // The other end of the undecided range: the last index that fails.
    if (const auto undecided = getUndecidedIndices()) {
        std::ignore = std::ranges::partition_point(
            std::views::iota(undecided->first, undecided->second + 1),
            [this](int index) { return evaluateIndex(index).verdict == Verdict::Fail; });
    }
}

void SizeSearch::addEvaluation(double value, const EvaluationOptions& options)
{
    options_ = options;
    options_.anchorCache = &anchorCache_;
    const auto existing = evaluations_.find(value);
    if (existing == evaluations_.end()) {
        evaluations_.emplace(value, evaluateScenario(domain_.createScenario(value), targets_, options_));
        return;
    }
    Evaluation& previous = existing->second;
    const bool isUndecided = previous.verdict == Verdict::Inconclusive;
    const bool isComplete = std::ranges::all_of(
        targets_, [&](const Target& target) { return previous[*target.metric].hasValue(); });
    if (isComplete && (!isUndecided || itemLimits_[domain_.toIndex(value)] >= options.maxItemCount))
        return;
    Evaluation evaluation = evaluateScenario(domain_.createScenario(value), targets_, options_);
    if (isUndecided || evaluation.verdict == previous.verdict)
        previous = std::move(evaluation);
}

std::optional<int> SizeSearch::getAnswerIndex() const
{
    std::optional<int> answer;
    for (const auto& [value, evaluation] : evaluations_) {
        const int index = domain_.toIndex(value);
        if (evaluation.verdict == Verdict::Pass && domain_.toValue(index) == value)
            answer = std::min(answer.value_or(index), index);
    }
    return answer;
}

std::optional<std::pair<int, int>> SizeSearch::getUndecidedIndices() const
{
    const std::optional<int> answer = getAnswerIndex();
    if (!answer)
        return {};
    int first = domain_.getMinIndex();
    for (const auto& [value, evaluation] : evaluations_) {
        if (const int index = domain_.toIndex(value); evaluation.verdict == Verdict::Fail && index < *answer)
            first = std::max(first, index + 1);
    }
    return first < *answer ? std::optional(std::pair(first, *answer - 1)) : std::nullopt;
}

const Evaluation& SizeSearch::evaluateIndex(int index)
{
    const double value = domain_.toValue(index);
    const auto existing = evaluations_.find(value);
    if (existing != evaluations_.end() &&
        (existing->second.verdict != Verdict::Inconclusive || itemLimits_[index] >= options_.maxItemCount))
        return existing->second;
    options_.reportItems(0);
    Evaluation evaluation = evaluateScenario(domain_.createScenario(value), targets_, options_);
    itemLimits_[index] = options_.maxItemCount;
    return evaluations_[value] = std::move(evaluation);
}

bool SizeSearch::haveCommonViolation(const Evaluation& first, const Evaluation& second) const
{
    if (first.verdict == Verdict::Pass || second.verdict == Verdict::Pass)
        return false;
    const auto violates = [](const Evaluation& evaluation, const Target& target) {
        // An evaluation stops at its first failure, so its other targets are judged by their estimates.
        const ConfidenceInterval& interval = evaluation[*target.metric];
        return evaluation.verdict == Verdict::Inconclusive
                   ? evaluation.getVerdict(target) != Verdict::Pass
                   : interval.hasValue() && !target.isSatisfiedBy(interval.mean);
    };
    return (first.isUnstable && second.isUnstable) || (first.secondsToCollapse && second.secondsToCollapse) ||
           std::ranges::any_of(targets_, [&](const Target& target) {
               return violates(first, target) && violates(second, target);
           });
}

/// Searches above `low`, which does not pass, and up to `high`. Returns whether a value there passes.
bool SizeSearch::searchBetween(int low, int high)
{
    if (high - low <= 1 || haveCommonViolation(evaluateIndex(low), evaluateIndex(high)))
        return isPassing(high);
    const int middle = std::midpoint(low, high);
    return searchBetween(low, middle) || searchBetween(middle, high);
}

/// `index` passes.
void SizeSearch::searchDownFrom(int index)
{
    for (int step = domain_.getInitialStep(); index > domain_.getMinIndex(); step *= 2) {
        const int high = std::exchange(index, std::max(index - step, domain_.getMinIndex()));
        if (!isPassing(index)) {
            searchBetween(index, high);
            return;
        }
    }
}

/// `index` does not pass. Returns whether a value up to `maxIndex` does.
bool SizeSearch::searchUpFrom(int index, int maxIndex, int step)
{
    // An undecided value can become easier to decide further up, although its limit was not reached.
    constexpr int maxUnreachedCount = 4;
    for (int unreachedCount = 0; index < maxIndex && unreachedCount < maxUnreachedCount; step *= 2) {
        const int low = std::exchange(index, std::min(domain_.getNextIndex(index, step), maxIndex));
        if (searchBetween(low, index))
            return true;
        if (const Evaluation& evaluation = evaluateIndex(index); !domain_.isLimitReached(index, evaluation))
            unreachedCount +=
                evaluation.verdict == Verdict::Fail && !evaluation.secondsToCollapse ? maxUnreachedCount : 1;
    }
    return false;
}

/// Bisects on both sides of the value that came nearest, in case a narrow local minimum lies beside it.
void SizeSearch::searchNearBest()
{
    for (std::size_t count = 0; std::exchange(count, evaluations_.size()) < evaluations_.size();) {
        const auto best = std::ranges::min_element(evaluations_, {}, [this](const auto& entry) {
            return entry.second.computeViolationRatio(targets_);
        });
        const int center = domain_.toIndex(best->first);
        for (const int neighbour :
             {domain_.toIndex(std::ranges::prev(best, 1, evaluations_.begin())->first),
              domain_.toIndex(std::ranges::next(best, 1, std::prev(evaluations_.end()))->first)}) {
            const int low = std::min(center, neighbour);
            if (const int middle = std::midpoint(low, std::max(center, neighbour)); isPassing(middle)) {
                searchBetween(low, middle);
                return;
            }
        }
    }
}

} // namespace poolscope
