#include "core/engine/Simulation.h"
#include "tests/support/WindowFixture.h"
#include "ui/views/timeline/TimelineTrack.h"

#include <QSlider>
#include <QTableWidget>

using namespace poolscope;

class TimelineViewTest : public QObject, WindowFixture {
    Q_OBJECT

    TimelineTrack* getTrack() { return findWidget<TimelineTrack>(); }

    QString serializeTimeline()
    {
        QStringList entries;
        for (const TimelineEvent& event : getSession().getRecordedScenario().timeline)
            entries << event.toString();
        return entries.join(", ");
    }

    QPoint getEventPoint(int index, TimePoint time)
    {
        return QPointF(getTrack()->toX(time), getTrack()->getEventRect(index).center().y()).toPoint();
    }

    void dragEvent(int index, TimePoint from, TimePoint to, Qt::KeyboardModifiers modifiers = {})
    {
        const QPoint end = getEventPoint(index, to);
        QTest::mousePress(getTrack(), Qt::LeftButton, modifiers, getEventPoint(index, from));
        QTest::mouseMove(getTrack(), end);
        QTest::mouseRelease(getTrack(), Qt::LeftButton, modifiers, end);
    }

private slots:
    void init()
    {
        openWindow("clock=virtual duration=60s 10s:rate=30 20s..30s:max-work=12 35s:stall=5s");
        getSession().setPaused(true);
        triggerAction("Timeline");
        QCoreApplication::processEvents();
    }
    void cleanup() { closeWindow(); }

    void movesAndResizesEvents()
    {
        dragEvent(1, 25s, 27s);
        QCOMPARE(serializeTimeline(), "10s:rate=30, 22s..32s:max-work=12, 35s:stall=5s");
        dragEvent(1, 22s, 15s);
        dragEvent(2, 40s, 43s);
        dragEvent(0, 10s, 14s, Qt::ShiftModifier);
        QCOMPARE(serializeTimeline(), "10s..14s:rate=30, 15s..32s:max-work=12, 35s:stall=8s");
    }

    void createsEventByDoubleClick()
    {
        const QPointF position(getTrack()->toX(45s), getTrack()->getPlotRect().bottom() - 1);
        QTest::mouseDClick(getTrack(), Qt::LeftButton, {}, position.toPoint());
        QCOMPARE(getSession().getScenario().timeline.value(3).toString(), "45s:rate=0");
    }

    void removesSelectionByDeleteKey()
    {
        QTest::mouseClick(getTrack(), Qt::LeftButton, {}, getEventPoint(1, 25s));
        getTrack()->setFocus();
        QTest::keyClick(getTrack(), Qt::Key_Delete);
        QCOMPARE(serializeTimeline(), "10s:rate=30, 35s:stall=5s");
        auto* table = findWidget<QTableWidget>("timeline");
        table->setFocus();
        table->selectRow(0);
        QTest::keyClick(table, Qt::Key_Delete);
        QCOMPARE(serializeTimeline(), "35s:stall=5s");
    }

    void recordsSliderDragAsOneEntry()
    {
        auto* slider = findWidget<QSlider>("rate");
        slider->setSliderDown(true);
        for (int i = 0; i < 7; ++i) {
            QVERIFY(advanceTime(100ms));
            slider->setSliderPosition(slider->sliderPosition() + 1);
        }
        slider->setSliderDown(false);
        QCOMPARE(findWidget<QTableWidget>("timeline")->rowCount(), 4);
        QCOMPARE(getSession().getSnapshot().timeline.front().waypoints.size(), 6);
        QVERIFY(advanceTime(25s));

        Simulation replay(getSession().getRecordedScenario());
        replay.runUntil(getSession().getSnapshot().now);
        QCOMPARE(listMetricValues(replay.getSnapshot().report),
                 listMetricValues(getSession().getSnapshot().report));
    }

    void endsRampAtNextEvent()
    {
        openWindow(
            "clock=virtual 10s..40s:rate=30 15s..50s:max-work=12 20s:rate=5 25s:stall=9s 30s:stall=1s");
        triggerAction("Timeline");
        QCOMPARE(getTrack()->getEffectiveEndTime(0), 20s);
        QCOMPARE(getTrack()->getEffectiveEndTime(1), 50s);
        QCOMPARE(getTrack()->getEffectiveEndTime(3), 34s);
    }

    void clearsErrorByEscapeKey()
    {
        typeText("entryValue", "fast");
        QVERIFY(findWidget<QWidget>("entryError")->isVisible());
        QTest::keyClick(findWidget<QLineEdit>("entryValue"), Qt::Key_Escape);
        QVERIFY(!findWidget<QWidget>("entryError")->isVisible());
    }

    void computesTrafficCurve()
    {
        const TrafficCurve curve =
            TrafficCurve::compute(parseScenario("rate=20 10s..20s:rate=40 20s:max-work=12"), 30s, 3);
        QCOMPARE(curve.offeredRates.at(0), 20.0);
        QCOMPARE(curve.offeredRates.at(1), 30.0);
        QCOMPARE(curve.offeredRates.at(2), 40.0);
        QCOMPARE(curve.capacities, std::vector<double>({24, 24, 48}));
    }
};

REGISTER_TEST(TimelineViewTest)
#include "tst_timeline.moc"
