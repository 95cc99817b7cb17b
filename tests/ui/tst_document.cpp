#include "core/base/Files.h"
#include "core/engine/Simulation.h"
#include "core/io/ScenarioFile.h"
#include "tests/support/WindowFixture.h"
#include "ui/window/ExportDialog.h"

#include <QClipboard>
#include <QLabel>
#include <QMessageBox>
#include <QPointer>
#include <QTableWidget>

using namespace poolscope;

class DocumentTest : public QObject, WindowFixture {
    Q_OBJECT

    void dropFile(const QString& name, const QByteArray& contents)
    {
        writeFile(getPath(name), contents);
        dropFiles({name});
    }

    void answerNextPrompt(QMessageBox::StandardButton button)
    {
        handleNextDialog<QMessageBox>([button](QMessageBox& box) { box.button(button)->click(); });
    }

    void clickInNextPrompt(const QString& buttonText)
    {
        handleNextDialog<QMessageBox>([buttonText](QMessageBox& box) {
            for (QAbstractButton* button : box.buttons()) {
                if (button->text().remove('&').startsWith(buttonText))
                    return button->click();
            }
            QFAIL(qPrintable("no button " + buttonText + " in: " + box.text()));
        });
    }

    /// Opens a scenario file as the command line does, and returns its path.
    QString openWindowWithFile(const QByteArray& contents)
    {
        QString path = getPath("opened.toml");
        writeFile(path, contents);
        openWindow(readScenario(path, ClockMode::Virtual), FileVersion::read(path));
        return path;
    }

    static double readRate(const QString& path)
    {
        return readScenario(path, ClockMode::Virtual).settings.rate;
    }

private slots:
    void init() { openWindow(""); }
    void cleanup()
    {
        closeWindow();
        QSettings().clear();
    }

