#include "ui/views/sizing/SweepPanel.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/experiment/MetricScope.h"
#include "core/report/EvaluationCsv.h"
#include "core/report/SizingReport.h"
#include "ui/render/SweepCharts.h"
#include "ui/views/sizing/HeatMapWidget.h"
#include "ui/views/sizing/StaleResultLabel.h"
#include "ui/views/sizing/TargetsEditor.h"
#include "ui/widgets/ChartWidget.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/JobProgressBar.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStackedLayout>

#include <ranges>

namespace poolscope {
namespace {

/// A default sweep range around the current value of `parameter`.
QString suggestRange(const Parameter& parameter, const Settings& settings)
{
    if (!parameter.codec.range) {
        QStringList values;
        for (const Parameter::Choice& choice : parameter.codec.choices)
            values << choice.value;
        return values.join(',');
    }
    // An unlimited buffer and a minimum of "all" are stored as their maximum, which is no useful centre.
    if (parameter.name == "buffer" && settings.buffer == maxBufferCapacity)
        return "0,10,30,100,300,1000,3000,10000";
    if (parameter.name == "min-workers" && 2 * settings.minWorkers > settings.maxWork)
        return QString("0..%1%2").arg(settings.maxWork).arg(settings.maxWork > 20 ? ":17" : "");
    const bool isDuration = parameter.codec.kind == Parameter::Kind::TimeSpan ||
                            parameter.codec.kind == Parameter::Kind::Distribution;
    const double currentValue =
        parameter.codec.range->getNumber(settings) > 0 ? parameter.codec.range->getNumber(settings) : 1;
    if (parameter.codec.kind == Parameter::Kind::Integer) {
        const double maxValue = std::min(std::max(2 * currentValue, 4.0), parameter.codec.range->max);
        return QString("%1..%2%3")
            .arg(parameter.codec.range->hasZero && parameter.codec.range->formatNumber(settings, 0) == "0"
                     ? "0"
                     : serializeValue(std::ceil(currentValue / 2)),
                 serializeValue(maxValue), maxValue > 20 ? ":17" : "");
    }
    const auto formatBound = [&](double value) {
        return isDuration ? serializeValue(fromSeconds(roundToDigits(value, 3)))
                          : parameter.codec.range->formatNumber(settings, roundToDigits(value, 3));
    };
    // A range that ends at 1 is that of a fraction.
    const double maxValue =
        parameter.codec.range->max == 1 ? std::min(2 * currentValue, 1.0) : 2 * currentValue;
    return formatBound(currentValue / 4) + ".." + formatBound(maxValue) + ":8";
}

} // namespace

SweepPanel::SweepPanel(Session& session, const TargetsEditor& targets)
    : session_(session), targets_(targets),
      axisControls_{createAxisControls("max-work", false), createAxisControls("buffer", true)},
      metricComboBox_(createMetricComboBox("wait.p99")), progressBar_(new JobProgressBar),
      staleLabel_(new StaleResultLabel(session, targets)), readoutLabel_(createParagraph()),
      pages_(new QStackedLayout), curveWidget_(new ChartWidget), heatMapWidget_(new HeatMapWidget)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    column->addLayout(
        createRow({createBuddyLabel(axisControls_[0].parameter, Tr::tr("Vary")), axisControls_[0].parameter,
                   axisControls_[0].values, createBuddyLabel(axisControls_[1].parameter, Tr::tr("and")),
                   axisControls_[1].parameter, axisControls_[1].values,
                   createButton(Tr::tr("&Sweep"), this, [this] { startSweep(); })}));
    column->addLayout(createRow({createBuddyLabel(metricComboBox_, Tr::tr("Show")), metricComboBox_,
                                 staleLabel_, nullptr, progressBar_}));
    column->addLayout(pages_, 1);
    column->addWidget(readoutLabel_);
    for (QWidget* page : std::initializer_list<QWidget*>{createEmptyPage(), curveWidget_, heatMapWidget_})
        pages_->addWidget(page);
    readoutLabel_->setObjectName("readout");
    readoutLabel_->setFixedHeight(fontMetrics().lineSpacing() * 2 + 2);
    readoutLabel_->setText(Tr::tr(
        "Values are a range such as 4..16, a range in steps such as 10..100:7, or a list such as 0,8,64."));

