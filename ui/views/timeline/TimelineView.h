#pragma once

#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTableWidget;

namespace poolscope {

class TimelineTrack;

/// Edits the scenario's timeline, title and notes.
class TimelineView : public ExportableView {
public:
    explicit TimelineView(Session& session);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class EditKind { Add, Replace, Remove };

    void fillParameterComboBox();
    QLayout* createEventForm();
    void connectTrack();
    void editTimeline(EditKind kind);
    void replaceEvents(const QList<int>& removedRows, const QString& addedEntry);
    QList<int> getSelectedRows() const;
    void updateDisplay();
    const TimelineEvent* getSelectedEvent() const;
    void selectRow(int row);
    void showSelection();

    Session& session_;
    /// The events in table row order.
    Timeline displayedTimeline_;
    TimelineTrack* track_;
    QTableWidget* table_;
    QLineEdit* timeField_;
    QComboBox* parameterComboBox_;
    QLineEdit* valueField_;
    QPushButton* replaceButton_ = nullptr;
    QPushButton* removeButton_ = nullptr;
    QLabel* errorLabel_;
    QLineEdit* titleField_;
    QPlainTextEdit* notesField_;
};

} // namespace poolscope
