#include "core/experiment/SearchDomain.h"

#include "core/analysis/Asymptotics.h"
#include "core/config/System.h"

#include <ranges>

namespace poolscope {
namespace {

constexpr int valuesPerDecade = 900;
constexpr double minTraffic = 0.001;

/// The position of `value` among the numbers with three significant digits, where 1.00 is position 0.
int toPosition(double value)
{
    const double exponent = std::floor(std::log10(value));
    return static_cast<int>(exponent * valuesPerDecade + std::round(value / std::pow(10.0, exponent - 2)) -
                            100);
}

double fromPosition(int position)
{
    const double exponent = std::floor(static_cast<double>(position) / valuesPerDecade);
    return roundToDigits((position - exponent * valuesPerDecade + 100) * std::pow(10.0, exponent - 2), 3);
}

} // namespace

double getSizingValue(const Parameter& parameter, const Settings& settings)
{
    const double number = parameter.codec.range->getNumber(settings);
    return number == 0 && parameter.serialize(settings) == "unlimited" ? INFINITY : number;
}

QString serializeSizingValue(double value)
{
    return std::isinf(value) ? "unlimited" : serializeValue(value);
}

SearchDomain::SearchDomain(const Scenario& scenario, const Parameter& parameter)
    : scenario_(scenario), parameter_(&parameter)
{
    const Parameter::NumericRange& range = *parameter.codec.range;
    const Settings& settings = scenario.settings;
    if (isDescending()) {
        const double value = range.getNumber(settings) > 0 ? range.getNumber(settings) : 1;
        const Scenario reference = createScenario(value);
        // Within the limit on rate times scale, with room for the timeline's own increases.
        const double peakFactor =
            std::max(1.0, reference.getPeakLoad() / std::max(reference.getLoad(), 1e-9));
        const double maxValue = std::clamp(value * 1e7 / std::max(reference.getRate() * peakFactor, 1e-9),
                                           minTraffic, parameter.name == "rate" ? 1e7 : 1e6 / peakFactor);
        minIndex_ = -toPosition(maxValue);
        maxIndex_ = -toPosition(minTraffic);
        startIndex_ = toIndex(value / std::max(reference.getUtilization().getMax(), 1e-9));
        initialStep_ = valuesPerDecade / 30;
        return;
    }
    const QString& name = parameter.name;
    minIndex_ = name == "buffer" || name == "min-workers" ? 0 : 1;
    maxIndex_ = name == "min-workers" ? settings.maxWork : static_cast<int>(range.max);
    if (name == "max-work" && settings.hasElasticPool())
        minIndex_ = getMaxWorkLowerBound(settings);
    startIndex_ = name == "min-workers" ? toIndex(std::floor(scenario.getLoad())) : minIndex_;
    if (name == "max-work" || name == "connections" || name == "cores")
        findCapacityIndices();
}

void SearchDomain::findCapacityIndices()
{
    const auto indices = std::views::iota(minIndex_, maxIndex_ + 1);
    const auto firstStable = std::ranges::partition_point(indices, [this](int index) {
        return createScenario(index).getUtilization(scenario_.getRate()).workAtPeak >= 1;
    });
    startIndex_ = toIndex(firstStable != indices.end() ? *firstStable - 1 : std::floor(scenario_.getLoad()));

    const Scenario maxScenario = createScenario(maxIndex_);
    if (parameter_->name != "cores" && maxScenario.getPeakConcurrency() < maxScenario.getMaxConcurrency()) {
        const double unitsPerItem =
            parameter_->name == "connections" ? maxScenario.settings.connectionFraction : 1;
        for (const double concurrency :
             {maxScenario.getPeakConcurrency(), findMaxStableConcurrency(maxScenario)})
            breakpointIndices_.push_back(toIndex(std::floor(concurrency * unitsPerItem)));
        startIndex_ = std::min(startIndex_, breakpointIndices_.front());
    }
    initialStep_ = static_cast<int>(std::sqrt(startIndex_));
}

int SearchDomain::getNextIndex(int index, int step) const
{
    const auto breakpoint = std::ranges::upper_bound(breakpointIndices_, index);
    return std::min(index + step, breakpoint != breakpointIndices_.end() ? *breakpoint : maxIndex_);
}

double SearchDomain::toValue(int index) const
{
    return isDescending() ? fromPosition(-index) : index;
}

int SearchDomain::toIndex(double value) const
{
    const double index = isDescending() ? -toPosition(std::max(value, minTraffic)) : std::round(value);
    return static_cast<int>(std::clamp<double>(index, minIndex_, maxIndex_));
}

Scenario SearchDomain::createScenario(double value) const
{
    Scenario scenario = scenario_;
    parameter_->assign(scenario.settings, serializeSizingValue(value));
    // Bursts are changes of the scale, and keep their ratio to it.
    const auto rescaleValue = [&](QString& scale) {
        Settings settings;
        parameter_->assign(settings, scale);
        scale =
            serializeValue(std::clamp(settings.scale * value / scenario_.settings.scale, minTraffic, 1e6));
    };
    for (TimelineEvent& event : scenario.timeline) {
        if (event.name == "scale" && parameter_->name == "scale") {
            rescaleValue(event.value);
            for (TimelineEvent::Waypoint& waypoint : event.waypoints)
                rescaleValue(waypoint.value);
        }
    }
    return scenario;
}

bool SearchDomain::isLimitReached(int index, const Evaluation& evaluation) const
{
    const QString& name = parameter_->name;
    const GaugeId gauge = name == "buffer"              ? GaugeId::Buffer
                          : name == "max-wait"          ? GaugeId::Waiting
                          : name == "connections"       ? GaugeId::Connections
                          : name == "spawn-concurrency" ? GaugeId::Starting
                                                        : GaugeId::Working;
    return isDescending() || !evaluation.peaks || (*evaluation.peaks)[gauge] >= index;
}

} // namespace poolscope
