#include "tests/support/WindowFixture.h"
#include "ui/views/live/LiveView.h"

#include <QLabel>
#include <QSignalSpy>
#include <QSlider>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace poolscope;

namespace {

/// Allocated heap bytes, or 0 if unavailable, as under a sanitizer.
std::size_t getHeapUsage()
{
#ifdef __GLIBC__
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
    return 0;
#endif
}

} // namespace

class LiveViewTest : public QObject, WindowFixture {
    Q_OBJECT

    ChartWidget& getChart(int index)
    {
        return *findWidget<LiveView>()->findChild<TimeCharts*>()->findChildren<ChartWidget*>().at(index);
    }
    /// The last y value of a series in the Qt Charts backend, or -1 if the series is missing.
    double getLatestValue(int chartIndex, int seriesIndex)
    {
        return getChart(chartIndex)
            .getRenderer()
            .getBackend()
            .getSeries()
            .value(seriesIndex, {{0, -1}})
            .back()
            .y();
    }

private slots:
    void init() { QTest::failOnWarning(getUnexpectedWarningPattern()); }
    void cleanup() { closeWindow(); }

    void propagatesSlidersToEngineAndCharts()
    {
        openWindow("clock=real rate=500 work=1h max-work=2 buffer=4");
        QVERIFY(waitUntil([&] { return getLatestValue(0, 2) == 2 && getLatestValue(1, 0) == 4; }));
        for (int i = 0; i < 3; ++i)
            QTest::keyClick(findWidget<QSlider>("max-work"), Qt::Key_Right);
        QCOMPARE(getSession().getSettings().maxWork, 5);
        QCOMPARE(findWidget<QLineEdit>("max-work")->text(), "5");
        QVERIFY(waitUntil([&] { return getLatestValue(0, 2) == 5 && getLatestValue(2, 2) > 0; }));
        QCOMPARE(getChart(0).getRenderer().getChart().markers.back().label, "max-work 5");

        auto* rate = findWidget<QSlider>("rate");
        QTest::mouseClick(rate, Qt::LeftButton, {}, {1, rate->height() / 2});
        QCOMPARE(getSession().getSettings().rate, 0.0);
        QTest::keyClick(findWidget<QSlider>("max-wait"), Qt::Key_End);
        QCOMPARE(getSession().getSettings().maxWait, 10);
        QTest::keyClick(findWidget<QSlider>("work"), Qt::Key_Left);
        QCOMPARE(getSession().getSettings().work.toString(), "3500s");
    }