    const auto toCellIndex = [this](double position) {
        const auto count = static_cast<int>(sweep_->getAxes().front().values.size());
        return std::clamp(static_cast<int>(position * count), 0, count - 1);
    };
    connect(curveWidget_, &ChartWidget::hovered, this, [this, toCellIndex](std::optional<double> position) {
        if (!position || !sweep_)
            return curveWidget_->setCrosshair({});
        curveWidget_->setCrosshair(toCellIndex(*position),
                                   sweep_->getCellValues(toCellIndex(*position)).front());
        showCellDetails(toCellIndex(*position));
    });
    connect(curveWidget_, &ChartWidget::clicked, this,
            [this, toCellIndex](double position) { applyCell(toCellIndex(position)); });
    connect(heatMapWidget_, &HeatMapWidget::cellHovered, this, &SweepPanel::showCellDetails);
    connect(heatMapWidget_, &HeatMapWidget::cellActivated, this, &SweepPanel::applyCell);
    connect(metricComboBox_, &QComboBox::currentIndexChanged, this, &SweepPanel::updateDisplay);
    connect(progressBar_, &JobProgressBar::ticked, this, &SweepPanel::updateDisplay);
    connect(progressBar_, &JobProgressBar::failed, this, &SweepPanel::updateDisplay);
    connect(progressBar_, &JobProgressBar::failed, readoutLabel_, &QLabel::setText);
    connect(progressBar_, &JobProgressBar::cancelled, this,
            [this] { readoutLabel_->setText(Tr::tr("Cancelled.")); });
    for (const auto signal : {&Session::edited, &Session::started, &Session::metadataChanged})
        connect(&session, signal, this, &SweepPanel::updateChoices);
    updateChoices();
}

void SweepPanel::updateChoices()
{
    const Scenario scenario = session_.getEffectiveScenario();
    for (const AxisControls& controls : axisControls_) {
        for (const Parameter& parameter : getParameters()) {
            if (const int index = controls.parameter->findData(parameter.name); index >= 0)
                controls.parameter->setItemText(index, getParameterLabel(parameter, scenario.settings));
        }
        filterComboBox(*controls.parameter, [&](const QString& name) {
            return name.isEmpty() ||
                   (!scenario.isSuppliedByTrace(name) && getParameter(name).hasEffect(scenario.settings));
        });
    }
    for (const Metric* metric : selectClassMetrics(scenario.targets)) {
        if (metricComboBox_->findData(metric->name) < 0)
            metricComboBox_->addItem(metric->getLabel(), metric->name);
    }
    filterComboBox(*metricComboBox_, [&](const QString& name) {
        return findMetricObstacle(scenario, getMetric(name)).isEmpty();
    });
}

void SweepPanel::copyState(const ExportableView& source)
{
    const auto& panel = static_cast<const SweepPanel&>(source);
    answerRanges_ = panel.answerRanges_;
    for (const auto& [controls, sourceControls] : std::views::zip(axisControls_, panel.axisControls_)) {
        controls.parameter->setCurrentIndex(sourceControls.parameter->currentIndex());
        controls.values->setText(sourceControls.values->text());
        controls.values->setModified(sourceControls.values->isModified());
    }
    metricComboBox_->setCurrentIndex(
        std::max(metricComboBox_->findData(panel.metricComboBox_->currentData()), 0));
    // The job of `source` is cancelled when its window is destroyed.
    if (panel.progressBar_->isBusy())
        return startSweep();
    sweep_ = panel.sweep_;
    staleLabel_->setInputs(panel.staleLabel_->getInputs());
    updateDisplay();
}

QWidget* SweepPanel::createEmptyPage()
{
    QLabel* explanation = createParagraph(
        Tr::tr("A sweep simulates the pool at each of the values above. One parameter gives a curve, and two "
               "give a heat map that shows where the targets are met."));
    explanation->setAlignment(Qt::AlignCenter);
    auto* page = new Card;
    auto* column = new QVBoxLayout(page);
    column->addStretch();
    column->addWidget(explanation);
    column->addWidget(createButton(Tr::tr("Run this sweep"), this, [this] { startSweep(); }), 0,
                      Qt::AlignCenter);
    column->addStretch();
    return page;
}

ExportPage SweepPanel::createExportPage() const
{
    return sweep_ ? createSweepPage(sweep_, getSelectedMetric()) : ExportPage();
}

std::function<QByteArray()> SweepPanel::createCsvWriter() const
{
    if (!sweep_)
        return {};
    return [sweep = sweep_] { return toCsv(*sweep); };
}

