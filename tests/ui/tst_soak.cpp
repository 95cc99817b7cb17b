#include "core/base/Files.h"
#include "core/checker/Exercise.h"
#include "core/io/Presets.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/WindowFixture.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/window/DocumentController.h"
#include "ui/window/ExportDialog.h"

#include <QCheckBox>
#include <QMessageBox>
#include <QSlider>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

using namespace poolscope;

namespace {

/// The integer field `name` of /proc/self/status; 0 if it is unavailable.
int readProcessStatus(const QString& name)
{
    QFile status("/proc/self/status");
    return status.open(QIODevice::ReadOnly)
               ? QString(status.readAll()).section(name + ":", 1).simplified().section(' ', 0, 0).toInt()
               : 0;
}

/// 0 under AddressSanitizer, which quarantines freed memory and detects leaks itself.
int getResidentKilobytes()
{
#ifdef __SANITIZE_ADDRESS__
    return 0;
#else
    return readProcessStatus("VmRSS");
#endif
}

} // namespace

/// Applies seeded random input to the window. SOAK_MINUTES sets the duration and SOAK_SEED the seed.
class SoakTest : public QObject, WindowFixture {
    Q_OBJECT

    ScenarioGenerator generator_{static_cast<std::uint64_t>(qEnvironmentVariableIntValue("SOAK_SEED"))};

    template <class Widget>
    void applyToRandomWidget(const std::function<void(Widget&)>& action, const QWidget* parent = nullptr)
    {
        QList<Widget*> candidates = (parent ? parent : &getWindow())->findChildren<Widget*>();
        candidates.removeIf([this](Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->window() != &getWindow();
        });
        if (!candidates.isEmpty())
            action(*generator_.drawElement(candidates));
    }

