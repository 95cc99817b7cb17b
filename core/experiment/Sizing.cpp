#include "core/experiment/Sizing.h"

#include "core/analysis/Asymptotics.h"
#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/config/ParameterEffect.h"
#include "core/experiment/Collapse.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/MetricScope.h"
#include "core/experiment/SizeSearch.h"
#include "core/experiment/Sweep.h"
#include "core/experiment/TimeBudget.h"

#include <ranges>

namespace poolscope {
namespace {

// Each pass over the undecided values simulates four times as many items as the one before.
constexpr std::int64_t firstPassItemCount = 250'000;
constexpr std::int64_t lastPassItemCount = 1'000'000'000'000;
/// The evaluations of a typical first pass.
constexpr int expectedEvaluationCount = 10;

/// The width of the undecided range relative to the answer; 0 if there is none.
double computeUndecidedWidth(const SizeSearch& search)
{
    const auto undecided = search.getUndecidedIndices();
    if (!undecided)
        return 0;
    const SearchDomain& domain = search.getDomain();
    const double answer = domain.toValue(undecided->second + 1);
    return std::abs(answer - domain.toValue(undecided->first)) / answer;
}

/// Whether a pool that passes at some traffic also passes at less. A closed loop slows its own traffic, and
/// more steady traffic can make a pool grow that would otherwise queue it.
bool hasHeadroom(const Scenario& sized)
{
    const Settings& settings = sized.settings;
    const bool needsGrowth =
        settings.minWorkers < settings.maxWork &&
        (settings.pool == PoolKind::Autoscale
             ? isSteady(sized)
             : settings.pool == PoolKind::QueueFirst && sized.getPeakLoad() >= settings.minWorkers);
    return sized.getRate() > 0 && !settings.isClosedLoop() && !needsGrowth;
}

class Sizer {
public:
    Sizer(SizingRequest request, JobControl& jobControl)
        : request_(std::move(request)), parameter_(*request_.parameter),
          result_{.targets = addImpliedTargets(request_.scenario, request_.targets),
                  .currentValue = getSizingValue(parameter_, request_.scenario.settings),
                  .removedTimelineEvents =
                      parameter_.name != "scale" && request_.scenario.removeEvents(parameter_.name)},
          search_(SearchDomain(request_.scenario, parameter_), result_.targets),
          budget_(request_.maxItemsPerValue ? maxDuration : request_.timeBudget.value_or(defaultTimeBudget),
                  jobControl)
    {
        if (const auto& second = request_.second) {
            result_.removedTimelineEvents |= request_.scenario.removeEvents(second->parameter->name);
            result_.pair = {.currentSecondValue =
                                getSizingValue(*second->parameter, request_.scenario.settings)};
            pairSearch_.emplace(request_.scenario, PricedParameter{&parameter_, request_.unitCost}, *second,
                                result_.targets);
        }
        const SearchDomain& domain = search_.getDomain();
        const double itemCount =
            expectedEvaluationCount * (pairSearch_ ? expectedEvaluationCount : 1) *
            estimateMinItemCount(domain.createScenario(domain.toValue(domain.getStartIndex())));
        if (!request_.timeBudget) {
            rejectIfOverOneDay(itemCount, request_.threadCount);
            budget_.suspend(itemCount);
        }
    }

