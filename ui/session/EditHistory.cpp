#include "ui/session/EditHistory.h"

#include <ranges>
#include <utility>
#include <vector>

namespace poolscope {
namespace {

constexpr int maxUndoStepCount = 100;
// QUndoStack merges consecutive commands with equal IDs, except -1. Groups have positive IDs.
constexpr int standaloneCommandId = -1;
constexpr int mergeableCommandId = 0;

class SwapCommand final : public QUndoCommand {
public:
    SwapCommand(EditHistory::Edit edit, int commandId) : QUndoCommand(edit.label), commandId_(commandId)
    {
        edits_.push_back(std::move(edit));
    }

    int id() const override { return commandId_; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const EditHistory::Edit& edit = static_cast<const SwapCommand*>(other)->edits_.front();
        // The earlier edit already stores the state to return to.
        if (edit.label == edits_.back().label)
            return true;
        if (commandId_ == mergeableCommandId)
            return false;
        edits_.push_back(edit);
        // An edit follows those that it requires, so the last one names the step.
        setText(edit.label);
        return true;
    }

    void undo() override
    {
        for (const EditHistory::Edit& edit : edits_ | std::views::reverse)
            edit.swapState();
        isApplied_ = false;
    }

    void redo() override
    {
        // QUndoStack::push() calls redo().
        if (std::exchange(isApplied_, true))
            return;
        for (const EditHistory::Edit& edit : edits_)
            edit.swapState();
    }

private:
    std::vector<EditHistory::Edit> edits_;
    int commandId_;
    bool isApplied_ = true;
};

} // namespace

EditHistory::EditHistory()
{
    setUndoLimit(maxUndoStepCount);
}

void EditHistory::recordEdit(Edit edit)
{
    const int ungroupedId = edit.isMergeable ? mergeableCommandId : standaloneCommandId;
    push(new SwapCommand(std::move(edit), groupDepth_ > 0 ? groupCount_ : ungroupedId));
}

void EditHistory::beginGroup()
{
    if (groupDepth_++ == 0)
        ++groupCount_;
}

void EditHistory::endGroup()
{
    --groupDepth_;
}

} // namespace poolscope
