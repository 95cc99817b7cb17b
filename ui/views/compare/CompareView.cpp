#include "ui/views/compare/CompareView.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "ui/views/compare/ComparisonCharts.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/widgets/Tables.h"
#include "ui/widgets/TimeCharts.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>

namespace poolscope {
namespace {

/// Empty if the remedies are compared under the traffic of `scenario`.
QString describeOverloadTraffic(const Scenario& scenario)
{
    const std::optional<Scenario> overload = createOverloadScenario(scenario);
    if (!overload)
        return {};
    const bool hadClosedLoop =
        scenario.settings.isClosedLoop() || scenario.getFinalScenario().settings.isClosedLoop();
    return (hadClosedLoop
                ? Tr::tr("A closed loop throttles itself, so the remedies are compared under open traffic of "
                         "P = %1 items/s.")
                : Tr::tr(
                      "This pool is not overloaded, so the remedies are compared at P = %1 items/s, a third "
                      "more than it can finish."))
        .arg(formatValue(overload->getRate()));
}

} // namespace

CompareView::CompareView(Session& session)
    : session_(session), progressBar_(new JobProgressBar),
      remediesButton_(createButton(Tr::tr("&Unpin, and compare the three remedies"), this,
                                   [this] { compareRemedies(); })),
      subjectComboBox_(new QComboBox), hintLabel_(createParagraph({}, TextStyle::Secondary)),
      table_(createTable(Tr::tr("Differences"))),
      charts_(new TimeCharts([this](const TimeRange& range, int columnCount) {
          return createComparisonCharts(cases_, range, columnCount);
      }))
{
    table_->setObjectName("differences");
    subjectComboBox_->setObjectName("comparisonSubject");
    subjectComboBox_->setAccessibleName(Tr::tr("What to compare"));
    subjectComboBox_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    subjectComboBox_->addItems(
        {Tr::tr("Drop, throttle or add consumers"), Tr::tr("Five pools on the same items")});
    connect(subjectComboBox_, &QComboBox::activated, this, &CompareView::scheduleUpdate);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    column->addLayout(createRow({createButton(Tr::tr("Pin &this run"), this, [this] { pinScenario(); }),
                                 remediesButton_, subjectComboBox_, nullptr, progressBar_}));
    column->addWidget(hintLabel_);
    column->addWidget(table_);
    column->addWidget(charts_, 1);
    remediesButton_->hide();
    table_->hide();
    charts_->refresh(0ns);

    debounceTimer_.setSingleShot(true);
    debounceTimer_.setInterval(40ms);
    connect(&debounceTimer_, &QTimer::timeout, this, &CompareView::startComparison);
    connect(progressBar_, &JobProgressBar::failed, hintLabel_, &QLabel::setText);
    connect(progressBar_, &JobProgressBar::cancelled, this,
            [this] { hintLabel_->setText(Tr::tr("Cancelled.")); });
    connect(&session, &Session::edited, this, &CompareView::scheduleUpdate);
    connect(&session, &Session::started, this, &CompareView::scheduleUpdate);
}

void CompareView::pinScenario()
{
    pinnedScenario_ = session_.getEffectiveScenario();
    session_.getPinnedRun().pin(session_.getRecordedScenario());
    scheduleUpdate();
}

void CompareView::compareRemedies()
{
    selectSubject(Subject::Remedies);
}

CompareView::Subject CompareView::getSubject() const
{
    return static_cast<Subject>(subjectComboBox_->currentIndex());
}

/// Offers the cures of a slow class only while there is one, and selects them when one appears.
void CompareView::updateSubjects(const Scenario& scenario)
{
    const int index = std::to_underlying(Subject::Starvation);
    const bool isOffered = subjectComboBox_->count() > index;
    if (createStarvationCases(scenario).empty() != isOffered)
        return;
    if (isOffered) {
        if (getSubject() == Subject::Starvation)
            subjectComboBox_->setCurrentIndex(0);
        subjectComboBox_->removeItem(index);
    } else {
        subjectComboBox_->addItem(Tr::tr("A slow class and its cures"));
        subjectComboBox_->setCurrentIndex(index);
    }
}

void CompareView::selectSubject(Subject subject)
{
    updateSubjects(session_.getEffectiveScenario());
    subjectComboBox_->setCurrentIndex(std::min(std::to_underlying(subject), subjectComboBox_->count() - 1));
    pinnedScenario_.reset();
    session_.getPinnedRun().unpin();
    scheduleUpdate();
}

ExportPage CompareView::createExportPage() const
{
    if (cases_.empty())
        return {};
    return {.title =
                pinnedScenario_ ? getPageTitle(cases_.front().scenario) : subjectComboBox_->currentText(),
            .footnotes = describeScenarios(cases_),
            .panels = createPanels(charts_->getChartsForExport()),
            .table = createComparisonTable(cases_)};
}

std::function<QByteArray()> CompareView::createCsvWriter() const
{
    if (cases_.empty())
        return {};
    return [csv = formatComparisonCsv(cases_)] { return csv; };
}

void CompareView::copyState(const ExportableView& source)
{
    const auto& view = static_cast<const CompareView&>(source);
    pinnedScenario_ = view.pinnedScenario_;
    // The runs are deterministic, and are repeated so that their labels are translated.
    if (!pinnedScenario_ && !view.cases_.empty())
        selectSubject(view.getSubject());
    else
        scheduleUpdate();
}

void CompareView::showEvent(QShowEvent* /*event*/)
{
    if (isStale_)
        startComparison();
}

void CompareView::scheduleUpdate()
{
    remediesButton_->setVisible(pinnedScenario_.has_value());
    subjectComboBox_->setVisible(!pinnedScenario_);
    isStale_ = true;
    if (isVisible())
        debounceTimer_.start();
}

void CompareView::startComparison()
{
    isStale_ = false;
    const Scenario currentScenario = session_.getEffectiveScenario();
    std::vector<ComparisonCase> cases;
    QString trafficNote;
    updateSubjects(currentScenario);
    if (pinnedScenario_) {
        cases = {{Tr::tr("pinned"), *pinnedScenario_}, {Tr::tr("current"), currentScenario}};
    } else if (getSubject() == Subject::Pools) {
        cases = createPoolCases(currentScenario);
    } else if (getSubject() == Subject::Starvation) {
        cases = createStarvationCases(currentScenario);
    } else {
        cases = createRemedyCases(currentScenario);
        trafficNote = describeOverloadTraffic(currentScenario);
    }
    progressBar_->start([cases](JobControl& jobControl) { return runComparison(cases, jobControl); },
                        [this, trafficNote](std::vector<ComparisonCase> results) {
                            updateDisplay(std::move(results), trafficNote);
                        });
}

void CompareView::updateDisplay(std::vector<ComparisonCase> cases, const QString& trafficNote)
{
    cases_ = std::move(cases);
    const TimePoint end = std::ranges::max(cases_, {}, [](const ComparisonCase& comparisonCase) {
                              return comparisonCase.timeSeries.getEnd();
                          }).timeSeries.getEnd();
    QString notes = trafficNote.isEmpty() ? "" : trafficNote + " ";
    if (!pinnedScenario_ && getSubject() == Subject::Remedies &&
        cases_.front().report.counts.outcomes[ItemOutcome::Dropped] == 0)
        notes += Tr::tr("The buffer never overflows here, so dropping and throttling do not differ.") + " ";
    hintLabel_->setText(
        notes + Tr::tr("One run each of %1 in virtual time, with the same seed. Move a control and the "
                       "comparison follows.")
                    .arg(formatValue(end)));
    const QList<QStringList> rows = createComparisonTable(cases_);
    fillTable(*table_, rows.front(), rows.mid(1));
    // The last column is elided when it does not fit.
    for (int row = 0; row < table_->rowCount(); ++row) {
        QTableWidgetItem* item = table_->item(row, table_->columnCount() - 1);
        item->setToolTip("<p>" + item->text().toHtmlEscaped() + "</p>");
    }
    fitHeightToRows(*table_);
    table_->show();
    layout()->activate();
    charts_->refresh(end);
}

} // namespace poolscope