    void parsesTypedValues_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("value");
        QTest::newRow("keeps the distribution family") << "work"
                                                       << "1.5 s"
                                                       << "exp:1.5s";
        QTest::newRow("keeps the unit") << "work"
                                        << "80"
                                        << "exp:80ms";
        QTest::newRow("full specification") << "work"
                                            << "uniform:1s..2s"
                                            << "uniform:1s..2s";
        QTest::newRow("above the slider range") << "rate"
                                                << "2,000,000"
                                                << "2000000";
        QTest::newRow("invalid value") << "max-work"
                                       << "many"
                                       << "6";
        QTest::newRow("missing unit") << "ttl"
                                      << "5"
                                      << "off";
    }

    void parsesTypedValues()
    {
        QFETCH(QString, name);
        QFETCH(QString, typed);
        openWindow("");
        typeText(name, typed);
        QTEST(getParameter(name).serialize(getSession().getSettings()), "value");
    }

    void updatesControlsFromTimeline()
    {
        openWindow("10s:rate=45");
        QVERIFY(advanceTime(11s));
        QCOMPARE(findWidget<QLineEdit>("rate")->text(), "45");
        VERIFY_CONTAINS(findWidget<QLabel>("diagnosis")->text(), "Overloaded");
    }

    void preservesOverridesOnResetAndReplay()
    {
        openWindow("");
        QVERIFY(advanceTime(5s));
        typeText("rate", "50");
        triggerAction("Stall");
        QVERIFY(advanceTime(20s));
        const Report recorded = getSession().getSnapshot().report;
        triggerAction("Replay");
        QCOMPARE(getSession().getSettings().rate, 20.0);
        QVERIFY(advanceTime(1h));
        const Report replayed = getSession().getSnapshot().report;
        QCOMPARE(replayed.counts.produced, recorded.counts.produced);
        QCOMPARE(replayed, recorded);

        openWindow("");
        typeText("rate", "50");
        triggerAction("Reset");
        QCOMPARE(getSession().getSettings().rate, 50.0);
        QCOMPARE(getSession().getSnapshot().timeline.size(), 0);
    }

    void rejectsRealClockAboveThreadLimit()
    {
        openWindow("max-work=5000");
        selectComboItem("clock", 0);
        QCOMPARE(getSession().getSettings().clock, ClockMode::Virtual);
        QCOMPARE(findWidget<QComboBox>("clock")->currentIndex(), 1);
        QVERIFY(QApplication::activeModalWidget());
    }

    void emitsNoFramesWhilePausedOrHidden()
    {
        openWindow("clock=real");
        QSignalSpy frames(&getSession(), &Session::frameReady);
        QVERIFY(frames.wait(60'000));
        for (const bool hidden : {false, true}) {
            getSession().setPaused(!hidden);
            getWindow().setVisible(!hidden);
            frames.clear();
            QTest::qWait(150);
            QCOMPARE(frames.count(), 0);
        }
    }

    void doesNotLeakAcrossFrames()
    {
        if (getHeapUsage() == 0)
            QSKIP("The heap cannot be measured here.");
        QtChartsBackend backend;
        backend.updateLayout({0, 0, 400, 200}, {40, 10, 350, 160}, {},
                             RenderStyle(RenderStyle::ColorScheme::Light));
        const auto measureHeapAfterFrames = [&backend](int frames) {
            for (int frame = 1; frame <= frames; ++frame) {
                backend.setPolylines({{QPen(), {{0, 0}, {1, 1.0 * frame / frames}}}});
                QCoreApplication::processEvents();
            }
            return getHeapUsage();
        };
        const std::size_t baselineBytes = measureHeapAfterFrames(100);
        QCOMPARE_LT(measureHeapAfterFrames(10'000), baselineBytes + 100'000);
    }

    void zoomsPansAndTogglesSeries()
    {
        openWindow("");
        QVERIFY(advanceTime(10min));
        auto* charts = findWidget<LiveView>()->findChild<TimeCharts*>();
        const Duration span = charts->getRange().getSpan();
        QTest::keyClick(&getChart(0), Qt::Key_Plus);
        QCOMPARE(charts->getRange().getSpan(), span / 2);
        QTest::keyClick(&getChart(0), Qt::Key_Left);
        QVERIFY(!charts->isFollowing());
        QCOMPARE_LT(charts->getRange().to.count(), getSession().getSnapshot().now.count());
        const Axis& firstAxis = getChart(0).getRenderer().getChart().x;
        const Axis& lastAxis = getChart(3).getRenderer().getChart().x;
        QCOMPARE(lastAxis.low, firstAxis.low);
        QCOMPARE(lastAxis.high, firstAxis.high);
        QCOMPARE(lastAxis, firstAxis);

        const auto seriesCount = getChart(0).getRenderer().getBackend().getSeries().size();
        QTest::keyClick(&getChart(0), Qt::Key_1);
        QCOMPARE(getChart(0).getRenderer().getBackend().getSeries().size(), seriesCount - 1);
    }

    void restoresSettingsAndIgnoresInvalidValues()
    {
        openWindow("clock=real");
        typeText("max-work", "11");
        openWindow(std::nullopt);
        QCOMPARE(getSession().getSettings().maxWork, 11);
        closeWindow();
        for (const char* key : {"parameters/max-work", "geometry", "theme", "span", "language", "recent"})
            QSettings().setValue(key, "-7");
        openWindow(std::nullopt);
        QCOMPARE(getSession().getSettings().maxWork, 6);
    }
};

REGISTER_TEST(LiveViewTest)
#include "tst_live.moc"
