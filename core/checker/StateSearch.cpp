#include "core/checker/StateSearch.h"

#include <QSet>

#include <algorithm>
#include <deque>
#include <memory_resource>

namespace poolscope::checker {
namespace {

/// The cells of a visited state, in the arena of the search.
struct StateKey {
    std::span<const State::Cell> cells;

    bool operator==(const StateKey& other) const { return std::ranges::equal(cells, other.cells); }
    friend std::size_t qHash(const StateKey& key, std::size_t seed)
    {
        return qHashBits(key.cells.data(), key.cells.size_bytes(), seed);
    }
};

constexpr std::size_t maxSearchBytes = 950'000'000;
/// The node and the hash table entry of a state, including the copy that rehashing makes.
constexpr std::size_t overheadBytesPerState = 66;

/// The program counters at which a blocked consumer can now acquire its permit: their count and the last.
std::pair<int, ProgramCounter> findResumableConsumers(const State& state)
{
    std::pair<int, ProgramCounter> resumable{0, 0};
    for (ProgramCounter counter = 0; counter < state.getProgramSize(); ++counter) {
        if (state.canMove(counter) && state.isOperationAt(counter, Operation::Acquire))
            resumable = {resumable.first + 1, counter};
    }
    return resumable;
}

/// Applies one transition, and appends its steps to `steps` unless that is null.
void applyMove(State& state, ProgramCounter from, bool preempt, ExecutionTrace* steps = nullptr)
{
    const auto runConsumer = [&](ProgramCounter current) {
        do {
            if (steps)
                steps->push_back(current);
            current = state.moveConsumer(current);
        } while (!preempt && !scheme::hasEnded(current) &&
                 !state.isOperationAt(current, Operation::ProcessItem) && state.canMove(current));
    };
    runConsumer(from);
    // Blocked consumers resume within the transition. Counts do not record which of two lines blocked first,
    // so that choice is left to the search.
    while (!preempt && !state.hasViolation(Violation::DuplicatedPermit)) {
        const auto [lineCount, programCounter] = findResumableConsumers(state);
        if (lineCount != 1)
            break;
        runConsumer(programCounter);
    }
}

class BreadthFirstSearch {
public:
    explicit BreadthFirstSearch(const CheckOptions& options)
        : options_(options), state_(options.program, options.limits),
          maxStateCount_(std::min(options.maxStateCount,
                                  maxSearchBytes / (overheadBytesPerState + state_.getCells().size_bytes())))
    {
        enqueueState(state_, 0, waiting);
    }

    CheckResult run(JobControl& jobControl)
    {
        State successor = state_;
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            if (index % 4096 == 0) {
                jobControl.throwIfCancelled();
                jobControl.reportProgress(static_cast<double>(nodes_.size()) /
                                              static_cast<double>(maxStateCount_),
                                          ProgressBasis::Limit);
            }
            state_.setCells({nodes_[index].cells, state_.getCells().size()});
            checkProperties(index);
            if (result_.hitStateLimit || state_.hasViolation(Violation::DuplicatedPermit))
                continue;
            const bool mustResume = !options_.preempt && findResumableConsumers(state_).first > 0;
            const auto expandMove = [&](ProgramCounter from) {
                if (!state_.canMove(from) || (mustResume && !state_.isOperationAt(from, Operation::Acquire)))
                    return;
                successor.setCells(state_.getCells());
                applyMove(successor, from, options_.preempt);
                enqueueState(successor, index, from);
            };
            expandMove(waiting);
            for (ProgramCounter counter = 0; counter < state_.getProgramSize(); ++counter)
                expandMove(counter);
        }
        result_.stateCount = nodes_.size();
        result_.peakTrace = buildExecutionTrace(peakNode_);
        return result_;
    }

private:
    struct Node {
        const State::Cell* cells;
        std::uint32_t parent;
        ProgramCounter move;
    };

    void enqueueState(const State& state, std::uint32_t parent, ProgramCounter move)
    {
        const std::span<const State::Cell> cells = state.getCells();
        if (visitedStates_.contains({cells}))
            return;
        if (state.getConsumerCount() > options_.getConsumerCap()) {
            result_.hitConsumerCap = true;
        } else if (nodes_.size() >= maxStateCount_) {
            result_.hitStateLimit = true;
        } else {
            State::Cell* copy = std::pmr::polymorphic_allocator<State::Cell>(&arena_).allocate(cells.size());
            std::ranges::copy(cells, copy);
            visitedStates_.insert({{copy, cells.size()}});
            nodes_.push_back({copy, parent, move});
        }
    }

    void checkProperties(std::uint32_t index)
    {
        if (state_.getConsumerCount() > result_.peakConsumerCount) {
            result_.peakConsumerCount = state_.getConsumerCount();
            peakNode_ = index;
        }
        if (state_.getCountAt(waiting) == 0 && !state_.hasRunnableConsumer() &&
            state_.getWorkingCount() < options_.limits.maxWork)
            result_.isCapacityReduced = true;
        for (const Violation violation : getEnumValues<Violation>()) {
            if (!result_.counterexamples[violation] && state_.hasViolation(violation))
                result_.counterexamples[violation] = buildExecutionTrace(index);
        }
    }

    ExecutionTrace buildExecutionTrace(std::uint32_t index) const
    {
        std::deque<ProgramCounter> moves;
        for (; index != 0; index = nodes_[index].parent)
            moves.push_front(nodes_[index].move);
        ExecutionTrace steps;
        State state(options_.program, options_.limits);
        for (const ProgramCounter programCounter : moves)
            applyMove(state, programCounter, options_.preempt, &steps);
        return steps;
    }

    const CheckOptions& options_;
    /// The state that is being expanded.
    State state_;
    std::size_t maxStateCount_;
    std::pmr::monotonic_buffer_resource arena_;
    std::deque<Node> nodes_;
    QSet<StateKey> visitedStates_;
    CheckResult result_;
    std::uint32_t peakNode_ = 0;
};

} // namespace

bool CheckResult::hasPassed() const
{
    return !isCapped() &&
           std::ranges::none_of(counterexamples.values, [](const auto& trace) { return trace.has_value(); });
}

CheckResult searchStates(const CheckOptions& options, JobControl& jobControl)
{
    return BreadthFirstSearch(options).run(jobControl);
}

} // namespace poolscope::checker
