#include "ui/window/DocumentController.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Tr.h"

#include "core/io/ScenarioFile.h"
#include "core/io/trace/TraceReader.h"
#include "ui/session/Preferences.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/window/ActionIcon.h"
#include "ui/window/ImportDialog.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

namespace poolscope {

DocumentController::DocumentController(Session& session, QMainWindow& window)
    : QObject(&window), session_(session), window_(window), jobProgressBar_(new JobProgressBar)
{
    window.statusBar()->addPermanentWidget(jobProgressBar_);
    jobProgressBar_->hide();
    connect(jobProgressBar_, &JobProgressBar::failed, this,
            [this](const QString& message) { showError(&window_, message); });
    connect(&session, &Session::edited, this, &DocumentController::updateWindowTitle);
    connect(&session, &Session::started, this, &DocumentController::updateWindowTitle);
    connect(&session, &Session::metadataChanged, this, &DocumentController::updateWindowTitle);
    updateWindowTitle();
}

void DocumentController::addFileActions(QMenu& menu)
{
    menu.addAction(Tr::tr("&New"), QKeySequence::New, this, [this] {
        Scenario defaults;
        defaults.settings.clock = session_.getSettings().clock;
        if (confirmDiscard())
            startScenario(defaults, {});
    });
    menu.addAction(Tr::tr("&Open…"), QKeySequence::Open, this, [this] {
        openScenario(promptOpenPath(&window_, Tr::tr("Open a scenario"), Tr::tr("Scenarios (*.toml)")));
    });
    QMenu* recentMenu = menu.addMenu(Tr::tr("Open &recent"));
    connect(recentMenu, &QMenu::aboutToShow, this, [this, recentMenu] { populateRecentMenu(*recentMenu); });
    menu.addAction(Tr::tr("&Import a trace…"), Qt::CTRL | Qt::Key_I, this, [this] {
        importTrace(promptOpenPaths(
            &window_, Tr::tr("Import a trace"),
            Tr::tr("Traces (%1)")
                .arg("*.csv *.tsv *.jtl *.txt *.log *.log.* *.json *.jsonl *.ndjson *.xml *.gz")));
    });
    menu.addSeparator();
    menu.addAction(Tr::tr("&Save"), QKeySequence::Save, this, [this] { saveScenario(session_.getPath()); });
    menu.addAction(Tr::tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { saveScenario({}); });
    menu.addAction(Tr::tr("Copy as command &line"), Qt::CTRL | Qt::Key_L, this, [this] {
        commitFocusedField();
        QGuiApplication::clipboard()->setText(session_.getRecordedScenario().getCommandLine());
        window_.statusBar()->showMessage(Tr::tr("The command line is on the clipboard."), 5000);
    });
}

void DocumentController::addEditActions(QMenu& menu)
{
    EditHistory& history = session_.getHistory();
    const auto addHistoryAction = [&](QAction* action, const QString& iconName, QKeySequence::StandardKey key,
                                      void (QUndoStack::*step)()) {
        action->setIcon(getActionIcon(iconName));
        action->setShortcuts(key);
        // An exception must not propagate through the event loop.
        action->disconnect(&history);
        connect(action, &QAction::triggered, this,
                [this, step] { runAndReportErrors(&window_, [&] { (session_.getHistory().*step)(); }); });
        menu.addAction(action);
    };
    addHistoryAction(history.createUndoAction(this, Tr::tr("&Undo")), "undo", QKeySequence::Undo,
                     &QUndoStack::undo);
    addHistoryAction(history.createRedoAction(this, Tr::tr("&Redo")), "redo", QKeySequence::Redo,
                     &QUndoStack::redo);
}

void DocumentController::openPreset(int index)
{
    if (!confirmDiscard())
        return;
    jobProgressBar_->cancel();
    session_.openPreset(index);
}

void DocumentController::translateTraceSummary()
{
    const std::shared_ptr<const Trace> trace = session_.getScenario().trace;
    // Only a regular file can be read a second time.
    if (!trace || !std::ranges::all_of(session_.getTracePaths(),
                                       [](const QString& path) { return QFileInfo(path).isFile(); }))
        return;
    jobProgressBar_->start(
        [trace, options = session_.getSettings().trace](JobControl& jobControl) {
            const std::shared_ptr<const Trace> reloadedTrace = readTrace(options, jobControl);
            // If the file has changed, its summary does not describe the open trace.
            return reloadedTrace->requests == trace->requests ? reloadedTrace : trace;
        },
        [this, trace](const std::shared_ptr<const Trace>& translatedTrace) {
            if (session_.getScenario().trace == trace)
                session_.setTranslatedTrace(translatedTrace);
        });
}

void DocumentController::startScenario(const Scenario& scenario, const FileVersion& file)
{
    jobProgressBar_->cancel();
    if (scenario.settings.hasTrace() && !scenario.trace) {
        jobProgressBar_->start(
            [scenario](JobControl& jobControl) {
                Scenario scenarioWithTrace = scenario;
                scenarioWithTrace.setTrace(readTrace(scenario.settings.trace, jobControl));
                return scenarioWithTrace;
            },
            [this, file, editCount = session_.getEditCount()](const Scenario& scenarioWithTrace) {
                // The user can edit the current scenario while the trace loads.
                if (session_.getEditCount() == editCount || confirmDiscard())
                    startScenario(scenarioWithTrace, file);
            });
        return;
    }
    session_.open(scenario, file);
    preferences::addRecentFile(file.getPath());
}

void DocumentController::openDroppedFiles(const QStringList& paths)
{
    if (std::ranges::none_of(paths,
                             [](const QString& path) { return path.endsWith(".toml", Qt::CaseInsensitive); }))
        importTrace(paths);
    else if (paths.size() == 1)
        openScenario(paths.front());
    else
        showError(&window_, Tr::tr("A scenario cannot be opened together with other files."));
}

/// A field commits its text on focus loss, which menu actions and shortcuts do not cause.
void DocumentController::commitFocusedField()
{
    if (QWidget* field = window_.focusWidget(); field && field->hasFocus()) {
        field->clearFocus();
        field->setFocus();
    }
}

bool DocumentController::confirmDiscard()
{
    commitFocusedField();
    return session_.getPath().isEmpty() || confirmClose();
}

bool DocumentController::confirmClose()
{
    commitFocusedField();
    if (!session_.isModified())
        return true;
    const auto result = QMessageBox::question(
        &window_, Tr::tr("Unsaved changes"), Tr::tr("Save this scenario, with the changes that you made?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return result == QMessageBox::Discard ||
           (result == QMessageBox::Save && saveScenario(session_.getPath()));
}

void DocumentController::openScenario(const QString& path)
{
    if (path.isEmpty())
        return;
    runAndReportErrors(&window_, [&] {
        const auto readValidatedScenario = [&] {
            Scenario scenario = readScenario(path, ClockMode::Real);
            runWithErrorContext(path, [&] { scenario.validate(); });
            return scenario;
        };
        // Read twice: to reject an invalid file before the prompt, and after it, because the prompt can save
        // to `path`.
        readValidatedScenario();
        if (!confirmDiscard())
            return;
        const FileVersion file = FileVersion::read(path);
        startScenario(readValidatedScenario(), file);
    });
}

void DocumentController::importTrace(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    runAndReportErrors(&window_, [&] {
        ImportDialog dialog(paths, session_.getEffectiveScenario(), &window_);
        if (dialog.exec() == QDialog::Accepted && confirmDiscard()) {
            startScenario(dialog.createScenario(), {});
            session_.markModified();
        }
    });
}

bool DocumentController::saveScenario(QString path)
{
    commitFocusedField();
    if (path.isEmpty())
        path = promptSavePath(&window_, Tr::tr("Save the scenario"),
                              session_.getPath().isEmpty() ? "scenario.toml" : session_.getPath());
    if (path.isEmpty())
        return false;
    if (session_.getFileVersion().conflictsWithWrite(path)) {
        if (const auto resolution = promptConflictResolution(path);
            resolution != ConflictResolution::Overwrite)
            return resolution == ConflictResolution::SaveAs && saveScenario({});
    }
    return runAndReportErrors(&window_, [&] {
        checkNotInput(path, session_.getTracePaths());
        const QByteArray contents = serializeScenario(session_.getRecordedScenario(), path);
        writeFile(path, contents);
        session_.markSaved({path, contents});
        preferences::addRecentFile(path);
        updateWindowTitle();
    });
}

DocumentController::ConflictResolution DocumentController::promptConflictResolution(const QString& path)
{
    QMessageBox box(QMessageBox::Warning, Tr::tr("The file has changed"), {}, QMessageBox::Cancel, &window_);
    box.setTextFormat(Qt::PlainText);
    box.setText(Tr::tr("Another program has changed %1 since you opened or saved it. Overwriting it discards "
                       "those changes.")
                    .arg(path));
    const QPushButton* overwriteButton = box.addButton(Tr::tr("&Overwrite"), QMessageBox::DestructiveRole);
    QPushButton* saveAsButton = box.addButton(Tr::tr("Save &as…"), QMessageBox::AcceptRole);
    box.setDefaultButton(saveAsButton);
    box.exec();
    if (box.clickedButton() == overwriteButton)
        return ConflictResolution::Overwrite;
    return box.clickedButton() == saveAsButton ? ConflictResolution::SaveAs : ConflictResolution::Cancel;
}

void DocumentController::populateRecentMenu(QMenu& menu)
{
    menu.clear();
    for (const QString& path : preferences::getRecentFiles())
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { openScenario(path); });
    if (menu.isEmpty())
        menu.addAction(Tr::tr("None yet"))->setEnabled(false);
}

void DocumentController::updateWindowTitle()
{
    const QString name = session_.getPath().isEmpty() ? session_.getScenario().title.simplified().left(80)
                                                      : QFileInfo(session_.getPath()).fileName();
    window_.setWindowTitle((name.isEmpty() ? Tr::tr("Untitled") : QString(name).replace("[*]", "[*][*]")) +
                           "[*]");
    window_.setWindowModified(session_.isModified());
}

} // namespace poolscope
