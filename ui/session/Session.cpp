#include "ui/session/Session.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/config/System.h"
#include "core/io/Presets.h"
#include "ui/session/ParameterChange.h"

#include <QHash>
#include <QScopeGuard>

namespace poolscope {
namespace {

constexpr auto frameInterval = 16ms;
constexpr auto hiddenPollInterval = 500ms;

/// Changes of one numeric parameter in quick succession, as from a slider drag, form one timeline entry.
Timeline markContinuedInput(Timeline events, const Snapshot& snapshot, double speed)
{
    using enum TimelineEvent::Origin;
    const Duration maxGap = scaleDuration(2s, std::clamp(speed, 1.0, 1000.0));
    for (TimelineEvent& event : events) {
        const auto isRecentInput = [&](const TimelineEvent& earlier) {
            return earlier.origin == UserInput && earlier.name == event.name &&
                   snapshot.now - earlier.getEndTime() < maxGap;
        };
        if (event.origin == UserInput && getParameter(event.name).codec.range &&
            std::ranges::any_of(snapshot.timeline, isRecentInput))
            event.origin = ContinuedInput;
    }
    return events;
}

/// Whether `action` completes without an InputError.
bool tryAction(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

Session::Session(const Scenario& scenario)
{
    frameTimer_.setTimerType(Qt::PreciseTimer);
    frameTimer_.setInterval(frameInterval);
    connect(&frameTimer_, &QTimer::timeout, this, &Session::refresh);
    startRun(scenario);
}

Scenario Session::getRecordedScenario() const
{
    Scenario recorded = scenario_;
    recorded.timeline = snapshot_.timeline;
    bool hasUserInput = false;
    for (TimelineEvent& event : recorded.timeline)
        hasUserInput =
            std::exchange(event.origin, TimelineEvent::Origin::Scripted) != TimelineEvent::Origin::Scripted ||
            hasUserInput;
    // End the replay at the current time, so that its report equals the displayed one.
    Settings& settings = recorded.settings;
    if (hasUserInput && snapshot_.now > std::max(settings.warmup, settings.duration.value_or(0ns)) &&
        !settings.hasTrace())
        settings.duration = snapshot_.now;
    return recorded;
}

Scenario Session::getScenarioWithOverrides() const
{
    Scenario result = scenario_;
    for (const TimelineEvent& event : snapshot_.timeline) {
        if (event.origin == TimelineEvent::Origin::UserInput)
            event.applyTo(result.settings);
    }
    return result;
}

Scenario Session::getEffectiveScenario() const
{
    Scenario result = scenario_;
    QHash<QString, Duration> overrideTimes;
    for (const TimelineEvent& event : snapshot_.timeline) {
        const bool isAppliedPoolEvent =
            event.getEndTime() <= snapshot_.now && !event.isStall() && !getParameter(event.name).isWorkload();
        if (event.origin == TimelineEvent::Origin::UserInput || isAppliedPoolEvent) {
            event.applyTo(result.settings);
            overrideTimes[event.name] = event.time;
        }
    }
    result.timeline.removeIf(
        [&](const TimelineEvent& event) { return event.time <= overrideTimes.value(event.name, -1ns); });
    // The current pool can conflict with an earlier workload, as overflow=block does with a closed loop.
    const bool hasAppliedEvents = result.timeline.size() < scenario_.timeline.size();
    return !hasAppliedEvents || tryAction([&] { result.validate(); }) ? result : getScenarioWithOverrides();
}

Scenario Session::getReplayScenario() const
{
    Scenario result = getRecordedScenario();
    result.settings.duration = scenario_.settings.duration;
    return result;
}

void Session::open(const Scenario& scenario, const FileVersion& file)
{
    openDocument({scenario, file, {}});
}

void Session::openPreset(int index)
{
    openDocument({readPreset(getPresetPaths().at(index)), {}, index});
}

void Session::openDocument(Document document)
{
    document.scenario.validate();
    swapDocument(document);
    history_.recordEdit({Tr::tr("opening a scenario"),
                         [this, other = std::move(document)]() mutable { swapDocument(other); }});
    setPaused(false);
}

void Session::swapDocument(Document& document)
{
    // A file keeps the user input as events, which saving would have written.
    const Document next =
        std::exchange(document, {getPath().isEmpty() ? getScenarioWithOverrides() : getReplayScenario(),
                                 file_, presetIndex_, isModified()});
    file_ = next.file;
    presetIndex_ = next.presetIndex;
    ++editCount_;
    if (!next.isModified)
        savedEditCount_ = editCount_;
    startRun(next.scenario);
    translatePreset();
    emit opened();
}

void Session::translatePreset()
{
    if (const std::optional<int> index = getPresetIndex()) {
        const Scenario preset = readPreset(getPresetPaths().at(*index));
        scenario_.title = preset.title;
        scenario_.notes = preset.notes;
        emit metadataChanged();
    }
}

void Session::setTranslatedTrace(std::shared_ptr<const Trace> trace)
{
    scenario_.trace = std::move(trace);
    emit metadataChanged();
}

void Session::restartWithScenario(const Scenario& scenario)
{
    restartUndoably(Tr::tr("editing the timeline"), scenario, getReplayScenario());
}

void Session::restartUndoably(const QString& label, const Scenario& scenario, Scenario previousScenario)
{
    startRun(scenario);
    history_.recordEdit({label, [this, other = std::move(previousScenario)]() mutable {
                             startRun(std::exchange(other, getReplayScenario()));
                             translatePreset();
                             markModified();
                         }});
    markModified();
}

void Session::setDescription(const QString& title, const QString& notes)
{
    if (title == scenario_.title && notes == scenario_.notes)
        return;
    history_.recordEdit({Tr::tr("editing the description"),
                         [this, otherTitle = std::exchange(scenario_.title, title),
                          otherNotes = std::exchange(scenario_.notes, notes),
                          otherPresetIndex = std::exchange(presetIndex_, {})]() mutable {
                             std::swap(scenario_.title, otherTitle);
                             std::swap(scenario_.notes, otherNotes);
                             std::swap(presetIndex_, otherPresetIndex);
                             emit metadataChanged();
                             markModified();
                         },
                         true});
    markModified();
}

void Session::setTargets(const Targets& targets)
{
    if (targets == scenario_.targets)
        return;
    history_.recordEdit({Tr::tr("editing the targets"),
                         [this, other = std::exchange(scenario_.targets, targets)]() mutable {
                             std::swap(scenario_.targets, other);
                             emit metadataChanged();
                             markModified();
                         },
                         true});
    markModified();
}

void Session::markModified()
{
    ++editCount_;
    emit edited();
}

void Session::markSaved(const FileVersion& file)
{
    file_ = file;
    savedEditCount_ = editCount_;
    emit saved();
}

void Session::setParameter(const Parameter& parameter, const QString& value)
{
    Settings updatedSettings = getSettings();
    parameter.assign(updatedSettings, value);
    if (updatedSettings == getSettings())
        return;
    Scenario updatedScenario = getScenarioWithOverrides();
    changeParameter(updatedScenario, parameter, value);
    if (parameter.scope != Parameter::Scope::Runtime)
        return restartUndoably(getParameterLabel(parameter, getSettings()), updatedScenario,
                               getScenarioWithOverrides());

    history_.beginGroup();
    const QScopeGuard groupGuard([this] { history_.endGroup(); });
    if (const auto requiredChange = findRequiredChange(updatedSettings, parameter)) {
        // Neither change is applied unless both are valid.
        requiredChange->applyTo(updatedScenario.settings);
        requiredChange->applyTo(updatedSettings);
        updatedScenario.validate();
        Scenario{updatedSettings}.validate();
        setRuntimeParameter(getParameter(requiredChange->name), requiredChange->value);
    }
    setRuntimeParameter(parameter, parameter.serialize(updatedSettings));
}

/// Undo applies the previous value to the current run. It restarts with the previous timeline instead if that
/// value is no longer valid, or if the user input has become scripted since and would set the value again.
void Session::setRuntimeParameter(const Parameter& parameter, const QString& value)
{
    const auto applyValue = [this, &parameter](const QString& newValue) {
        // reset() must always have a valid scenario.
        Scenario updatedScenario = getScenarioWithOverrides();
        parameter.assign(updatedScenario.settings, newValue);
        updatedScenario.validate();
        scheduleEvents({{0ns, parameter.name, newValue, TimelineEvent::Origin::UserInput}});
    };
    auto swapValue = [this, &parameter, applyValue, otherValue = parameter.serialize(getSettings()),
                      otherScenario = getReplayScenario(), scriptedTimeline = scenario_.timeline]() mutable {
        const QString nextValue = std::exchange(otherValue, parameter.serialize(getSettings()));
        const Scenario nextScenario = std::exchange(otherScenario, getReplayScenario());
        if (std::exchange(scriptedTimeline, scenario_.timeline) == scenario_.timeline &&
            tryAction([&] { applyValue(nextValue); }))
            return;
        startRun(nextScenario);
        markModified();
    };
    applyValue(value);
    history_.recordEdit({getParameterLabel(parameter, getSettings()), std::move(swapValue)});
}

void Session::overrideParameter(const Parameter& parameter, const QString& value)
{
    if (std::ranges::none_of(scenario_.timeline, [&](const TimelineEvent& event) {
            return event.name == parameter.name && event.time > snapshot_.now;
        }))
        return setParameter(parameter, value);
    Scenario updatedScenario = getScenarioWithOverrides();
    updatedScenario.removeEvents(parameter.name);
    changeParameter(updatedScenario, parameter, value);
    if (const auto requiredChange = findRequiredChange(updatedScenario.settings, parameter))
        requiredChange->applyTo(updatedScenario.settings);
    restartUndoably(Tr::tr("overriding the timeline"), updatedScenario, getReplayScenario());
}

void Session::injectBurst(double factor, Duration duration)
{
    // Apply pending burst-end events first, so that overlapping bursts use the baseline scale.
    Settings baselineSettings = getSettings();
    for (const TimelineEvent& event : snapshot_.timeline) {
        if (event.time > snapshot_.now && event.origin == TimelineEvent::Origin::InjectedFault)
            event.applyTo(baselineSettings);
    }
    scheduleEvents(
        {{0ns, "scale", serializeValue(roundToDigits(baselineSettings.scale * factor, 6)),
          TimelineEvent::Origin::InjectedFault},
         {duration, "scale", serializeValue(baselineSettings.scale), TimelineEvent::Origin::InjectedFault}});
}

void Session::injectStall(Duration duration)
{
    scheduleEvents({{0ns, "stall", serializeValue(duration), TimelineEvent::Origin::InjectedFault}});
}

void Session::setPaused(bool paused)
{
    engine_->setPaused(paused);
    refresh();
}

void Session::setSpeed(double speed)
{
    speed_ = speed;
    engine_->setSpeed(speed);
    emit stateChanged();
}

void Session::skip(Duration duration)
{
    engine_->skip(duration);
    if (duration > 0ns)
        emit skipStarted(duration);
    refresh();
}

void Session::setObserved(bool isObserved)
{
    if (std::exchange(isObserved_, isObserved) == isObserved)
        return;
    frameTimer_.setInterval(isObserved ? frameInterval : hiddenPollInterval);
    refresh();
}

void Session::refresh()
{
    const Snapshot previousSnapshot = std::exchange(snapshot_, engine_->getSnapshot());
    timeSeries_.append(engine_->takeTimeSeries());
    pinnedRun_.extendTo(snapshot_.now);
    if (!isRunning() && !snapshot_.skipProgress)
        frameTimer_.stop();
    else if (!frameTimer_.isActive())
        frameTimer_.start();

    if (snapshot_.settings != previousSnapshot.settings)
        emit settingsChanged();
    if (snapshot_.timeline != previousSnapshot.timeline)
        emit timelineChanged();
    if (snapshot_.state != previousSnapshot.state)
        emit stateChanged();
    if (isObserved_)
        emit frameReady();
}

void Session::startRun(const Scenario& scenario)
{
    scenario.validate();
    const bool paused = snapshot_.state == Snapshot::State::Paused;
    engine_.reset();
    scenario_ = scenario;
    timeSeries_ = {};
    engine_ = Engine::start(scenario_, RecordingLevel::TimeSeriesAndActivity, paused);
    engine_->setSpeed(speed_);
    refresh();
    emit started();
}

void Session::scheduleEvents(const Timeline& events)
{
    engine_->scheduleEvents(markContinuedInput(events, snapshot_, speed_));
    refresh();
    markModified();
}

} // namespace poolscope
