#include "core/checker/Stepper.h"

#include "core/base/Tr.h"

#include <QStringList>

#include <algorithm>

namespace poolscope::checker {
namespace {

int getWorkPermitDelta(const ExecutedInstruction& executed)
{
    if (executed.instruction.semaphore != SemaphoreId::Work || !executed.hasSucceeded)
        return 0;
    return executed.instruction.operation == Operation::Release ? -1 : 1;
}

/// A clause whose subject is the consumer. `spawnedNumber` is the consumer that a BeginWait creates.
QString describeInstruction(const ExecutedInstruction& executed, int spawnedNumber, bool holdsWorkPermit)
{
    const bool isWait = executed.instruction.semaphore == SemaphoreId::Wait;
    switch (executed.instruction.operation) {
    case Operation::Acquire:
    case Operation::TryAcquire:
        if (!isWait && holdsWorkPermit)
            return executed.hasSucceeded ? Tr::tr("takes another work permit")
                                         : Tr::tr("finds no further work permit");
        if (!executed.hasSucceeded)
            return isWait ? Tr::tr("finds no wait permit") : Tr::tr("finds no work permit");
        return isWait ? Tr::tr("takes a wait permit") : Tr::tr("takes a work permit");
    case Operation::Release:
        return isWait ? Tr::tr("gives back a wait permit") : Tr::tr("gives back a work permit");
    case Operation::BeginWait: return Tr::tr("has consumer %1 begin to wait").arg(spawnedNumber);
    case Operation::ProcessItem: return Tr::tr("finishes its work");
    }
    std::unreachable();
}

/// A clause for the consumer's state after its step; empty if it can simply continue.
QString describeDestination(const Stepper::Step& step, const State& state)
{
    if (scheme::hasEnded(step.to))
        return step.to == scheme::ended ? Tr::tr("ends") : Tr::tr("ends without processing its item");
    if (state.isOperationAt(step.to, Operation::ProcessItem))
        return Tr::tr("starts work");
    return step.isBlocked ? Tr::tr("is blocked") : QString();
}

/// `workPermitCount` is the consumer's count before the step, and `state` is the state after it.
QString describeStep(const Stepper::Step& step, int workPermitCount, const State& state)
{
    QStringList clauses;
    if (step.from == waiting)
        clauses << Tr::tr("gets an item");
    for (int spawnedNumber = step.firstSpawnedNumber;
         const ExecutedInstruction& executed : step.instructions) {
        clauses << describeInstruction(executed, spawnedNumber, workPermitCount > 0);
        workPermitCount += getWorkPermitDelta(executed);
        spawnedNumber += executed.instruction.operation == Operation::BeginWait ? 1 : 0;
    }
    if (const QString destination = describeDestination(step, state); !destination.isEmpty())
        clauses << destination;

    QString predicate = clauses.takeFirst();
    while (!clauses.isEmpty()) {
        const QString clause = clauses.takeFirst();
        predicate = (clauses.isEmpty() ? Tr::tr("%1 and %2") : Tr::tr("%1, %2")).arg(predicate, clause);
    }
    return Tr::tr("Consumer %1 %2.").arg(QString::number(step.consumerNumber), predicate);
}

} // namespace

Stepper::Stepper(PermitLimits limits, const SchemeProgram& program) : state_(program, limits)
{
    restart();
}

bool Stepper::stepConsumer(int number)
{
    const auto consumer = std::ranges::find(consumers_, number, &Consumer::number);
    if (consumer == consumers_.end() || !state_.canMove(consumer->programCounter))
        return false;
    const int workPermitCount = consumer->workPermitCount;
    Step step = executeStep(number);
    // Repeating the next recorded step preserves the redo history.
    if (position_ == getLength() || steps_[position_].consumerNumber != number) {
        step.sentence = describeStep(step, workPermitCount, state_);
        for (const Violation violation : getEnumValues<Violation>()) {
            if (state_.hasViolation(violation))
                step.violations.push_back(violation);
        }
        steps_.resize(position_);
        steps_.push_back(std::move(step));
    }
    ++position_;
    return true;
}

bool Stepper::stepConsumerAt(ProgramCounter programCounter)
{
    const auto first = std::ranges::find(consumers_, programCounter, &Consumer::programCounter);
    return first != consumers_.end() && stepConsumer(first->number);
}

bool Stepper::loadTrace(const ExecutionTrace& steps)
{
    restart();
    steps_.clear();
    const bool isExecutable =
        std::ranges::all_of(steps, [this](ProgramCounter from) { return stepConsumerAt(from); });
    restart();
    return isExecutable;
}

void Stepper::seekTo(int position)
{
    if (position < position_)
        restart();
    while (position_ < std::min(position, getLength()))
        executeStep(steps_[position_++].consumerNumber);
}

QString Stepper::getSentence(int position) const
{
    return position > 0 ? steps_.at(position - 1).sentence
                        : Tr::tr("One wait permit is taken, and consumer 1 begins to wait.");
}

/// Leaves the sentence and the violations of the result empty.
Stepper::Step Stepper::executeStep(int number)
{
    const auto consumer = std::ranges::find(consumers_, number, &Consumer::number);
    Step step{number, consumer->programCounter, scheme::ended, false, {}, createdCount_ + 1, {}, {}};
    int workPermitCount = consumer->workPermitCount;
    consumers_.erase(consumer);
    step.to = state_.moveConsumer(step.from, &step.instructions);
    step.isBlocked = !scheme::hasEnded(step.to) && !state_.canMove(step.to);
    for (const ExecutedInstruction& executed : step.instructions)
        workPermitCount += getWorkPermitDelta(executed);
    if (!scheme::hasEnded(step.to))
        consumers_.push_back({number, step.to, workPermitCount});
    for (const ExecutedInstruction& executed : step.instructions) {
        if (executed.instruction.operation == Operation::BeginWait)
            consumers_.push_back({++createdCount_, waiting});
    }
    return step;
}

void Stepper::restart()
{
    state_ = State(getProgram(), getLimits());
    createdCount_ = 1;
    consumers_ = {{createdCount_, waiting}};
    position_ = 0;
}

} // namespace poolscope::checker
