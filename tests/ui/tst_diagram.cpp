#include "core/analysis/Diagnosis.h"
#include "core/base/Formatting.h"
#include "core/engine/Simulation.h"
#include "core/io/Presets.h"
#include "tests/support/WindowFixture.h"
#include "ui/render/RenderedImage.h"
#include "ui/views/live/DiagnosisBar.h"
#include "ui/views/live/LiveView.h"

#include <QLabel>
#include <QTabBar>
#include <QTableWidget>
#include <QWheelEvent>

using namespace poolscope;

/// Tests the live view's diagnosis, diagram and lanes.
class DiagramTest : public QObject, WindowFixture {
    Q_OBJECT

    QString getDiagnosisText() { return findWidget<QLabel>("diagnosis")->text(); }

    static Snapshot simulateUntil(const Scenario& scenario, TimePoint time)
    {
        Simulation simulation(scenario, RecordingLevel::TimeSeriesAndActivity);
        simulation.runUntil(time);
        return simulation.getSnapshot();
    }

    /// The progress of every move in `scene`.
    static QList<double> listMotions(const DiagramScene& scene)
    {
        QList<double> values;
        for (const auto& [key, item] : scene.getItems())
            values << item.motion.remainingFraction;
        for (const auto& slot : scene.getConsumerSlots(GaugeId::Working))
            values << slot.permitPosition;
        for (const auto& sprite : scene.getExits())
            values << sprite.progress;
        return values;
    }

private slots:
    void init() { QTest::failOnWarning(getUnexpectedWarningPattern()); }
    void cleanup() { closeWindow(); }

    void excludesFiguresOfEarlierSettings()
    {
        openWindow("rate=32 buffer=4 overflow=drop-oldest");
        QVERIFY(advanceTime(12500ms));
        QCOMPARE_GT(getSession().getSnapshot().recent.counts.getLoss(), 0.1);
        typeText("max-work", "12");
        QCOMPARE(findWidget<QLabel>("recentLoss")->text(), "–");
        VERIFY_CONTAINS(getDiagnosisText(), "Not measured yet");

        const ItemCounts totalsAtChange = getSession().getSnapshot().totals;
        QVERIFY(advanceTime(300ms));
        const Snapshot& snapshot = getSession().getSnapshot();
        QCOMPARE(snapshot.recent.span.count(), Duration(300ms).count());
        QCOMPARE(snapshot.recent.counts.getLostCount(),
                 snapshot.totals.subtractCounts(totalsAtChange).getLostCount());
    }

