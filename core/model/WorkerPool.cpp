#include "core/model/WorkerPool.h"

namespace poolscope {
namespace {

std::uint8_t findFreeLane(const WorkerPool::Context& context)
{
    return context.activityRecorder ? context.activityRecorder->findFreeLane() : 0;
}

void recordWorkerState(ConsumerState state, std::uint8_t lane, const WorkerPool::Context& context)
{
    if (context.activityRecorder)
        context.activityRecorder->recordLaneState(state, lane, context.now);
}

} // namespace

WorkerPool::WorkerPool(const Settings& settings)
{
    if (settings.pool == PoolKind::QueueFirst)
        policy_ = QueueFirstPolicy();
    else if (settings.pool == PoolKind::GrowFirst)
        policy_ = GrowFirstPolicy();
    else if (settings.pool == PoolKind::Autoscale)
        policy_ = AutoscalePolicy(settings);
}

void WorkerPool::createInitialWorkers(const Context& context)
{
    tracksIdleWorkers_ = context.settings.hasElasticPool() || context.activityRecorder;
    readPolicy(context.settings);
    while (idleCount_ < limits_.min)
        addIdleWorker(findFreeLane(context), context);
    updateGauges(context);
}

void WorkerPool::applyLimits(const Context& context)
{
    readPolicy(context.settings);
    cancelSurplusStarts(context);
    for (; idleCount_ > 0 && getWorkerCount() > limits_.max; --idleCount_)
        recordWorkerState(ConsumerState::Inactive, tracksIdleWorkers_ ? popIdleWorker(IdleOrder::Fifo) : 0,
                          context);
    while (getWorkerCount() < limits_.min)
        startWorker({}, context);
    beginPendingStarts(context);
    updateGauges(context);
}

void WorkerPool::startNeededWorkers(const Context& context)
{
    const auto needsWorker = [&](const auto& policy) { return policy.needsWorker(getLoad(context)); };
    // A start beyond `spawn-concurrency` is not queued, because the need may have passed when it could begin.
    const int maxStartingCount = context.settings.spawnConcurrency.value_or(maxSimulatedConsumerCount);
    while (idleCount_ == 0 && isBelowMaximum() && std::ssize(startingWorkers_) < maxStartingCount &&
           std::visit(needsWorker, policy_)) {
        startWorker({}, context);
        updateGauges(context);
    }
}

void WorkerPool::retireBusyWorker(const Context& context)
{
    --busyCount_;
    updateGauges(context);
}

void WorkerPool::startWorkerFor(const Item& item, const Context& context)
{
    startWorker(item, context);
    if (context.settings.spawnTime > 0ns)
        updateGauges(context);
}

std::optional<Item> WorkerPool::fireTimer(const Context& context)
{
    std::optional<Item> item;
    if (getNextReadyTime() <= context.now) {
        const std::uint8_t lane = startingWorkers_.front().lane;
        item = startingWorkers_.front().reservedItem;
        startingWorkers_.pop_front();
        --activeStartCount_;
        ++context.statistics.startedWorkerCount;
        if (item) {
            item->tags.lane = lane;
            --reservedCount_;
            ++busyCount_;
        } else {
            addIdleWorker(lane, context);
        }
        beginPendingStarts(context);
    } else if (getNextIdleTimeoutTime() <= context.now) {
        --idleCount_;
        recordWorkerState(ConsumerState::Inactive, popIdleWorker(IdleOrder::Fifo), context);
    } else {
        std::visit([&](auto& policy) { policy.handleTimer(getLoad(context), context.settings, context.now); },
                   policy_);
        applyLimits(context);
    }
    updateGauges(context);
    return item;
}

std::int64_t WorkerPool::countReservedSince(TimePoint time) const
{
    return std::ranges::count_if(startingWorkers_, [time](const StartingWorker& worker) {
        return worker.reservedItem && worker.reservedItem->creationTime >= time;
    });
}

PoolLoad WorkerPool::getLoad(const Context& context) const
{
    return {.queuedCount = context.settings.isSaturated() ? 100 * maxBufferCapacity : context.queuedCount,
            .busyCount = busyCount_,
            .startingCount = static_cast<int>(startingWorkers_.size()) - reservedCount_,
            .workerCount = getWorkerCount()};
}

/// Caches the policy's constants for these settings, which keeps std::visit out of the event loop.
void WorkerPool::readPolicy(const Settings& settings)
{
    std::visit(
        [&]<class Policy>(const Policy& policy) {
            limits_ = policy.getLimits(settings);
            policyTimerTime_ = policy.getTimerTime(settings);
            growsOnOverflow_ = Policy::growsOnOverflow;
            idleTimeout_ = Policy::hasIdleTimeout ? settings.idleTimeout : infiniteTime;
        },
        policy_);
    idleOrder_ = settings.idleOrder;
    // An endless backlog overflows any buffer.
    if (growsOnOverflow_ && settings.isSaturated())
        limits_.min = limits_.max;
}

std::uint8_t WorkerPool::popIdleWorker(IdleOrder order)
{
    const std::uint8_t lane = (order == IdleOrder::Fifo ? idleWorkers_.front() : idleWorkers_.back()).lane;
    if (order == IdleOrder::Fifo)
        idleWorkers_.pop_front();
    else
        idleWorkers_.pop_back();
    return lane;
}

void WorkerPool::addIdleWorker(std::uint8_t lane, const Context& context)
{
    ++idleCount_;
    if (tracksIdleWorkers_)
        idleWorkers_.push_back({context.now, lane});
    recordWorkerState(ConsumerState::Waiting, lane, context);
}

void WorkerPool::startWorker(const std::optional<Item>& reservedItem, const Context& context)
{
    const std::uint8_t lane = findFreeLane(context);
    if (context.settings.spawnTime == 0ns && !reservedItem) {
        ++context.statistics.startedWorkerCount;
        return addIdleWorker(lane, context);
    }
    startingWorkers_.push_back({infiniteTime, lane, reservedItem});
    reservedCount_ += reservedItem ? 1 : 0;
    recordWorkerState(ConsumerState::Starting, lane, context);
    beginPendingStarts(context);
}

void WorkerPool::beginPendingStarts(const Context& context)
{
    const int maxCount = std::min(context.settings.spawnConcurrency.value_or(maxSimulatedConsumerCount),
                                  static_cast<int>(startingWorkers_.size()));
    for (; activeStartCount_ < maxCount; ++activeStartCount_) {
        // After `spawn-time` has been lowered, workers still become usable in order.
        const TimePoint earliest =
            activeStartCount_ > 0 ? startingWorkers_[activeStartCount_ - 1].readyTime : 0ns;
        startingWorkers_[activeStartCount_].readyTime =
            std::max(earliest, context.now + context.settings.spawnTime);
    }
}

/// The newest first. A worker that was started for an item is kept.
void WorkerPool::cancelSurplusStarts(const Context& context)
{
    for (auto index = std::ssize(startingWorkers_) - 1; index >= 0 && getWorkerCount() > limits_.max;
         --index) {
        if (startingWorkers_[index].reservedItem)
            continue;
        recordWorkerState(ConsumerState::Inactive, startingWorkers_[index].lane, context);
        activeStartCount_ -= index < activeStartCount_ ? 1 : 0;
        startingWorkers_.erase(startingWorkers_.begin() + index);
    }
}

void WorkerPool::updateGauges(const Context& context) const
{
    auto& gauges = context.statistics.gauges;
    gauges[GaugeId::Workers].setValue(idleCount_ + busyCount_, context.now);
    gauges[GaugeId::Starting].setValue(static_cast<int>(startingWorkers_.size()), context.now);
}

} // namespace poolscope
