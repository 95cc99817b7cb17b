#pragma once

#include "core/config/Parameter.h"
#include "core/experiment/Evaluation.h"

namespace poolscope {

/// The parameter's number. A limit that is off is infinite.
double getSizingValue(const Parameter& parameter, const Settings& settings);
/// The inverse of getSizingValue(), as the text of an option.
QString serializeSizingValue(double value);

/// The candidate values of a parameter, indexed so that a higher index relieves the pool: every integer of a
/// size, and every value with three significant digits of a rate or scale, descending.
class SearchDomain {
public:
    /// The scenario must use the parameter.
    SearchDomain(const Scenario& scenario, const Parameter& parameter);

    int getMinIndex() const { return minIndex_; }
    int getMaxIndex() const { return maxIndex_; }
    /// Where the offered load equals the capacity, and the scale on which metrics change near there.
    int getStartIndex() const { return startIndex_; }
    int getInitialStep() const { return initialStep_; }
    bool isDescending() const { return parameter_->isTraffic(); }
    /// `index` plus `step`, unless that skips a size past which throughput falls or the pool can collapse.
    int getNextIndex(int index, int step) const;

    double toValue(int index) const;
    /// The nearest index within the domain.
    int toIndex(double value) const;
    Scenario createScenario(double value) const;
    /// Whether a run came up against the limit. If not, a higher one would change nothing.
    bool isLimitReached(int index, const Evaluation& evaluation) const;

private:
    void findCapacityIndices();

    Scenario scenario_;
    const Parameter* parameter_;
    int minIndex_ = 0;
    int maxIndex_ = 0;
    int startIndex_ = 0;
    int initialStep_ = 1;
    std::vector<int> breakpointIndices_;
};

} // namespace poolscope
