#include "ui/views/live/DiagramScene.h"

#include "ui/views/live/ClassViews.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <span>

namespace poolscope {
namespace {

/// Maximum items per wall-clock second at which items are animated individually.
constexpr double maxAnimatedItemRate = 150;
constexpr int maxConsumerSlotCount = 48;
/// A larger buffer shows only the slots near its head.
constexpr int maxFullyShownCapacity = 100;
constexpr int maxExitsPerFrame = 4;

// In wall-clock seconds.
constexpr double itemTimeConstant = 0.045;
constexpr double permitMoveTime = 0.11;
constexpr double completionTime = 0.25;
constexpr double fallTime = 0.6;

constexpr std::array consumerStages{GaugeId::Waiting, GaugeId::Blocked, GaugeId::Working};

GaugeId getStage(ConsumerState state, bool hasWorkerPool)
{
    if (hasWorkerPool || state == ConsumerState::Working || state == ConsumerState::ConnectionWait)
        return GaugeId::Working;
    return state == ConsumerState::Blocked ? GaugeId::Blocked : GaugeId::Waiting;
}

bool holdsItem(const ActivityInterval& interval)
{
    return interval.state != ConsumerState::Waiting && interval.state != ConsumerState::Starting;
}

/// Under the two-semaphore scheme, a lane that has another item has a new consumer.
bool isSameConsumer(const ActivityInterval& earlier, const ActivityInterval& later, bool hasWorkerPool)
{
    return later.item.tags.lane == earlier.item.tags.lane &&
           (hasWorkerPool || !holdsItem(earlier) ||
            (later.item.creationTime == earlier.item.creationTime && later.item.work == earlier.item.work));
}

/// The open intervals follow the finished ones.
std::span<const ActivityInterval> getOpenIntervals(const Snapshot& snapshot)
{
    return {std::ranges::lower_bound(snapshot.activityIntervals, infiniteTime, {}, &ActivityInterval::end),
            snapshot.activityIntervals.end()};
}

} // namespace

EnumArray<GaugeId, int> getPoolGauges(const Snapshot& snapshot)
{
    EnumArray<GaugeId, int> gauges = snapshot.gauges;
    if (snapshot.throttled && snapshot.settings.overflow == OverflowPolicy::CallerRuns)
        gauges[GaugeId::Working] = std::max(gauges[GaugeId::Working] - 1, 0);
    return gauges;
}

void DiagramScene::update(const Snapshot& snapshot, double speed, Duration frameTime)
{
    const WindowStatistics& recent = snapshot.recent;
    const Settings& settings = snapshot.settings;
    const bool hasFixedRate = !settings.hasTrace() && !settings.isSaturated() && !settings.isClosedLoop();
    // A window that is too short to measure keeps the previous mode, unless the settings give the rate.
    const bool hadSlots = std::ranges::max(structure_.slotCounts.values) > 0;
    const double itemRate =
        hasFixedRate ? settings.rate * settings.scale : recent.computeRate(recent.counts.produced);
    const bool showsSlots = speed == 0 || (hasFixedRate || recent.hasEnoughData()
                                               ? std::max(itemRate, 1.0) * speed <= maxAnimatedItemRate
                                               : hadSlots);

    // A restart, a skip or a speed too high to animate discards the moves in progress.
    const bool isContinuous =
        showsSlots && snapshot.now >= previousTime_ && (speed > 0 || snapshot.now - previousTime_ < 1s);
    if (!isContinuous) {
        items_.clear();
        exits_.clear();
        consumerSlots_ = {};
    }
    const auto stepSeconds = isContinuous && speed > 0 ? std::optional(toSeconds(frameTime)) : std::nullopt;
    updateStructure(snapshot);
    updateSlotCounts(snapshot, showsSlots);
    for (const GaugeId stage : consumerStages)
        updateConsumers(snapshot, stage, stepSeconds);
    updateItems(snapshot, stepSeconds);
    updateExits(snapshot, stepSeconds);
    previousTime_ = snapshot.now;
}

void DiagramScene::updateStructure(const Snapshot& snapshot)
{
    const Settings& settings = snapshot.settings;
    structure_.hasWorkerPool = settings.hasWorkerPool();
    structure_.hasStage[GaugeId::Buffer] = structure_.hasStage[GaugeId::Working] = true;
    structure_.hasStage[GaugeId::Waiting] = !settings.hasWorkerPool();
    structure_.hasStage[GaugeId::Blocked] = settings.maxWait > 1 || snapshot.gauges[GaugeId::Blocked] > 0;
    structure_.hasStage[GaugeId::Connections] = settings.connections.has_value();
    structure_.canThrottle =
        settings.overflow == OverflowPolicy::Block || settings.overflow == OverflowPolicy::CallerRuns;
    structure_.dropsAtHead = settings.overflow == OverflowPolicy::DropOldest;
    structure_.expiresInBuffer = settings.ttl && settings.stale == ExpiryPolicy::Discard;
    structure_.clientCount = settings.isClosedLoop() ? settings.arrivals.clientCount : 0;
    structure_.classNames = listClassNames(snapshot);
    const EnumArray<ItemOutcome, bool> isPossible{
        {true, settings.ttl.has_value(), structure_.expiresInBuffer, !structure_.canThrottle}};
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>())
        structure_.hasExit[outcome] = isPossible[outcome] || snapshot.recent.counts.outcomes[outcome] > 0;
}

