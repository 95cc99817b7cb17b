#include "core/engine/SchemeInterpreter.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"

#include <algorithm>

namespace poolscope {
namespace {

/// Relative to the largest MAX_WORK. A correct program needs MAX_WORK + MAX_WAIT consumers, and races add
/// some.
constexpr int consumerLimitFactor = 4;
constexpr int maxConsecutiveDropCount = 10'000;

} // namespace

std::optional<SchemeInterpreter> SchemeInterpreter::createIfNeeded(const Settings& settings)
{
    if (settings.scheme.getKind() == scheme::SchemeProgram::Kind::Article)
        return {};
    return SchemeInterpreter(settings);
}

SchemeInterpreter::SchemeInterpreter(const Settings& settings)
    : instructions_(settings.scheme.getInstructions()),
      maxConsumerCount_(consumerLimitFactor * settings.getMaxConsumerCount())
{
}

std::int64_t SchemeInterpreter::countBlockedItems(TimePoint time) const
{
    std::int64_t itemCount = 0;
    for (const std::deque<Item>& items : blockedItems_.values)
        itemCount += std::ranges::count_if(items, [&](const Item& item) {
            return instructions_[item.tags.programCounter].holdsItem && item.creationTime >= time;
        });
    return itemCount;
}

void SchemeInterpreter::throwIfFailed() const
{
    if (failure_ == Failure::TooManyConsumers)
        throw JobError(Tr::tr("the scheme exceeded the limit of %1 consumers at once")
                           .arg(formatInteger(maxConsumerCount_)));
    if (failure_ == Failure::EndlessLoop)
        throw JobError(Tr::tr("the scheme loops: %1 consumers in a row ended without processItem(), and each "
                              "was followed by a new item")
                           .arg(formatInteger(maxConsecutiveDropCount)));
}

void SchemeInterpreter::blockConsumer(Item item, QueueingModel& model, TimePoint now)
{
    const scheme::Instruction& instruction = instructions_.at(item.tags.programCounter);
    // The end of work released the lane, which another consumer may have taken since.
    if (!instruction.holdsItem)
        item.tags.lane = ActivityRecorder::laneCount;
    model.blockConsumer(item, now);
    blockedItems_[instruction.semaphore].push_back(item);
}

Item SchemeInterpreter::unblockConsumer(scheme::SemaphoreId semaphore, QueueingModel& model)
{
    const Item item = blockedItems_[semaphore].front();
    blockedItems_[semaphore].pop_front();
    model.unblockConsumer();
    return item;
}

void SchemeInterpreter::dropItem(Item item, QueueingModel& model, TimePoint now)
{
    model.dropAssignedItem(item, now);
    // These arrival processes can replace a dropped item at the same instant.
    const Settings& settings = model.getSettings();
    if (!settings.isSaturated() && !settings.isClosedLoop())
        return;
    ++consecutiveDropCount_;
    if (consecutiveDropCount_ >= maxConsecutiveDropCount)
        failure_ = Failure::EndlessLoop;
}

} // namespace poolscope
