#include "core/analysis/BirthDeathChain.h"

#include "core/analysis/InverseCdf.h"
#include "core/analysis/StandardQueue.h"
#include "core/config/Slowdown.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace poolscope {
namespace {

bool hasConnectionLimit(const Settings& settings)
{
    return settings.connections && *settings.connections < settings.maxWork &&
           settings.connectionFraction > 0;
}

/// The same pool with open traffic and no shared resources.
Settings removeStateDependence(Settings settings)
{
    if (settings.isClosedLoop()) {
        settings.arrivals = {};
        settings.rate = 1;
    }
    settings.cores = settings.connections = std::nullopt;
    settings.contention = settings.coherency = 0;
    return settings;
}

} // namespace

std::optional<BirthDeathChain> BirthDeathChain::create(const Settings& settings)
{
    if (!settings.hasSharedResources() && !settings.isClosedLoop())
        return {};
    const auto queue = StandardQueue::create(removeStateDependence(settings));
    if (!queue || !queue->isExponential() || settings.ttl ||
        (hasConnectionLimit(settings) && (settings.connectionFraction < 1 || settings.connectionBarging > 0)))
        return {};
    const int maxItemCount = queue->serverCount + queue->slotCount;
    // A closed loop that drops nothing has a product form, in which only the mean think time matters.
    if (settings.isClosedLoop() &&
        (settings.think.isZero() || (settings.think.family != Distribution::Family::Exponential &&
                                     settings.arrivals.clientCount > maxItemCount)))
        return {};

    BirthDeathChain chain(settings, maxItemCount);
    const bool isComplete = chain.computeLogWeights();
    if (!chain.removeCollapsedStates() && !isComplete)
        return {};
    chain.computeMeans();
    if (hasConnectionLimit(settings) &&
        chain.computeWaitTail(chain.serverCount_, settings.maxWork - chain.serverCount_,
                              toSeconds(settings.connectionTimeout)) >= probabilityEpsilon)
        return {};
    return chain;
}

std::optional<double> BirthDeathChain::computeWaitQuantile(double quantile) const
{
    if (!means_.waitMeanSeconds || settings_.order != QueueDiscipline::Fifo)
        return {};
    return invertCdf(
        [this](double seconds) { return 1 - computeWaitTail(settings_.maxWork, maxItemCount_, seconds); },
        quantile, *means_.waitMeanSeconds);
}

BirthDeathChain::BirthDeathChain(const Settings& settings, int maxItemCount)
    : settings_(settings), meanWorkSeconds_(settings.work.getMeanSeconds()),
      serverCount_(hasConnectionLimit(settings) ? *settings.connections : settings.maxWork),
      maxItemCount_(maxItemCount)
{
}

double BirthDeathChain::getArrivalRate(int itemCount) const
{
    return settings_.scale * (settings_.isClosedLoop() ? (settings_.arrivals.clientCount - itemCount) /
                                                             settings_.think.getMeanSeconds()
                                                       : settings_.rate);
}

double BirthDeathChain::getDepartureRate(int itemCount) const
{
    const int count = std::min(itemCount, serverCount_);
    return count / (meanWorkSeconds_ * computeSlowdown(settings_, count));
}

bool BirthDeathChain::computeLogWeights()
{
    // The live view solves the chain on the UI thread.
    constexpr int maxQueuedCount = 50'000;
    constexpr double negligibleLogRatio = -45;
    logWeights_ = {0};
    double maxLogWeight = 0;
    for (int count = 0; count < maxItemCount_ && getArrivalRate(count) > 0; ++count) {
        const double logRatio = std::log(getArrivalRate(count) / getDepartureRate(count + 1));
        // Once every server is busy, the ratio cannot rise again.
        if (count >= serverCount_ && logRatio < 0 && logWeights_.back() < maxLogWeight + negligibleLogRatio)
            return true;
        if (count > serverCount_ + maxQueuedCount)
            return false;
        logWeights_.push_back(logWeights_.back() + logRatio);
        maxLogWeight = std::max(maxLogWeight, logWeights_.back());
    }
    return true;
}

