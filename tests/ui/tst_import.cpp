#include "core/base/Files.h"
#include "tests/support/WindowFixture.h"
#include "ui/widgets/RangeChart.h"
#include "ui/window/ImportDialog.h"

#include <QCheckBox>
#include <QLabel>
#include <QTabWidget>
#include <QTableWidget>
#include <QToolButton>

#include <random>

using namespace poolscope;

class ImportTest : public QObject, WindowFixture {
    Q_OBJECT

    /// The JMeter log of a FIFO pool of 3 workers at 95% utilization: 3,000 requests, 50 ms apart on average.
    /// Every third one has the label POST.
    void writeQueuedLog(const QString& name, std::int64_t startMilliseconds = 1'700'000'000'000)
    {
        RandomEngine generator(1, RandomStreamId::Arrivals);
        std::array<std::int64_t, 3> freeTimes{};
        QByteArray contents = "timeStamp,elapsed,label,responseCode,success\n";
        std::int64_t arrival = startMilliseconds;
        for (int index = 0; index < 3000; ++index) {
            arrival += 1 + static_cast<std::int64_t>(generator() % 99);
            std::int64_t& freeTime = *std::ranges::min_element(freeTimes);
            freeTime = std::max(freeTime, arrival) + 3 + static_cast<std::int64_t>(generator() % 280);
            contents += QString("%1,%2,%3,200,true\n")
                            .arg(arrival)
                            .arg(freeTime - arrival)
                            .arg(index % 3 == 0 ? "POST" : "GET")
                            .toUtf8();
        }
        writeFile(getPath(name), contents);
    }

    /// Drops the files, and calls `action` in the dialog. The dialog is cancelled if `action` leaves it open.
    void runImportDialog(const QStringList& names, const std::function<void()>& action)
    {
        bool isFinished = false;
        handleNextDialog<ImportDialog>([&](ImportDialog& dialog) {
            action();
            if (dialog.isVisible())
                dialog.reject();
            isFinished = true;
        });
        dropFiles(names);
        QVERIFY(waitUntil([&] { return isFinished; }));
    }

    QString getSummary() { return findWidget<QLabel>("summary")->text(); }
    bool waitForSummary(const char* text)
    {
        return waitUntil(
            [&] { return findWidget<QLabel>("summary")->isEnabled() && getSummary().contains(text); });
    }

    void clickImportWhenEnabled()
    {
        QVERIFY2(waitUntil([&] { return findButton("Import")->isEnabled(); }), qPrintable(getSummary()));
        findButton("Import")->click();
    }

    bool isTraceTabVisible()
    {
        const auto* views =
            getWindow().centralWidget()->findChild<QTabWidget*>({}, Qt::FindDirectChildrenOnly);
        return views->isTabVisible(views->count() - 1);
    }

private slots:
    void cleanup() { closeWindow(); }

    void appliesTraceDefaultsAndShowsFit()
    {
        openWindow("rate=77 work=exp:9ms ttl=1ms buffer=5");
        QVERIFY(!isTraceTabVisible());
        writeQueuedLog("queued.csv");
        runImportDialog({"queued.csv"}, [&] {
            QVERIFY2(waitForSummary("3,000 requests"), qPrintable(getSummary()));
            QVERIFY(!findWidget<QWidget>("time-column")->isVisible());
            QVERIFY(!findWidget<QWidget>("import-work")->isVisible());
            findWidget<QToolButton>("reading-options")->click();
            QVERIFY(findWidget<QWidget>("time-column")->isVisible());
            clickImportWhenEnabled();
        });
        const Settings settings = getSession().getSettings();
        QCOMPARE(settings.maxWork, 3);
        QCOMPARE(settings.buffer, maxBufferCapacity);
        QVERIFY(!settings.ttl);
        QCOMPARE(settings.work.toString(), Settings().work.toString());
        QVERIFY(!findWidget<QLineEdit>("rate")->isVisible());
        QVERIFY(!findWidget<QLineEdit>("work")->isVisible());

        QVERIFY(isTraceTabVisible());
        triggerAction("Trace");
        VERIFY_CONTAINS(findWidget<QLabel>("fit-conclusion")->text(),
                        "fits this log: a replay with 3 workers");
        QCOMPARE(findWidget<QTableWidget>("fit-table")->rowCount(), 2);
        acceptNextSaveDialog("fit.csv");
        triggerAction("Export the data");
        QVERIFY(waitUntil(
            [&] { return readFileContents(getPath("fit.csv")).contains("logged_latency_mean_s"); }));

        getSession().markSaved({});
        triggerAction("New");
        QVERIFY(!isTraceTabVisible());
        QVERIFY(findWidget<QLineEdit>("rate")->isVisible());
    }

