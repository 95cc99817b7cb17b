#pragma once

#include "core/base/EnumArray.h"
#include "core/model/QueueingModel.h"
#include "core/policy/Scheme.h"

#include <deque>

namespace poolscope {

/// Runs the consumers of any program, on either clock. A consumer is its item, whose tags hold the program
/// counter. The interpreter keeps the blocked consumers, and leaves work to the engine. It is not
/// thread-safe.
class SchemeInterpreter {
public:
    /// Why run() returned.
    enum class Status { AtWork, Preempted, Blocked, Ended, EndedUnserved };

    template <class Semaphore>
    struct Context {
        QueueingModel& model;
        Semaphore& waitPermits;
        Semaphore& workPermits;
        TimePoint now;
    };

    /// Empty if the engines run the program unrolled.
    static std::optional<SchemeInterpreter> createIfNeeded(const Settings& settings);

    /// Continues the consumer of `item`, for one step if `isPreemptible`. After Status::AtWork the engine
    /// does the work, and calls this again with `isWorkDone`.
    template <FeatureSet features, bool isPreemptible, class Semaphore>
    [[gnu::always_inline]] Status run(Item& item, bool isWorkDone, const Context<Semaphore>& context)
    {
        Driver<features, Semaphore> driver{*this, context, isWorkDone};
        const scheme::Instruction* instructions = instructions_.constData();
        for (scheme::ProgramCounter current = item.tags.programCounter;;) {
            const scheme::ProgramCounter next = scheme::executeInstruction(instructions[current], driver);
            if (next == scheme::ended)
                return Status::Ended;
            if (next == scheme::suspended) {
                item.tags.programCounter = current;
                if (instructions[current].operation == scheme::Operation::ProcessItem) [[likely]] {
                    consecutiveDropCount_ = 0;
                    return Status::AtWork;
                }
                blockConsumer(item, context.model, context.now);
                return Status::Blocked;
            }
            if (next == scheme::endedUnserved) [[unlikely]] {
                dropItem(item, context.model, context.now);
                return Status::EndedUnserved;
            }
            current = next;
            if (isPreemptible && instructions[current].startsStep) {
                item.tags.programCounter = current;
                return Status::Preempted;
            }
        }
    }

    /// Removes the consumer that has been blocked longest on a semaphore that now has a permit.
    template <class Semaphore>
    std::optional<Item> takeResumableItem(const Context<Semaphore>& context)
    {
        if (!blockedItems_[scheme::SemaphoreId::Work].empty() && context.workPermits.getAvailableCount() > 0)
            return unblockConsumer(scheme::SemaphoreId::Work, context.model);
        if (!blockedItems_[scheme::SemaphoreId::Wait].empty() && context.waitPermits.getAvailableCount() > 0)
            return unblockConsumer(scheme::SemaphoreId::Wait, context.model);
        return {};
    }

    /// The number of blocked consumers whose unprocessed item was created at or after `time`.
    std::int64_t countBlockedItems(TimePoint time) const;

    /// Throws a JobError if the program has exceeded a limit. From that instant it creates no consumer, so
    /// that no call into the engine loops or throws before this one.
    void throwIfFailed() const;

private:
    template <FeatureSet features, class Semaphore>
    struct Driver {
        SchemeInterpreter& interpreter;
        const Context<Semaphore>& context;
        bool isWorkDone;

        Semaphore& getWaitPermits() const { return context.waitPermits; }
        Semaphore& getWorkPermits() const { return context.workPermits; }
        bool acquirePermit(scheme::SemaphoreId semaphore) const
        {
            return scheme::getSemaphore(*this, semaphore).tryAcquire();
        }
        bool performWork() const { return isWorkDone; }
        void beginWait() const
        {
            if (context.model.getConsumerCount() >= interpreter.maxConsumerCount_) [[unlikely]]
                interpreter.failure_ = Failure::TooManyConsumers;
            if (interpreter.failure_ == Failure::None) [[likely]]
                context.model.template beginWait<features>(context.now);
        }
    };

    enum class Failure { None, TooManyConsumers, EndlessLoop };

    explicit SchemeInterpreter(const Settings& settings);

    [[gnu::noinline]] void blockConsumer(Item item, QueueingModel& model, TimePoint now);
    [[gnu::noinline]] Item unblockConsumer(scheme::SemaphoreId semaphore, QueueingModel& model);
    [[gnu::noinline]] void dropItem(Item item, QueueingModel& model, TimePoint now);

    QList<scheme::Instruction> instructions_;
    int maxConsumerCount_;
    EnumArray<scheme::SemaphoreId, std::deque<Item>> blockedItems_;
    /// The items that consumers have dropped since one last reached its work.
    int consecutiveDropCount_ = 0;
    Failure failure_ = Failure::None;
};

} // namespace poolscope