bool BirthDeathChain::removeCollapsedStates()
{
    // The weights rise to the normal mode, fall to a barrier, and rise again to the mode of the collapse.
    const auto begin = logWeights_.begin();
    const auto normalMode = std::ranges::adjacent_find(logWeights_, std::greater());
    const auto barrier = std::adjacent_find(normalMode, logWeights_.end(), std::less());
    if (barrier == logWeights_.end())
        return false;
    const auto normalCount = static_cast<int>(normalMode - begin);

    // Mean first-passage times, each between adjacent states.
    double recoverySeconds = 0;
    double stepSeconds = 0;
    for (auto count = static_cast<int>(logWeights_.size()) - 1; count > normalCount; --count) {
        stepSeconds = (1 + getArrivalRate(count) * stepSeconds) / getDepartureRate(count);
        recoverySeconds += stepSeconds;
    }
    if (recoverySeconds * getArrivalRate(normalCount) <= maxRecoveryItemCount)
        return false;

    // The collapse is complete where a return over the barrier has become negligible.
    const auto collapsed = std::find_if(barrier, std::max_element(barrier, logWeights_.end()),
                                        [&](double logWeight) { return logWeight > *barrier + 10; });
    double collapseSeconds = 0;
    stepSeconds = 0;
    for (int count = 0; count < collapsed - begin; ++count) {
        stepSeconds = (1 + getDepartureRate(count) * stepSeconds) / getArrivalRate(count);
        collapseSeconds += count >= normalCount ? stepSeconds : 0;
    }
    secondsToCollapse_ = collapseSeconds;
    if (collapseSeconds < toSeconds(requiredTimeToCollapse))
        return false;
    logWeights_.erase(barrier + 1, logWeights_.end());
    return true;
}

void BirthDeathChain::computeMeans()
{
    const double maxLogWeight = std::ranges::max(logWeights_);
    std::vector<double> probabilities;
    probabilities.reserve(logWeights_.size());
    for (const double logWeight : logWeights_)
        probabilities.push_back(std::exp(logWeight - maxLogWeight));
    const double totalWeight = std::ranges::fold_left(probabilities, 0.0, std::plus());

    double meanQueued = 0;
    double full = 0;
    double overflowRate = 0;
    for (int count = 0; count < std::ssize(probabilities); ++count) {
        const double probability = probabilities[count] / totalWeight;
        means_.working += probability * std::min(count, settings_.maxWork);
        meanQueued += probability * std::max(count - settings_.maxWork, 0);
        if (count < maxItemCount_) {
            admissionProbabilities_.push_back(probability * getArrivalRate(count));
            throughput_ += admissionProbabilities_.back();
        } else if (probability >= probabilityEpsilon) {
            full = probability;
            overflowRate = probability * getArrivalRate(count);
        }
    }
    for (double& probability : admissionProbabilities_)
        probability /= throughput_;

    // The item of a blocked producer occupies the last slot, which is outside the buffer.
    const bool blocksProducer = settings_.overflow == OverflowPolicy::Block;
    means_.model = settings_.isClosedLoop() ? "M/M/c//N" : "M/M(n)/c/K";
    means_.buffer = blocksProducer ? std::max(meanQueued - full, 0.0) : meanQueued;
    (blocksProducer ? means_.throttled : means_.dropped) = overflowRate / (throughput_ + overflowRate);
    if (settings_.overflow != OverflowPolicy::DropOldest || overflowRate == 0 || settings_.buffer == 0)
        means_.waitMeanSeconds = meanQueued / throughput_;
    if (settings_.isClosedLoop())
        means_.closedLoopRate = throughput_ + overflowRate;
}

double BirthDeathChain::computeWaitTail(int serverCount, int maxPosition, double seconds) const
{
    // An item at position k waits longer if a Poisson number of departures is below k.
    const double meanDepartureCount = getDepartureRate(serverCount) * seconds;
    double logPoissonTerm = -meanDepartureCount;
    double poissonCdf = 0;
    double tail = 0;
    for (int position = 1;
         const double probability : admissionProbabilities_ | std::views::drop(serverCount)) {
        if (position <= maxPosition) {
            poissonCdf += std::exp(logPoissonTerm);
            logPoissonTerm += std::log(meanDepartureCount / position);
            ++position;
        }
        tail += probability * poissonCdf;
    }
    return tail;
}

} // namespace poolscope