    void dismissActiveDialog()
    {
        QWidget* dialog = QApplication::activeModalWidget();
        if (auto* fileDialog = qobject_cast<QFileDialog*>(dialog)) {
            const QString name = getPath("out." + fileDialog->defaultSuffix());
            QFile::remove(name);
            fileDialog->findChild<QLineEdit*>("fileNameEdit")->setText(name);
            static_cast<QDialog*>(fileDialog)->accept();
        } else if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
            (box->button(QMessageBox::Discard) ? box->button(QMessageBox::Discard) : box->buttons().front())
                ->click();
        } else if (auto* exportDialog = dynamic_cast<ExportDialog*>(dialog)) {
            for (QComboBox* comboBox : exportDialog->findChildren<QComboBox*>())
                comboBox->setCurrentIndex(generator_.drawIndex(comboBox->count()));
            exportDialog->accept();
        }
    }

    /// Enters a value that is valid for some parameter or class field, and so is often rejected.
    void typeRandomValue(QLineEdit& field)
    {
        static const QStringList values{"0",        "1",         "3",    "12",         "40", "0.002", "30%",
                                        "100%",     "unlimited", "all",  "off",        "0s", "20ms",  "2s",
                                        "exp:50ms", "page",      "<b>&", "a:weight=2", "-1", ""};
        field.selectAll();
        QTest::keyClick(&field, Qt::Key_Delete);
        QTest::keyClicks(&field, generator_.drawElement(values));
        QTest::keyClick(&field, Qt::Key_Return);
    }

    void selectRandomItem(QComboBox& comboBox)
    {
        comboBox.setCurrentIndex(generator_.drawIndex(comboBox.count()));
        emit comboBox.activated(comboBox.currentIndex());
    }

    void moveSliderRandomly(QSlider& slider)
    {
        slider.setValue(generator_.drawIndex(3) == 0 ? generator_.drawIndex(slider.maximum() + 1)
                                                     : slider.value() + generator_.drawIndex(9) - 4);
    }

    /// Changes the scenario through the control panel, the scheme parameter or the history.
    void performRandomEdit()
    {
        const auto* panel = findWidget<QWidget>("controls");
        const int actionIndex = generator_.drawIndex(20);
        if (actionIndex < 5) {
            applyToRandomWidget<QSlider>([&](QSlider& slider) { moveSliderRandomly(slider); }, panel);
        } else if (actionIndex < 10) {
            applyToRandomWidget<QLineEdit>([&](QLineEdit& field) { typeRandomValue(field); }, panel);
        } else if (actionIndex < 13) {
            applyToRandomWidget<QComboBox>([&](QComboBox& comboBox) { selectRandomItem(comboBox); }, panel);
        } else if (actionIndex < 14) {
            selectRandomItem(*findWidget<QComboBox>(generator_.drawIndex(2) == 0 ? "system" : "pool"));
        } else if (actionIndex < 15) {
            applyToRandomWidget<QPushButton>([](QPushButton& button) { button.click(); }, panel);
        } else if (actionIndex < 16 && generator_.drawIndex(2) == 0) {
            QStringList schemes{"article", "repaired"};
            for (const checker::Exercise& exercise : checker::getExercises())
                schemes << exercise.program.toString();
            getSession().setParameter(getParameter("scheme"), generator_.drawElement(schemes));
        } else if (actionIndex < 16) {
            getSession().reset();
        } else {
            const bool isUndo = actionIndex < 18;
            for (int stepCount = 1 + generator_.drawIndex(3); stepCount > 0; --stepCount)
                triggerAction(isUndo ? "Undo" : "Redo");
        }
    }

    /// Every scenario that the session hands out is valid, and no item is unaccounted for.
    void verifySession()
    {
        const Session& session = getSession();
        for (const Scenario& scenario : {session.getScenarioWithOverrides(), session.getEffectiveScenario(),
                                         session.getRecordedScenario()})
            QCOMPARE(captureErrorMessage([&] { scenario.validate(); }), "");
        const Snapshot& snapshot = session.getSnapshot();
        QCOMPARE(snapshot.report.inFlight, snapshot.report.counts.getUnfinishedCount());
        QVERIFY2(snapshot.errorMessage.isEmpty() || snapshot.errorMessage.contains("retries are pending"),
                 qPrintable(snapshot.errorMessage));
    }

    void performRandomAction()
    {
        static const QStringList actions{"Pause",
                                         "Reset",
                                         "Replay",
                                         "Burst",
                                         "Stall",
                                         "Export a picture",
                                         "Copy the picture",
                                         "Export the data",
                                         "Save as",
                                         "Pin this run",
                                         "The three remedies",
                                         "Light",
                                         "Dark",
                                         "New",
                                         "Live",
                                         "Live"};
        static const std::array keys{Qt::Key_Left,  Qt::Key_Right, Qt::Key_Up, Qt::Key_Plus,
                                     Qt::Key_Minus, Qt::Key_Comma, Qt::Key_2,  Qt::Key_Return};
        const int actionIndex = generator_.drawIndex(28);
        if (actionIndex >= 20) {
            performRandomEdit();
        } else if (actionIndex < 5) {
            applyToRandomWidget<QSlider>([&](QSlider& slider) { moveSliderRandomly(slider); });
        } else if (actionIndex < 8) {
            applyToRandomWidget<QComboBox>([&](QComboBox& comboBox) { selectRandomItem(comboBox); });
        } else if (actionIndex < 10) {
            applyToRandomWidget<QTabBar>(
                [&](QTabBar& tabs) { tabs.setCurrentIndex(generator_.drawIndex(tabs.count())); });
        } else if (actionIndex < 14) {
            applyToRandomWidget<QAbstractButton>([](QAbstractButton& button) {
                if (auto* toolButton = qobject_cast<QToolButton*>(&button);
                    !toolButton || !toolButton->menu())
                    button.click();
            });
        } else if (actionIndex < 16) {
            applyToRandomWidget<QWidget>(
                [&](QWidget& widget) { QTest::keyClick(&widget, generator_.drawElement(keys)); });
        } else if (actionIndex < 19) {
            const QString action = generator_.drawElement(actions);
            triggerAction(action == "Pause" && !getSession().isRunning() ? "Resume" : action);
        } else {
            triggerAction(readPreset(generator_.drawElement(getPresetPaths())).title);
        }
    }

    void openWithAllControls(const char* specification)
    {
        openWindow(specification);
        for (QToolButton* button : findWidget<QWidget>("controls")->findChildren<QToolButton*>())
            button->setChecked(true);
    }

    /// Stops the run and all jobs, so that leaked memory and threads can be measured.
    bool resetToIdle()
    {
        getSession().setSpeed(1);
        // A pinned run outlives its scenario, and its buffer can hold millions of items.
        getSession().getPinnedRun().unpin();
        return waitUntil([this] {
            getSession().open(parseScenario(""));
            getSession().setPaused(true);
            for (JobProgressBar* job : getWindow().findChildren<JobProgressBar*>())
                job->cancel();
            return getWindow().findChildren<QThread*>().isEmpty() && !QApplication::activeModalWidget();
        });
    }

