#pragma once

#include <QUndoStack>

#include <functional>

namespace poolscope {

/// An undo stack of edits that have already been applied.
class EditHistory : public QUndoStack {
public:
    struct Edit {
        /// Follows "Undo" and "Redo" in the menu.
        QString label;
        /// Exchanges the current state with a stored one, so that calls alternately undo and redo the edit.
        std::function<void()> swapState;
        /// Whether it joins the previous step if that has the same label, as keystrokes do.
        bool isMergeable = false;
    };

    EditHistory();

    void recordEdit(Edit edit);
    /// The edits between these calls form one step. Groups can be nested.
    void beginGroup();
    void endGroup();

private:
    int groupDepth_ = 0;
    int groupCount_ = 0;
};

} // namespace poolscope