    SizingResult run()
    {
        result_.isBudgetExhausted = !budget_.runPhase(0.65, [this] { findAnswer(); });
        if (pairSearch_)
            selectPair();
        if (request_.needsContext) {
            budget_.runPhase(0.05, [this] { evaluateCurrentValue(); });
            budget_.runPhase(0.1, [this] { evaluateCurve(); });
        }

        const SearchDomain& domain = search_.getDomain();
        result_.evaluations = search_.getEvaluations();
        result_.answer = search_.getAnswerIndex().transform([&](int index) { return domain.toValue(index); });
        if (const auto undecided = search_.getUndecidedIndices())
            result_.undecidedRange =
                std::minmax({domain.toValue(undecided->first), domain.toValue(undecided->second)});
        std::erase_if(result_.curveValues,
                      [this](double value) { return !result_.evaluations.contains(value); });

        if (result_.answer) {
            const Scenario sized = domain.createScenario(*result_.answer);
            result_.isMetastable = result_.evaluations.at(*result_.answer).secondsToCollapse.has_value();
            if (result_.isMetastable)
                budget_.runPhase(0.1, [&] { findRecoveringSize(sized.getFinalScenario()); });
            if (request_.needsContext && sized.settings.hasSharedResources())
                budget_.runPhase(0.02, [&] { addMissingLatencies(sized); });
            if (request_.needsContext && !request_.seeksLargest() && hasHeadroom(sized))
                findHeadroom(createUngrownPool(sized));
        }
        return std::move(result_);
    }

private:
    EvaluationOptions createOptions(std::int64_t maxItemCount)
    {
        return {.maxItemCount = maxItemCount,
                .allowsFormulas = request_.allowsFormulas,
                .threadCount = request_.threadCount,
                .reportItems = [this](std::int64_t itemCount) {
                    // The search does not change while an evaluation runs, so any thread may read it.
                    if (budget_.isSuspended() &&
                        (pairSearch_ ? pairSearch_->getAnswerIndex() : search_.getAnswerIndex()))
                        budget_.resume();
                    budget_.reportItems(itemCount);
                }};
    }

    void findAnswer()
    {
        for (passItemCount_ = firstPassItemCount;; passItemCount_ *= 4) {
            if (pairSearch_)
                pairSearch_->runPass(createOptions(passItemCount_));
            else
                search_.runPass(createOptions(passItemCount_));
            budget_.resume();
            if (isPreciseEnough() ||
                4 * passItemCount_ > request_.maxItemsPerValue.value_or(lastPassItemCount))
                return;
        }
    }

    /// A value whose metric lies on its limit can never be decided, so a narrow range ends the search early,
    /// unless the user has granted extra time.
    bool isPreciseEnough() const
    {
        if (pairSearch_)
            return pairSearch_->isDecided() ||
                   (pairSearch_->getAnswerIndex() && passItemCount_ >= 4'000'000 &&
                    request_.timeBudget <= defaultTimeBudget);
        if (!search_.getAnswerIndex())
            return std::ranges::none_of(
                search_.getEvaluations() | std::views::values,
                [](const Evaluation& evaluation) { return evaluation.verdict == Verdict::Inconclusive; });
        const auto undecided = search_.getUndecidedIndices();
        if (!undecided || request_.timeBudget > defaultTimeBudget)
            return !undecided;
        // The true minimum lies near the middle of the range, so the answer exceeds it by half of the width.
        const int count = undecided->second - undecided->first + 1;
        const double width = computeUndecidedWidth(search_);
        return (passItemCount_ >= 1'000'000 && width <= 0.03) ||
               (passItemCount_ >= 4'000'000 && count == 1) ||
               (passItemCount_ >= 16'000'000 && (count == 2 || width <= 0.05));
    }

    /// Continues with the search at the second value of the best pair.
    void selectPair()
    {
        PairResult& pair = *result_.pair;
        pair.isDecided = pairSearch_->isDecided();
        std::optional<int> bestIndex = pairSearch_->getAnswerIndex();
        double minRatio = bestIndex ? 0 : INFINITY;
        for (const auto& [index, search] : pairSearch_->getSearches()) {
            const auto answer = search.getAnswerIndex();
            if (answer && (pair.candidates.empty() || *answer < pair.candidates.back().firstValue))
                pair.candidates.push_back({*answer, index, pairSearch_->computeCost(*answer, index)});
            for (const Evaluation& evaluation : search.getEvaluations() | std::views::values) {
                if (const double ratio = evaluation.computeViolationRatio(result_.targets);
                    ratio < minRatio || !bestIndex) {
                    minRatio = ratio;
                    bestIndex = index;
                }
            }
        }
        if (bestIndex) {
            pair.secondValue = *bestIndex;
            search_ = pairSearch_->getSearches().at(*bestIndex);
        }
    }

