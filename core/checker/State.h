#pragma once

#include "core/policy/Scheme.h"

#include <span>
#include <vector>

namespace poolscope::checker {

using scheme::Instruction;
using scheme::Operation;
using scheme::ProgramCounter;
using scheme::SchemeProgram;
using scheme::SemaphoreId;

/// The program counter of a consumer that waits for an item.
inline constexpr ProgramCounter waiting = 252;

/// Keeps all counts within the 16-bit cells of State.
inline constexpr int maxPermitCount = 16'384;

struct PermitLimits {
    int maxWait = 1;
    int maxWork = 1;

    /// The article's bound on consumers between steps 1 and 5.
    int getClaimedBound() const;
    bool operator==(const PermitLimits&) const = default;
};

/// A condition that no reachable state should satisfy.
enum class Violation {
    OverBound,
    /// More than maxWork wait permits are acquired, which is impossible with maxWait == maxWork.
    ExtraWaiting,
    Deadlock,
    /// A work permit is available, no consumer is waiting, and only the end of work can change the state.
    IdlePermit,
    /// No consumer is running, and a permit is neither available nor the wait permit of a waiting consumer.
    LeakedPermit,
    /// The available permits of a semaphore, with those of the waiting consumers, exceed its limit.
    DuplicatedPermit,
    /// More than maxWork consumers are working.
    ExcessWorkers,
    /// A consumer has ended without processing its item, or is blocked with it while no consumer can run.
    UnservedItem,
    Count
};

struct ExecutedInstruction {
    Instruction instruction;
    /// False for a TryAcquire that found no permit.
    bool hasSucceeded;
};

/// A global state of the scheme. Consumers are symmetric, so only their count at each program counter is
/// stored. A consumer at ProcessItem is working, and its step is the end of that work.
class State {
public:
    using Cell = std::uint16_t;

    State(const SchemeProgram& program, PermitLimits limits);

    const SchemeProgram& getProgram() const { return program_; }
    PermitLimits getLimits() const { return limits_; }

    /// All that differs between the states of one program and limits.
    std::span<const Cell> getCells() const { return cells_; }
    void setCells(std::span<const Cell> cells);

    int getAvailableCount(SemaphoreId semaphore) const { return cells_[std::to_underlying(semaphore)]; }
    int getCountAt(ProgramCounter programCounter) const { return cells_[getCellIndex(programCounter)]; }
    /// The number of consumers between steps 1 and 5, which excludes those that wait.
    int getConsumerCount() const;
    int getWorkingCount() const;
    /// The number of instructions.
    ProgramCounter getProgramSize() const
    {
        return static_cast<ProgramCounter>(cells_.size() - firstCounterCell);
    }
    /// False for `waiting` and after the end.
    bool isOperationAt(ProgramCounter programCounter, Operation operation) const;

    /// Whether a consumer is at `programCounter` and is not blocked.
    bool canMove(ProgramCounter programCounter) const;
    /// Whether a consumer that is neither waiting nor working can move.
    bool hasRunnableConsumer() const;
    /// Executes one step of a consumer at `from`, and returns its new program counter. A waiting consumer
    /// receives an item. Requires canMove(from). Appends the instructions to `log` unless that is null.
    ProgramCounter moveConsumer(ProgramCounter from, std::vector<ExecutedInstruction>* log = nullptr);

    bool hasViolation(Violation violation) const;

private:
    class Driver;

    /// The first two cells are the available permits, in the order of SemaphoreId.
    static constexpr std::size_t waitingCell = 2;
    /// 1 if a consumer has ended without processing its item.
    static constexpr std::size_t unservedCell = 3;
    static constexpr std::size_t firstCounterCell = 4;

    static std::size_t getCellIndex(ProgramCounter programCounter)
    {
        return programCounter == waiting ? waitingCell : firstCounterCell + programCounter;
    }

    bool hasConsumerWithItem() const;

    SchemeProgram program_;
    PermitLimits limits_;
    std::vector<Cell> cells_;
};

} // namespace poolscope::checker