void DiagramScene::updateSlotCounts(const Snapshot& snapshot, bool showsSlots)
{
    const Settings& settings = snapshot.settings;
    const EnumArray<GaugeId, int> gauges = getPoolGauges(snapshot);
    // The hysteresis keeps the layout constant while the depth fluctuates.
    const int depth = gauges[GaugeId::Buffer];
    if (depth > bufferWindow_ || depth <= bufferWindow_ / 4)
        bufferWindow_ = std::max(64, static_cast<int>(std::bit_ceil(static_cast<unsigned>(depth))));
    const int bufferSlotCount =
        settings.buffer <= maxFullyShownCapacity ? settings.buffer : std::min(bufferWindow_, settings.buffer);
    // The lane count is limited. Consumers have slots only if every one is recorded.
    const int workerCount = gauges[GaugeId::Workers] + gauges[GaugeId::Starting];
    const bool isFullyRecorded =
        std::ssize(getOpenIntervals(snapshot)) >=
        (settings.hasWorkerPool()
             ? workerCount
             : gauges[GaugeId::Waiting] + gauges[GaugeId::Blocked] + gauges[GaugeId::Working]);
    // An elastic pool with a large maximum shows its workers and a few vacant slots.
    const int workSlotCount = settings.hasElasticPool() && settings.maxWork > maxConsumerSlotCount
                                  ? (workerCount / 12 + 1) * 12
                                  : settings.maxWork;
    EnumArray<GaugeId, int> capacities{{settings.maxWait, std::min(settings.maxWait - 1, 12),
                                        std::max(workSlotCount, workerCount), bufferSlotCount}};
    capacities[GaugeId::Connections] = settings.connections.value_or(0);
    for (const GaugeId stage : diagramStages) {
        const int count = std::max(capacities[stage], gauges[stage]);
        const bool fits = stage == GaugeId::Buffer ? count <= Snapshot::maxQueuedItemCount
                                                   : isFullyRecorded && count <= maxConsumerSlotCount;
        structure_.slotCounts[stage] = structure_.hasStage[stage] && showsSlots && fits ? count : 0;
    }
}

