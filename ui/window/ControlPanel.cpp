#include "ui/window/ControlPanel.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/report/TraceReport.h"
#include "ui/session/Preferences.h"
#include "ui/widgets/ParameterSlider.h"
#include "ui/widgets/Widgets.h"
#include "ui/window/ClassEditor.h"
#include "ui/window/NotesCard.h"

#include <QScrollBar>

#include <cmath>
#include <utility>

namespace poolscope {

namespace {

/// The N of arrivals=closed:N, as a parameter with a slider of its own.
const Parameter& getClientsParameter()
{
    static const Parameter parameter{
        "clients",
        Parameter::Scope::Runtime,
        Parameter::Group::Arrivals,
        QT_TRANSLATE_NOOP("Tr", "Clients"),
        QT_TRANSLATE_NOOP("Tr",
                          "How many clients each send a request, wait for its outcome, and then think."),
        {.kind = Parameter::Kind::Integer,
         .parse = {},
         .serialize = [](const Settings& settings) { return QString::number(settings.arrivals.clientCount); },
         .describeSyntax = {},
         .range = {{1, 1e6, false, [](const Settings& settings) { return settings.arrivals.clientCount; },
                    [](const Settings&, double count) { return serializeValue(std::round(count)); }}}}};
    return parameter;
}

bool isControlApplicable(const QString& name, const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    if (name == "clients")
        return settings.isClosedLoop();
    if (const std::vector<TrafficClass> classes = scenario.getClasses();
        name == "work" && !classes.empty() &&
        std::ranges::all_of(classes, [](const TrafficClass& entry) { return entry.work.has_value(); }))
        return false;
    return getParameter(name).hasEffect(settings) && !scenario.isSuppliedByTrace(name) &&
           (name != "adaptive-after" || settings.order == QueueDiscipline::Adaptive) &&
           (name != "backoff" || settings.retries > 0) &&
           (name != "connection-barging" || settings.connectionFraction == 1);
}

QWidget* createEmptyCard()
{
    auto* card = new Card;
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(10, 8, 10, 10);
    layout->setSpacing(8);
    return card;
}

} // namespace

ControlPanel::ControlPanel(Session& session)
    : session_(session), rateHintLabel_(createParagraph({}, TextStyle::Secondary)),
      moreSettingsButton_(createDisclosureButton(Tr::tr("More settings"))),
      classEditor_(new ClassEditor(session))
{
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 4, 2, 8);
    layout->setSpacing(8);
    QWidget* producerGroup = createGroup(Tr::tr("Producer"), {"rate", "clients", "think"});
    producerGroup->layout()->addWidget(rateHintLabel_);
    layout->addWidget(producerGroup);
    layout->addWidget(createGroup(Tr::tr("Consumers"), {"max-wait", "max-work", "min-workers", "work"}));
    layout->addWidget(createGroup(Tr::tr("Buffer"), {"buffer", "overflow", "ttl"}));
    layout->addWidget(new NotesCard(session));
    layout->addWidget(moreSettingsButton_);

    collapsibleGroups_ = {
        {createGroup(Tr::tr("Pool"),
                     {"system", "pool", "idle-timeout", "idle-order", "spawn-time", "spawn-concurrency",
                      "autoscale-target", "autoscale-interval", "autoscale-window"}),
         [](const Scenario& scenario) { return scenario.settings.hasWorkerPool(); }},
        {createGroup(Tr::tr("Traffic"), {"arrivals", "scale", "fetch"})},
        {createClassGroup(), [](const Scenario& scenario) { return !scenario.getClasses().empty(); }},
        {createGroup(Tr::tr("Shared resources"),
                     {"connections", "connection-fraction", "connection-timeout", "connection-barging",
                      "cores", "cpu-fraction", "contention", "coherency"}),
         [](const Scenario& scenario) { return scenario.settings.hasSharedResources(); }},
        {createGroup(Tr::tr("Under overload"),
                     {"stale", "order", "adaptive-after", "retries", "backoff", "retry-budget"})},
        {createGroup(Tr::tr("Run (a change restarts it)"), {"seed", "duration", "warmup"})}};
    for (const CollapsibleGroup& group : collapsibleGroups_)
        layout->addWidget(group.widget);
    layout->addStretch();
    moreSettingsButton_->setChecked(preferences::isMoreSettingsExpanded());
    connect(moreSettingsButton_, &QToolButton::toggled, this, &ControlPanel::resetCollapsibleGroups);
    connect(moreSettingsButton_, &QToolButton::toggled, this, &preferences::setMoreSettingsExpanded);

