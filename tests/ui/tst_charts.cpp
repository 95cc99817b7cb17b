#include "core/base/Formatting.h"
#include "tests/support/WindowFixture.h"
#include "ui/views/compare/CompareView.h"
#include "ui/views/compare/ComparisonCharts.h"
#include "ui/views/live/LiveView.h"
#include "ui/widgets/TimeCharts.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QPainter>
#include <QTableWidget>

using namespace poolscope;

class ChartsTest : public QObject, WindowFixture {
    Q_OBJECT

    TimeCharts& getTimeCharts() { return *findWidget<LiveView>()->findChild<TimeCharts*>(); }
    ChartWidget& getChartWidget(int index) { return *getTimeCharts().findChildren<ChartWidget*>().at(index); }
    /// Has no points if the chart has no series with that name.
    ChartData::Series findSeries(int chartIndex, const QString& name)
    {
        const auto& series = getChartWidget(chartIndex).getRenderer().getChart().series;
        const auto match = std::ranges::find(series, name, &ChartData::Series::name);
        return match == series.end() ? ChartData::Series{name, ColorRole::First} : *match;
    }
    static double computeMean(const ChartData::Series& series)
    {
        double sum = 0;
        for (const ChartData::DataPoint& dataPoint : series.points)
            sum += dataPoint.value.mean;
        return sum / static_cast<double>(series.points.size());
    }
    static int countPixels(const QImage& image, const QColor& color)
    {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                count += image.pixel(x, y) == color.rgb();
        }
        return count;
    }
    static QImage renderChart(const ChartData& chart, bool isHovered = false)
    {
        QImage image(600, 300, QImage::Format_RGB32);
        image.fill(Qt::white);
        ChartRenderer renderer;
        renderer.setChart(chart, image.rect(), RenderStyle(RenderStyle::ColorScheme::Light));
        QPainter painter(&image);
        renderer.paint(painter, image.rect(), isHovered);
        return image;
    }
    static std::vector<ChartData> createCharts(std::vector<ComparisonCase> cases)
    {
        JobControl jobControl;
        cases = runComparison(std::move(cases), jobControl);
        return createComparisonCharts(cases, {0ns, cases.front().timeSeries.getEnd()}, 100);
    }

