#include "ui/views/stepper/ExerciseBar.h"

#include "core/base/Tr.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>

namespace poolscope {

ExerciseBar::ExerciseBar() : comboBox_(new QComboBox), taskLabel_(createParagraph())
{
    comboBox_->setObjectName("exercise");
    comboBox_->addItem(Tr::tr("None"));
    for (const checker::Exercise& exercise : checker::getExercises())
        comboBox_->addItem(
            QString("%1. %2").arg(QString::number(comboBox_->count()), Tr::tr(exercise.title)));
    taskLabel_->setObjectName("exerciseTask");
    taskLabel_->setFixedHeight(fontMetrics().lineSpacing() * 2 + 2);
    QHBoxLayout* row = createRow({createBuddyLabel(comboBox_, Tr::tr("Exercise")), comboBox_});
    row->addWidget(taskLabel_, 1);
    row->setContentsMargins({});
    setLayout(row);
    connect(comboBox_, &QComboBox::activated, this, &ExerciseBar::exerciseSelected);
}

const checker::Exercise* ExerciseBar::getExercise() const
{
    return comboBox_->currentIndex() > 0 ? &checker::getExercises()[comboBox_->currentIndex() - 1] : nullptr;
}

void ExerciseBar::copyState(const ExerciseBar& source)
{
    comboBox_->setCurrentIndex(source.comboBox_->currentIndex());
}

void ExerciseBar::showStatus(bool isSetUp, bool isSolved)
{
    const checker::Exercise* exercise = getExercise();
    QFont labelFont;
    labelFont.setBold(isSolved);
    taskLabel_->setFont(labelFont);
    taskLabel_->setForegroundRole(exercise ? QPalette::WindowText : QPalette::PlaceholderText);
    if (!exercise)
        taskLabel_->setText(
            Tr::tr("An exercise sets the scheme, MAX_WAIT and MAX_WORK. Undo restores them."));
    else if (isSolved)
        taskLabel_->setText("✓ " + (exercise->goal
                                        ? Tr::tr("Solved: this schedule reaches the violation.")
                                        : Tr::tr("Solved: every property holds in every interleaving.")));
    else if (isSetUp)
        taskLabel_->setText(Tr::tr(exercise->task));
    else
        taskLabel_->setText(
            Tr::tr("The scheme or the limits differ from the exercise's. Select it again to restore them."));
}

} // namespace poolscope
