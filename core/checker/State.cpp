#include "core/checker/State.h"

#include <algorithm>
#include <numeric>

namespace poolscope::checker {

/// The scheme's driver for single steps, in which work completes at once.
class State::Driver {
public:
    struct Semaphore {
        Cell& availableCount;

        bool tryAcquire()
        {
            if (availableCount == 0)
                return false;
            --availableCount;
            return true;
        }
        void release() { ++availableCount; }
    };

    explicit Driver(std::vector<Cell>& cells)
        : waitPermits_{cells[std::to_underlying(SemaphoreId::Wait)]},
          workPermits_{cells[std::to_underlying(SemaphoreId::Work)]}, waitingCount_(cells[waitingCell])
    {
    }

    Semaphore& getWaitPermits() { return waitPermits_; }
    Semaphore& getWorkPermits() { return workPermits_; }
    void beginWait() { ++waitingCount_; }
    bool acquirePermit(SemaphoreId semaphore) { return scheme::getSemaphore(*this, semaphore).tryAcquire(); }
    static bool performWork() { return true; }

private:
    Semaphore waitPermits_;
    Semaphore workPermits_;
    Cell& waitingCount_;
};

int PermitLimits::getClaimedBound() const
{
    return std::min(2 * maxWork - 1, maxWork + maxWait - 1);
}

State::State(const SchemeProgram& program, PermitLimits limits)
    : program_(program), limits_(limits), cells_(firstCounterCell + program.getInstructions().size())
{
    Driver driver(cells_);
    driver.getWaitPermits().availableCount = static_cast<Cell>(limits.maxWait);
    driver.getWorkPermits().availableCount = static_cast<Cell>(limits.maxWork);
    scheme::trySpawnWaiter(driver);
}

void State::setCells(std::span<const Cell> cells)
{
    std::ranges::copy(cells, cells_.begin());
}

int State::getConsumerCount() const
{
    return std::accumulate(cells_.begin() + firstCounterCell, cells_.end(), 0);
}

int State::getWorkingCount() const
{
    int workingCount = 0;
    for (ProgramCounter counter = 0; counter < getProgramSize(); ++counter)
        workingCount += isOperationAt(counter, Operation::ProcessItem) ? getCountAt(counter) : 0;
    return workingCount;
}

bool State::isOperationAt(ProgramCounter programCounter, Operation operation) const
{
    return programCounter < getProgramSize() &&
           program_.getInstructions()[programCounter].operation == operation;
}

bool State::canMove(ProgramCounter programCounter) const
{
    return getCountAt(programCounter) > 0 &&
           (!isOperationAt(programCounter, Operation::Acquire) ||
            getAvailableCount(program_.getInstructions()[programCounter].semaphore) > 0);
}

ProgramCounter State::moveConsumer(ProgramCounter from, std::vector<ExecutedInstruction>* log)
{
    const QList<Instruction>& instructions = program_.getInstructions();
    Driver driver(cells_);
    --cells_[getCellIndex(from)];
    ProgramCounter to = from == waiting ? 0 : from;
    for (bool isInStep = from != waiting; isInStep;) {
        const Instruction& instruction = instructions[to];
        const bool hasSucceeded =
            instruction.operation != Operation::TryAcquire || getAvailableCount(instruction.semaphore) > 0;
        const ProgramCounter next = scheme::executeInstruction(instruction, driver);
        if (next == scheme::suspended)
            break;
        if (log)
            log->push_back({instruction, hasSucceeded});
        to = next;
        isInStep = !scheme::hasEnded(to) && !instructions[to].startsStep;
    }
    if (to == scheme::endedUnserved)
        cells_[unservedCell] = 1;
    else if (to != scheme::ended)
        ++cells_[getCellIndex(to)];
    return to;
}

bool State::hasViolation(Violation violation) const
{
    const int waitingCount = getCountAt(waiting);
    const int waitPermitCount = getAvailableCount(SemaphoreId::Wait) + waitingCount;
    const int workPermitCount = getAvailableCount(SemaphoreId::Work);
    switch (violation) {
        using enum Violation;
    case OverBound: return getConsumerCount() > limits_.getClaimedBound();
    case ExtraWaiting: return limits_.maxWait - getAvailableCount(SemaphoreId::Wait) > limits_.maxWork;
    case Deadlock: return waitingCount == 0 && !hasRunnableConsumer() && getWorkingCount() == 0;
    case IdlePermit: return waitingCount == 0 && workPermitCount > 0 && !hasRunnableConsumer();
    case LeakedPermit:
        return getConsumerCount() == 0 &&
               (waitPermitCount < limits_.maxWait || workPermitCount < limits_.maxWork);
    case DuplicatedPermit: return waitPermitCount > limits_.maxWait || workPermitCount > limits_.maxWork;
    case ExcessWorkers: return getWorkingCount() > limits_.maxWork;
    case UnservedItem:
        return cells_[unservedCell] > 0 ||
               (!hasRunnableConsumer() && getWorkingCount() == 0 && hasConsumerWithItem());
    case Count: break;
    }
    std::unreachable();
}

bool State::hasRunnableConsumer() const
{
    for (ProgramCounter counter = 0; counter < getProgramSize(); ++counter) {
        if (canMove(counter) && !isOperationAt(counter, Operation::ProcessItem))
            return true;
    }
    return false;
}

bool State::hasConsumerWithItem() const
{
    for (ProgramCounter counter = 0; counter < getProgramSize(); ++counter) {
        if (getCountAt(counter) > 0 && program_.getInstructions()[counter].holdsItem)
            return true;
    }
    return false;
}

} // namespace poolscope::checker