    void appliesRemedies_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<QString>("buttonText");
        QTest::addColumn<QString>("expectedDiagnosis");
        QTest::newRow("more consumers") << "rate=32" << "Raise MAX_WORK to 11" << "Keeping up:";
        QTest::newRow("throttling") << "rate=32" << "Throttle the producer" << "Throttled:";
        QTest::newRow("dropping") << "rate=32 overflow=block" << "Drop items" << "accept losing";
        QTest::newRow("slow fetch") << "fetch=100ms max-work=20" << "Raise MAX_WAIT to 4" << "Keeping up:";
        QTest::newRow("two limits") << "rate=32 connections=6" << "Raise connections to 11" << "Keeping up:";
        QTest::newRow("closed loop") << "arrivals=closed:40 buffer=40" << "Send open traffic"
                                     << "accept losing";
        QTest::newRow("bulkhead") << "max-work=16 class=a&b:max-work=2" << "Limit “ab” to 8" << "Keeping up:";
        QTest::newRow("stale items") << "rate=32 work=250ms buffer=500 ttl=2s" << "Shorten the buffer to 12"
                                     << "Overloaded:";
    }

    void appliesRemedies()
    {
        QFETCH(QString, specification);
        QFETCH(QString, buttonText);
        QFETCH(QString, expectedDiagnosis);
        openWindow(parseScenario(specification));
        QVERIFY(advanceTime(30s));
        QPushButton* button = findButton(buttonText);
        QVERIFY2(button, qPrintable(getDiagnosisText()));
        button->click();
        QVERIFY(advanceTime(60s));
        VERIFY_CONTAINS(getDiagnosisText(), expectedDiagnosis);
    }

    void acceptsEveryRemedyOfEveryPreset()
    {
        Session session{Scenario()};
        int remedyCount = 0;
        for (const QString& path : getPresetPaths().mid(1)) {
            for (std::size_t index = 0; index < 3; ++index) {
                session.open(readPreset(path));
                session.setPaused(true);
                session.skip(38s);
                QVERIFY(waitUntil([&] { return !session.getSnapshot().skipProgress; }));
                const Diagnosis diagnosis = diagnosePool(session.getScenario(), session.getSnapshot());
                const std::vector<Remedy> remedies = suggestRemedies(diagnosis, session.getScenario());
                if (index >= remedies.size())
                    break;
                for (const Remedy::Change& change : remedies[index].changes)
                    QCOMPARE(path + captureErrorMessage([&] {
                                 session.setParameter(getParameter(change.parameter), change.value);
                             }),
                             path);
                QVERIFY2(session.getSettings() != diagnosis.settings, qPrintable(path));
                ++remedyCount;
            }
        }
        QCOMPARE_GT(remedyCount, 15);
    }

    void attributesLateWorkToMachine()
    {
        const Scenario scenario = parseScenario("rate=30 work=250ms 5s:stall=2s");
        Snapshot snapshot = simulateUntil(scenario, 15s);
        snapshot.settings.clock = ClockMode::Real;
        // A stall delays work too, but is not overhead.
        QCOMPARE(diagnosePool(scenario, snapshot).overheadFraction, 0.0);
        QCOMPARE(diagnosePool(scenario, snapshot).kind, Diagnosis::Kind::Overloaded);

        snapshot = simulateUntil(scenario, 30s);
        snapshot.settings.clock = ClockMode::Real;
        for (ActivityInterval& interval : snapshot.activityIntervals)
            interval.workEndTime -= 50ms;
        QCOMPARE(diagnosePool(scenario, snapshot).overheadFraction, 0.2);
        QCOMPARE(diagnosePool(scenario, snapshot).kind, Diagnosis::Kind::MachineLimited);
    }

    void conservesPermitsAndFreezesOnPause()
    {
        Simulation simulation(
            parseScenario("rate=40 max-wait=2 buffer=8 ttl=1s 3s:max-work=3 6s:max-work=12"),
            RecordingLevel::TimeSeriesAndActivity);
        DiagramScene scene;
        std::size_t maxExitCount = 0;
        for (TimePoint time = 20ms; time < 10s; time += 20ms) {
            simulation.runUntil(time);
            const Snapshot snapshot = simulation.getSnapshot();
            scene.update(snapshot, 1, 20ms);
            const auto& workSlots = scene.getConsumerSlots(GaugeId::Working);
            QCOMPARE(std::ranges::count(workSlots, true, &DiagramScene::ConsumerSlot::hasPermit),
                     snapshot.gauges[GaugeId::Working] + std::max(snapshot.freeWorkPermits, 0));
            QCOMPARE(std::ssize(scene.getItems()), snapshot.totals.getUnfinishedCount());

            const QList<double> motions = listMotions(scene);
            scene.update(snapshot, 0, 20ms);
            QCOMPARE(listMotions(scene), motions);
            maxExitCount = std::max(maxExitCount, scene.getExits().size());
        }
        QCOMPARE_GT(maxExitCount, 3U);
    }

    void showsEveryWorkerInItsOwnSlot()
    {
        Simulation simulation(
            parseScenario("pool=grow-first rate=40 max-work=16 spawn-time=300ms idle-timeout=200ms "
                          "connections=11 connection-fraction=90% class=a\nb"),
            RecordingLevel::TimeSeriesAndActivity);
        DiagramScene scene;
        for (TimePoint time = 20ms; time < 20s; time += 20ms) {
            simulation.runUntil(time);
            const Snapshot snapshot = simulation.getSnapshot();
            scene.update(snapshot, 1, 20ms);
            const auto& workerSlots = scene.getConsumerSlots(GaugeId::Working);
            const auto countState = [&](ConsumerState state) {
                return std::ranges::count_if(workerSlots, [state](const auto& slot) {
                    return slot.consumer && slot.consumer->state == state;
                });
            };
            QCOMPARE(countState(ConsumerState::Starting), snapshot.gauges[GaugeId::Starting]);
            QCOMPARE(countState(ConsumerState::Waiting), snapshot.gauges[GaugeId::Waiting]);
            QCOMPARE(countState(ConsumerState::ConnectionWait), snapshot.gauges[GaugeId::ConnectionWaiters]);
            QCOMPARE(countState(ConsumerState::ConnectionWait) + countState(ConsumerState::Working),
                     snapshot.gauges[GaugeId::Working]);
            QCOMPARE(std::ranges::count(workerSlots, true, &DiagramScene::ConsumerSlot::hasPermit), 0);
        }
        QCOMPARE(scene.getStructure().slotCounts[GaugeId::Connections], 11);
        QCOMPARE_GT(simulation.getReport().gauges[GaugeId::ConnectionWaiters].max, 0);
    }

    void keepsSlotsWhileProducerWorks()
    {
        Simulation simulation(parseScenario("rate=40 overflow=caller-runs"),
                              RecordingLevel::TimeSeriesAndActivity);
        simulation.runUntil(20s);
        QVERIFY(simulation.getSnapshot().throttled);
        DiagramScene scene;
        scene.update(simulation.getSnapshot(), 1, 20ms);
        QCOMPARE(scene.getStructure().slotCounts[GaugeId::Working], 6);
    }

    void showsOnlyPartsThatRunHas()
    {
        const auto listSeries = [this] {
            QStringList charts;
            for (const ChartWidget* widget :
                 findWidget<LiveView>()->findChild<TimeCharts*>()->getChartWidgets()) {
                QStringList names;
                for (const ChartData::Series& series : widget->getRenderer().getChart().series)
                    names << series.name;
                charts << names.join(',');
            }
            return charts;
        };
        openWindow("pool=grow-first connections=4 cores=2 class=<b>a</b>\nb");
        QVERIFY(advanceTime(5s));
        auto* tabs = findWidget<LiveView>()->findChild<QTabBar*>();
        QCOMPARE(listSeries().size(), 6);
        QCOMPARE(listSeries()[0], "idle,working,usable,starting,MAX_WORK");
        QCOMPARE(listSeries()[3], "p99,<b>a</b>,b");
        QCOMPARE(getWindow().minimumSizeHint().expandedTo({1280, 640}), QSize(1280, 640));
        const QByteArray svg =
            RenderedImage(findWidget<LiveView>()->createExportPage(), ImageFormat::Svg).getBytes();
        QVERIFY(svg.contains("&lt;b&gt;a") && svg.contains("slowdown") && !svg.contains("<b>") &&
                !svg.contains("max-wait"));
        tabs->setCurrentIndex(2);
        QCOMPARE(findWidget<QTableWidget>("classFigures")->item(0, 0)->text(), "<b>a</b>");

        getSession().open(parseScenario(""));
        QVERIFY(advanceTime(5s));
        QCOMPARE(listSeries().size(), 4);
        QCOMPARE(tabs->currentIndex(), 0);
        QCOMPARE(tabs->count(), 2);
    }

    void hidesRemedyButtonsThatDoNotFit()
    {
        openWindow("rate=32 work=250ms buffer=500 ttl=2s");
        QVERIFY(advanceTime(30s));
        DiagnosisBar bar(getSession());
        bar.show();
        QSet<qsizetype> visibleCounts;
        for (int width = 1200; width > 450; width -= 25) {
            bar.resize(width, bar.height());
            QApplication::processEvents();
            QList<QPushButton*> buttons = bar.findChildren<QPushButton*>();
            buttons.removeIf([](const QPushButton* button) { return button->isHidden(); });
            for (const QPushButton* button : buttons)
                QCOMPARE_GE(button->width(), button->sizeHint().width());
            visibleCounts << buttons.size();
        }
        QVERIFY(visibleCounts.contains({1, 2, 3}));
    }

    void showsSameThrottledFractionInBannerAndDiagram()
    {
        openWindow("rate=32 overflow=block");
        QVERIFY(advanceTime(30s));
        getSession().setPaused(false);
        for (int frame = 0; frame < 20; ++frame) {
            QTest::qWait(20);
            const WindowStatistics& recent = findWidget<DiagramWidget>()->getScene().getRecentStatistics();
            VERIFY_CONTAINS(getDiagnosisText(), formatPercent(recent.throttledFraction));
        }
    }

    void joinsActivityAcrossSnapshots()
    {
        Simulation simulation(parseScenario("rate=32"), RecordingLevel::TimeSeriesAndActivity);
        ActivityHistory history;
        for (TimePoint time = 1s; time <= 120s; time += 1s) {
            simulation.runUntil(time);
            history.append(simulation.getSnapshot());
        }
        QCOMPARE(history.getStartTime().count(), 0);
        const auto isFinishedWork = [](const ActivityInterval& interval) {
            return interval.state == ConsumerState::Working && interval.end != infiniteTime;
        };
        QCOMPARE(std::ranges::count_if(history.getIntervals(), isFinishedWork),
                 simulation.getSnapshot().totals.outcomes[ItemOutcome::Completed]);

        simulation.runUntil(1h);
        history.append(simulation.getSnapshot());
        QCOMPARE(history.getStartTime().count(), simulation.getSnapshot().activityRetentionStart.count());
    }

    void maximizesPanelOnDoubleClick()
    {
        openWindow("");
        auto* view = findWidget<LiveView>();
        QList<QWidget*> panels{view->findChild<DiagramWidget*>()};
        for (ChartWidget* chart : view->findChildren<ChartWidget*>())
            panels << chart;
        for (QWidget* panel : panels) {
            const QSize initialSize = panel->size();
            QTest::mouseDClick(panel, Qt::LeftButton);
            QCOMPARE(std::ranges::count_if(panels, &QWidget::isVisible), 1);
            QVERIFY(waitUntil([&] { return panel->height() > 2 * initialSize.height(); }));
            QTest::mouseDClick(panel, Qt::LeftButton);
            QCOMPARE(std::ranges::count_if(panels, &QWidget::isVisible), 5);
            QVERIFY(waitUntil([&] { return std::abs(panel->height() - initialSize.height()) <= 2; }));
        }
    }

    void zoomsLanesWithRangeBoxAndWheel()
    {
        openWindow("rate=32");
        QVERIFY(advanceTime(2min));
        auto* view = findWidget<LiveView>();
        view->findChild<QTabBar*>()->setCurrentIndex(1);
        auto* lanes = findWidget<QWidget>("lanes");
        const QImage initialImage = lanes->grab().toImage();
        emit view->findChild<QComboBox*>()->activated(2);
        const QImage minuteImage = lanes->grab().toImage();
        QVERIFY(minuteImage != initialImage);

        QWheelEvent wheel(lanes->rect().center(), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(lanes, &wheel);
        QCOMPARE(toSeconds(view->findChild<TimeCharts*>()->getRange().getSpan()), 48.0);
        QVERIFY(lanes->grab().toImage() != minuteImage);
        QSettings().clear();
    }
};

REGISTER_TEST(DiagramTest)
#include "tst_diagram.moc"
