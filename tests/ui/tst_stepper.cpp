#include "tests/support/WindowFixture.h"
#include "ui/render/RenderedImage.h"
#include "ui/views/stepper/CheckPanel.h"
#include "ui/views/stepper/PseudocodeView.h"
#include "ui/views/stepper/StepperView.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QTabWidget>

using namespace poolscope;

class StepperViewTest : public QObject, WindowFixture {
    Q_OBJECT

    const checker::Stepper& getStepper() { return findWidget<StepperView>()->getStepper(); }
    QStringList getSchemeLines() { return getSession().getSettings().scheme.getLines(); }
    QString getLabelText(const QString& name) { return findWidget<QLabel>(name)->text(); }
    void pressKey(Qt::Key key) { QTest::keyClick(findWidget<PseudocodeView>(), key); }

    checker::CheckResult waitForCheckResult()
    {
        const CheckPanel* panel = findWidget<CheckPanel>();
        if (!waitUntil([&] { return panel->getResult() && findButton("Load"); }))
            qFatal("the search has not finished");
        return *panel->getResult();
    }

    void toggleListingLine(int lineIndex)
    {
        auto* listing = findWidget<PseudocodeView>();
        QTest::mouseClick(listing, Qt::LeftButton, {}, listing->getCheckBoxRect(lineIndex).center());
    }

private slots:
    void init()
    {
        openWindow("max-wait=3 max-work=2");
        triggerAction("Step through");
    }
    void cleanup() { closeWindow(); }

    void stepsConsumerByButtonAndKey()
    {
        findButton("An item arrives")->click();
        for (int i = 0; i < 5; ++i)
            pressKey(Qt::Key_Return);
        QCOMPARE(getStepper().getState().getWorkingCount(), 1);
        QCOMPARE(getStepper().getState().getCountAt(checker::waiting), 1);
        pressKey(Qt::Key_Down);
        pressKey(Qt::Key_Return);
        VERIFY_CONTAINS(getStepper().getSentence(getStepper().getPosition()), "Consumer 2 gets an item");
        pressKey(Qt::Key_Left);
        QCOMPARE(getStepper().getPosition(), 6);
        typeText("max-work", "4");
        QCOMPARE(getStepper().getState().getAvailableCount(checker::SemaphoreId::Work), 4);
    }

    void announcesAndExportsCounterexample()
    {
        waitForCheckResult();
        findButton("Load")->click();
        QCOMPARE(getStepper().getPosition(), 0);
        QCOMPARE(getLabelText("violations"), "");
        pressKey(Qt::Key_End);
        QCOMPARE(getStepper().getState().getConsumerCount(), 4);
        VERIFY_CONTAINS(getLabelText("violations"), "The bound of 3 consumers is exceeded.");

        findWidget<QTabWidget>("stepperTabs")->setCurrentIndex(2);
        const QString svg =
            RenderedImage(findWidget<StepperView>()->createExportPage(), ImageFormat::Svg).getBytes();
        QCOMPARE(svg.count("gets an item"), 6);
        VERIFY_CONTAINS(svg, "The bound of 3 consumers is exceeded.");
    }

    void breaksAndRepairsSchemeByToggling()
    {
        toggleListingLine(6);
        QCOMPARE(getSchemeLines()[6], "# work.release()");
        QVERIFY(waitForCheckResult().counterexamples[checker::Violation::Deadlock]);
        QVERIFY(advanceTime(30s));
        QCOMPARE(getSession().getSnapshot().totals.outcomes[ItemOutcome::Completed], 2);
        toggleListingLine(6);
        QCOMPARE(getSession().getSettings().scheme.getName(), "article");
        QVERIFY(!waitForCheckResult().counterexamples[checker::Violation::Deadlock]);
        getSession().getHistory().undo();
        QCOMPARE(getStepper().getProgram().getLines()[6], "# work.release()");
        VERIFY_CONTAINS(findWidget<QPlainTextEdit>("schemeText")->toPlainText(), "# work.release()");
    }

    void movesLineByDragging()
    {
        auto* listing = findWidget<PseudocodeView>();
        const QPoint start = listing->getLineRect(0).center();
        const QPoint end(start.x(), listing->getLineRect(2).top());
        QTest::mousePress(listing, Qt::LeftButton, {}, start);
        QTest::mouseMove(listing, end);
        QTest::mouseRelease(listing, Qt::LeftButton, {}, end);
        QCOMPARE(getSchemeLines().mid(0, 2),
                 QStringList({"work.acquire()  # step 2", "wait.release()  # step 1"}));
    }

    void reindentsMovedLines()
    {
        const QStringList lines{"beginWait()", "atomic:", "    wait.release()", "work.release()"};
        QCOMPARE(moveLine(lines, {0, 2}).join('|'),
                 "atomic:|    beginWait()|    wait.release()|work.release()");
        QCOMPARE(moveLine(lines, {3, 3, 2}).back(), "    work.release()");
        QCOMPARE(moveLine(lines, {1, 4}).join('|'), "beginWait()|work.release()|atomic:|    wait.release()");
        QCOMPARE(moveLine(lines, {1, 2}), lines);
        QCOMPARE(moveLine(lines, {2, 0}).front(), "wait.release()");
    }

    void keepsTextThatDoesNotCompile()
    {
        findButton("Edit as text")->click();
        auto* textEdit = findWidget<QPlainTextEdit>("schemeText");
        textEdit->moveCursor(QTextCursor::End);
        QTest::keyClicks(textEdit, "work.release(");
        QVERIFY(waitUntil([&] { return !getLabelText("schemeError").isEmpty(); }));
        VERIFY_CONTAINS(getLabelText("schemeError"), "Line 9: expected a statement such as 'work.release()'");
        QCOMPARE(getSession().getSettings().scheme.getName(), "article");
        QCOMPARE(textEdit->extraSelections().at(0).cursor.blockNumber(), 8);
        QTest::keyClicks(textEdit, ")");
        QVERIFY(waitUntil([&] { return getLabelText("schemeError").isEmpty(); }));
        QVERIFY(waitForCheckResult().counterexamples[checker::Violation::DuplicatedPermit]);

        selectComboItem("scheme", 1);
        QVERIFY(waitForCheckResult().hasPassed());
        selectComboItem("scheme", 2);
        QCOMPARE(getSchemeLines().back(), "work.release()");
    }

    void judgesExercisesInWindow()
    {
        selectComboItem("exercise", 1);
        VERIFY_CONTAINS(getLabelText("exerciseTask"), "Line 7");
        for (int i = 0; i < 100 && !getLabelText("exerciseTask").contains("Solved"); ++i) {
            const auto& consumers = getStepper().getConsumers();
            emit findWidget<PseudocodeView>() -> consumerActivated(consumers[i % consumers.size()].number);
        }
        VERIFY_CONTAINS(getLabelText("exerciseTask"), "Solved");
        getSession().getHistory().undo();
        QCOMPARE(getSession().getSettings().maxWait, 3);
        QCOMPARE(getSession().getSettings().scheme.getName(), "article");

        selectComboItem("exercise", 6);
        waitForCheckResult();
        VERIFY_CONTAINS(getLabelText("exerciseTask"), "Make every property hold");
        selectComboItem("scheme", 1);
        waitForCheckResult();
        VERIFY_CONTAINS(getLabelText("exerciseTask"), "Solved");
    }
};

REGISTER_TEST(StepperViewTest)
#include "tst_stepper.moc"
