#pragma once

#include "core/experiment/SizeSearch.h"

namespace poolscope {

/// A size parameter, and the cost of one unit of it.
struct PricedParameter {
    const Parameter* parameter;
    double unitCost = 1;

    bool operator==(const PricedParameter&) const = default;
};

/// Finds the cheapest pair of sizes that is shown to pass, by branch and bound. Each value of the second
/// parameter that is tried has its own search for the smallest value of the first. Between two such values,
/// the first is assumed to need at least the lesser of their answers.
class PairSearch {
public:
    PairSearch(const Scenario& scenario, PricedParameter first, PricedParameter second, Targets targets);

    /// As SizeSearch::runPass().
    void runPass(const EvaluationOptions& options);

    /// The second value of the cheapest pair that passes.
    std::optional<int> getAnswerIndex() const;
    /// Whether no cheaper pair is undecided.
    bool isDecided() const;
    double computeCost(int firstIndex, int secondIndex) const
    {
        return first_.unitCost * firstIndex + second_.unitCost * secondIndex;
    }
    /// By the value of the second parameter.
    const std::map<int, SizeSearch>& getSearches() const { return searches_; }

private:
    /// Infinite without an answer.
    double getBestCost() const;
    bool hasCheaperUndecidedPair(int index) const;
    const SizeSearch& evaluateIndex(int index);
    void searchBetween(int low, int high);
    bool canImproveAbove(int index);

    Scenario scenario_;
    PricedParameter first_;
    PricedParameter second_;
    Targets targets_;
    /// Of the second parameter, where the first does not restrict it.
    SearchDomain domain_;
    EvaluationOptions options_;
    std::map<int, SizeSearch> searches_;
};

} // namespace poolscope
