#include "ui/views/stepper/StepperView.h"

#include "core/base/Tr.h"
#include "ui/views/stepper/CheckPanel.h"
#include "ui/views/stepper/ExerciseBar.h"
#include "ui/views/stepper/PseudocodeView.h"
#include "ui/views/stepper/SchemeEditor.h"
#include "ui/views/stepper/SequenceDiagram.h"
#include "ui/widgets/Canvas.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Widgets.h"

#include <QAccessible>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>
#include <QTabWidget>

#include <algorithm>

namespace poolscope {
namespace {

constexpr int statusLineCount = 3;

QStringList describeViolations(const checker::Stepper& stepper)
{
    QStringList sentences;
    if (const checker::Stepper::Step* step = stepper.getLastStep()) {
        for (const checker::Violation violation : step->violations)
            sentences << "✗ " + describeViolation(violation, stepper.getLimits());
    }
    return sentences;
}

/// A panel that `paint` fills, scaled so that `minSize` just fits.
ExportPanel createScaledPanel(const QString& name, QSizeF minSize, const Canvas::PaintFunction& paint)
{
    return {name,
            [=](QPainter& painter, const QRectF& area, const RenderStyle& style) {
                const double scale =
                    std::min(area.width() / minSize.width(), area.height() / minSize.height());
                painter.scale(scale, scale);
                paint(painter, QRectF(area.topLeft() / scale, area.size() / scale), style);
            },
            minSize.height() / std::max(minSize.width(), 840.0)};
}

} // namespace

StepperView::StepperView(Session& session)
    : session_(session), stepper_({0, 0}), editor_(new SchemeEditor(session, stepper_)),
      checkPanel_(new CheckPanel), exerciseBar_(new ExerciseBar), tabs_(new QTabWidget),
      stepList_(new QListWidget), stepLabel_(createParagraph({}, TextStyle::Bold)),
      violationLabel_(createLabel({}, TextStyle::Bold)), playButton_(new QPushButton(Tr::tr("P&lay")))
{
    stepLabel_->setFixedHeight(fontMetrics().lineSpacing() * statusLineCount + 2);
    stepLabel_->setIndent(4);
    violationLabel_->setObjectName("violations");
    violationLabel_->setFixedSize(fontInfo().pixelSize() * 30, stepLabel_->height());
    createTabs();
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(editor_);
    splitter->addWidget(tabs_);
    splitter->setSizes({5600, 4000});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    QLabel* poolNote = createParagraph(Tr::tr("This is the two-semaphore scheme, not the selected pool. An "
                                              "edit or an exercise switches the run to it."),
                                       TextStyle::Secondary);
    poolNote->setObjectName("poolNote");
    column->addWidget(poolNote);
    const auto updatePoolNote = [this, poolNote] {
        poolNote->setVisible(session_.getSettings().hasWorkerPool());
    };
    connect(&session, &Session::settingsChanged, this, updatePoolNote);
    updatePoolNote();
    column->addLayout(createStepButtons());
    column->addLayout(createRow({stepLabel_, violationLabel_}));
    column->addWidget(splitter, 1);
    column->addWidget(exerciseBar_);

    playbackTimer_.setInterval(800ms);
    connect(&playbackTimer_, &QTimer::timeout, this, &StepperView::playOneStep);
    connect(playButton_, &QPushButton::toggled, this,
            [this](bool isChecked) { isChecked ? playbackTimer_.start() : playbackTimer_.stop(); });
    connect(&editor_->getListing(), &PseudocodeView::consumerActivated, this, &StepperView::stepConsumer);
    connect(&editor_->getListing(), &PseudocodeView::seekRequested, this,
            [this](int steps) { seekTo(stepper_.getPosition() + steps); });
    connect(stepList_, &QListWidget::currentRowChanged, this, &StepperView::seekTo);
    connect(tabs_, &QTabWidget::currentChanged, this, &StepperView::updateSequenceDiagram);
    connect(checkPanel_, &CheckPanel::traceSelected, this, &StepperView::loadTrace);
    connect(checkPanel_, &CheckPanel::resultChanged, this, &StepperView::updateExerciseStatus);
    connect(exerciseBar_, &ExerciseBar::exerciseSelected, this, &StepperView::startExercise);
    connect(&session, &Session::settingsChanged, this, &StepperView::updateScheme);
    updateScheme();
}

QLayout* StepperView::createStepButtons()
{
    arrivalButton_ = createButton(Tr::tr("An &item arrives"), this, [this] {
        stepper_.stepConsumerAt(checker::waiting);
        updateDisplay();
    });
    QPushButton* stepButton = createButton(Tr::tr("Consumer &steps"), this, [this] {
        stepConsumer(editor_->getListing().getSelectedConsumer());
    });
    finishButton_ = createButton(Tr::tr("&Work finishes"), this, [this] { finishOldestWork(); });
    backButton_ = createButton(Tr::tr("&Back"), this, [this] { seekTo(stepper_.getPosition() - 1); });
    forwardButton_ = createButton(Tr::tr("F&orward"), this, [this] { seekTo(stepper_.getPosition() + 1); });
    playButton_->setCheckable(true);
    return createRow({arrivalButton_, stepButton, finishButton_, nullptr, backButton_, forwardButton_,
                      playButton_, createButton(Tr::tr("Start over"), this, [this] { loadTrace({}); })});
}

void StepperView::createTabs()
{
    stepList_->setAccessibleName(Tr::tr("Steps"));
    stepList_->setWordWrap(true);
    stepList_->setSpacing(2);
    stepList_->setLayoutMode(QListView::Batched);
    stepList_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sequenceCanvas_ = new Canvas(Tr::tr("Sequence diagram"), [this](QPainter& painter, const QRectF& area,
                                                                    const RenderStyle& renderStyle) {
        SequenceDiagram(stepper_).paint(painter, area, renderStyle, stepper_.getPosition());
    });
    sequenceArea_ = new QScrollArea;
    sequenceArea_->setAccessibleName(sequenceCanvas_->accessibleName());
    sequenceArea_->setWidget(sequenceCanvas_);
    sequenceArea_->setWidgetResizable(true);
    sequenceArea_->setFrameShape(QFrame::NoFrame);
    tabs_->setObjectName("stepperTabs");
    tabs_->addTab(checkPanel_, Tr::tr("Properties"));
    tabs_->addTab(stepList_, Tr::tr("Steps"));
    tabs_->addTab(sequenceArea_, sequenceCanvas_->accessibleName());
}

void StepperView::copyState(const ExportableView& source)
{
    const auto& other = static_cast<const StepperView&>(source);
    // Replayed, so that the sentences are in the current language.
    for (const checker::Stepper::Step& step : other.stepper_.getSteps())
        stepper_.stepConsumer(step.consumerNumber);
    stepper_.seekTo(other.stepper_.getPosition());
    editor_->copyDraft(*other.editor_);
    exerciseBar_->copyState(*other.exerciseBar_);
    checkPanel_->setPreemption(other.checkPanel_->getOptions().preempt);
    tabs_->setCurrentIndex(other.tabs_->currentIndex());
    updateDisplay();
}

ExportPage StepperView::createExportPage() const
{
    const checker::PermitLimits limits = stepper_.getLimits();
    const SequenceDiagram diagram(stepper_);
    const ExportPanel sequencePanel =
        createScaledPanel(sequenceCanvas_->accessibleName(), diagram.getMinSize().expandedTo({560, 240}),
                          [diagram](QPainter& painter, const QRectF& area, const RenderStyle& renderStyle) {
                              diagram.paint(painter, area, renderStyle);
                          });
    if (tabs_->currentWidget() == sequenceArea_)
        return {Tr::tr("A sequence of %1 steps, with MAX_WAIT %2 and MAX_WORK %3")
                    .arg(stepper_.getLength())
                    .arg(limits.maxWait)
                    .arg(limits.maxWork),
                {Tr::tr("Parameters: %1").arg("scheme=" + stepper_.getProgram().getName())},
                {sequencePanel}};
    const ExportPanel listingPanel = createScaledPanel(
        editor_->getListing().accessibleName(),
        {720, PseudocodeView::computeMinHeight(stepper_.getProgram())},
        [stepper = stepper_](QPainter& painter, const QRectF& area, const RenderStyle& renderStyle) {
            PseudocodeView::paint(painter, area, renderStyle, stepper);
        });
    return {
        Tr::tr("The scheme after step %1, with MAX_WAIT %2 and MAX_WORK %3")
            .arg(stepper_.getPosition())
            .arg(limits.maxWait)
            .arg(limits.maxWork),
        {},
        {listingPanel},
        {sequencePanel},
        (QStringList(stepper_.getSentence(stepper_.getPosition())) + describeViolations(stepper_)).join(' ')};
}

void StepperView::showEvent(QShowEvent* /*event*/)
{
    checkPanel_->setActive(true);
}

void StepperView::hideEvent(QHideEvent* /*event*/)
{
    checkPanel_->setActive(false);
    playButton_->setChecked(false);
}

void StepperView::updateScheme()
{
    const Settings& settings = session_.getSettings();
    const checker::PermitLimits limits{std::min(settings.maxWait, checker::maxPermitCount),
                                       std::min(settings.maxWork, checker::maxPermitCount)};
    if (limits == stepper_.getLimits() && settings.scheme == stepper_.getProgram())
        return;
    stepper_ = checker::Stepper(limits, settings.scheme);
    checkPanel_->setScheme(settings.scheme, limits);
    loadTrace({});
}

void StepperView::startExercise()
{
    if (const checker::Exercise* exercise = exerciseBar_->getExercise()) {
        session_.getHistory().beginGroup();
        runAndReportErrors(this, [&] {
            session_.setParameter(getParameter("pool"), "two-semaphore");
            session_.overrideParameter(getParameter("max-wait"), QString::number(exercise->limits.maxWait));
            session_.overrideParameter(getParameter("max-work"), QString::number(exercise->limits.maxWork));
            session_.setParameter(getParameter("scheme"), exercise->program.toString());
        });
        session_.getHistory().endGroup();
        checkPanel_->setPreemption(true);
        editor_->showListing();
        loadTrace({});
    }
    updateExerciseStatus();
}

void StepperView::loadTrace(const checker::ExecutionTrace& steps)
{
    stepper_.loadTrace(steps);
    playButton_->setChecked(false);
    updateDisplay();
    if (!steps.empty()) {
        editor_->showListing();
        editor_->getListing().setFocus();
    }
}

void StepperView::stepConsumer(int number)
{
    if (stepper_.stepConsumer(number) || number == 0)
        return updateDisplay();
    editor_->getListing().selectConsumer(number);
    stepLabel_->setText(Tr::tr("Consumer %1 is blocked until a permit is free.").arg(number));
}

void StepperView::finishOldestWork()
{
    for (const auto& [number, programCounter, workPermitCount] : stepper_.getConsumers()) {
        if (stepper_.getState().isOperationAt(programCounter, checker::Operation::ProcessItem))
            return stepConsumer(number);
    }
}

void StepperView::seekTo(int position)
{
    stepper_.seekTo(position);
    updateDisplay();
}

/// Plays a loaded trace and stops at its end. Beyond the end, steps a random runnable consumer, and stops at
/// a violation.
void StepperView::playOneStep()
{
    if (stepper_.getPosition() < stepper_.getLength()) {
        seekTo(stepper_.getPosition() + 1);
        playButton_->setChecked(stepper_.getPosition() < stepper_.getLength());
        return;
    }
    const checker::State& state = stepper_.getState();
    std::vector<int> runnableConsumers;
    for (const auto& [number, programCounter, workPermitCount] : stepper_.getConsumers()) {
        // Work takes longer than the other steps, so it has a lower selection weight.
        if (state.canMove(programCounter))
            runnableConsumers.insert(
                runnableConsumers.end(),
                state.isOperationAt(programCounter, checker::Operation::ProcessItem) ? 1 : 6, number);
    }
    if (!runnableConsumers.empty())
        stepConsumer(runnableConsumers[random_() % runnableConsumers.size()]);
    playButton_->setChecked(!runnableConsumers.empty() && describeViolations(stepper_).isEmpty());
}

void StepperView::updateDisplay()
{
    const checker::Stepper::Step* lastStep = stepper_.getLastStep();
    const QString hint =
        stepper_.getLength() > 0
            ? Tr::tr("Play or Forward follows the %1 recorded steps.").arg(stepper_.getLength())
            : Tr::tr("Click a consumer to move it, or use the arrow keys and Enter.");
    stepLabel_->setText(lastStep ? lastStep->sentence : stepper_.getSentence(0) + " " + hint);
    editor_->getListing().selectConsumer(lastStep ? lastStep->consumerNumber : 0);
    arrivalButton_->setEnabled(stepper_.getState().canMove(checker::waiting));
    finishButton_->setEnabled(stepper_.getState().getWorkingCount() > 0);
    backButton_->setEnabled(stepper_.getPosition() > 0);
    forwardButton_->setEnabled(stepper_.getPosition() < stepper_.getLength());
    updateStepList();
    updateSequenceDiagram();
    updateViolations();
    updateExerciseStatus();
}

void StepperView::updateStepList()
{
    const QSignalBlocker signalBlocker(stepList_);
    const auto formatRow = [this](int row) {
        return QString("%1. %2").arg(row).arg(stepper_.getSentence(row));
    };
    int unchangedRowCount = 0;
    while (unchangedRowCount < stepList_->count() && unchangedRowCount <= stepper_.getLength() &&
           stepList_->item(unchangedRowCount)->text() == formatRow(unchangedRowCount))
        ++unchangedRowCount;
    stepList_->model()->removeRows(unchangedRowCount, stepList_->count() - unchangedRowCount);
    for (int row = unchangedRowCount; row <= stepper_.getLength(); ++row)
        stepList_->addItem(formatRow(row));
    stepList_->setCurrentRow(stepper_.getPosition());
}

void StepperView::updateSequenceDiagram()
{
    const SequenceDiagram diagram(stepper_);
    sequenceCanvas_->setMinimumSize(diagram.getMinSize().toSize());
    // A hidden scroll area does not react to a smaller minimum size.
    sequenceCanvas_->resize(sequenceCanvas_->minimumSize());
    sequenceCanvas_->update();
    sequenceArea_->ensureVisible(sequenceArea_->horizontalScrollBar()->value(),
                                 diagram.getStepBottom(stepper_.getPosition()), 0, 80);
}

void StepperView::updateViolations()
{
    const QStringList sentences = describeViolations(stepper_);
    const QString text = sentences.mid(0, statusLineCount).join('\n');
    violationLabel_->setToolTip(sentences.join('\n'));
    if (text == violationLabel_->text())
        return;
    QPalette labelPalette;
    labelPalette.setColor(QPalette::WindowText, RenderStyle::fromWidget(*this).getColor(ColorRole::Dropped));
    violationLabel_->setPalette(labelPalette);
    violationLabel_->setText(text);
    if (!text.isEmpty()) {
        QAccessibleEvent alert(violationLabel_, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void StepperView::updateExerciseStatus()
{
    const checker::Exercise* exercise = exerciseBar_->getExercise();
    const auto& result = checkPanel_->getResult();
    exerciseBar_->showStatus(exercise && exercise->isSetUpIn(stepper_),
                             exercise &&
                                 (exercise->isSolvedBy(stepper_) ||
                                  (result && exercise->isSolvedBy(checkPanel_->getOptions(), *result))));
}

} // namespace poolscope
