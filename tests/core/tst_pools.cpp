#include "core/engine/Engine.h"
#include "core/engine/Simulation.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <thread>

using namespace poolscope;

/// Worker pools, shared resources and mixed traffic, against hand-worked cases and formulas.
class PoolsTest : public QObject {
    Q_OBJECT

    static Report simulateSpecification(const QString& specification)
    {
        return simulate(parseScenario(specification), {});
    }

    static Snapshot runUntil(const QString& specification, TimePoint time)
    {
        Simulation simulation(parseScenario(specification));
        simulation.runUntil(time);
        return simulation.getSnapshot();
    }

    static double getGoodput(const Report& report)
    {
        return report.computeRate(report.counts.outcomes[ItemOutcome::Completed]);
    }

    /// The stationary probabilities of 0 to `maxCount` items.
    static std::vector<double> solveBirthDeathChain(int maxCount, const auto& getBirthRate,
                                                    const auto& getDeathRate)
    {
        std::vector<double> weights{1};
        for (int count = 1; count <= maxCount; ++count)
            weights.push_back(weights.back() * getBirthRate(count - 1) / getDeathRate(count));
        for (const double sum = std::reduce(weights.begin(), weights.end()); double& weight : weights)
            weight /= sum;
        return weights;
    }

    static QString generateSpecification(RandomEngine& random)
    {
        const auto choose = [&](const QStringList& options) {
            return options[static_cast<int>(random() % options.size())] + " ";
        };
        QString specification =
            choose({"", "pool=fixed", "pool=queue-first min-workers=0",
                    "pool=queue-first spawn-time=40ms idle-timeout=90ms idle-order=lifo",
                    "pool=grow-first min-workers=0 idle-timeout=0s",
                    "pool=grow-first spawn-time=20ms spawn-concurrency=1 idle-timeout=50ms",
                    ("pool=autoscale min-workers=0 spawn-time=70ms autoscale-interval=50ms "
                     "autoscale-window=120ms autoscale-target=1")});
        specification += choose({"rate=100", "rate=600", "rate=300 arrivals=burst:20"}) +
                         choose({"buffer=0", "buffer=3", "buffer=100"}) + "work=exp:20ms ";
        specification +=
            choose({"", "overflow=block", "overflow=drop-oldest retries=2 backoff=10ms retry-budget=20%",
                    "overflow=caller-runs", "arrivals=closed:12 think=exp:10ms retries=1",
                    "50ms:overflow=block 120ms:overflow=caller-runs 200ms:overflow=drop-newest"});
        specification += choose({"", "ttl=30ms", "ttl=30ms stale=work order=lifo"});
        specification += choose(
            {"", "cores=2 coherency=0.01", "connections=2 connection-timeout=30ms connection-barging=50%",
             "connections=1 connection-fraction=30% 150ms:connections=unlimited", "100ms:cores=1"});
        specification += choose({"", "class=a:weight=3,priority=1\nb:work=60ms,max-work=2", "class=a\nb"});
        return specification + choose({"", "100ms:max-work=2 200ms:max-work=9", "100ms:stall=50ms"}) +
               choose({"", "warmup=80ms"}) + "duration=300ms";
    }

    static void verifyInvariants(const Snapshot& snapshot, const QString& specification)
    {
        const Report& report = snapshot.report;
        const auto describe = [&](std::int64_t value) {
            return specification + ": " + QString::number(value);
        };
        QCOMPARE(specification + snapshot.errorMessage, specification);
        QCOMPARE(describe(report.inFlight), describe(report.counts.getUnfinishedCount()));
        QCOMPARE(describe(std::max(report.gauges[GaugeId::Workers].max, 9)), describe(9));
        ItemCounts classSum;
        for (const Report::ClassReport& classReport : report.classes)
            classSum = classSum.addCounts(classReport.counts);
        QVERIFY2(report.classes.empty() || classSum == report.counts, qPrintable(specification));
    }

private slots:
    void fixedPoolMatchesSchemeWithOneWaiter()
    {
        const QString traffic = "rate=23 buffer=5 duration=10m";
        const Report scheme = simulateSpecification(traffic);
        const Report fixed = simulateSpecification(traffic + " pool=fixed");
        QCOMPARE(fixed.counts, scheme.counts);
        QCOMPARE(fixed.wait, scheme.wait);
        QCOMPARE(fixed.gauges[GaugeId::Workers].mean, 6.0);
    }

