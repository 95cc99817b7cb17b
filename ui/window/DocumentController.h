#pragma once

#include "ui/session/Session.h"

class QMainWindow;
class QMenu;

namespace poolscope {

class JobProgressBar;

/// Opens, imports and saves the session's scenario. A failed load leaves the session unchanged.
class DocumentController : public QObject {
public:
    DocumentController(Session& session, QMainWindow& window);

    void addFileActions(QMenu& menu);
    /// Adds Undo and Redo.
    void addEditActions(QMenu& menu);

    /// `index` refers to getPresetPaths().
    void openPreset(int index);
    /// Reads the trace again in the background, for a summary in the current language.
    void translateTraceSummary();

    /// Loads the trace first, if there is one. `file` is the version that `scenario` was parsed from, if any.
    void startScenario(const Scenario& scenario, const FileVersion& file);
    /// Opens a .toml file as a scenario, and imports any other files as one trace.
    void openDroppedFiles(const QStringList& paths);
    /// Prompts to save unsaved changes. Returns false if the user cancels or the save fails.
    bool confirmClose();

private:
    /// Like confirmClose(), but only for a scenario that has a file. Undo restores any other.
    bool confirmDiscard();
    void openScenario(const QString& path);
    void importTrace(const QStringList& paths);
    /// Prompts for a path if `path` is empty. Returns whether the file was written.
    bool saveScenario(QString path);
    enum class ConflictResolution { Overwrite, SaveAs, Cancel };
    ConflictResolution promptConflictResolution(const QString& path);
    void populateRecentMenu(QMenu& menu);
    void commitFocusedField();
    void updateWindowTitle();

    Session& session_;
    QMainWindow& window_;
    JobProgressBar* jobProgressBar_;
};

} // namespace poolscope
