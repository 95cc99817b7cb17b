#include "tests/support/WindowFixture.h"
#include "ui/render/SizingPage.h"
#include "ui/views/compare/CompareView.h"
#include "ui/views/sizing/HeatMapWidget.h"
#include "ui/views/sizing/SizePanel.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QTabWidget>
#include <QTableWidget>

using namespace poolscope;

class SizeViewTest : public QObject, WindowFixture {
    Q_OBJECT

    bool isStaleLabelVisible()
    {
        return std::ranges::any_of(getWindow().findChildren<QWidget*>("outdated"), &QWidget::isVisible);
    }

    bool waitUntilAnswerContains(const QString& text)
    {
        return waitUntil([&] { return findWidget<QLabel>("answer")->text().contains(text); });
    }

private slots:
    void init() { openWindow("rate=32"); }
    void cleanup() { closeWindow(); }

    void showsConfigurationOfSystem()
    {
        // Erlang C at a load of 2 gives a wait p99 of 143 ms for 4 workers, and 60 ms for 5.
        openWindow("work=exp:100ms");
        getSession().setParameter(getParameter("system"), "tomcat");
        triggerAction("Size");
        QVERIFY(waitUntilAnswerContains("maxThreads 5 is the smallest"));
        const QString expectedText = R"(maxThreads="5" minSpareThreads="5")";
        VERIFY_CONTAINS(findWidget<QLabel>("configuration")->text(), expectedText);
        VERIFY_CONTAINS(findWidget<SizePanel>()->createExportPage().caption, expectedText);
    }

    void answersForCurrentControls()
    {
        openWindow("rate=20 work=exp:100ms buffer=0 max-work=2");
        triggerAction("Size");
        typeText("target1", "soon");
        QVERIFY(waitUntilAnswerContains("a limit such as 50ms"));
        QVERIFY(!findButton("Apply")->isEnabled());
        // Erlang B at a load of 2 gives a loss of 21% for 3 consumers, and 9.5% for 4.
        typeText("target1", "1 s");
        typeText("target2", "15%");
        QVERIFY(waitUntilAnswerContains("MAX_WORK 4 is the smallest"));
        VERIFY_CONTAINS(findWidget<QLabel>("remarks")->text(), "Current: MAX_WORK 2 (fails)");
        QCOMPARE(findWidget<SizePanel>()->createExportPage().panels.size(), 2U);

        findButton("Apply")->click();
        QCOMPARE(getSession().getSettings().maxWork, 4);
        VERIFY_CONTAINS(findWidget<QLabel>("remarks")->text(), "Current: MAX_WORK 4, the same");

        // At a load of 20, 20 consumers lose 15.9% and 21 lose 13.1%.
        typeText("rate", "200");
        QVERIFY(!findButton("Apply")->isEnabled());
        QVERIFY(waitUntilAnswerContains("MAX_WORK 21 is the smallest"));
        const QStringList values =
            SweepAxis::parse("max-work=" + findWidget<QLineEdit>("vary1")->text()).values;
        QCOMPARE(values[values.size() / 2], "21");

        selectComboItem("find", static_cast<int>(sizingParameterNames.indexOf("rate")));
        QVERIFY(waitUntilAnswerContains("Rate P 25 is the largest"));
    }

    void findsAndAppliesCheapestPair()
    {
        Scenario scenario =
            parseScenario("pool=fixed rate=20 work=exp:100ms buffer=0 max-work=2 connections=1");
        scenario.targets = {Target::parse("loss<=15%")};
        getSession().open(scenario);
        triggerAction("Size");
        auto* second = findWidget<QComboBox>("findSecond");
        const auto isOffered = [&](const char* name) {
            return second->model()->index(second->findData(name), 0).flags().testFlag(Qt::ItemIsEnabled);
        };
        QVERIFY(isOffered("connections"));
        for (const char* name : {"max-work", "max-wait", "min-workers", "cores", "rate"})
            QVERIFY2(!isOffered(name), name);

        // M/M/3/4 at a load of 2 loses 12.3%. With 2 servers, it takes 7 workers to get below 15%.
        selectComboItem("findSecond", second->findData("connections"));
        // On a slow machine the automatic search ends before it has tried every pair.
        findButton("Search longer")->click();
        QVERIFY(waitUntilAnswerContains("MAX_WORK 4 with Connections 3 is the cheapest"));
        findWidget<QDoubleSpinBox>("costRatio")->setValue(10);
        findButton("Search longer")->click();
        QVERIFY(waitUntilAnswerContains("MAX_WORK 7 with Connections 2 is the cheapest"));
        findButton("Apply")->click();
        QCOMPARE(getSession().getSettings().maxWork, 7);
        QCOMPARE(getSession().getSettings().connections.value_or(0), 2);
        VERIFY_CONTAINS(findWidget<QLabel>("remarks")->text(),
                        "Current: MAX_WORK 7 with Connections 2, the same");
    }

