#include "ui/views/stepper/CheckPanel.h"

#include "core/base/Tr.h"
#include "ui/widgets/Canvas.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/widgets/Widgets.h"

#include <QCheckBox>
#include <QScrollArea>

#include <algorithm>

namespace poolscope {
namespace {

using checker::PropertyResult;

/// Bounds the search that every edit starts to a fraction of a second.
constexpr std::size_t maxAutomaticStateCount = 300'000;

/// A tick, a cross or a question mark. The text beside it also states the verdict.
QWidget* createVerdictMark(const PropertyResult& propertyResult)
{
    auto* mark = new Canvas(propertyResult.text, [verdict = propertyResult.verdict](
                                                     QPainter& painter, const QRectF& area,
                                                     const RenderStyle& style) {
        using enum PropertyResult::Verdict;
        painter.fillRect(area, style.background);
        if (verdict == Pass)
            drawLabel(painter, area, Qt::AlignHCenter, "✓", style.bold, style.getColor(ColorRole::Completed));
        else if (verdict == Fail)
            drawLabel(painter, area, Qt::AlignHCenter, "✗", style.bold, style.getColor(ColorRole::Dropped));
        else
            drawLabel(painter, area, Qt::AlignHCenter, "?", style.bold, style.secondaryText);
    });
    mark->setFixedSize(QSize(1, 1) * (mark->fontMetrics().lineSpacing() + 4));
    return mark;
}

} // namespace

CheckPanel::CheckPanel()
    : preemptCheckBox_(new QCheckBox(Tr::tr("With preemption, as on real threads"))),
      progressBar_(new JobProgressBar), resultsArea_(new QScrollArea)
{
    resultsArea_->setWidgetResizable(true);
    resultsArea_->setFrameShape(QFrame::NoFrame);
    resultsArea_->setBackgroundRole(QPalette::Base);
    resultsArea_->setFocusPolicy(Qt::NoFocus);
    searchButton_ = createButton(Tr::tr("&Check all states"), this,
                                 [this] { startSearch(checker::CheckOptions().maxStateCount); });
    auto* column = new QVBoxLayout(this);
    column->addWidget(preemptCheckBox_);
    column->addWidget(resultsArea_, 1);
    column->addWidget(searchButton_);
    column->addWidget(progressBar_);
    connect(preemptCheckBox_, &QCheckBox::toggled, this, &CheckPanel::restartSearch);
    connect(progressBar_, &JobProgressBar::failed, this, &CheckPanel::showMessage);
    connect(progressBar_, &JobProgressBar::cancelled, this, [this] { showMessage(Tr::tr("Cancelled.")); });
}

void CheckPanel::setScheme(const checker::SchemeProgram& program, checker::PermitLimits limits)
{
    options_.program = program;
    options_.limits = limits;
    restartSearch();
}

void CheckPanel::setActive(bool isActive)
{
    isActive_ = isActive;
    if (isActive && !result_ && !progressBar_->isBusy())
        startSearch(maxAutomaticStateCount);
}

void CheckPanel::setPreemption(bool preempt)
{
    preemptCheckBox_->setChecked(preempt);
}

void CheckPanel::restartSearch()
{
    options_.preempt = preemptCheckBox_->isChecked();
    progressBar_->cancel();
    result_.reset();
    emit resultChanged();
    setActive(isActive_);
}

void CheckPanel::startSearch(std::size_t maxStateCount)
{
    options_.maxStateCount = maxStateCount;
    showMessage(Tr::tr("Searching…"));
    searchButton_->setVisible(maxStateCount > maxAutomaticStateCount);
    progressBar_->start(
        [options = options_](JobControl& jobControl) { return checker::searchStates(options, jobControl); },
        [this](const checker::CheckResult& result) {
            result_ = result;
            showResults(getPropertyResults(options_, result));
            searchButton_->setVisible(result.hitStateLimit &&
                                      options_.maxStateCount == maxAutomaticStateCount);
            emit resultChanged();
        });
}

void CheckPanel::showResults(std::vector<PropertyResult> propertyResults)
{
    std::ranges::stable_partition(propertyResults, [](const PropertyResult& propertyResult) {
        return propertyResult.verdict != PropertyResult::Verdict::Info;
    });
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(2, 4, 4, 4);
    grid->setSpacing(4);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (const PropertyResult& propertyResult : propertyResults) {
        const bool isInfo = propertyResult.verdict == PropertyResult::Verdict::Info;
        const bool hasFailed = propertyResult.verdict == PropertyResult::Verdict::Fail;
        if (!isInfo)
            grid->addWidget(createVerdictMark(propertyResult), row, 0);
        grid->addWidget(createParagraph(propertyResult.text, hasFailed ? TextStyle::Bold
                                                             : isInfo  ? TextStyle::Secondary
                                                                       : TextStyle::Normal),
                        row, 1, 1, propertyResult.trace ? 1 : 2);
        if (propertyResult.trace) {
            QPushButton* loadButton =
                createButton(Tr::tr("Load %1 steps").arg(propertyResult.trace->size()), this,
                             [this, trace = *propertyResult.trace] { emit traceSelected(trace); });
            loadButton->setAccessibleDescription(propertyResult.text);
            grid->addWidget(loadButton, row, 2);
        }
        ++row;
    }
    grid->setRowStretch(row, 1);
    resultsArea_->setWidget(page);
}

void CheckPanel::showMessage(const QString& text)
{
    showResults({{PropertyResult::Verdict::Info, text}});
    searchButton_->show();
}

} // namespace poolscope