SweepPanel::AxisControls SweepPanel::createAxisControls(const QString& selectedName, bool isOptional)
{
    const AxisControls controls{new QComboBox, new QLineEdit};
    if (isOptional)
        controls.parameter->addItem(Tr::tr("nothing else"), QString());
    for (const Parameter& parameter : getParameters()) {
        if (parameter.scope == Parameter::Scope::Runtime)
            controls.parameter->addItem(Tr::tr(parameter.label), parameter.name);
    }
    controls.parameter->setObjectName(isOptional ? "vary2" : "vary1");
    controls.values->setObjectName(controls.parameter->objectName());
    controls.values->setAccessibleName(Tr::tr("Values"));
    connect(controls.parameter, &QComboBox::currentIndexChanged, this,
            [this, controls] { updateSuggestion(controls); });
    // The suggestion tracks the current settings until the user edits the field.
    connect(&session_, &Session::started, this, [this, controls] {
        if (!controls.values->isModified())
            updateSuggestion(controls);
    });
    connect(controls.values, &QLineEdit::returnPressed, this, &SweepPanel::startSweep);
    controls.parameter->setCurrentIndex(controls.parameter->findData(selectedName));
    return controls;
}

void SweepPanel::updateSuggestion(const AxisControls& controls)
{
    const QString name = controls.parameter->currentData().toString();
    controls.values->setEnabled(!name.isEmpty());
    controls.values->setText(
        name.isEmpty() ? ""
                       : answerRanges_.value(name, suggestRange(getParameter(name), session_.getSettings())));
}

void SweepPanel::centerRangeOnAnswer(const Parameter& parameter, const SizingResult& result)
{
    answerRanges_.clear();
    if (const std::vector<double>& values = result.curveValues; result.answer && values.size() > 1)
        answerRanges_[parameter.name] = serializeValue(values.front()) + ".." +
                                        serializeValue(values.back()) +
                                        (!parameter.isTraffic() && values.back() - values.front() <= 20
                                             ? ""
                                             : ":" + QString::number(values.size()));
    for (const AxisControls& controls : axisControls_) {
        if (controls.parameter->currentData() == parameter.name && !controls.values->isModified())
            updateSuggestion(controls);
    }
}

void SweepPanel::startSweep()
{
    try {
        std::vector<SweepAxis> axes;
        for (const auto& [comboBox, values] : axisControls_) {
            if (values->isEnabled())
                axes.push_back(SweepAxis::parse(comboBox->currentData().toString() + "=" + values->text()));
        }
        StaleResultLabel::ResultInputs inputs{session_.getEffectiveScenario(), targets_.getTargets(), {}};
        sweep_ = std::make_shared<Sweep>(inputs.scenario, axes, inputs.targets);
        inputs.varied.assign_range(axes | std::views::transform(&SweepAxis::parameter));
        staleLabel_->setInputs(inputs);
    } catch (const InputError& error) {
        return readoutLabel_->setText(capitalizeMessage(error.getMessage()));
    }
    heatMapWidget_->clearHighlight();
    curveWidget_->setCrosshair({});
    readoutLabel_->setText(
        Tr::tr("Point at a cell to read it, and click it to load its settings into the live view."));
    progressBar_->start(
        [sweep = sweep_](JobControl& jobControl) {
            sweep->run(0, jobControl);
            return true;
        },
        [this](bool) { updateDisplay(); });
    updateDisplay();
}

void SweepPanel::updateDisplay()
{
    if (!sweep_)
        return;
    if (sweep_->getAxes().size() == 1)
        curveWidget_->setChart(createSweepCurve(*sweep_, getSelectedMetric()));
    else
        heatMapWidget_->setMap(HeatMap(sweep_, getSelectedMetric()));
    pages_->setCurrentIndex(static_cast<int>(sweep_->getAxes().size()));
}

void SweepPanel::showCellDetails(int cell)
{
    QStringList parts;
    for (const QString& value : sweep_->getCellValues(cell))
        parts << getParameterLabel(*sweep_->getAxes()[parts.size()].parameter,
                                   sweep_->getScenario().settings) +
                     " " + value;
    if (const auto summary = sweep_->getCells()[cell]) {
        parts << getSelectedMetric().getLabel() + " " +
                     (*summary)[getSelectedMetric()].toString(getSelectedMetric().unit);
        if (summary->isUnstable || !sweep_->getTargets().empty())
            parts << describeVerdict(*summary);
    }
    readoutLabel_->setText(parts.join("   ·   "));
}

void SweepPanel::applyCell(int cell)
{
    session_.getHistory().beginGroup();
    runAndReportErrors(this, [&] {
        for (int i = 0; const QString& value : sweep_->getCellValues(cell))
            session_.overrideParameter(*sweep_->getAxes()[i++].parameter, value);
    });
    session_.getHistory().endGroup();
}

const Metric& SweepPanel::getSelectedMetric() const
{
    return getMetric(metricComboBox_->currentData().toString());
}

} // namespace poolscope