private slots:
    void init() { QTest::failOnWarning(getUnexpectedWarningPattern()); }
    void cleanup() { closeWindow(); }

    void shadesGapBetweenOfferedAndProducedRates()
    {
        openWindow("rate=40 overflow=block");
        QVERIFY(advanceTime(10min));
        const ChartData::Series offered = findSeries(2, "offered");
        QCOMPARE_LT(std::abs(computeMean(offered) - 40), 1);
        QCOMPARE_LT(std::abs(computeMean(findSeries(2, "produced")) - 24), 1);
        const QColor gapColor = getGapColor(offered, RenderStyle(RenderStyle::ColorScheme::Light));
        QCOMPARE_GT(countPixels(renderChart(getChartWidget(2).getRenderer().getChart()), gapColor), 5000);

        openWindow("rate=5 overflow=block");
        QVERIFY(advanceTime(1min));
        QCOMPARE(computeMean(findSeries(2, "offered")), computeMean(findSeries(2, "produced")));
        openWindow("rate=40");
        QVERIFY(advanceTime(1min));
        QCOMPARE(findSeries(2, "offered").points.size(), 0U);
    }

    void fillsWidthAndKeepsSkippedTimeInView()
    {
        openWindow("");
        for (const Duration duration : {2s, 60s, 3600s}) {
            QVERIFY(advanceTime(duration));
            QCOMPARE(getTimeCharts().getRange().from.count(), 0);
            // An update that moves the charts by less than half a pixel is deferred.
            QTRY_COMPARE_WITH_TIMEOUT(getTimeCharts().getRange().to.count(),
                                      getSession().getSnapshot().now.count(), 60'000);
        }
        triggerAction("Reset");
        QCOMPARE(toSeconds(getTimeCharts().getSpan().value_or(0s)), 30.0);
    }

    void fadesSeriesThatAreAllZero()
    {
        openWindow("rate=5");
        QVERIFY(advanceTime(20s));
        const RenderStyle style(RenderStyle::ColorScheme::Light);
        QCOMPARE_LT(createPen(findSeries(2, "dropped"), style).color().alpha(), 100);
        QCOMPARE(createPen(findSeries(2, "completed"), style).color().alpha(), 255);
    }

    void scalesLineWidthWithFont()
    {
        const ChartData::Series series{"line", ColorRole::First};
        QCOMPARE(createPen(series, RenderStyle(RenderStyle::ColorScheme::Light, 26)).widthF(),
                 2 * createPen(series, RenderStyle(RenderStyle::ColorScheme::Light, 13)).widthF());
    }

    void thinsDenseMarkers()
    {
        ChartData chart;
        for (int i = 0; i < 100; ++i)
            chart.markers.push_back({i / 100.0, QString("rate %1").arg(i)});
        const RenderStyle style(RenderStyle::ColorScheme::Light);
        const int lineCount = countPixels(renderChart(chart).copy(0, 150, 600, 1),
                                          blendColors(style.background, style.secondaryText, 0.6));
        QCOMPARE_GE(lineCount, 2);
        QCOMPARE_LE(lineCount, 6);
    }

    void drawsPinnedRunWithoutLaterChanges()
    {
        openWindow("rate=40");
        QVERIFY(advanceTime(5s));
        triggerAction("Pin this run");
        typeText("max-work", "20");
        QVERIFY(advanceTime(20s));
        QVERIFY(waitUntil([&] {
            const ChartData::Series pinned = findSeries(1, "pinned");
            return !pinned.points.empty() && pinned.points.back().to >= 0;
        }));
        QCOMPARE_GT(findSeries(1, "pinned").points.back().value.mean, 20);
        QCOMPARE_LT(findSeries(1, "queued").points.back().value.mean, 5);
        triggerAction("The three remedies");
        QCOMPARE(getSession().getPinnedRun().getTimeSeries().getSamples().size(), 0U);
    }

    void formatsChartValues()
    {
        QCOMPARE(formatChartValue(0.0000384, Unit::Count), "<0.01");
        QCOMPARE(formatChartValue(0.0384, Unit::Number), "0.04");
        QCOMPARE(formatChartValue(0, Unit::Count), "0");
        QCOMPARE(formatChartValue(22.94, Unit::Number), "22.9");
        QCOMPARE(formatChartValue(3e-9, Unit::Seconds), "<" + formatValue(1us));
        QCOMPARE(formatChartValue(3e-7, Unit::Fraction), "<0.01%");
    }

    void copiesChartAndSelectsSpanFromContextMenu()
    {
        openWindow("");
        QVERIFY(advanceTime(20s));
        QApplication::clipboard()->clear();
        QContextMenuEvent event(QContextMenuEvent::Mouse, {50, 50},
                                getChartWidget(1).mapToGlobal(QPoint(50, 50)));
        QApplication::sendEvent(&getChartWidget(1), &event);
        triggerAction("Last 10 s");
        QCOMPARE(toSeconds(getTimeCharts().getRange().getSpan()), 10.0);
        triggerAction("Copy this chart");
        QVERIFY(waitUntil([] { return !QApplication::clipboard()->image().isNull(); }));
    }

    void comparesRemediesUnderOverload_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("overloaded") << "rate=32";
        QTest::newRow("not overloaded") << "rate=32 max-work=12";
        QTest::newRow("no traffic") << "rate=0";
        QTest::newRow("long buffer") << "buffer=5000";
    }

    void comparesRemediesUnderOverload()
    {
        QFETCH(QString, options);
        const std::vector<ChartData> charts =
            createCharts(createRemedyCases(parseScenario(qPrintable(options))));
        QCOMPARE(charts[0].title, "Loss, items/s");
        QCOMPARE_GT(computeMean(charts[0].series[0]), 3);
        QCOMPARE(computeMean(charts[0].series[1]), 0.0);
        QCOMPARE(charts[1].title, "Time throttled");
        QCOMPARE(computeMean(charts[1].series[0]), 0.0);
        QCOMPARE_GT(computeMean(charts[1].series[1]), 0.1);
    }

    void chartsDifferingQuantitiesWithBandsOnHover()
    {
        const std::vector<ChartData> charts =
            createCharts({{"a", parseScenario("rate=15")}, {"b", parseScenario("rate=15 max-work=12")}});
        QCOMPARE(charts[0].title, "Wait p99");
        QCOMPARE(charts[1].title, "Items in the buffer");
        const RenderStyle style(RenderStyle::ColorScheme::Light);
        const QColor bandColor = blendColors(style.background, style.getColor(ColorRole::First), 0.2);
        QCOMPARE_LT(countPixels(renderChart(charts[1]), bandColor), 100);
        QCOMPARE_GT(countPixels(renderChart(charts[1], true), bandColor), 1000);
    }

    void comparesPoolsAndCuresWithClassFigures()
    {
        openWindow("rate=40 max-work=8 buffer=1000 class=page:weight=9,work=exp:20ms\nreport:work=exp:1.6s");
        triggerAction("Compare");
        const auto* table = findWidget<QTableWidget>("differences");
        QVERIFY(waitUntil([&] { return table->rowCount() == 3; }));
        QCOMPARE(table->item(2, 0)->text(), "bulkhead");
        VERIFY_CONTAINS(table->horizontalHeaderItem(1)->text(), "page");
        QCOMPARE(table->item(2, table->columnCount() - 1)->text(), "class=report:work=exp:1.6s,max-work=7");
        selectComboItem("comparisonSubject", 1);
        QVERIFY(waitUntil([&] { return table->rowCount() == 5; }));
        const ChartData chart =
            findWidget<CompareView>()->findChild<ChartWidget*>()->getRenderer().getChart();
        QCOMPARE(chart.title, "Mean wait of “page”");
        QCOMPARE(chart.series.size(), 5U);
        VERIFY_CONTAINS(findWidget<CompareView>()->createCsvWriter()(), ",pool,class.page.goodput,");
    }

    void opensCompareWithRemedies()
    {
        openWindow("");
        triggerAction("Compare");
        QVERIFY(waitUntil([&] { return findWidget<QTableWidget>("differences")->rowCount() == 3; }));
    }
};

REGISTER_TEST(ChartsTest)
#include "tst_charts.moc"
