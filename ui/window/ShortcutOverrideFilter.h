#pragma once

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>

#include <algorithm>

namespace poolscope {

/// Makes a window's shortcuts work while an input has the focus: Ctrl shortcuts, of which a field on X11
/// would keep Ctrl+E, Ctrl+D and Ctrl+K for editing, and Space, unless the user is typing.
class ShortcutOverrideFilter : public QObject {
public:
    explicit ShortcutOverrideFilter(QWidget& window) : QObject(&window)
    {
        connect(qApp, &QApplication::focusChanged, this,
                [this](QWidget* /*previousWidget*/, QWidget* focusedWidget) {
                    if (focusedWidget && focusedWidget->window() == parent())
                        focusedWidget->installEventFilter(this);
                });
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::MouseButtonPress)
            committedField_.clear();
        if (event->type() == QEvent::KeyPress)
            return forwardSpaceKey(*watched, *static_cast<QKeyEvent*>(event));
        return event->type() == QEvent::ShortcutOverride &&
               isWindowShortcut(*watched, *static_cast<QKeyEvent*>(event));
    }

private:
    /// Returns true if `event` skips `input` and propagates to the window.
    bool forwardSpaceKey(QObject& input, QKeyEvent& event)
    {
        const auto* comboBox = qobject_cast<QComboBox*>(&input);
        if (!comboBox && !qobject_cast<QLineEdit*>(&input))
            return false;
        const int key = event.key();
        if (key != Qt::Key_Space) {
            const bool endsEditing = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape;
            // The modifiers of a shortcut do not resume editing.
            if (key != Qt::Key_Control && key != Qt::Key_Shift)
                committedField_ = endsEditing ? &input : nullptr;
            return false;
        }
        if (committedField_ != &input && (!comboBox || comboBox->isEditable()))
            return false;
        event.ignore();
        return true;
    }

    bool isWindowShortcut(const QObject& input, const QKeyEvent& event) const
    {
        const auto* field = qobject_cast<const QLineEdit*>(&input);
        const auto* editor = qobject_cast<const QPlainTextEdit*>(&input);
        const bool isTyping = (field && field->isModified() && &input != committedField_) ||
                              (editor && editor->document()->isModified());
        if (isTyping && (event.matches(QKeySequence::Undo) || event.matches(QKeySequence::Redo)))
            return false;
        const QKeyCombination key = event.keyCombination();
        return key.keyboardModifiers().testFlag(Qt::ControlModifier) &&
               std::ranges::any_of(parent()->findChildren<QAction*>(), [key](const QAction* action) {
                   return action->shortcuts().contains(key);
               });
    }

    /// The field in which the last key was Enter or Esc.
    QPointer<QObject> committedField_;
};

} // namespace poolscope