    /// Items arrive at 0, 1, 2... s, and none finishes.
    void growsByPolicy_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QList<int>>("expectedWorkerCounts");
        QTest::newRow("queue first") << "pool=queue-first" << QList{1, 1, 1, 2, 3, 4, 4};
        QTest::newRow("queue first from none")
            << "pool=queue-first min-workers=0" << QList{1, 1, 1, 2, 3, 4, 4};
        QTest::newRow("grow first") << "pool=grow-first" << QList{1, 2, 3, 4, 4, 4, 4};
        QTest::newRow("slow starts") << "pool=grow-first spawn-time=2s" << QList{1, 1, 1, 2, 3, 4, 4};
        QTest::newRow("serial starts")
            << "pool=grow-first spawn-time=2s spawn-concurrency=1" << QList{1, 1, 1, 2, 2, 3, 3};
    }

    void growsByPolicy()
    {
        QFETCH(QString, options);
        QFETCH(QList<int>, expectedWorkerCounts);
        QList<int> workerCounts;
        for (TimePoint time = 500ms; time < 7s; time += 1s)
            workerCounts << runUntil("arrivals=steady rate=1 work=1h max-work=4 buffer=2 " + options, time)
                                .gauges[GaugeId::Workers];
        QCOMPARE(workerCounts, expectedWorkerCounts);
    }

    /// After a burst, one worker suffices. Taking turns keeps all of them alive.
    void shrinksOnlyWithLifoReuse()
    {
        const QString specification = "pool=grow-first arrivals=steady rate=100 work=90ms max-work=8 "
                                      "idle-timeout=5s 2s:rate=5 idle-order=";
        QCOMPARE(runUntil(specification + "fifo", 60s).gauges[GaugeId::Workers], 8);
        QCOMPARE(runUntil(specification + "lifo", 60s).gauges[GaugeId::Workers], 1);
    }

    void autoscalesWithinRateLimitAndWindow()
    {
        const QString specification =
            "pool=autoscale max-work=30 rate=100 work=1s buffer=100000 70s:rate=0 70s:work=1ms";
        QList<int> workerCounts;
        for (const TimePoint time : {14s, 16s, 31s, 46s, 61s})
            workerCounts << runUntil(specification, time).gauges[GaugeId::Workers];
        QCOMPARE(workerCounts, QList({1, 5, 10, 20, 30}));
        // The backlog of about 6,000 items lasts until about 270 s.
        QCOMPARE(runUntil(specification, 500s).gauges[GaugeId::Workers], 30);
        QCOMPARE(runUntil(specification, 620s).gauges[GaugeId::Workers], 1);
    }

    /// The producer takes item 1 from 0.1 s to 1.1 s. Item 2 was due at 0.2 s, and starts then.
    void countsCallerRunsDelayAsWait()
    {
        const Report report = simulateSpecification("pool=fixed max-work=1 buffer=0 arrivals=steady rate=10 "
                                                    "work=1s overflow=caller-runs duration=1.15s");
        QCOMPARE(report.counts.getLostCount(), 0);
        QCOMPARE(report.counts.produced, 4);
        VERIFY_NEAR(toSeconds(report.wait->max), 0.9, 1e-6);
        VERIFY_NEAR(toSeconds(report.throttled), 1.05, 1e-6);
    }

    void matchesBirthDeathChainOfSharedCores()
    {
        const auto probabilities = solveBirthDeathChain(
            16, [](int) { return 30.0; },
            [](int count) {
                const double n = std::min(count, 12);
                return 10 * n / std::max(1.0, n * 0.5 / 2) / (1 + 0.03 * (n - 1) + 0.001 * n * (n - 1));
            });
        for (const QString pool : {"fixed", "two-semaphore", "grow-first"}) {
            const Report report =
                simulateSpecification("max-work=12 buffer=4 rate=30 work=exp:100ms cores=2 cpu-fraction=50% "
                                      "contention=0.03 coherency=0.001 duration=3h pool=" +
                                      pool);
            VERIFY_NEAR(report.counts.getLoss(), probabilities.back(), 0.06 * probabilities.back());
        }
    }

    /// With enough workers, the connections are the servers of an M/M/3 queue, whose mean wait is 4/9 of the
    /// work.
    void queuesForConnectionsAsErlangC()
    {
        const Report report =
            simulateSpecification("pool=fixed max-work=200 rate=20 work=exp:100ms connections=3 duration=3h");
        VERIFY_NEAR(toSeconds(report.connectionWait->mean), 0.4 / 9, 0.003);
        VERIFY_NEAR(report.gauges[GaugeId::Connections].mean, 2, 0.03);
    }

    void bargingCausesConnectionTimeouts()
    {
        const QString specification =
            "pool=fixed max-work=12 rate=60 work=100ms connections=3 connection-timeout=600ms duration=60s";
        QCOMPARE(simulateSpecification(specification).connectionTimeouts, 0);
        const Report report = simulateSpecification(specification + " connection-barging=75%");
        QCOMPARE_GT(report.connectionTimeouts, 100);
        QCOMPARE(report.counts.outcomes[ItemOutcome::Expired], report.connectionTimeouts);
        VERIFY_NEAR(getGoodput(report), 30, 0.5);
    }

    void matchesCobhamsPriorityFormula()
    {
        const Report report =
            simulateSpecification("pool=fixed max-work=1 buffer=100000 rate=4 duration=20h "
                                  "class=high:weight=3,work=100ms,priority=1\nlow:work=300ms");
        // The residual work is (3 * 0.01 + 0.09) / 2, and each class has a load of 0.3.
        VERIFY_NEAR(toSeconds(report.classes[0].wait->mean), 0.06 / 0.7, 0.002);
        VERIFY_NEAR(toSeconds(report.classes[1].wait->mean), 0.06 / 0.7 / 0.4, 0.008);
    }

    /// Bulkheads that never bind give each class its own queue, which must not change the order of service.
    void servesEqualPrioritiesInOneOrder()
    {
        for (const QString order : {"fifo", "lifo"}) {
            const QString specification = "pool=fixed rate=23 buffer=1000 duration=10m order=" + order +
                                          " class=a:priority=2\nb:priority=1%1\nc:priority=1%1\nd";
            QVERIFY(simulateSpecification(specification.arg(",max-work=99")) ==
                    simulateSpecification(specification.arg("")));
        }
    }

    void limitsBulkheadAsErlangB()
    {
        const Report report = simulateSpecification("pool=fixed max-work=50 buffer=0 rate=4 duration=10h "
                                                    "class=fast:work=10ms\nslow:work=1s,max-work=2");
        QCOMPARE(report.classes[0].counts.getLostCount(), 0);
        VERIFY_NEAR(report.classes[1].counts.getLoss(), 0.4, 0.008);
    }

    void matchesMachineRepairmanModel()
    {
        const auto probabilities = solveBirthDeathChain(
            20, [](int count) { return 20.0 - count; }, [](int count) { return 10.0 * std::min(count, 2); });
        double throughput = 0;
        for (int count = 0; count <= 20; ++count)
            throughput += probabilities[count] * (20 - count);
        VERIFY_NEAR(
            getGoodput(simulateSpecification("arrivals=closed:20 work=exp:100ms max-work=2 duration=3h")),
            throughput, 0.01 * throughput);
    }

    void changesClientCountWhileRunning()
    {
        const QString specification = "rate=200 work=100ms think=0s buffer=100 max-work=50 "
                                      "5s:arrivals=closed:30 10s:arrivals=closed:4 15s:arrivals=steady";
        QCOMPARE(runUntil(specification, 9s).gauges[GaugeId::Working], 30);
        QCOMPARE(runUntil(specification, 14s).gauges[GaugeId::Working], 4);
        QCOMPARE(runUntil(specification, 19001ms).gauges[GaugeId::Working], 20);
    }

    void limitsRetriesToBudget()
    {
        const Report report = simulateSpecification(
            "rate=100 max-work=1 work=1h buffer=0 retries=5 retry-budget=10% duration=100s");
        const auto requestCount = static_cast<double>(report.counts.produced - report.retries);
        VERIFY_NEAR(static_cast<double>(report.retries), 10 + 0.1 * requestCount, 4);
    }

    void rejectsParameterThatPoolIgnores()
    {
        VERIFY_CONTAINS(captureErrorMessage([] { parseScenario("pool=fixed max-wait=2"); }),
                        "max-wait does not apply to pool=fixed");
        VERIFY_CONTAINS(captureErrorMessage([] { parseScenario("1s:spawn-time=1s"); }),
                        "spawn-time does not apply");
        VERIFY_CONTAINS(captureErrorMessage([] { parseScenario("class=a:wieght=2"); }), "NAME:weight=9");
        QCOMPARE(parseScenario("class=/items/:id:work=exp:1s").settings.classes.at(0).name, "/items/:id");
    }

    /// Recording activity selects the general event loop, so this also compares it with its specialisations.
    void conservesItemsInRandomScenarios()
    {
        RandomEngine random(1, RandomStreamId::Replications);
        for (int i = 0; i < 1500 && !QTest::currentTestFailed(); ++i) {
            const QString specification = generateSpecification(random);
            Simulation recorded(parseScenario(specification), RecordingLevel::TimeSeriesAndActivity);
            while (!recorded.hasEnded())
                recorded.runUntil(recorded.getCurrentTime() + 37ms);
            verifyInvariants(recorded.getSnapshot(), specification);
            QVERIFY2(simulateSpecification(specification) == recorded.getReport(), qPrintable(specification));
        }
    }

    void conservesItemsOnRealThreads()
    {
        RandomEngine random(2, RandomStreamId::Replications);
        for (int batch = 0; batch < 6; ++batch) {
            std::vector<std::pair<QString, std::unique_ptr<Engine>>> runs;
            for (int i = 0; i < 10; ++i) {
                const QString specification = generateSpecification(random) + " clock=real";
                runs.emplace_back(specification, Engine::start(parseScenario(specification),
                                                               RecordingLevel::TimeSeriesAndActivity));
            }
            for (const auto& [specification, engine] : runs) {
                while (engine->getSnapshot().state == Snapshot::State::Running)
                    std::this_thread::sleep_for(10ms);
                verifyInvariants(engine->getSnapshot(), specification);
            }
        }
    }
};

REGISTER_TEST(PoolsTest)
#include "tst_pools.moc"
