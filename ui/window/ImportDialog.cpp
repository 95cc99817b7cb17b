#include "ui/window/ImportDialog.h"

#include "core/base/Tr.h"
#include "core/io/trace/TraceReader.h"
#include "core/report/TraceReport.h"
#include "ui/widgets/FitPanel.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/widgets/Tables.h"
#include "ui/window/ImportedScenario.h"
#include "ui/window/TraceOptionsForm.h"
#include "ui/window/TraceSelectionPanel.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>

namespace poolscope {
namespace {

constexpr int chartsTabIndex = 0;
constexpr int previewTabIndex = 1;

} // namespace

ImportDialog::ImportDialog(const QStringList& paths, Scenario currentScenario, QWidget* parent)
    : QDialog(parent), currentScenario_(std::move(currentScenario)),
      summaryLabel_(createParagraph(Tr::tr("Reading…"))), tabs_(new QTabWidget),
      selectionPanel_(new TraceSelectionPanel(settings_.trace)), fitPanel_(new FitPanel),
      previewTable_(createTable(Tr::tr("Preview"))), optionsForm_(new TraceOptionsForm(settings_)),
      workField_(new QLineEdit), workRow_(createWorkRow()),
      keepPoolCheckBox_(new QCheckBox(Tr::tr("&Keep the present pool settings:"))),
      jobProgressBar_(new JobProgressBar)
{
    QStringList absolutePaths;
    for (const QString& path : paths)
        absolutePaths << QFileInfo(path).absoluteFilePath();
    settings_.trace.path = absolutePaths.join('\n');
    setWindowTitle(Tr::tr("Import a trace"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    importButton_ = buttons->addButton(Tr::tr("&Import"), QDialogButtonBox::AcceptRole);
    importButton_->setDefault(true);
    auto* column = new QVBoxLayout(this);
    column->addWidget(createContent(), 1);
    QHBoxLayout* buttonRow = createRow({jobProgressBar_, buttons});
    buttonRow->insertWidget(0, createKeepPoolRow(), 1);
    column->addLayout(buttonRow);
    resize(QSize(1100, 660).boundedTo(screen()->availableSize() - QSize(8, 40)));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(jobProgressBar_, &JobProgressBar::cancelled, this, &QDialog::reject);
    connect(jobProgressBar_, &JobProgressBar::failed, this, &ImportDialog::showReadError);
    connect(selectionPanel_, &TraceSelectionPanel::changed, this, &ImportDialog::startTraceRead);
    connect(optionsForm_, &TraceOptionsForm::changed, this, &ImportDialog::startTraceRead);
    connect(optionsForm_, &TraceOptionsForm::changed, this, &ImportDialog::startPreviewRead);
    connect(workField_, &QLineEdit::textChanged, this, &ImportDialog::updateImportButton);
    // A field that loses the focus while the dialog closes must not start another read.
    connect(this, &QDialog::finished, this, [this] {
        selectionPanel_->disconnect(this);
        optionsForm_->disconnect(this);
        jobProgressBar_->cancel();
    });
    startPreviewRead();
    startTraceRead();
}

Scenario ImportDialog::createScenario() const
{
    ParameterValues overrides;
    if (keepPoolCheckBox_->isChecked())
        overrides = findCustomPoolValues(currentScenario_.settings);
    if (!trace_->hasWork)
        overrides["work"] = workField_->text();
    return createImportedScenario(currentScenario_, settings_.trace, trace_, overrides);
}

/// Enter in a field applies its text, and does not also import.
void ImportDialog::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || !qobject_cast<QLineEdit*>(focusWidget()))
        QDialog::keyPressEvent(event);
}

QWidget* ImportDialog::createContent()
{
    auto* chartsPage = new QWidget;
    auto* chartsRow = new QHBoxLayout(chartsPage);
    chartsRow->setContentsMargins(0, 6, 0, 0);
    chartsRow->setSpacing(12);
    chartsRow->addWidget(selectionPanel_, 1);
    chartsRow->addWidget(fitPanel_, 1);
    tabs_->setDocumentMode(true);
    tabs_->tabBar()->setAccessibleName(Tr::tr("Views"));
    tabs_->addTab(chartsPage, Tr::tr("Requests"));
    tabs_->addTab(previewTable_, Tr::tr("First rows"));
    // Each tab appears when it has data.
    tabs_->setTabVisible(chartsTabIndex, false);
    tabs_->setTabVisible(previewTabIndex, false);
    tabs_->hide();

    QLabel* titleLabel = createParagraph(describeTraceFiles(settings_.trace), TextStyle::Bold);
    summaryLabel_->setObjectName("summary");
    summaryLabel_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    for (QLabel* label : {titleLabel, summaryLabel_}) {
        // A long word must not widen the dialog.
        label->setMinimumWidth(1);
        column->addWidget(label);
    }
    column->addWidget(tabs_, 1);
    column->addWidget(workRow_);
    workRow_->hide();
    column->addWidget(optionsForm_);
    column->addStretch();

    auto* scrollArea = new QScrollArea;
    scrollArea->setWidget(content);
    scrollArea->setWidgetResizable(true);
    scrollArea->setFrameShape(QFrame::NoFrame);
    scrollArea->setFocusPolicy(Qt::NoFocus);
    return scrollArea;
}

QWidget* ImportDialog::createWorkRow()
{
    const Parameter& parameter = getParameter("work");
    workField_->setObjectName("import-work");
    workField_->setPlaceholderText(Tr::tr("such as %1").arg("exp:80ms"));
    workField_->setFixedWidth(24 * fontMetrics().horizontalAdvance('0'));
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(createBuddyLabel(workField_, Tr::tr(parameter.label)));
    layout->addWidget(workField_);
    layout->addWidget(createParagraph(Tr::tr("Required, because no column supplies durations. It takes %1.")
                                          .arg(parameter.codec.describeSyntax()),
                                      TextStyle::Secondary),
                      1);
    return row;
}

/// Unchecked at first: a TTL or retry count inherited from a preset would change every result for the trace.
QWidget* ImportDialog::createKeepPoolRow()
{
    const ParameterValues values = findCustomPoolValues(currentScenario_.settings);
    QStringList assignments;
    for (const auto& [name, value] : values.asKeyValueRange())
        assignments << name + "=" + value;
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(keepPoolCheckBox_);
    layout->addWidget(createParagraph(assignments.join(", "), TextStyle::Secondary), 1);
    keepPoolCheckBox_->setHidden(values.isEmpty());
    return row;
}

/// A failure only leaves the tab hidden, because the trace read reports the cause.
void ImportDialog::startPreviewRead()
{
    const auto preview = std::make_shared<TracePreview>();
    previewRunner_.startJob(
        [preview, options = settings_.trace] { *preview = previewTrace(options); },
        [this, preview, logFormat = settings_.trace.logFormat](const JobRunner::Result& result) {
            if (!result || preview->rows.isEmpty() || logFormat != settings_.trace.logFormat)
                return;
            fillTable(*previewTable_, preview->columns, preview->rows);
            optionsForm_->setColumnNames(preview->columns);
            showTab(previewTabIndex);
        });
}

/// The rate chart needs the whole log, so a read with a range may be preceded by one without.
void ImportDialog::startTraceRead()
{
    trace_.reset();
    updateImportButton();
    // The previous result stays in place, so that the layout does not move.
    summaryLabel_->setEnabled(false);
    fitPanel_->setEnabled(false);

    TraceOptions wholeLogOptions = settings_.trace;
    wholeLogOptions.from.clear();
    wholeLogOptions.to.clear();
    const bool isChartStale = wholeLogOptions != wholeLogOptions_;
    const TraceOptions options = isChartStale ? wholeLogOptions : settings_.trace;
    jobProgressBar_->start([options](JobControl& jobControl) { return readTrace(options, jobControl); },
                           [this, options, isChartStale](const std::shared_ptr<const Trace>& trace) {
                               if (isChartStale) {
                                   selectionPanel_->showWholeLog(*trace);
                                   wholeLogOptions_ = options;
                                   showTab(chartsTabIndex);
                               }
                               if (options == settings_.trace)
                                   showTrace(trace);
                               else
                                   startTraceRead();
                           });
}

/// The first tab that has data becomes the current one, and the charts take precedence.
void ImportDialog::showTab(int index)
{
    if (tabs_->isTabVisible(index))
        return;
    tabs_->setTabVisible(index, true);
    tabs_->setCurrentIndex(tabs_->isTabVisible(chartsTabIndex) ? chartsTabIndex : index);
    tabs_->show();
}

void ImportDialog::showTrace(const std::shared_ptr<const Trace>& trace)
{
    trace_ = trace;
    showSummary(trace->summary.join('\n'), TextStyle::Normal);
    fitPanel_->setEnabled(true);
    fitPanel_->showTrace(trace.get());
    optionsForm_->showOptionsNamedIn(!trace->hasWork                   ? "work-column"
                                     : hasInconsistentFit(trace.get()) ? "recorded-workers"
                                                                       : "");
    workRow_->setHidden(trace->hasWork);
    updateImportButton();
}

void ImportDialog::showReadError(const QString& message)
{
    showSummary(message, TextStyle::Bold);
    fitPanel_->showTrace(nullptr);
    optionsForm_->showOptionsNamedIn(message);
}

void ImportDialog::showSummary(const QString& text, TextStyle textStyle)
{
    QFont font;
    font.setBold(textStyle == TextStyle::Bold);
    summaryLabel_->setFont(font);
    summaryLabel_->setText(text);
    summaryLabel_->setEnabled(true);
}

void ImportDialog::updateImportButton()
{
    Settings settings;
    const bool isWorkValid = getParameter("work").codec.parse(settings, workField_->text().trimmed());
    importButton_->setEnabled(trace_ && (trace_->hasWork || isWorkValid));
}

} // namespace poolscope