    void evaluateCurrentValue()
    {
        constexpr std::int64_t maxItemCount = 16 * firstPassItemCount;
        if (!result_.pair)
            return addEvaluation(result_.currentValue, maxItemCount);
        EvaluationOptions options = createOptions(maxItemCount);
        options.minItemCount = 1;
        result_.pair->currentEvaluation = evaluateScenario(request_.scenario, result_.targets, options);
    }

    /// With shared resources the report gives the latency, of which a formula has only the mean.
    void addMissingLatencies(const Scenario& sized)
    {
        Evaluation& answer = result_.evaluations.at(*result_.answer);
        const Metric& metric = getMetric("latency.p99");
        if (answer[metric].hasValue())
            return;
        EvaluationOptions options = createOptions(4 * firstPassItemCount);
        options.allowsFormulas = false;
        options.minItemCount = firstPassItemCount;
        answer[metric] = evaluateScenario(sized, {}, options)[metric];
    }

    void evaluateCurve()
    {
        constexpr int pointCount = 13;
        const auto& evaluations = search_.getEvaluations();
        if (evaluations.empty())
            return;
        const SearchDomain& domain = search_.getDomain();
        const int center = search_.getAnswerIndex().value_or(
            domain.toIndex(std::ranges::min_element(evaluations, {}, [&](const auto& entry) {
                               return entry.second.computeViolationRatio(result_.targets);
                           })->first));

        // From about the capacity, where metrics are worst, to as far beyond the answer.
        const int step = std::max(1, std::abs(center - domain.getStartIndex()) * 2 / pointCount);
        const double centerValue = domain.toValue(center);
        const double valueStep =
            domain.isDescending()
                ? std::clamp(std::abs(domain.toValue(domain.getStartIndex()) - centerValue) * 2 / pointCount,
                             centerValue / 100, centerValue / pointCount)
                : step;
        std::vector<double>& values = result_.curveValues;
        for (int offset = -pointCount / 2; offset <= pointCount / 2; ++offset)
            values.push_back(domain.toValue(domain.toIndex(centerValue + offset * valueStep)));
        values.erase(std::ranges::unique(values).begin(), values.end());

        // Nearest first, in case the time ends.
        std::vector<double> pending = values;
        std::ranges::stable_sort(pending, {}, [&](double value) { return std::abs(value - centerValue); });
        for (const double value : pending)
            addEvaluation(value, 4 * firstPassItemCount);
    }

    void addEvaluation(double value, std::int64_t maxItemCount)
    {
        EvaluationOptions options = createOptions(maxItemCount);
        // Any minimum rules out the shortcut that leaves some targets without an estimate.
        options.minItemCount = 1;
        search_.addEvaluation(value, options);
    }

    void findRecoveringSize(Scenario scenario)
    {
        if (canContentionSustainOverload(scenario)) {
            scenario.settings.maxWork = static_cast<int>(findMaxStableConcurrency(scenario));
            if (recoversFromFullBuffer(scenario, createOptions(firstPassItemCount)))
                result_.recoveringMaxWork = scenario.settings.maxWork;
            return;
        }
        // A pool that can serve every attempt always recovers.
        const Utilization utilization = scenario.getUtilization();
        const double maxLoad = (utilization.work + utilization.fetch) * scenario.settings.maxWork *
                               (scenario.settings.retries + 1);
        const auto sizes = std::views::iota(
            scenario.settings.maxWork + 1,
            static_cast<int>(std::min<double>(1.2 * maxLoad + 2, maxSimulatedConsumerCount)) + 1);
        const auto size = std::ranges::partition_point(sizes, [&](int maxWork) {
            scenario.settings.maxWork = maxWork;
            return !recoversFromFullBuffer(scenario, createOptions(firstPassItemCount));
        });
        if (size != sizes.end())
            result_.recoveringMaxWork = *size;
    }