    void keepsCustomPoolValuesOnRequest()
    {
        openWindow("ttl=1s");
        writeQueuedLog("queued.csv");
        runImportDialog({"queued.csv"}, [&] {
            QApplication::activeModalWidget()->findChild<QCheckBox*>()->setChecked(true);
            clickImportWhenEnabled();
        });
        QCOMPARE(getSession().getSettings().ttl.value_or(0s), Duration(1s));
        QCOMPARE(getSession().getSettings().maxWork, 3);
    }

    void selectsRangeByDragAndKeepsWholeLogInChart()
    {
        openWindow("rate=1");
        writeQueuedLog("queued.csv");
        runImportDialog({"queued.csv"}, [&] {
            QVERIFY(waitForSummary("3,000 requests"));
            auto* chart = findWidget<RangeChart>();
            QApplication::processEvents();
            const double spanSeconds = chart->getRenderer().getChart().x.high;
            const QRect plotArea = chart->getRenderer().getPlotArea().toRect();
            QTest::mousePress(chart, Qt::LeftButton, {}, plotArea.center());
            QTest::mouseRelease(chart, Qt::LeftButton, {},
                                plotArea.center() - QPoint(plotArea.width() / 4, 0));
            QVERIFY(waitUntil([&] { return findButton("Import")->isEnabled(); }));
            QCOMPARE(chart->getRenderer().getChart().x.high, spanSeconds);
            QCOMPARE(chart->getRenderer().getChart().regions.size(), 1);
            VERIFY_NEAR(chart->getRenderer().getChart().regions.front().from, spanSeconds / 4, 2.0);
            clickImportWhenEnabled();
        });
        QVERIFY(getSession().getScenario().trace);
        VERIFY_NEAR(std::ssize(getSession().getScenario().trace->requests), 750, 75);
    }

    void importsSeveralFilesWithFilter()
    {
        openWindow("rate=1");
        writeQueuedLog("first.csv");
        writeQueuedLog("second.csv", 1'700'000'200'000);
        runImportDialog({"second.csv", "first.csv"}, [&] {
            QVERIFY2(waitForSummary("6,000 requests"), qPrintable(getSummary()));
            typeText("recorded-workers", "unlimited");
            typeText("filter", "label=POST");
            clickImportWhenEnabled();
        });
        QVERIFY(getSession().getScenario().trace);
        QCOMPARE(getSession().getScenario().trace->requests.size(), 2000);
        QCOMPARE(getSession().getScenario().title, "second.csv and 1 more");
    }

    void requiresWorkWithoutDurations()
    {
        openWindow("rate=1");
        writeFile(getPath("arrivals.csv"), "time\n2024-01-01 10:00:00.5\n2024-01-01 10:00:01.25\n");
        runImportDialog({"arrivals.csv"}, [&] {
            QVERIFY(waitForSummary("2 requests"));
            QVERIFY(!findButton("Import")->isEnabled());
            typeText("import-work", "slow");
            QVERIFY(!findButton("Import")->isEnabled());
            typeText("import-work", "exp:80ms");
            clickImportWhenEnabled();
        });
        QCOMPARE(getSession().getSettings().work.toString(), "exp:80ms");
        QVERIFY(findWidget<QLineEdit>("work")->isVisible());
    }

    void showsOptionThatErrorNames()
    {
        openWindow("ttl=1ms");
        const Targets targets{Target::parse("loss<=1%")};
        getSession().setTargets(targets);
        getSession().markSaved({});
        writeFile(getPath("a.csv"), "time,<i>tokens\n2024-01-01 10:00:00.5,10\n2024-01-01 10:00:01,30\n");
        runImportDialog({"a.csv"}, [&] {
            QVERIFY(waitUntil([&] { return findWidget<QComboBox>("work-column")->count() == 4; }));
            QVERIFY(waitForSummary("2 requests"));
            QVERIFY(findWidget<QWidget>("work-column")->isVisible());
            QVERIFY(!findWidget<QWidget>("work-unit")->isVisible());
            selectComboItem("work-column", 3);
            QVERIFY2(waitForSummary("work-unit"), qPrintable(getSummary()));
            QVERIFY(findWidget<QWidget>("work-unit")->isVisible());
            QVERIFY(!findWidget<QWidget>("date-order")->isVisible());
            QVERIFY(!findButton("Import")->isEnabled());
            typeText("work-unit", "2ms");
            clickImportWhenEnabled();
        });
        QCOMPARE(getSession().getScenario().targets, targets);
        QVERIFY(advanceTime(1min));
        QCOMPARE(getSession().getSnapshot().report.latency->max, Duration(60ms));
    }
};

REGISTER_TEST(ImportTest)
#include "tst_import.moc"