void DiagramScene::updateConsumers(const Snapshot& snapshot, GaugeId stage, std::optional<double> stepSeconds)
{
    std::vector<ActivityInterval> newConsumers;
    for (const ActivityInterval& interval : getOpenIntervals(snapshot) | std::views::reverse) {
        if (getStage(interval.state, structure_.hasWorkerPool) == stage)
            newConsumers.push_back(interval);
    }
    std::vector<ConsumerSlot>& stageSlots = consumerSlots_[stage];
    stageSlots.resize(structure_.slotCounts[stage]);
    // A consumer keeps its slot.
    for (ConsumerSlot& slot : stageSlots) {
        if (!slot.consumer)
            continue;
        const auto match = std::ranges::find_if(newConsumers, [&](const ActivityInterval& interval) {
            return isSameConsumer(*slot.consumer, interval, structure_.hasWorkerPool);
        });
        if (match != newConsumers.end()) {
            slot.consumer = *match;
            newConsumers.erase(match);
        } else {
            slot.consumer.reset();
            slot.permitPosition = stepSeconds ? slot.permitPosition : 0;
        }
    }

    int freePermitCount = stage == GaugeId::Working   ? snapshot.freeWorkPermits
                          : stage == GaugeId::Waiting ? snapshot.freeWaitPermits
                                                      : 0;
    for (ConsumerSlot& slot : stageSlots) {
        if (!slot.consumer && !newConsumers.empty()) {
            slot.consumer = newConsumers.back();
            newConsumers.pop_back();
            slot.permitPosition = stepSeconds ? std::min(*stepSeconds / permitMoveTime, 1.0) : 1;
        } else {
            const double distance = stepSeconds.value_or(0) / permitMoveTime;
            slot.permitPosition =
                std::clamp(slot.permitPosition + (slot.consumer ? distance : -distance), 0.0, 1.0);
        }
        slot.hasPermit = structure_.hasPermits(stage) && (slot.consumer || freePermitCount-- > 0);
        if (slot.consumer && slot.consumer->state == ConsumerState::Working) {
            const Duration work = std::max(scaleDuration(slot.consumer->item.work, snapshot.slowdown), 1ns);
            slot.workProgress =
                std::clamp(1 - computeRatio(slot.consumer->workEndTime - snapshot.workClock, work), 0.0, 1.0);
        }
    }
}

void DiagramScene::updateItems(const Snapshot& snapshot, std::optional<double> stepSeconds)
{
    const double decay = std::exp(-stepSeconds.value_or(0) / itemTimeConstant);
    const std::optional<Duration>& ttl = snapshot.settings.ttl;
    std::map<ItemKey, ItemSprite> items;
    const auto addItem = [&](const Item& item, Slot slot) {
        ItemKey key{item.creationTime, item.work, 0};
        while (items.contains(key))
            ++std::get<2>(key);
        Motion motion;
        const auto previous = items_.find(key);
        if (previous == items_.end()) {
            // An item that is new to the scene was created just now, unless a bar hid it in the buffer.
            const bool wasHidden =
                structure_.slotCounts[GaugeId::Buffer] == 0 && snapshot.gauges[GaugeId::Buffer] > 0;
            motion = {wasHidden ? std::optional(Slot{GaugeId::Buffer, 0}) : std::nullopt,
                      stepSeconds ? 1.0 : 0.0};
        } else if (const ItemSprite& sprite = previous->second; sprite.slot.stage == slot.stage) {
            // Queued items advance without a move, which would keep the whole buffer in motion.
            motion = sprite.motion;
        } else if (stepSeconds) {
            // An item that is still far from its slot is redirected, so that it does not jump.
            motion = sprite.motion.remainingFraction > 0.3 ? sprite.motion : Motion{sprite.slot, 1};
        }
        motion.remainingFraction *= decay;
        items[key] = {slot, motion,
                      ttl ? std::clamp(computeRatio(snapshot.now - item.creationTime, *ttl), 0.0, 1.0) : 0,
                      item.tags.classIndex};
    };

    for (const GaugeId stage : consumerStages) {
        for (int i = 0; i < std::ssize(consumerSlots_[stage]); ++i) {
            const auto& consumer = consumerSlots_[stage][i].consumer;
            if (consumer && holdsItem(*consumer))
                addItem(consumer->item, {stage, i});
        }
    }
    for (int i = 0;
         i < std::min<int>(structure_.slotCounts[GaugeId::Buffer], std::ssize(snapshot.queuedItems)); ++i)
        addItem(snapshot.queuedItems[i], {GaugeId::Buffer, i});
    items_ = std::move(items);
}

void DiagramScene::updateExits(const Snapshot& snapshot, std::optional<double> stepSeconds)
{
    const ItemCounts exitCounts =
        snapshot.totals.subtractCounts(std::exchange(previousTotals_, snapshot.totals));
    if (!stepSeconds)
        return;
    for (auto& [outcome, progress] : exits_)
        progress +=
            *stepSeconds /
            (outcome == ItemOutcome::Completed || outcome == ItemOutcome::Late ? completionTime : fallTime);
    std::erase_if(exits_, [](const ExitSprite& sprite) { return sprite.progress >= 1; });
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>()) {
        for (int i = 0; i < std::min<std::int64_t>(exitCounts.outcomes[outcome], maxExitsPerFrame); ++i)
            exits_.push_back({outcome, -0.1 * i});
    }
}

} // namespace poolscope
