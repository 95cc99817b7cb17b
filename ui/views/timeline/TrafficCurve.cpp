#include "ui/views/timeline/TrafficCurve.h"

#include <utility>

namespace poolscope {

TrafficCurve TrafficCurve::compute(const Scenario& scenario, Duration span, int intervalCount)
{
    const Timeline steps = scenario.getSteps();
    auto nextStep = steps.begin();
    Scenario current = scenario.copyWithSettings(scenario.settings);
    TimePoint now{};
    // The integral of the rate; for a trace, of its speed, which is the position in it in seconds.
    double integral = 0;
    const auto integrateUntil = [&](TimePoint time) {
        const TimePoint previous = std::exchange(now, time);
        integral +=
            (scenario.trace ? current.settings.scale : current.getRate()) * toSeconds(time - previous);
    };
    const auto countArrivals = [&] {
        if (!scenario.trace)
            return integral;
        const auto& requests = scenario.trace->requests;
        return static_cast<double>(
            std::ranges::lower_bound(requests, fromSeconds(integral), {}, &Trace::Request::arrival) -
            requests.begin());
    };

    TrafficCurve curve;
    const Duration interval = span / intervalCount;
    for (int i = 1; i <= intervalCount; ++i) {
        const double previousCount = countArrivals();
        for (; nextStep != steps.end() && nextStep->time < interval * i; ++nextStep) {
            integrateUntil(nextStep->time);
            nextStep->applyTo(current.settings);
        }
        integrateUntil(interval * i);
        curve.offeredRates.push_back((countArrivals() - previousCount) / toSeconds(interval));
        curve.capacities.push_back(1 / current.getUtilization(1).getMax());
    }
    return curve;
}

} // namespace poolscope