    setObjectName("controls");
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(fontInfo().pixelSize() * 24 + verticalScrollBar()->sizeHint().width());

    connect(&session, &Session::settingsChanged, this, &ControlPanel::updateDisplay);
    connect(&session, &Session::started, this, &ControlPanel::updateDisplay);
    connect(&session, &Session::started, this, &ControlPanel::clearErrors);
    connect(&session, &Session::opened, this, &ControlPanel::fitSliderRanges);
    connect(&session, &Session::opened, this, &ControlPanel::resetCollapsibleGroups);
    connect(&session, &Session::frameReady, this, &ControlPanel::updateRateHint);
    updateDisplay();
}

ControlPanel::~ControlPanel()
{
    for (QSlider* slider : findChildren<QSlider*>())
        slider->setSliderDown(false);
}

QWidget* ControlPanel::createGroup(const QString& title, const QStringList& parameterNames)
{
    QWidget* card = createEmptyCard();
    QLayout* layout = card->layout();
    layout->addWidget(createLabel(title, TextStyle::Bold));
    for (const QString& name : parameterNames) {
        controls_[name] = createControl(name);
        layout->addWidget(controls_[name]);
        if (name == "rate" || name == "work") {
            QLabel* label = traceValueLabels_[name] = createParagraph();
            // A long file name must not widen the panel.
            label->setMinimumWidth(1);
            layout->addWidget(label);
        }
    }
    return card;
}

QWidget* ControlPanel::createClassGroup()
{
    QWidget* card = createEmptyCard();
    card->layout()->addWidget(classEditor_);
    return card;
}

ParameterControl* ControlPanel::createControl(const QString& name)
{
    const bool isClientCount = name == "clients";
    auto* control =
        new ParameterControl(isClientCount ? getClientsParameter() : getParameter(name),
                             [this, name, isClientCount](const QString& value) {
                                 session_.setParameter(getParameter(isClientCount ? "arrivals" : name),
                                                       isClientCount ? "closed:" + value : value);
                                 return session_.getSettings();
                             });
    if (const ParameterSlider* slider = control->getSlider()) {
        connect(slider, &QSlider::sliderPressed, &session_.getHistory(), &EditHistory::beginGroup);
        connect(slider, &QSlider::sliderReleased, &session_.getHistory(), &EditHistory::endGroup);
    }
    return control;
}

void ControlPanel::resetCollapsibleGroups()
{
    for (CollapsibleGroup& group : collapsibleGroups_)
        group.wasUsed = false;
    updateDisplay();
}

void ControlPanel::updateCollapsibleGroups(const Scenario& scenario)
{
    for (CollapsibleGroup& group : collapsibleGroups_) {
        group.wasUsed = group.wasUsed || (group.isUsed && group.isUsed(scenario));
        group.widget->setVisible(group.wasUsed || moreSettingsButton_->isChecked());
    }
}

void ControlPanel::clearErrors()
{
    classEditor_->clearError();
    for (ParameterControl* control : std::as_const(controls_))
        control->clearError();
}

void ControlPanel::fitSliderRanges()
{
    for (const ParameterControl* control : std::as_const(controls_)) {
        if (ParameterSlider* slider = control->getSlider())
            slider->resetRange();
    }
    updateDisplay();
}