private slots:
    void init() { QTest::failOnWarning(getUnexpectedWarningPattern()); }
    void cleanup()
    {
        closeWindow();
        QSettings().clear();
    }

    /// Virtual time advances after each edit, so that every combination of settings carries items.
    void survivesRandomEdits()
    {
        openWithAllControls("5s:overflow=block 8s:overflow=drop-oldest 9s..12s:rate=40");
        QSet<QString> pools;
        for (int i = 0; i < 300 && !QTest::currentTestFailed(); ++i) {
            performRandomEdit();
            if (i % 4 == 0)
                QVERIFY(advanceTime(1s));
            pools << getParameter("pool").serialize(getSession().getSettings());
            verifySession();
        }
        QCOMPARE_GE(pools.size(), 3);
    }

    void survivesRandomUse()
    {
        openWithAllControls("clock=real");
        QTimer dialogDismissTimer;
        connect(&dialogDismissTimer, &QTimer::timeout, this, &SoakTest::dismissActiveDialog);
        dialogDismissTimer.start(20);
        const QDeadlineTimer deadline(qEnvironmentVariableIntValue("SOAK_MINUTES") * 1min);
        int baselineKilobytes = 0;
        int baselineThreadCount = 0;
        for (int round = 0; round < 3 || !deadline.hasExpired(); ++round) {
            for (int i = 0; i < 150; ++i) {
                performRandomAction();
                QTest::qWait(generator_.drawIndex(deadline.hasExpired() ? 20 : 200));
                verifySession();
                if (QTest::currentTestFailed())
                    return;
            }
            QVERIFY(resetToIdle());
            qInfo("round %d: %d kB resident, %d threads", round, getResidentKilobytes(),
                  readProcessStatus("Threads"));
            baselineKilobytes = round == 0 ? getResidentKilobytes() : baselineKilobytes;
            baselineThreadCount = round == 0 ? readProcessStatus("Threads") : baselineThreadCount;
            // The margins cover one-time allocations: the clipboard, glyph caches and Qt's internal threads.
            QCOMPARE_LT(getResidentKilobytes(), baselineKilobytes + 60'000);
            QCOMPARE_LE(readProcessStatus("Threads"), baselineThreadCount + 2 + QThread::idealThreadCount());
        }
    }

    void cancelsRunningJobsOnQuit_data()
    {
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("buttonText");
        QTest::newRow("check") << "Step through"
                               << "Check all states";
        QTest::newRow("size") << "Size"
                              << "Search longer";
        QTest::newRow("sweep") << "Size"
                               << "Sweep";
        QTest::newRow("compare") << "Compare" << "Pin this run";
    }

    /// Each job would run for at least minutes, but not for the day at which it would be rejected.
    void cancelsRunningJobsOnQuit()
    {
        QFETCH(QString, view);
        QFETCH(QString, buttonText);
        openWindow("rate=1000000 arrivals=steady max-wait=900 max-work=900 duration=1h");
        getSession().skip(1h);
        triggerAction(view);
        findWidget<QTabWidget>("sizePanels")->setCurrentIndex(buttonText == "Sweep" ? 1 : 0);
        findWidget<QCheckBox>()->setChecked(true);
        QVERIFY(waitUntil([&] { return findButton(buttonText) != nullptr; }));
        findButton(buttonText)->click();
        QVERIFY(waitUntil([&] { return findButton("Cancel") != nullptr; }));
        QVERIFY(getWindow().close());
    }

    void cancelsTraceReadAndFinishesExportOnQuit()
    {
        openWindow("");
        Scenario scenario;
        scenario.settings.trace.path = getPath("long.csv");
        writeFile(getPath("long.csv"), "time\n" + QByteArray("1700000000.5\n").repeated(1'000'000));
        acceptNextSaveDialog("last.csv");
        triggerAction("Export the data");
        getWindow().getDocument().startScenario(scenario, {});
        closeWindow();
        QVERIFY(QFile::exists(getPath("last.csv")));
    }
};

REGISTER_TEST(SoakTest)
#include "tst_soak.moc"
