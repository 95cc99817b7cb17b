#pragma once

#include "core/config/Parameter.h"
#include "core/engine/Engine.h"
#include "ui/session/EditHistory.h"
#include "ui/session/FileVersion.h"
#include "ui/session/PinnedRun.h"

#include <QObject>
#include <QTimer>

namespace poolscope {

/// The open scenario and its run. Polls the engine for one snapshot per frame, which the views display.
///
/// A mutator throws an InputError and has no effect if the resulting scenario would be invalid.
/// Each change of the scenario is a step in getHistory(); injected faults and playback commands are not.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(const Scenario& scenario);

    const Snapshot& getSnapshot() const { return snapshot_; }
    const TimeSeries& getTimeSeries() const { return timeSeries_; }
    const Settings& getSettings() const { return snapshot_.settings; }
    PinnedRun& getPinnedRun() { return pinnedRun_; }

    /// The scenario at the start of the run.
    const Scenario& getScenario() const { return scenario_; }
    /// The scenario with user input and injected faults as scripted events. Replays exactly in virtual time.
    Scenario getRecordedScenario() const;
    /// The scenario with each user input event applied to its initial settings.
    Scenario getScenarioWithOverrides() const;
    /// The input of sizing and comparison: the current pool parameters with the scripted workload. Excludes
    /// pool events that were already applied, and events overridden by user input.
    Scenario getEffectiveScenario() const;

    /// Replaces the scenario and starts its run.
    void open(const Scenario& scenario, const FileVersion& file = {});
    /// `index` refers to getPresetPaths().
    void openPreset(int index);
    /// Empty unless the scenario is a preset with its original title and notes, and has no file.
    std::optional<int> getPresetIndex() const { return getPath().isEmpty() ? presetIndex_ : std::nullopt; }
    /// Translates the title and notes of a preset into the current language.
    void translatePreset();
    /// Replaces the trace with a copy that has the same requests and a summary in the current language.
    void setTranslatedTrace(std::shared_ptr<const Trace> trace);
    EditHistory& getHistory() { return history_; }
    /// Restarts with a modified version of the open scenario.
    void restartWithScenario(const Scenario& scenario);
    void reset() { startRun(getScenarioWithOverrides()); }
    void replay() { startRun(getRecordedScenario()); }

    void setDescription(const QString& title, const QString& notes);
    /// Does not restart the run.
    void setTargets(const Targets& targets);

    /// The scenario's file; empty if it has none.
    const QString& getPath() const { return file_.getPath(); }
    /// The version of that file that was last opened or saved.
    const FileVersion& getFileVersion() const { return file_; }
    /// The trace file; empty if the scenario has none.
    QStringList getTracePaths() const { return scenario_.settings.trace.getPaths(); }
    bool isModified() const { return editCount_ != savedEditCount_; }
    /// Incremented by every edit.
    int getEditCount() const { return editCount_; }
    void markModified();
    void markSaved(const FileVersion& file);

    /// Applies a runtime parameter to the current run. Any other parameter restarts the run.
    void setParameter(const Parameter& parameter, const QString& value);
    /// Like setParameter(), but if future events set `parameter`, removes its events and restarts the run.
    void overrideParameter(const Parameter& parameter, const QString& value);
    void injectBurst(double factor, Duration duration);
    void injectStall(Duration duration);

    bool isRunning() const { return snapshot_.state == Snapshot::State::Running; }
    void setPaused(bool paused);
    double getSpeed() const { return speed_; }
    void setSpeed(double speed);
    void skip(Duration duration);

    /// If `isObserved` is false, polls at a lower rate and does not emit frameReady().
    void setObserved(bool isObserved);
    /// Polls the engine immediately.
    void refresh();

signals:
    /// There is a new snapshot.
    void frameReady();
    void settingsChanged();
    /// The run began, paused, resumed, ended or failed, or its speed changed.
    void stateChanged();
    void timelineChanged();
    void skipStarted(Duration duration);
    void started();
    /// The user changed the scenario.
    void edited();
    /// A different scenario replaced the open one. Follows started().
    void opened();
    void saved();
    /// Undo, redo or translation changed the title, notes, targets or trace summary, with no restart.
    void metadataChanged();

private:
    struct Document {
        Scenario scenario;
        FileVersion file;
        std::optional<int> presetIndex;
        bool isModified = false;
    };

    /// The recorded scenario with its original duration.
    Scenario getReplayScenario() const;
    void openDocument(Document document);
    void swapDocument(Document& document);
    void setRuntimeParameter(const Parameter& parameter, const QString& value);
    void restartUndoably(const QString& label, const Scenario& scenario, Scenario previousScenario);
    void startRun(const Scenario& scenario);
    void scheduleEvents(const Timeline& events);

    Scenario scenario_;
    FileVersion file_;
    std::optional<int> presetIndex_;
    EditHistory history_;
    int editCount_ = 0;
    int savedEditCount_ = 0;
    std::unique_ptr<Engine> engine_;
    Snapshot snapshot_;
    TimeSeries timeSeries_;
    PinnedRun pinnedRun_;
    double speed_ = 1;
    bool isObserved_ = true;
    QTimer frameTimer_;
};

} // namespace poolscope
