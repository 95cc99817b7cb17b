#pragma once

#include "core/checker/Stepper.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace poolscope {

class PseudocodeView;
class Session;

/// Shows the session's scheme as a listing or as text, and applies every edit that compiles to the session.
/// Text that does not compile stays in the editor with its error.
class SchemeEditor : public QWidget {
    Q_OBJECT

public:
    SchemeEditor(Session& session, const checker::Stepper& stepper);

    PseudocodeView& getListing() const { return *listing_; }
    /// Adopts the text of `source`, including text that does not compile.
    void copyDraft(const SchemeEditor& source);
    /// Switches to the listing, unless the text does not compile.
    void showListing();

private:
    void applyText();
    void showProgram();
    void updateComboBox();
    void storeEditedSource(const QString& source);
    void showError(const QString& message);
    void highlightLine(int lineIndex);
    void selectProgram(int index);
    void editLine(int lineIndex);

    Session& session_;
    /// The session's program, as last shown or applied.
    checker::SchemeProgram program_;
    /// Lets the user return to an edited program after viewing a built-in one.
    QString editedSource_;
    QTimer typingTimer_;

    QComboBox* programComboBox_;
    QPushButton* textButton_;
    PseudocodeView* listing_;
    QPlainTextEdit* textEdit_;
    QLabel* errorLabel_;
};

} // namespace poolscope