    void savesAndReplaysInteractiveRun()
    {
        QVERIFY(advanceTime(3s));
        typeText("max-work", "2");
        triggerAction("Burst");
        QVERIFY(advanceTime(7s));
        typeText("ttl", "1s");
        QVERIFY(advanceTime(9s));
        acceptNextSaveDialog("played");
        triggerAction("Save");
        QVERIFY(!getWindow().isWindowModified());
        const Report replayedReport = simulate(readScenario(getPath("played.toml"), ClockMode::Real), {});
        QCOMPARE(listMetricValues(replayedReport), listMetricValues(getSession().getSnapshot().report));
        QCOMPARE(replayedReport, getSession().getSnapshot().report);
        triggerAction("Copy as command line");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), ":max-work=2 --at ");
    }

    void commitsFocusedFieldBeforeSave()
    {
        auto* field = findWidget<QLineEdit>("buffer");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "777");
        triggerAction("Copy as command line");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), ":buffer=777");
    }

    void promptsBeforeDiscardingChanges()
    {
        openWindowWithFile("format = 1\nrate = 5");
        typeText("rate", "33");
        answerNextPrompt(QMessageBox::Cancel);
        QVERIFY(!getWindow().close());
        answerNextPrompt(QMessageBox::Cancel);
        triggerAction("A retry storm");
        QCOMPARE(getSession().getSettings().rate, 33.0);
        answerNextPrompt(QMessageBox::Discard);
        triggerAction("A retry storm");
        QCOMPARE(getSession().getSettings().retries, 2);
        QVERIFY(getWindow().close());
    }

    void promptsBeforeOverwritingExternalEdit_data()
    {
        QTest::addColumn<QString>("history");
        for (const char* history : {"command line", "opened", "saved", "language switch"})
            QTest::newRow(history) << history;
    }

    void promptsBeforeOverwritingExternalEdit()
    {
        QFETCH(QString, history);
        const QString path = openWindowWithFile("format = 1\nrate = 5");
        if (history == "opened") {
            openWindow("");
            dropFile("opened.toml", "format = 1\nrate = 5");
            QTRY_COMPARE_WITH_TIMEOUT(getSession().getPath(), path, 60'000);
        } else if (history == "saved") {
            triggerAction("Save");
        }
        // The edit preserves both the size and the modification time.
        const QDateTime modificationTime = QFileInfo(path).lastModified();
        writeFile(path, readFileContents(path).replace("rate = 5", "rate = 7"));
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite));
        QVERIFY(file.setFileTime(modificationTime, QFile::FileModificationTime));
        if (history == "language switch") {
            const QPointer<MainWindow> oldWindow = &getWindow();
            triggerAction("English");
            QVERIFY(waitUntil([&] { return oldWindow.isNull(); }));
        }

        clickInNextPrompt("Cancel");
        triggerAction("Save");
        QCOMPARE(readRate(path), 7.0);
        clickInNextPrompt("Overwrite");
        triggerAction("Save");
        QCOMPARE(readRate(path), 5.0);
    }

    void savesCopyAfterExternalEdit()
    {
        const QString path = openWindowWithFile("format = 1\nrate = 5");
        writeFile(path, "format = 1\nrate = 7");
        clickInNextPrompt("Save as");
        acceptNextSaveDialog("copy");
        triggerAction("Save");
        QCOMPARE(readRate(path), 7.0);
        QCOMPARE(readRate(getPath("copy.toml")), 5.0);
        QCOMPARE(getSession().getPath(), getPath("copy.toml"));
    }

    void cancelsQuitWhenConflictIsCancelled()
    {
        const QString path = openWindowWithFile("format = 1\nrate = 5");
        typeText("buffer", "33");
        writeFile(path, "format = 1\nrate = 7");
        handleNextDialog<QMessageBox>([this](QMessageBox& box) {
            clickInNextPrompt("Cancel");
            box.button(QMessageBox::Save)->click();
        });
        QVERIFY(!getWindow().close());
        QCOMPARE(readRate(path), 7.0);
        QVERIFY(getSession().isModified());
    }

    void savesWithoutPromptWhenNoEditIsLost()
    {
        const QString path = openWindowWithFile("format = 1\nrate = 5");
        QString promptText;
        handleNextDialog<QMessageBox>([&](QMessageBox& box) {
            promptText = box.text();
            box.close();
        });
        writeFile(path, "format = 1\nrate = 5");
        triggerAction("Save");
        triggerAction("Save");
        QVERIFY(QFile::remove(path));
        triggerAction("Save");
        QCOMPARE(promptText, QString());
        QCOMPARE(readRate(path), 5.0);
    }

    void refusesToOverwriteInputs_data()
    {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("inputName");
        QTest::addColumn<QString>("outputName");
        QTest::newRow("CSV to trace") << "Export the data" << "trace.csv" << "trace.csv";
        QTest::newRow("CSV to scenario") << "Export the data" << "opened.toml" << "opened.toml";
        QTest::newRow("image to trace") << "Export a picture" << "trace.csv" << "trace-link.svg";
        QTest::newRow("image to scenario") << "Export a picture" << "opened.toml" << "scenario-link.svg";
        QTest::newRow("scenario to trace") << "Save as" << "trace.csv" << "trace.csv";
    }

    void refusesToOverwriteInputs()
    {
        QFETCH(QString, action);
        QFETCH(QString, inputName);
        QFETCH(QString, outputName);
        writeFile(getPath("trace.csv"), "time\n1700000000.5\n1700000001.5\n");
        openWindowWithFile("format = 1\ntrace = \"trace.csv\"");
        QVERIFY(waitUntil([&] { return getSession().getScenario().trace != nullptr; }));
        if (outputName != inputName)
            QVERIFY(QFile::link(getPath(inputName), getPath(outputName)));
        const QByteArray expectedContents = readFileContents(getPath(inputName));

        handleNextDialog<ExportDialog>([](ExportDialog& dialog) { dialog.accept(); });
        acceptNextSaveDialog(outputName);
        triggerAction(action);
        VERIFY_CONTAINS(findWidget<QMessageBox>()->text(), outputName + " is an input");
        // Closing waits for background writes.
        closeWindow();
        QCOMPARE(readFileContents(getPath(inputName)), expectedContents);
    }

    void preservesRunOnInvalidFile()
    {
        dropFile("good.toml", "format = 1\nrate = 5");
        QTRY_COMPARE_WITH_TIMEOUT(getSession().getSettings().rate, 5.0, 60'000);
        for (const char* text :
             {"format = 1\nrate = 9\nratee = 1", "format = 1\nrate = 9\ntrace = \"<b>missing.csv\""}) {
            dropFile("bad.toml", text);
            QVERIFY(waitUntil(
                [] { return qobject_cast<QMessageBox*>(QApplication::activeModalWidget()) != nullptr; }));
            QApplication::activeModalWidget()->close();
            QCOMPARE(getSession().getSettings().rate, 5.0);
            QCOMPARE(getSession().getPath(), getPath("good.toml"));
        }
    }

    void setsTargetsWithoutRestart()
    {
        Session session(parseScenario(""));
        int startCount = 0;
        connect(&session, &Session::started, this, [&] { ++startCount; });
        session.setTargets({});
        QVERIFY(!session.isModified());
        const Targets targets{Target::parse("wait.p99<=1s")};
        session.setTargets(targets);
        QVERIFY(session.isModified());
        QCOMPARE(startCount, 0);
        session.reset();
        QCOMPARE(session.getEffectiveScenario().targets, targets);
        QCOMPARE(session.getRecordedScenario().targets, targets);
    }

    void editsTimelineEvents()
    {
        triggerAction("Timeline");
        typeText("entryTime", "4s");
        typeText("entryValue", "70");
        QCOMPARE(getSession().getScenario().timeline.value(0).toString(), "4s:rate=70");
        typeText("entryValue", "lots");
        QCOMPARE(findWidget<QTableWidget>("timeline")->rowCount(), 1);
        findWidget<QTableWidget>("timeline")->selectRow(0);
        typeText("entryValue", "80");
        QCOMPARE(getSession().getScenario().timeline, Timeline{TimelineEvent::parse("4s:rate=80")});
        findWidget<QTableWidget>("timeline")->selectRow(0);
        findButton("Remove")->click();
        QCOMPARE(getSession().getScenario().timeline.size(), 0);
    }
};

REGISTER_TEST(DocumentTest)
#include "tst_document.moc"