    void editsClassTargets()
    {
        triggerAction("Size");
        QVERIFY(getWindow().findChild<QComboBox*>("targetClass1")->isHidden());
        Scenario scenario = parseScenario("rate=8");
        scenario.settings.classes = {{"/a?b=<i>:id"}, {"other"}};
        scenario.targets = {Target::parse("/a?b=<i>:id:wait.p99<=1s")};
        getSession().open(scenario);
        triggerAction("Size");
        QCOMPARE(findWidget<QComboBox>("targetClass1")->currentText(), "/a?b=<i>:id");
        QCOMPARE(findWidget<QLineEdit>("target1")->text(), "1s");
        findWidget<QComboBox>("targetClass2")->setCurrentIndex(2);
        typeText("target2", "3%");
        QCOMPARE(getSession().getScenario().targets.back().toString(), "other:loss<=3%");
        findButton("Search longer")->click();
        QVERIFY(waitUntilAnswerContains("is the smallest"));
    }

    void editsScenarioTargets()
    {
        QCOMPARE(findWidget<QLineEdit>("target1")->text(), "100ms");
        triggerAction("Size");
        QCOMPARE(getSession().getScenario().targets.size(), 0U);

        Scenario scenario = parseScenario("rate=32");
        for (const char* text :
             {"loss<=0.015%", "goodput>=30", "wait.p50<=1.5ms", "working.mean>=2", "wait.p99<=2s"})
            scenario.targets.push_back(Target::parse(text));
        getSession().open(scenario);
        QVERIFY(!getSession().isModified());
        typeText("target6", "3s");
        QStringList texts;
        for (const Target& target : getSession().getScenario().targets)
            texts << target.toString();
        QCOMPARE(texts.join(' '),
                 "loss<=0.015% goodput>=30 wait.p50<=1.5ms working.mean>=2 wait.p99<=2s latency.p95<=3s");
        QVERIFY(getSession().isModified());
        QCOMPARE(findWidget<QLineEdit>("target7")->text(), "");
    }

    void clipsCurveNearLimit()
    {
        const SizingRequest request{parseScenario("rate=32"), {Target::parse("wait.p99<=100ms")}};
        SizingResult result{
            .targets = request.targets, .answer = 12, .curveValues = {10, 11, 12}, .currentValue = 500};
        const Metric& metric = getMetric("wait.p99");
        result.evaluations[10][metric] = {90, 50, INFINITY};
        result.evaluations[11];
        result.evaluations[12][metric] = {0.05, 0.04, 0.06};
        const ChartData chart = createSizingCurves(request, result).at(0);
        QCOMPARE(chart.computeYAxis().high, 0.5);
        QCOMPARE(chart.series[0].points.size(), 2U);
        QCOMPARE(chart.markers.back().label, "500 (current) →");
    }

    void usesEffectiveScenario()
    {
        openWindow("rate=8 1m:max-work=12 2m:rate=32 3m:work=1s 1h:buffer=5");
        QVERIFY(advanceTime(4min));
        typeText("work", "100ms");
        QCOMPARE(getSession().getEffectiveScenario().getCommandLine(),
                 parseScenario("rate=8 max-work=12 work=100ms 2m:rate=32 1h:buffer=5").getCommandLine());
        getSession().overrideParameter(getParameter("buffer"), "70");
        QVERIFY(advanceTime(2h));
        QCOMPARE(getSession().getSettings().buffer, 70);
    }

    void appliesSelectedSweepCell()
    {
        triggerAction("Size");
        findWidget<QTabWidget>("sizePanels")->setCurrentIndex(1);
        findWidget<QLineEdit>("vary2")->setText("5,50");
        typeText("vary1", "14..15");
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Right, Qt::Key_Up, Qt::Key_Return})
            QTest::keyClick(findWidget<HeatMapWidget>(), key);
        QCOMPARE(getSession().getSettings().maxWork, 15);
        QCOMPARE(getSession().getSettings().buffer, 50);
        QVERIFY(waitUntil([&] {
            QTest::keyClick(findWidget<HeatMapWidget>(), Qt::Key_Down);
            QTest::keyClick(findWidget<HeatMapWidget>(), Qt::Key_Up);
            return findWidget<QLabel>("readout")->text().endsWith("meets");
        }));
        QVERIFY(!isStaleLabelVisible());
        typeText("rate", "100");
        QVERIFY(isStaleLabelVisible());
    }

    void updatesComparisonFromControls()
    {
        triggerAction("Pin this run");
        typeText("max-work", "12");
        triggerAction("Compare");
        auto* table = findWidget<QTableWidget>("differences");
        QVERIFY(waitUntil([&] { return table->rowCount() == 2; }));
        QCOMPARE(table->item(1, table->columnCount() - 1)->text(), "max-work=12");
        VERIFY_CONTAINS(table->item(1, 1)->text(), "(+");
        triggerAction("The three remedies");
        QVERIFY(waitUntil([&] { return table->rowCount() == 3; }));
        QCOMPARE(findWidget<CompareView>()->createExportPage().panels.size(), 4U);
    }
};

REGISTER_TEST(SizeViewTest)
#include "tst_sizeview.moc"
