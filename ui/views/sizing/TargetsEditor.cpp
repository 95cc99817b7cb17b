#include "ui/views/sizing/TargetsEditor.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/experiment/MetricScope.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListView>
#include <QStandardItemModel>

#include <ranges>

namespace poolscope {
namespace {

constexpr int targetColumnCount = 3;

/// A name that the scenario lacks is added, so that its target is kept and reported.
void selectClass(QComboBox& comboBox, const QString& name)
{
    if (!name.isEmpty() && comboBox.findData(name) < 0)
        comboBox.addItem(name, name);
    comboBox.setCurrentIndex(name.isEmpty() ? 0 : comboBox.findData(name));
}

} // namespace

TargetsEditor::TargetsEditor(Session& session) : session_(session), grid_(new QGridLayout(this))
{
    grid_->setHorizontalSpacing(14);
    grid_->addWidget(createLabel(Tr::tr("Targets"), TextStyle::Bold), 0, 0);
    grid_->setColumnStretch(targetColumnCount + 1, 1);
    for (const auto signal : {&Session::started, &Session::metadataChanged})
        connect(&session, signal, this, &TargetsEditor::loadTargets);
    connect(&session, &Session::edited, this, &TargetsEditor::updateChoices);
    loadTargets();
}

Targets TargetsEditor::getTargets() const
{
    Targets targets;
    for (const Row& row : rows_) {
        const QString className = row.trafficClass->currentData().toString();
        if (!row.limit->text().trimmed().isEmpty())
            targets.push_back(Target::parse((className.isEmpty() ? "" : className + ":") +
                                            row.metric->currentData().toString() +
                                            row.relation->currentData().toString() + row.limit->text()));
    }
    return targets;
}

std::optional<Targets> TargetsEditor::tryGetTargets() const
{
    try {
        return getTargets();
    } catch (const InputError&) {
        return {};
    }
}

void TargetsEditor::loadTargets()
{
    Targets targets = session_.getScenario().targets;
    if (targets.empty())
        targets = {Target::parse("wait.p99<=100ms"), Target::parse("loss<=0.1%")};
    if (tryGetTargets() == targets)
        return updateChoices();
    for (; rows_.size() > targets.size() + 1; rows_.pop_back())
        delete rows_.back().container;
    while (rows_.size() <= targets.size())
        appendRow();
    for (const auto& [row, target] : std::views::zip(rows_, targets)) {
        selectClass(*row.trafficClass, target.metric->className);
        row.metric->setCurrentIndex(row.metric->findData(target.metric->getOverallMetric().name));
        row.relation->setCurrentIndex(int{target.isLowerBound});
        row.limit->setText(target.toString().section('=', -1));
    }
    rows_.back().limit->clear();
    selectClass(*rows_.back().trafficClass, {});
    updateChoices();
    emit changed();
}

void TargetsEditor::storeTargets()
{
    if (std::ranges::none_of(rows_, [](const Row& row) { return row.limit->text().trimmed().isEmpty(); }))
        appendRow();
    updateChoices();
    if (const std::optional<Targets> targets = tryGetTargets())
        session_.setTargets(*targets);
    emit changed();
}

void TargetsEditor::updateChoices()
{
    const Scenario scenario = session_.getEffectiveScenario();
    QStringList classNames;
    for (const TrafficClass& trafficClass : scenario.getClasses())
        classNames << trafficClass.name;
    // A row with a class is wider.
    const int columnCount = classNames.isEmpty() ? targetColumnCount : targetColumnCount - 1;
    for (int index = 0; const Row& row : rows_) {
        const QString className = row.trafficClass->currentData().toString();
        while (row.trafficClass->count() > 1)
            row.trafficClass->removeItem(1);
        for (const QString& name : std::as_const(classNames))
            row.trafficClass->addItem(name, name);
        selectClass(*row.trafficClass, className);
        row.trafficClass->setVisible(row.trafficClass->count() > 1);
        filterComboBox(*row.metric, [&](const QString& name) {
            const Metric& metric = getMetric(name);
            return findMetricObstacle(scenario, metric).isEmpty() &&
                   (className.isEmpty() || metric.isPerClass());
        });
        grid_->removeWidget(row.container);
        grid_->addWidget(row.container, index / columnCount, 1 + index % columnCount);
        ++index;
    }
}

void TargetsEditor::appendRow()
{
    const auto index = static_cast<int>(rows_.size());
    const Row row{new QWidget, new QComboBox, createMetricComboBox("latency.p95"), new QComboBox,
                  new QLineEdit};
    row.trafficClass->addItem(Tr::tr("All classes"), QString());
    row.trafficClass->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    row.trafficClass->setMinimumContentsLength(9);
    row.trafficClass->setObjectName(QString("targetClass%1").arg(index + 1));
    row.trafficClass->setAccessibleName(Tr::tr("Class of target %1").arg(index + 1));
    row.relation->addItem("≤", "<=");
    row.relation->addItem("≥", ">=");
    row.metric->setAccessibleName(Tr::tr("Figure of target %1").arg(index + 1));
    row.relation->setAccessibleName(Tr::tr("Relation of target %1").arg(index + 1));
    row.limit->setAccessibleName(Tr::tr("Limit of target %1").arg(index + 1));
    row.limit->setObjectName(QString("target%1").arg(index + 1));
    row.limit->setPlaceholderText(Tr::tr("not used"));
    row.limit->setFixedWidth(fontMetrics().horizontalAdvance('0') * 9);
    // Only user input emits these signals, so loadTargets() does not modify the scenario.
    connect(row.metric, &QComboBox::activated, this, [this, row] {
        row.relation->setCurrentIndex(int{row.metric->currentData() == "goodput"});
        storeTargets();
    });
    connect(row.trafficClass, &QComboBox::activated, this, &TargetsEditor::storeTargets);
    connect(row.relation, &QComboBox::activated, this, &TargetsEditor::storeTargets);
    connect(row.limit, &QLineEdit::textEdited, this, &TargetsEditor::storeTargets);

    row.container->setLayout(createRow({row.trafficClass, row.metric, row.relation, row.limit}));
    row.container->layout()->setContentsMargins({});
    row.container->layout()->setSpacing(3);
    grid_->addWidget(row.container, index / targetColumnCount, 1 + index % targetColumnCount);
    if (!rows_.empty()) {
        setTabOrder(rows_.back().limit, row.trafficClass);
        setTabOrder(row.trafficClass, row.metric);
        setTabOrder(row.metric, row.relation);
        setTabOrder(row.relation, row.limit);
    }
    rows_.push_back(row);
}

QComboBox* createMetricComboBox(const QString& selectedName)
{
    auto* comboBox = new QComboBox;
    for (const Metric& metric : getMetrics())
        comboBox->addItem(Tr::tr(metric.label), metric.name);
    comboBox->setCurrentIndex(comboBox->findData(selectedName));
    comboBox->setMaxVisibleItems(comboBox->count());
    comboBox->setMinimumWidth(100);
    return comboBox;
}

void filterComboBox(QComboBox& comboBox, const std::function<bool(const QString&)>& isOffered)
{
    for (int index = 0; index < comboBox.count(); ++index) {
        const bool isShown = isOffered(comboBox.itemData(index).toString());
        // The keyboard skips disabled items, and the list omits hidden ones.
        static_cast<QStandardItemModel*>(comboBox.model())->item(index)->setEnabled(isShown);
        static_cast<QListView*>(comboBox.view())->setRowHidden(index, !isShown);
    }
}

} // namespace poolscope
