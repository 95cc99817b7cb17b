#include "core/engine/Engine.h"

#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

/// Properties that hold on both clocks, on a machine of any speed.
class ConformanceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Engine> engine_;

    void startEngine(Scenario scenario)
    {
        QFETCH_GLOBAL(bool, real);
        scenario.settings.clock = real ? ClockMode::Real : ClockMode::Virtual;
        engine_ = Engine::start(scenario, RecordingLevel::TimeSeriesAndActivity);
    }
    void startEngine(const char* specification) { startEngine(parseScenario(specification)); }
    void setParameter(const QString& name, const QString& value)
    {
        engine_->scheduleEvents({{0ns, name, value}});
    }
    int getGaugeValue(GaugeId which) { return engine_->getSnapshot().gauges[which]; }
    std::int64_t getOutcomeCount(ItemOutcome outcome)
    {
        return engine_->getSnapshot().totals.outcomes[outcome];
    }
    bool waitForGauge(GaugeId which, int value)
    {
        return waitUntil([&] { return getGaugeValue(which) == value; });
    }
    bool waitForFinish()
    {
        return waitUntil([&] { return engine_->getSnapshot().state == Snapshot::State::Finished; });
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("real");
        QTest::newRow("real") << true;
        QTest::newRow("virtual") << false;
    }

    void cleanup() { engine_.reset(); }

    void fillsPoolThenBufferThenDrops()
    {
        startEngine("rate=5000 work=1h max-work=5 buffer=7");
        QVERIFY(waitForGauge(GaugeId::Working, 5) && waitForGauge(GaugeId::Buffer, 7));
        QVERIFY(waitUntil([&] { return getOutcomeCount(ItemOutcome::Dropped) > 0; }));
        const Snapshot snapshot = engine_->getSnapshot();
        QCOMPARE(snapshot.report.inFlight, 12);
        QCOMPARE(snapshot.gauges[GaugeId::Waiting], 0);
        QCOMPARE(snapshot.freeWorkPermits, 0);
        QCOMPARE(snapshot.freeWaitPermits, 1);
    }

    void growsEveryPoolToItsLimitAndShrinksIt()
    {
        for (const QString pool :
             {"fixed", "queue-first idle-timeout=20ms", "grow-first idle-timeout=20ms spawn-time=5ms",
              "autoscale autoscale-target=1 autoscale-interval=10ms autoscale-window=30ms"}) {
            startEngine(parseScenario("rate=5000 work=20ms max-work=5 buffer=7 pool=" + pool));
            QVERIFY2(waitForGauge(GaugeId::Working, 5) &&
                         waitUntil([&] { return getOutcomeCount(ItemOutcome::Dropped) > 0; }),
                     qPrintable(pool));
            setParameter("max-work", "3");
            QVERIFY2(waitForGauge(GaugeId::Workers, 3), qPrintable(pool));
            setParameter("rate", "0");
            QVERIFY2(waitForGauge(GaugeId::Working, 0) &&
                         waitForGauge(GaugeId::Workers, pool == "fixed" ? 3 : 1),
                     qPrintable(pool));
            QCOMPARE(engine_->getSnapshot().report.gauges[GaugeId::Workers].max, 5);
        }
    }

    void holdsWorkersThatWaitForConnections()
    {
        for (const QString pool : {"two-semaphore", "fixed"}) {
            startEngine(parseScenario(
                "rate=5000 work=1h max-work=5 connections=2 connection-timeout=1h pool=" + pool));
            QVERIFY(waitForGauge(GaugeId::Connections, 2) && waitForGauge(GaugeId::ConnectionWaiters, 3));
            setParameter("connections", "4");
            QVERIFY(waitForGauge(GaugeId::Connections, 4) && waitForGauge(GaugeId::ConnectionWaiters, 1));
            setParameter("connection-timeout", "5ms");
            QVERIFY(waitUntil([&] { return engine_->getSnapshot().report.connectionTimeouts > 3; }));
        }
    }

    void runsOverflowOnCaller()
    {
        startEngine("pool=fixed rate=5000 work=1h max-work=2 buffer=3 overflow=caller-runs");
        QVERIFY(waitForGauge(GaugeId::Working, 3));
        QCOMPARE(engine_->getSnapshot().totals.produced, 6);
        QVERIFY(engine_->getSnapshot().throttled);
    }

    void passesOtherClassesAroundBulkhead()
    {
        startEngine(
            "pool=fixed rate=2000 max-work=4 buffer=100000 class=fast:work=0s\nslow:work=1h,max-work=2");
        QVERIFY(waitUntil([&] {
            return getOutcomeCount(ItemOutcome::Completed) > 50 && getGaugeValue(GaugeId::Working) == 2;
        }));
        QCOMPARE(getOutcomeCount(ItemOutcome::Dropped), 0);
    }

    void limitsItemsToClientsOfClosedLoop()
    {
        startEngine("arrivals=closed:7 think=1ms work=1h max-work=3");
        QVERIFY(waitForGauge(GaugeId::Working, 3) && waitForGauge(GaugeId::Buffer, 4));
        QCOMPARE(engine_->getSnapshot().totals.produced, 7);
    }

    void runsMaxConsumerCountConcurrently()
    {
        startEngine("arrivals=backlog work=1h max-work=1024");
        QVERIFY(waitForGauge(GaugeId::Working, 1024));
        QCOMPARE(engine_->getSnapshot().totals.produced, 1024);
    }

    void blocksProducerWithoutLoss()
    {
        startEngine("rate=5000 work=1h max-work=2 buffer=3 overflow=block");
        QVERIFY(waitUntil([&] {
            return engine_->getSnapshot().totals.produced == 6 &&
                   engine_->getSnapshot().report.throttled > 20ms;
        }));
        QCOMPARE(engine_->getSnapshot().totals.getUnfinishedCount(), 6);
        setParameter("overflow", "drop-oldest");
        QVERIFY(waitUntil([&] { return getOutcomeCount(ItemOutcome::Dropped) > 3; }));
        QVERIFY(!engine_->getSnapshot().throttled);
    }

    void appliesLimitIncreaseImmediately()
    {
        startEngine("rate=5000 work=1h max-work=1 buffer=50");
        QVERIFY(waitForGauge(GaugeId::Buffer, 50));
        setParameter("max-work", "9");
        QVERIFY(waitForGauge(GaugeId::Working, 9));
    }

    void appliesLimitDecreaseWithoutPreemption()
    {
        startEngine("rate=5000 work=1h max-work=6 buffer=20 overflow=block");
        QVERIFY(waitUntil([&] {
            return engine_->getSnapshot().totals.produced == 27 && getGaugeValue(GaugeId::Working) == 6;
        }));
        setParameter("max-work", "1");
        setParameter("buffer", "2");
        QCOMPARE(getGaugeValue(GaugeId::Working), 6);
        QCOMPARE(getGaugeValue(GaugeId::Buffer), 20);
        QCOMPARE(getOutcomeCount(ItemOutcome::Dropped), 0);
    }

    void doesNotStarveBlockedConsumers()
    {
        // With fewer wait permits, consumers that end together can leave one successor, and nobody is
        // blocked.
        startEngine("arrivals=backlog work=5ms max-wait=4 max-work=4");
        QVERIFY(waitForGauge(GaugeId::Working, 4));
        setParameter("max-work", "1");
        QVERIFY(waitUntil(
            [&] { return getGaugeValue(GaugeId::Blocked) > 0 && getGaugeValue(GaugeId::Working) == 1; }));
        const TimePoint since = engine_->getSnapshot().now;
        QVERIFY(waitUntil([&] {
            return std::ranges::none_of(
                engine_->getSnapshot().activityIntervals,
                [&](const ActivityInterval& s) { return s.end == infiniteTime && s.begin <= since; });
        }));
    }

    void expiresQueuedItems()
    {
        startEngine("arrivals=steady rate=500 work=1h max-work=1 buffer=10000");
        QVERIFY(waitUntil(
            [&] { return getGaugeValue(GaugeId::Buffer) > 5 && getGaugeValue(GaugeId::Working) == 1; }));
        setParameter("rate", "0");
        setParameter("ttl", "20ms");
        QVERIFY(waitForGauge(GaugeId::Buffer, 0));
        QCOMPARE(getOutcomeCount(ItemOutcome::Expired), engine_->getSnapshot().totals.produced - 1);
    }

    void suspendsClockAndWorkOnPause()
    {
        startEngine("arrivals=backlog work=100ms max-work=3");
        QVERIFY(waitForGauge(GaugeId::Working, 3));
        engine_->setPaused(true);
        const Snapshot pausedSnapshot = engine_->getSnapshot();
        QTest::qWait(250);
        QCOMPARE(engine_->getSnapshot().now, pausedSnapshot.now);
        // Only work that ended before the pause can still be recorded.
        const auto overdue =
            std::ranges::count_if(pausedSnapshot.activityIntervals, [&](const ActivityInterval& s) {
                return s.end == infiniteTime && s.state == ConsumerState::Working &&
                       s.workEndTime <= pausedSnapshot.now;
            });
        QCOMPARE_LE(getOutcomeCount(ItemOutcome::Completed),
                    pausedSnapshot.totals.outcomes[ItemOutcome::Completed] + overdue);
        engine_->setPaused(false);
        QVERIFY(waitUntil([&] {
            return getOutcomeCount(ItemOutcome::Completed) >
                   pausedSnapshot.totals.outcomes[ItemOutcome::Completed] + 3;
        }));
    }

    void stopsAtDurationAndResumes()
    {
        startEngine("rate=1000 work=1ms duration=100ms");
        QVERIFY(waitForFinish());
        QCOMPARE(engine_->getSnapshot().report.measured, Duration(100ms));
        QCOMPARE(engine_->takeTimeSeries().getEnd(), Duration(100ms));
        engine_->setPaused(false);
        QVERIFY(waitUntil([&] { return engine_->getSnapshot().now > 120ms; }));
    }

    void includesAllItemsInLastSample()
    {
        startEngine("rate=100000 work=0s duration=50ms");
        QVERIFY(waitForFinish());
        QCOMPARE(engine_->takeTimeSeries().getSamples().back().totals.produced,
                 engine_->getSnapshot().totals.produced);
    }

    void rejectsInvalidEvent()
    {
        QFETCH_GLOBAL(bool, real);
        startEngine("arrivals=backlog");
        VERIFY_CONTAINS(captureErrorMessage(
                            [&] { real ? setParameter("max-work", "2000") : setParameter("work", "0s"); }),
                        real ? "max-work" : "backlog");
        QVERIFY(engine_->getSnapshot().timeline.isEmpty());
    }

    void stopsInEveryState_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<int>("shown");
        QTest::newRow("idle") << "rate=0" << int(GaugeId::Waiting);
        QTest::newRow("working") << "arrivals=backlog work=1h" << int(GaugeId::Working);
        QTest::newRow("fetching") << "arrivals=backlog fetch=1h" << int(GaugeId::Waiting);
        QTest::newRow("throttled") << "rate=9000 work=1h buffer=1 overflow=block" << int(GaugeId::Buffer);
        QTest::newRow("stalled") << "arrivals=backlog work=1ms 0s:stall=1h" << int(GaugeId::Working);
        QTest::newRow("blocked") << "arrivals=backlog work=1ms max-work=8 200ms:max-work=1"
                                 << int(GaugeId::Blocked);
    }

    /// Hour-long sleeps that were waited out would run into the test's time limit.
    void stopsInEveryState()
    {
        QFETCH(QString, specification);
        QFETCH(int, shown);
        for (const bool paused : {false, true}) {
            startEngine(parseScenario(specification));
            QVERIFY(waitUntil([&] { return getGaugeValue(static_cast<GaugeId>(shown)) > 0; }));
            engine_->setPaused(paused);
            engine_.reset();
        }
    }

    void respectsFixedLimits()
    {
        for (int seed = 0; seed < 12; ++seed) {
            Settings settings = ScenarioGenerator(seed).generateSettings();
            settings.duration = 80ms;
            startEngine(Scenario{settings});
            QVERIFY(waitForFinish());
            const Report report = engine_->getSnapshot().report;
            QCOMPARE_LE(report.gauges[GaugeId::Working].max, settings.maxWork);
            QCOMPARE_LE(report.gauges[GaugeId::Waiting].max, settings.maxWait);
            QCOMPARE_LE(report.gauges[GaugeId::Buffer].max, settings.buffer);
            QCOMPARE(report.inFlight, report.counts.getUnfinishedCount());
        }
    }

    void conservesItemsAndPermitsUnderRandomChanges()
    {
        for (int seed = 0; seed < 4; ++seed) {
            ScenarioGenerator generator(seed);
            startEngine(Scenario{generator.generateSettings()});
            for (int i = 0; i < 200; ++i) {
                engine_->scheduleEvents({generator.generateEvent()});
                engine_->setPaused(generator.drawIndex(10) == 0);
                QTest::qSleep(1);
                const Report report = engine_->getSnapshot().report;
                QCOMPARE(report.inFlight, report.counts.getUnfinishedCount());
            }
            engine_->scheduleEvents({{0ns, "arrivals", "poisson"},
                                     {0ns, "rate", "0"},
                                     {0ns, "max-work", "5"},
                                     {0ns, "max-wait", "3"}});
            engine_->setPaused(false);
            QVERIFY(waitUntil([&] {
                const Snapshot s = engine_->getSnapshot();
                const int waiting = s.gauges[GaugeId::Waiting];
                return s.report.inFlight == 0 && s.freeWorkPermits == 5 && waiting > 0 &&
                       s.freeWaitPermits == std::max(0, 3 - waiting);
            }));
        }
    }

    /// The reference is the Kiefer-Wolfowitz recursion for a FIFO queue. Scheduling delays can only add to
    /// it.
    void matchesFifoRecursion()
    {
        QFETCH_GLOBAL(bool, real);
        constexpr int itemCount = 40;
        ScenarioGenerator generator(3);
        const auto trace = std::make_shared<Trace>();
        trace->hasWork = true;
        std::array<TimePoint, 3> freeTimes{};
        Duration totalWait{};
        Duration totalWork{};
        for (int i = 0; i < itemCount; ++i) {
            const Duration work = (1 + generator.drawIndex(40)) * 1ms;
            trace->requests.push_back({0ns, work});
            totalWait += std::ranges::min(freeTimes);
            totalWork += work;
            *std::ranges::min_element(freeTimes) += work;
        }
        Scenario scenario = parseScenario("max-work=3 buffer=100 trace=in-memory");
        scenario.trace = trace;
        startEngine(scenario);
        QVERIFY(waitForFinish());

        const Report report = engine_->getSnapshot().report;
        const Duration meanWork = report.latency->mean - report.wait->mean;
        QCOMPARE(report.counts.outcomes[ItemOutcome::Completed], itemCount);
        QCOMPARE_GE(report.wait->mean.count(), (totalWait / itemCount).count());
        QCOMPARE_GE(meanWork.count(), (totalWork / itemCount).count());
        // Little's law ties the per-item times to the gauge, which is recorded independently.
        VERIFY_NEAR(report.gauges[GaugeId::Working].mean * toSeconds(report.measured),
                    itemCount * toSeconds(meanWork), 1e-6);
        if (!real) {
            QCOMPARE(report.wait->mean, totalWait / itemCount);
            QCOMPARE(meanWork, totalWork / itemCount);
        }
    }
};

REGISTER_TEST(ConformanceTest)
#include "tst_conformance.moc"
