#pragma once

#include "core/checker/StateSearch.h"

#include <QString>

namespace poolscope::checker {

/// Executes a scheme step by step, with undo, numbered consumers and a description of each step.
class Stepper {
public:
    struct Consumer {
        int number;
        ProgramCounter programCounter;
        /// The work permits that it has acquired, less those that it has released.
        int workPermitCount = 0;
    };

    struct Step {
        int consumerNumber;
        ProgramCounter from;
        ProgramCounter to;
        /// Whether the consumer cannot execute the instruction at `to`.
        bool isBlocked;
        /// Empty if the consumer received an item.
        std::vector<ExecutedInstruction> instructions;
        /// The number of the consumer that its first BeginWait creates. Further ones follow consecutively.
        int firstSpawnedNumber;
        QString sentence;
        /// Of the state after the step.
        std::vector<Violation> violations;
    };

    explicit Stepper(PermitLimits limits, const SchemeProgram& program = {});

    PermitLimits getLimits() const { return state_.getLimits(); }
    const SchemeProgram& getProgram() const { return state_.getProgram(); }
    const State& getState() const { return state_; }
    /// Ordered by the time at which each reached its program counter.
    const std::vector<Consumer>& getConsumers() const { return consumers_; }

    /// Executes one step of consumer `number`, replacing any undone steps. Returns false if it is blocked or
    /// unknown.
    bool stepConsumer(int number);
    /// Steps the consumer that reached `programCounter` first.
    bool stepConsumerAt(ProgramCounter programCounter);
    /// Restarts with `steps` as the redo history. Returns false if any step is not executable.
    bool loadTrace(const ExecutionTrace& steps);

    /// The number of executed steps, from 0 to getLength().
    int getPosition() const { return position_; }
    int getLength() const { return static_cast<int>(steps_.size()); }
    void seekTo(int position);

    /// The executed steps, then the undone ones.
    const std::vector<Step>& getSteps() const { return steps_; }
    /// The step that leads to the current position; null at position 0.
    const Step* getLastStep() const { return position_ > 0 ? &steps_[position_ - 1] : nullptr; }
    /// The description of the step that leads to `position`.
    QString getSentence(int position) const;

private:
    Step executeStep(int number);
    void restart();

    State state_;
    std::vector<Consumer> consumers_;
    int createdCount_ = 0;
    std::vector<Step> steps_;
    int position_ = 0;
};

} // namespace poolscope::checker
