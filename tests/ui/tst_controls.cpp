#include "core/base/Files.h"
#include "core/io/Presets.h"
#include "tests/support/WindowFixture.h"
#include "ui/widgets/ParameterSlider.h"

#include <QLabel>
#include <QPointer>
#include <QTableWidget>

using namespace poolscope;

/// Tests the parameter controls, undo, preset navigation and the state that outlives a rebuilt window.
class ControlsTest : public QObject, WindowFixture {
    Q_OBJECT

    ParameterSlider& findSlider(const QString& name)
    {
        return static_cast<ParameterSlider&>(*findWidget<QSlider>(name));
    }

    static QPoint getSliderPoint(const ParameterSlider& slider, double number)
    {
        return {qRound(slider.mapNumberToX(number)), 8};
    }

    void dragSlider(const QString& name, const std::vector<double>& numbers)
    {
        ParameterSlider& slider = findSlider(name);
        QTest::mousePress(&slider, Qt::LeftButton, {}, getSliderPoint(slider, slider.getNumber()));
        for (const double number : numbers) {
            const QPointF point = getSliderPoint(slider, number);
            QMouseEvent event(QEvent::MouseMove, point, slider.mapToGlobal(point), Qt::NoButton,
                              Qt::LeftButton, {});
            QApplication::sendEvent(&slider, &event);
        }
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, getSliderPoint(slider, numbers.back()));
    }

    void pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(getWindow().windowHandle(), key, modifiers);
    }

    QString getVisibleText()
    {
        QStringList texts;
        for (const QLabel* label : getWindow().findChildren<QLabel*>()) {
            if (label->isVisible())
                texts << label->text();
        }
        return texts.join('\n');
    }

    bool rebuildWindow(const QString& actionText)
    {
        const QPointer<MainWindow> oldWindow = &getWindow();
        triggerAction(actionText);
        return waitUntil([&] { return oldWindow.isNull(); });
    }

    double getRate() { return getSession().getSettings().rate; }

