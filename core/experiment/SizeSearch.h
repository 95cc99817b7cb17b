#pragma once

#include "core/experiment/SearchDomain.h"

#include <map>

namespace poolscope {

/// Finds the lowest index that is shown to pass. It does not assume that more is better: one target may be
/// met only below some size and another only above, and a single one may be best in the middle.
class SizeSearch {
public:
    SizeSearch(SearchDomain domain, Targets targets)
        : domain_(std::move(domain)), targets_(std::move(targets))
    {
    }

    /// One pass. Decided values are kept from earlier passes, and the others are evaluated again if they are
    /// needed. If `options.reportItems` throws, the finished evaluations are kept.
    void runPass(const EvaluationOptions& options);
    /// Evaluates a value for display, unless it already has an estimate for every target that is as good.
    void addEvaluation(double value, const EvaluationOptions& options);

    std::optional<int> getAnswerIndex() const;
    /// The indices below the answer and above the nearest one that fails. Empty if there is none.
    std::optional<std::pair<int, int>> getUndecidedIndices() const;

    const SearchDomain& getDomain() const { return domain_; }
    const std::map<double, Evaluation>& getEvaluations() const { return evaluations_; }

private:
    const Evaluation& evaluateIndex(int index);
    bool isPassing(int index) { return evaluateIndex(index).verdict == Verdict::Pass; }
    bool haveCommonViolation(const Evaluation& first, const Evaluation& second) const;
    bool searchBetween(int low, int high);
    void searchDownFrom(int index);
    bool searchUpFrom(int index, int maxIndex, int step);
    void searchNearBest();

    SearchDomain domain_;
    Targets targets_;
    EvaluationOptions options_;
    AnchorCache anchorCache_;
    std::map<double, Evaluation> evaluations_;
    /// The `maxItemCount` with which each index was last evaluated.
    std::map<int, std::int64_t> itemLimits_;
};

} // namespace poolscope