/// Marks, for each parameter, the value at which utilization is 1 with the others unchanged.
void ControlPanel::updateCapacities(const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    const std::vector<TrafficClass> classes = scenario.getClasses();
    const bool hasBulkhead =
        std::ranges::any_of(classes, [](const TrafficClass& entry) { return entry.maxWork.has_value(); });
    const bool hasClassWork =
        std::ranges::any_of(classes, [](const TrafficClass& entry) { return entry.work.has_value(); });
    const bool neverGrows = settings.pool == PoolKind::QueueFirst && settings.buffer == maxBufferCapacity &&
                            settings.minWorkers < settings.maxWork;
    // In these cases no formula gives the capacity, or the traffic adapts to it.
    const bool isCapacityKnown = !hasBulkhead && !neverGrows && !settings.hasEditedScheme() &&
                                 !settings.isClosedLoop() &&
                                 settings.overflow != OverflowPolicy::CallerRuns &&
                                 (!settings.connections || settings.connectionFraction == 1);
    const auto setCapacity = [&](const QString& name, double capacity, bool isLinear = true) {
        const bool isShown = isCapacityKnown && isLinear && std::isfinite(capacity) && capacity > 0;
        controls_[name]->getSlider()->setCapacity(isShown ? std::optional(capacity) : std::nullopt);
    };
    const Utilization utilization = scenario.getUtilization();
    setCapacity("rate", 1 / scenario.getUtilization(settings.scale).getMax());
    setCapacity("scale", settings.scale / utilization.getMax());
    setCapacity("max-wait", settings.maxWait * utilization.fetch, !settings.hasRepairedScheme());
    setCapacity("max-work", scenario.getLoad(),
                !settings.hasSharedResources() && scenario.getMaxConcurrency() == settings.maxWork);
    setCapacity("work", scenario.getMeanWorkSeconds() / utilization.work, !hasClassWork);
}

void ControlPanel::updateDisplay()
{
    const Scenario scenario = session_.getScenario().copyWithSettings(session_.getSettings());
    const Settings& settings = scenario.settings;
    if (std::exchange(displayedSystem_, settings.system) != settings.system)
        return fitSliderRanges();
    updateCapacities(scenario);
    for (ParameterControl* control : std::as_const(controls_))
        control->updateDisplay(settings);
    updateVisibility(scenario);
    updateCollapsibleGroups(scenario);
    updateUnits(settings);
    updateRateHint();
}

void ControlPanel::updateVisibility(const Scenario& scenario)
{
    const Settings& settings = scenario.settings;
    for (const auto& [name, control] : controls_.asKeyValueRange()) {
        control->setVisible(isControlApplicable(name, scenario));
        // A hidden slider receives no mouse release, which would leave its undo group open.
        if (control->isHidden() && control->getSlider())
            control->getSlider()->setSliderDown(false);
    }
    for (const auto& [name, label] : traceValueLabels_.asKeyValueRange())
        label->setVisible(scenario.isSuppliedByTrace(name));
    if (scenario.trace) {
        traceValueLabels_["rate"]->setText(
            Tr::tr(
                "Rate P: %1 items/s on average, from %2. Traffic scale, under More settings, multiplies it.")
                .arg(formatValue(settings.scale * scenario.trace->getMeanRate()),
                     describeTraceFiles(settings.trace)));
        traceValueLabels_["work"]->setText(Tr::tr("Work time: %1 on average, from the trace.")
                                               .arg(formatValue(fromSeconds(scenario.getMeanWorkSeconds()))));
    }
    controls_["rate"]->setEnabled(!settings.isSaturated());
}

void ControlPanel::updateUnits(const Settings& settings)
{
    controls_["rate"]->setUnitText(Tr::tr("items/s") +
                                   (settings.scale == 1 ? "" : " × " + formatValue(settings.scale)));
    // A system's own names are long, and need no unit.
    const QString workerUnit = settings.system != SystemKind::None ? QString()
                               : settings.hasWorkerPool()          ? Tr::tr("workers")
                                                                   : Tr::tr("permits");
    controls_["max-work"]->setUnitText(workerUnit);
    const bool isCapped = getParameter("min-workers").codec.range->getNumber(settings) > settings.maxWork;
    controls_["min-workers"]->setUnitText(isCapped ? Tr::tr("(%1 apply)").arg(settings.maxWork) : workerUnit);
}

void ControlPanel::updateRateHint()
{
    const Snapshot& snapshot = session_.getSnapshot();
    const Settings& settings = snapshot.settings;
    const double achievedRate =
        roundToDigits(snapshot.recent.computeRate(snapshot.recent.counts.produced), 2);
    QString hint;
    if (snapshot.isProducerLagging && snapshot.recent.hasEnoughData())
        hint = Tr::tr("This machine achieves only %1 items/s.").arg(formatValue(achievedRate));
    else if (settings.isSaturated())
        hint = Tr::tr("An endless backlog has no rate.");
    rateHintLabel_->setText(hint);
    rateHintLabel_->setHidden(hint.isEmpty());
}

} // namespace poolscope