    void findHeadroom(const Scenario& sized)
    {
        SizeSearch search(SearchDomain(sized, getParameter("scale")), result_.targets);
        const bool isComplete = budget_.runPhase(result_.isMetastable ? 0.1 : 0.2, [&] {
            for (std::int64_t itemCount = firstPassItemCount;
                 itemCount <= std::max(passItemCount_ / 4, 4 * firstPassItemCount); itemCount *= 4) {
                search.runPass(createOptions(itemCount));
                if (search.getAnswerIndex() && computeUndecidedWidth(search) <= 0.03)
                    return;
            }
        });
        if (const auto index = search.getAnswerIndex(); index || isComplete)
            result_.headroom =
                std::max(1.0, index ? search.getDomain().toValue(*index) / sized.settings.scale : 1);
    }

    SizingRequest request_;
    const Parameter& parameter_;
    SizingResult result_;
    SizeSearch search_;
    std::optional<PairSearch> pairSearch_;
    TimeBudget budget_;
    std::int64_t passItemCount_ = firstPassItemCount;
};

void validateSoughtParameters(const SizingRequest& request)
{
    std::vector parameters{request.parameter};
    if (request.second)
        parameters.push_back(request.second->parameter);
    for (const Parameter* parameter : parameters) {
        if (request.scenario.isSuppliedByTrace(parameter->name))
            throw InputError(Tr::tr("%1 comes from the trace; find scale instead").arg(parameter->name));
        if (!hasEffectInScenario(*parameter, request.scenario))
            throw InputError(findIneffectiveReason(request.scenario.settings, *parameter));
        if (request.second && parameter->isTraffic())
            throw InputError(Tr::tr("%1 has no cost, so it cannot be one of a pair").arg(parameter->name));
    }
    if (request.second && request.second->parameter == request.parameter)
        throw InputError(Tr::tr("a pair requires two different parameters, but %1 is given twice")
                             .arg(request.parameter->name));
}

} // namespace

const Evaluation* SizingResult::findCurrentEvaluation() const
{
    if (pair)
        return pair->currentEvaluation ? &*pair->currentEvaluation : nullptr;
    const auto current = evaluations.find(currentValue);
    return current != evaluations.end() ? &current->second : nullptr;
}

bool isSought(const SizingRequest& request, const QString& name)
{
    return request.parameter->name == name || (request.second && request.second->parameter->name == name);
}

Scenario liftSoughtLimits(const SizingRequest& request)
{
    Scenario scenario = request.scenario;
    for (const char* name : {"max-work", "buffer", "connections", "cores"}) {
        if (const Parameter& parameter = getParameter(name); isSought(request, name))
            parameter.assign(scenario.settings, serializeValue(parameter.codec.range->max));
    }
    return scenario;
}

Scenario applyAnswer(const SizingRequest& request, const SizingResult& result)
{
    Scenario scenario = request.scenario;
    request.parameter->assign(scenario.settings, serializeValue(*result.answer));
    if (result.pair)
        request.second->parameter->assign(scenario.settings, QString::number(result.pair->secondValue));
    return scenario;
}

SizingResult findSize(const SizingRequest& request, JobControl& jobControl)
{
    const Scenario& scenario = request.scenario;
    const QString& name = request.parameter->name;
    validateSoughtParameters(request);
    validateTargets(scenario, request.targets);
    if (request.seeksLargest() && scenario.settings.isSaturated())
        throw InputError(Tr::tr("%1 has no effect with arrivals=backlog").arg(name));
    if (scenario.getRate() == 0 && !scenario.settings.isSaturated() && isSteady(scenario) && name != "rate")
        throw InputError(Tr::tr("the rate is 0, so there is nothing to size"));
    return Sizer(request, jobControl).run();
}

} // namespace poolscope