private slots:
    void init() { openWindow(""); }
    void cleanup()
    {
        closeWindow();
        QSettings().clear();
    }

    void pausesOnSpaceAfterTypedValue()
    {
        auto* field = findWidget<QLineEdit>("work");
        field->setFocus();
        typeText("work", "1.5 s");
        QVERIFY(getSession().isRunning());
        pressKey(Qt::Key_Space);
        QVERIFY(!getSession().isRunning());
        QVERIFY(findWidget<QLabel>("paused")->isVisible());
        QCOMPARE(field->text(), "1.5 s");
        findWidget<QComboBox>("overflow")->setFocus();
        pressKey(Qt::Key_Space);
        QVERIFY(getSession().isRunning());
        QVERIFY(!findWidget<QLabel>("paused")->isVisible());
    }

    void clearsErrorOnEscape()
    {
        for (const char* focusedName : {"rate", "buffer"}) {
            typeText("rate", "many");
            VERIFY_CONTAINS(getVisibleText(), "is not valid");
            findWidget<QLineEdit>(focusedName)->setFocus();
            pressKey(Qt::Key_Escape);
            QVERIFY2(!getVisibleText().contains("is not valid"), focusedName);
        }
    }

    void fitsSliderRangeToScenario()
    {
        ParameterSlider& slider = findSlider("rate");
        QCOMPARE_GT(slider.mapNumberToX(32) - slider.mapNumberToX(20), slider.width() / 5.0);
        dragSlider("rate", {50});
        dragSlider("rate", {100});
        QCOMPARE(getRate(), 100.0);
        typeText("rate", "7000");
        QCOMPARE(slider.getNumber(), 7000.0);
        typeText("rate", "3");
        QCOMPARE(slider.getNumber(), 3.0);
    }

    void keepsValueWhenHandleIsGrabbed()
    {
        typeText("rate", "22.4");
        ParameterSlider& slider = findSlider("rate");
        for (const int offset : {-5, 0, 5}) {
            QTest::mouseClick(&slider, Qt::LeftButton, {}, getSliderPoint(slider, 22) + QPoint(offset, 0));
            QCOMPARE(getRate(), 22.4);
        }
    }

    void undoesDragInOneStepWithoutRestart()
    {
        QVERIFY(advanceTime(3s));
        dragSlider("rate", {23, 27, 32});
        dragSlider("rate", {36, 40});
        QCOMPARE(getSession().getHistory().count(), 2);
        triggerAction("Undo");
        QCOMPARE(getRate(), 32.0);
        triggerAction("Undo");
        QCOMPARE(getRate(), 20.0);
        triggerAction("Redo");
        QCOMPARE(getRate(), 32.0);
        QCOMPARE_GE(toSeconds(getSession().getSnapshot().now), 3.0);
    }

    void undoesTypedValueWithShortcut()
    {
        findWidget<QLineEdit>("rate")->setFocus();
        typeText("rate", "33");
        pressKey(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(getRate(), 20.0);
        QCOMPARE(findWidget<QLineEdit>("rate")->text(), "20");
    }

    void undoesPresetWithoutPrompt()
    {
        typeText("rate", "33");
        getSession().setDescription("Title", "Notes");
        triggerAction("A retry storm");
        QCOMPARE(getSession().getSettings().retries, 2);
        QVERIFY(!getSession().isModified());
        triggerAction("Undo");
        QCOMPARE(getRate(), 33.0);
        QCOMPARE(getSession().getScenario().notes, "Notes");
        QVERIFY(getSession().isModified());
        triggerAction("Undo");
        triggerAction("Undo");
        QCOMPARE(getSession().getScenario().notes, "");
        QCOMPARE(getRate(), 20.0);
    }

    void undoesInputThatBecameScripted()
    {
        QVERIFY(advanceTime(3s));
        typeText("rate", "33");
        Scenario edited = getSession().getRecordedScenario();
        const Timeline recordedTimeline = edited.timeline;
        insertEvent(edited.timeline, TimelineEvent::parse("1h:buffer=5"));
        getSession().restartWithScenario(edited);
        triggerAction("Undo");
        QCOMPARE(getSession().getSnapshot().timeline, recordedTimeline);
        triggerAction("Undo");
        QCOMPARE(getSession().getSnapshot().timeline.size(), 0);
        triggerAction("Redo");
        QCOMPARE(getSession().getSnapshot().timeline, recordedTimeline);
        triggerAction("Redo");
        QCOMPARE(getSession().getSnapshot().timeline, edited.timeline);
    }

    void stepsThroughPresets()
    {
        const auto presetCount = static_cast<int>(getPresetPaths().size());
        for (int index = 0; index <= presetCount; ++index) {
            triggerAction("Next preset");
            QCOMPARE(getSession().getPresetIndex().value_or(-1), std::min(index, presetCount - 1));
        }
        triggerAction("Previous preset");
        QStringList checkedTitles;
        for (const QAction* action : getWindow().findChildren<QAction*>()) {
            if (action->isChecked() && action->text() == getSession().getScenario().title)
                checkedTitles << action->text();
        }
        QCOMPARE(checkedTitles, QStringList{readPreset(getPresetPaths().at(presetCount - 2)).title});
    }

    void translatesPresetAndKeepsResults()
    {
        triggerAction("The buffer overflows");
        triggerAction("The three remedies");
        QVERIFY(waitUntil([&] { return findWidget<QTableWidget>("differences")->rowCount() > 0; }));
        triggerAction("Size");
        QVERIFY(waitUntil([&] { return findWidget<QLabel>("answer")->text().contains("MAX_WORK"); }));
        const QString expectedAnswer = findWidget<QLabel>("answer")->text();
        findWidget<QLineEdit>("vary1")->setText("3..9");

        QVERIFY(rebuildWindow("简体中文"));
        QCOMPARE_NE(getSession().getScenario().title, "The buffer overflows");
        VERIFY_CONTAINS(getVisibleText(), readPreset(getPresetPaths().at(1)).notes);
        QVERIFY(!getSession().isModified());
        QVERIFY(rebuildWindow("English"));
        QCOMPARE(findWidget<QLabel>("answer")->text(), expectedAnswer);
        QCOMPARE(findWidget<QLineEdit>("vary1")->text(), "3..9");
        triggerAction("Compare");
        QVERIFY(waitUntil([&] { return findWidget<QTableWidget>("differences")->rowCount() > 0; }));
    }

    void translatesTraceSummary()
    {
        writeFile(getPath("trace.csv"), "time,duration_ms\n1700000000.125,40\n1700000001.125,40\n");
        Scenario scenario;
        scenario.settings.trace.path = getPath("trace.csv");
        scenario.settings.trace.workColumn = "duration_ms";
        scenario.settings.trace.workUnit = 1ms;
        openWindow(scenario);
        QVERIFY(waitUntil([&] { return getSession().getScenario().trace != nullptr; }));
        VERIFY_CONTAINS(getVisibleText(), "2 requests");
        QVERIFY(rebuildWindow("简体中文"));
        QVERIFY(waitUntil([&] { return !getVisibleText().contains("2 requests"); }));
    }

    void enlargesFontInPresentationMode()
    {
        const int normalSize = getWindow().fontInfo().pixelSize();
        QVERIFY(rebuildWindow("Presentation mode"));
        QCOMPARE_GT(findSlider("rate").fontInfo().pixelSize(), normalSize);
        QVERIFY(rebuildWindow("Presentation mode"));
        QCOMPARE(findSlider("rate").fontInfo().pixelSize(), normalSize);
    }
};

REGISTER_TEST(ControlsTest)
#include "tst_controls.moc"
