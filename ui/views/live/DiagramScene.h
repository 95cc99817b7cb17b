#pragma once

#include "ui/views/live/DiagramLayout.h"

#include <map>

namespace poolscope {

/// The gauges of `snapshot`, without the item that the producer works on under overflow=caller-runs.
EnumArray<GaugeId, int> getPoolGauges(const Snapshot& snapshot);

/// The items, consumers and permits of the pool diagram, and their motion between snapshots. Positions are
/// relative to slots, so that a scene can be painted at any size.
class DiagramScene {
public:
    struct Slot {
        GaugeId stage;
        int index;
        bool operator==(const Slot&) const = default;
    };
    /// The remaining part of a move to a slot.
    struct Motion {
        /// Empty for a move from the producer.
        std::optional<Slot> origin;
        /// From 1 at the origin to 0 at the destination.
        double remainingFraction = 0;
    };
    struct ItemSprite {
        Slot slot;
        Motion motion;
        /// Its age divided by the TTL; 0 without a TTL.
        double ageFraction = 0;
        int classIndex = 0;
    };
    /// One slot of a consumer stage, and the permit that belongs to it.
    struct ConsumerSlot {
        /// Empty if the slot is vacant.
        std::optional<ActivityInterval> consumer;
        double workProgress = 0;
        bool hasPermit = false;
        /// From 0 in the row of free permits to 1 at the consumer.
        double permitPosition = 0;
    };
    struct ExitSprite {
        ItemOutcome outcome;
        /// From 0 to 1. Negative until the move starts.
        double progress;
    };
    /// Creation time, work duration, and an index among items for which both are equal.
    using ItemKey = std::tuple<Duration, Duration, int>;

    /// `speed` is run time per wall-clock second, and `frameTime` the wall-clock time since the previous
    /// call. If `speed` is zero, moves in progress are frozen, and any new one completes at once.
    void update(const Snapshot& snapshot, double speed, Duration frameTime);

    /// Sets the rates and fractions that are shown as text. They are updated less often than the scene.
    void setRecentStatistics(const WindowStatistics& recent) { recent_ = recent; }

    const WindowStatistics& getRecentStatistics() const { return recent_; }
    const DiagramStructure& getStructure() const { return structure_; }
    const std::map<ItemKey, ItemSprite>& getItems() const { return items_; }
    const std::vector<ConsumerSlot>& getConsumerSlots(GaugeId stage) const { return consumerSlots_[stage]; }
    const std::vector<ExitSprite>& getExits() const { return exits_; }

private:
    void updateStructure(const Snapshot& snapshot);
    void updateSlotCounts(const Snapshot& snapshot, bool showsSlots);
    void updateConsumers(const Snapshot& snapshot, GaugeId stage, std::optional<double> stepSeconds);
    void updateItems(const Snapshot& snapshot, std::optional<double> stepSeconds);
    void updateExits(const Snapshot& snapshot, std::optional<double> stepSeconds);

    DiagramStructure structure_;
    WindowStatistics recent_;
    /// The slot count of a buffer whose capacity is too large to show.
    int bufferWindow_ = 0;
    std::map<ItemKey, ItemSprite> items_;
    EnumArray<GaugeId, std::vector<ConsumerSlot>> consumerSlots_;
    std::vector<ExitSprite> exits_;
    ItemCounts previousTotals_;
    TimePoint previousTime_{};
};

} // namespace poolscope
