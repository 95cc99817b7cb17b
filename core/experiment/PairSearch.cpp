#include "core/experiment/PairSearch.h"

#include <numeric>
#include <ranges>

namespace poolscope {
namespace {

Scenario liftLimit(Scenario scenario, const Parameter& parameter)
{
    parameter.assign(scenario.settings,
                     serializeValue(parameter.name == "min-workers" ? 0 : parameter.codec.range->max));
    return scenario;
}

} // namespace

PairSearch::PairSearch(const Scenario& scenario, PricedParameter first, PricedParameter second,
                       Targets targets)
    : scenario_(scenario), first_(first), second_(second), targets_(std::move(targets)),
      domain_(liftLimit(scenario, *first.parameter), *second.parameter)
{
}

void PairSearch::runPass(const EvaluationOptions& options)
{
    options_ = options;
    for (auto& [index, search] : searches_) {
        if (hasCheaperUndecidedPair(index))
            search.runPass(options);
    }
    const int start = domain_.getStartIndex();
    for (int index = start, step = domain_.getInitialStep();
         index > domain_.getMinIndex() && evaluateIndex(index).getAnswerIndex(); step *= 2) {
        const int high = std::exchange(index, std::max(index - step, domain_.getMinIndex()));
        searchBetween(index, high);
    }
    for (int index = start, step = domain_.getInitialStep(); canImproveAbove(index); step *= 2) {
        const int low = std::exchange(index, domain_.getNextIndex(index, step));
        searchBetween(low, index);
    }
}

std::optional<int> PairSearch::getAnswerIndex() const
{
    const double bestCost = getBestCost();
    for (const auto& [index, search] : searches_) {
        if (const auto answer = search.getAnswerIndex();
            answer && computeCost(*answer, index) <= bestCost * (1 + 1e-12))
            return index;
    }
    return {};
}

bool PairSearch::isDecided() const
{
    return std::ranges::none_of(searches_ | std::views::keys,
                                [this](int index) { return hasCheaperUndecidedPair(index); });
}

double PairSearch::getBestCost() const
{
    double cost = INFINITY;
    for (const auto& [index, search] : searches_) {
        if (const auto answer = search.getAnswerIndex())
            cost = std::min(cost, computeCost(*answer, index));
    }
    return cost;
}

bool PairSearch::hasCheaperUndecidedPair(int index) const
{
    const SizeSearch& search = searches_.at(index);
    const auto isCheaper = [&](double value) {
        return computeCost(static_cast<int>(value), index) < getBestCost() * (1 - 1e-12);
    };
    if (search.getAnswerIndex()) {
        const auto undecided = search.getUndecidedIndices();
        return undecided && isCheaper(undecided->first);
    }
    return std::ranges::any_of(search.getEvaluations(), [&](const auto& entry) {
        return entry.second.verdict == Verdict::Inconclusive && isCheaper(entry.first);
    });
}

const SizeSearch& PairSearch::evaluateIndex(int index)
{
    if (!searches_.contains(index)) {
        Scenario scenario = scenario_;
        second_.parameter->assign(scenario.settings, serializeSizingValue(index));
        searches_.try_emplace(index, SearchDomain(scenario, *first_.parameter), targets_)
            .first->second.runPass(options_);
    }
    return searches_.at(index);
}

void PairSearch::searchBetween(int low, int high)
{
    constexpr int noAnswer = std::numeric_limits<int>::max();
    const int lowAnswer = evaluateIndex(low).getAnswerIndex().value_or(noAnswer);
    const int minAnswer = std::min(lowAnswer, evaluateIndex(high).getAnswerIndex().value_or(noAnswer));
    if (high - low <= 1 || minAnswer == noAnswer ||
        computeCost(minAnswer, low + 1) > getBestCost() * (1 + 1e-12))
        return;
    const int middle = std::midpoint(low, high);
    searchBetween(low, middle);
    searchBetween(middle, high);
}

bool PairSearch::canImproveAbove(int index)
{
    const SizeSearch& search = evaluateIndex(index);
    return index < domain_.getMaxIndex() &&
           computeCost(search.getDomain().getMinIndex(), index + 1) < getBestCost() &&
           std::ranges::any_of(
               search.getEvaluations() | std::views::values,
               [&](const Evaluation& evaluation) { return domain_.isLimitReached(index, evaluation); });
}

} // namespace poolscope
