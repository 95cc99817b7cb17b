#pragma once

#include "core/checker/Exercise.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace poolscope {

/// Selects an exercise, and shows its task and whether it is solved.
class ExerciseBar : public QWidget {
    Q_OBJECT

public:
    ExerciseBar();

    /// Null if none is selected.
    const checker::Exercise* getExercise() const;
    void copyState(const ExerciseBar& source);
    /// `isSetUp` is false if the limits or the program no longer match the exercise.
    void showStatus(bool isSetUp, bool isSolved);

signals:
    /// The user has selected an exercise, or none.
    void exerciseSelected();

private:
    QComboBox* comboBox_;
    QLabel* taskLabel_;
};

} // namespace poolscope
