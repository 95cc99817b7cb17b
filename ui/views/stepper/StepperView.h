#pragma once

#include "core/base/RandomEngine.h"
#include "core/checker/Stepper.h"
#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

class QLabel;
class QListWidget;
class QPushButton;
class QScrollArea;
class QTabWidget;

namespace poolscope {

class CheckPanel;
class ExerciseBar;
class SchemeEditor;

/// Steps through the session's scheme with its limits, and hosts the editor, the checker and the exercises.
class StepperView : public ExportableView {
    Q_OBJECT

public:
    explicit StepperView(Session& session);

    void copyState(const ExportableView& source) override;
    /// The sequence diagram while its tab is current, and otherwise the listing.
    ExportPage createExportPage() const override;
    const checker::Stepper& getStepper() const { return stepper_; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QLayout* createStepButtons();
    void createTabs();
    void updateScheme();
    void startExercise();
    void loadTrace(const checker::ExecutionTrace& steps);
    void stepConsumer(int number);
    void finishOldestWork();
    void seekTo(int position);
    void playOneStep();
    void updateDisplay();
    void updateStepList();
    void updateSequenceDiagram();
    void updateViolations();
    void updateExerciseStatus();

    Session& session_;
    checker::Stepper stepper_;
    RandomEngine random_{1, RandomStreamId::Replications};
    QTimer playbackTimer_;

    SchemeEditor* editor_;
    CheckPanel* checkPanel_;
    ExerciseBar* exerciseBar_;
    QTabWidget* tabs_;
    QListWidget* stepList_;
    QLabel* stepLabel_;
    QLabel* violationLabel_;
    QScrollArea* sequenceArea_ = nullptr;
    QWidget* sequenceCanvas_ = nullptr;
    QPushButton* arrivalButton_ = nullptr;
    QPushButton* finishButton_ = nullptr;
    QPushButton* backButton_ = nullptr;
    QPushButton* forwardButton_ = nullptr;
    QPushButton* playButton_;
};

} // namespace poolscope
