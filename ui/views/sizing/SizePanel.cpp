#include "ui/views/sizing/SizePanel.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/experiment/MetricScope.h"
#include "core/report/EvaluationCsv.h"
#include "core/report/SizingReport.h"
#include "ui/render/SizingPage.h"
#include "ui/views/sizing/TargetsEditor.h"
#include "ui/widgets/ChartWidget.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/widgets/Tables.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QScrollArea>

#include <ranges>

namespace poolscope {
namespace {

constexpr auto debounceInterval = 250ms;
constexpr Duration automaticTimeBudget = 2s;

bool hasSameInputs(const SizingRequest& first, const SizingRequest& second)
{
    return first.parameter == second.parameter && first.second == second.second &&
           first.targets == second.targets && first.scenario.settings == second.scenario.settings &&
           first.scenario.timeline == second.scenario.timeline &&
           first.scenario.trace == second.scenario.trace;
}

const Parameter* findSelectedParameter(const QComboBox& comboBox)
{
    const QString name = comboBox.currentData().toString();
    return name.isEmpty() ? nullptr : &getParameter(name);
}

} // namespace

SizePanel::SizePanel(Session& session, const TargetsEditor& targets)
    : session_(session), targets_(targets), parameterComboBox_(new QComboBox), secondComboBox_(new QComboBox),
      secondLabel_(createBuddyLabel(secondComboBox_, Tr::tr("and"))), costSpinBox_(new QDoubleSpinBox),
      costLabel_(createBuddyLabel(costSpinBox_, Tr::tr("Cost ratio"))), job_(new JobProgressBar),
      apply_(createButton(Tr::tr("&Apply to the live view"), this, [this] { applyResult(); })),
      content_(new QWidget), headline_(createParagraph({}, TextStyle::Bold)), remarks_(createParagraph()),
      configuration_(createParagraph()), chartGrid_(new QGridLayout),
      table_(createTable(Tr::tr("The answer and its neighbours"))),
      method_(createParagraph({}, TextStyle::Secondary))
{
    secondComboBox_->addItem(Tr::tr("nothing else"), QString());
    for (const QString& name : sizingParameterNames) {
        parameterComboBox_->addItem(Tr::tr(getParameter(name).label), name);
        secondComboBox_->addItem(Tr::tr(getParameter(name).label), name);
    }
    for (QComboBox* comboBox : {parameterComboBox_, secondComboBox_})
        comboBox->setMinimumWidth(100);
    secondComboBox_->setObjectName("findSecond");
    costSpinBox_->setObjectName("costRatio");
    costSpinBox_->setRange(0.01, 1000);
    costSpinBox_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    costSpinBox_->setToolTip(
        Tr::tr("The cost of one unit of the second parameter, where one of the first costs 1."));
    parameterComboBox_->setObjectName("find");
    headline_->setObjectName("answer");
    remarks_->setObjectName("remarks");
    configuration_->setObjectName("configuration");
    configuration_->setFont(QFont(QFontDatabase::systemFont(QFontDatabase::FixedFont).family()));
    configuration_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* searchButton = createButton(Tr::tr("&Search longer"), this, [this] { startSearch({}); });
    searchButton->setToolTip(Tr::tr("Searches for about %1 instead of %2.")
                                 .arg(formatValue(defaultTimeBudget), formatValue(automaticTimeBudget)));

    auto* contentColumn = new QVBoxLayout(content_);
    contentColumn->setContentsMargins({});
    contentColumn->addWidget(headline_);
    contentColumn->addWidget(remarks_);
    contentColumn->addWidget(configuration_);
    contentColumn->addLayout(chartGrid_, 1);
    contentColumn->addWidget(table_);
    contentColumn->addWidget(method_);
    contentColumn->addStretch();
    auto* scrollArea = new QScrollArea;
    scrollArea->setAccessibleName(Tr::tr("Answer"));
    scrollArea->setFrameShape(QFrame::NoFrame);
    scrollArea->setWidgetResizable(true);
    scrollArea->setWidget(content_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    column->addLayout(
        createRow({createBuddyLabel(parameterComboBox_, Tr::tr("Parameter")), parameterComboBox_,
                   secondLabel_, secondComboBox_, searchButton, job_, nullptr, apply_}));
    column->addLayout(createRow({costLabel_, costSpinBox_, nullptr}));
    column->addWidget(scrollArea, 1);

    debounceTimer_.setSingleShot(true);
    debounceTimer_.setInterval(debounceInterval);
    connect(&debounceTimer_, &QTimer::timeout, this, [this] { startSearch(automaticTimeBudget); });
    for (const auto signal : {&Session::edited, &Session::started, &Session::settingsChanged})
        connect(&session, signal, this, &SizePanel::handleInputChange);
    connect(&session, &Session::metadataChanged, this, [this] {
        // A translated trace has the same requests, so the result remains valid.
        if (result_ && request_) {
            request_->scenario.trace = session_.getScenario().trace;
            showResult();
        }
    });
    connect(&targets, &TargetsEditor::changed, this, &SizePanel::handleInputChange);
    for (QComboBox* comboBox : {parameterComboBox_, secondComboBox_}) {
        connect(comboBox, &QComboBox::currentIndexChanged, this, [this] {
            if (const Parameter* second = findSelectedParameter(*secondComboBox_))
                costSpinBox_->setValue(getDefaultUnitCost(*second) /
                                       getDefaultUnitCost(*findSelectedParameter(*parameterComboBox_)));
            handleInputChange();
        });
    }
    connect(costSpinBox_, &QDoubleSpinBox::valueChanged, this, &SizePanel::handleInputChange);
    updateChoices();
    connect(job_, &JobProgressBar::failed, this, &SizePanel::showMessage);
    connect(job_, &JobProgressBar::cancelled, this, [this] {
        if (!result_)
            showMessage(Tr::tr("Cancelled."));
    });
    showMessage(Tr::tr("Searching…"));
}

void SizePanel::setActive(bool isActive)
{
    isActive_ = isActive;
    debounceTimer_.stop();
    if (isActive && !updateRequest())
        startSearch(automaticTimeBudget);
}

void SizePanel::copyState(const ExportableView& source)
{
    const auto& panel = static_cast<const SizePanel&>(source);
    parameterComboBox_->setCurrentIndex(panel.parameterComboBox_->currentIndex());
    secondComboBox_->setCurrentIndex(panel.secondComboBox_->currentIndex());
    costSpinBox_->setValue(panel.costSpinBox_->value());
    if (!panel.result_)
        return;
    request_ = panel.request_;
    result_ = panel.result_;
    showResult();
}

ExportPage SizePanel::createExportPage() const
{
    return result_ ? createSizingPage(*request_, *result_) : ExportPage();
}

std::function<QByteArray()> SizePanel::createCsvWriter() const
{
    if (!result_)
        return {};
    QStringList names{request_->parameter->name};
    QStringList secondValues;
    if (result_->pair) {
        names << request_->second->parameter->name;
        secondValues << QString::number(result_->pair->secondValue);
    }
    return [names, secondValues, result = *result_] {
        const std::vector<const Metric*> classMetrics = selectClassMetrics(result.targets);
        QByteArray csv = formatCsvHeader(names, classMetrics);
        for (const auto& [size, evaluation] : result.evaluations)
            csv += formatCsvRow(QStringList(serializeSizingValue(size)) + secondValues, evaluation,
                                result.targets, classMetrics);
        return csv;
    };
}

SizingRequest SizePanel::createRequest() const
{
    SizingRequest request{session_.getEffectiveScenario(), targets_.getTargets(),
                          findSelectedParameter(*parameterComboBox_)};
    if (const Parameter* second = findSelectedParameter(*secondComboBox_))
        request.second = {second, costSpinBox_->value()};
    if (request.targets.empty())
        throw InputError(Tr::tr("Give at least one target a limit."));
    request.scenario.settings.clock = ClockMode::Virtual;
    return request;
}

bool SizePanel::updateRequest()
{
    if (!request_)
        return false;
    try {
        const SizingRequest request = createRequest();
        if (hasSameInputs(request, *request_))
            return true;
        // Apply must not replace the result of a long search with that of a short one.
        const Parameter& parameter = *request_->parameter;
        const double value = getSizingValue(parameter, request.scenario.settings);
        SizingRequest updated = *request_;
        parameter.assign(updated.scenario.settings, serializeSizingValue(value));
        if (result_ && result_->pair) {
            const Parameter& second = *updated.second->parameter;
            if (getSizingValue(second, request.scenario.settings) != result_->pair->secondValue)
                return false;
            second.assign(updated.scenario.settings, second.serialize(request.scenario.settings));
        }
        if (!result_ || !result_->evaluations.contains(value) || !hasSameInputs(request, updated) ||
            (parameter.name == "scale" && !request.scenario.timeline.isEmpty()))
            return false;
        request_ = updated;
        result_->currentValue = value;
        if (auto& pair = result_->pair) {
            pair->currentSecondValue = pair->secondValue;
            pair->currentEvaluation = result_->evaluations.at(value);
        }
        showResult();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void SizePanel::updateChoices()
{
    const Scenario scenario = session_.getScenario().copyWithSettings(session_.getSettings());
    const auto isUsed = [&](const QString& name) {
        const Parameter& parameter = getParameter(name);
        return !scenario.isSuppliedByTrace(name) && parameter.hasEffect(scenario.settings) &&
               !std::isinf(getSizingValue(parameter, scenario.settings));
    };
    const auto offerItems = [&](QComboBox& comboBox, const std::function<bool(const QString&)>& isOffered) {
        for (const QString& name : sizingParameterNames)
            comboBox.setItemText(comboBox.findData(name),
                                 getParameterLabel(getParameter(name), scenario.settings));
        filterComboBox(comboBox, isOffered);
        if (!isOffered(comboBox.currentData().toString()))
            comboBox.setCurrentIndex(0);
    };
    offerItems(*parameterComboBox_, isUsed);
    const Parameter& first = *findSelectedParameter(*parameterComboBox_);
    offerItems(*secondComboBox_, [&](const QString& name) {
        return name.isEmpty() ||
               (isUsed(name) && name != first.name && !first.isTraffic() && !getParameter(name).isTraffic());
    });
    secondLabel_->setVisible(!first.isTraffic());
    secondComboBox_->setVisible(!first.isTraffic());
    costLabel_->setVisible(secondComboBox_->currentIndex() > 0);
    costSpinBox_->setVisible(secondComboBox_->currentIndex() > 0);
}

void SizePanel::applyResult()
{
    // The state between the two overrides of a pair discards the result, which is then restored.
    const SizingRequest request = *request_;
    const SizingResult result = *result_;
    session_.getHistory().beginGroup();
    runAndReportErrors(this, [&] {
        if (result.pair)
            session_.overrideParameter(*request.second->parameter, QString::number(result.pair->secondValue));
        session_.overrideParameter(*request.parameter, serializeValue(*result.answer));
    });
    session_.getHistory().endGroup();
    if (result.pair && !result_) {
        request_ = request;
        result_ = result;
        debounceTimer_.stop();
        handleInputChange();
    }
}

void SizePanel::handleInputChange()
{
    updateChoices();
    if (updateRequest())
        return;
    job_->cancel();
    request_.reset();
    result_.reset();
    setStale(true);
    if (isActive_)
        debounceTimer_.start();
}

void SizePanel::startSearch(std::optional<Duration> timeBudget)
{
    debounceTimer_.stop();
    try {
        SizingRequest request = createRequest();
        request.timeBudget = timeBudget;
        if (!updateRequest() || !result_) {
            request_ = request;
            result_.reset();
            setStale(true);
        }
        job_->start([request](JobControl& jobControl) { return findSize(request, jobControl); },
                    [this, request](SizingResult result) {
                        request_ = request;
                        result_ = std::move(result);
                        showResult();
                        emit searchFinished(*request.parameter, *result_);
                        // The current value can have changed during the search.
                        handleInputChange();
                    });
    } catch (const InputError& error) {
        showMessage(capitalizeMessage(error.getMessage()));
    }
}

void SizePanel::showResult()
{
    const SizingReport report(*request_, *result_);
    headline_->setText(report.headline);
    remarks_->setText((report.remarks.join('\n') + "\n" + report.configurationTitle).trimmed());
    configuration_->setText(report.configuration.join('\n'));
    configuration_->setHidden(report.configuration.isEmpty());
    method_->setText((report.method + report.traceSummary).join('\n'));
    showCharts(createSizingCurves(*request_, *result_));
    table_->setVisible(!report.rows.isEmpty());
    fillTable(*table_, report.header, report.rows);
    fitHeightToRows(*table_);
    if (result_->answer)
        table_->selectRow(
            static_cast<int>(std::ranges::find(report.sizes, *result_->answer) - report.sizes.begin()));
    setStale(false);
}

void SizePanel::showCharts(const std::vector<ChartData>& charts)
{
    constexpr int columnCount = 2;
    for (; charts_.size() > charts.size(); charts_.pop_back())
        delete charts_.back();
    while (charts_.size() < charts.size()) {
        charts_.push_back(new ChartWidget);
        charts_.back()->setMinimumHeight(fontMetrics().lineSpacing() * 12);
    }
    for (int index = 0; const auto& [widget, chart] : std::views::zip(charts_, charts)) {
        // The last chart spans the rest of its row, so that no cell is empty.
        const int column = index % columnCount;
        chartGrid_->removeWidget(widget);
        chartGrid_->addWidget(widget, index / columnCount, column, 1,
                              widget == charts_.back() ? columnCount - column : 1);
        widget->setChart(chart);
        ++index;
    }
}

void SizePanel::showMessage(const QString& message)
{
    result_.reset();
    headline_->setText(message);
    remarks_->clear();
    configuration_->hide();
    method_->clear();
    showCharts({});
    table_->hide();
    setStale(false);
}

/// A stale result stays visible, greyed out, until the next one replaces it.
void SizePanel::setStale(bool isStale)
{
    content_->setEnabled(!isStale);
    apply_->setEnabled(result_ && result_->answer);
}

} // namespace poolscope
