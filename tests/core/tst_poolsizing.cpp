#include "core/analysis/BirthDeathChain.h"
#include "core/analysis/SteadyStateFormulas.h"
#include "core/engine/Simulation.h"
#include "core/experiment/Collapse.h"
#include "core/experiment/MetricScope.h"
#include "core/experiment/RunVerdict.h"
#include "core/report/EvaluationCsv.h"
#include "core/report/SizingReport.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <ranges>

using namespace poolscope;

/// Sizing with worker pools, shared resources, classes and closed loops.
class PoolSizingTest : public QObject {
    Q_OBJECT

    /// A fixed pool unless `specification` names another.
    static Scenario createScenario(const QString& specification, const QStringList& targets = {},
                                   const QStringList& classes = {})
    {
        Scenario scenario = parseScenario("pool=fixed " + specification);
        getParameter("class").assignValues(scenario.settings, classes);
        for (const QString& text : targets)
            scenario.targets.push_back(Target::parse(text));
        return scenario;
    }

    static double getExactValue(const QString& specification, const char* metricName)
    {
        const auto solution = solveSteadyState(createScenario(specification).settings);
        return solution ? solution->getValue(getMetric(metricName)).value_or(NAN) : NAN;
    }

    static Evaluation simulateScenario(const Scenario& scenario, std::int64_t itemCount = 250'000)
    {
        return evaluateScenario(
            scenario, scenario.targets.empty() ? Targets() : addImpliedTargets(scenario, scenario.targets),
            {.maxItemCount = itemCount,
             .minItemCount = scenario.targets.empty() ? itemCount : 0,
             .allowsFormulas = false});
    }

    static SizingRequest createSizingRequest(const Scenario& scenario, const char* parameter = "max-work")
    {
        return {.scenario = scenario,
                .targets = scenario.targets,
                .parameter = &getParameter(parameter),
                .maxItemsPerValue = 1'000'000,
                .needsContext = false};
    }

    static SizingResult runSizing(const SizingRequest& request)
    {
        JobControl jobControl;
        return findSize(request, jobControl);
    }

    static QString formatRemarks(const SizingRequest& request)
    {
        return SizingReport(request, runSizing(request)).remarks.join('\n');
    }

    static RunVerdict simulateGate(const Scenario& scenario)
    {
        Simulation simulation(scenario);
        simulation.runUntil(simulation.getEndTime());
        Snapshot snapshot = simulation.getSnapshot();
        snapshot.state = Snapshot::State::Finished;
        return evaluateRun(scenario, snapshot).value();
    }

    static void verifyCoverage(const ConfidenceInterval& interval, double exact)
    {
        QCOMPARE_LE(interval.low, exact);
        QCOMPARE_GE(interval.high, exact);
        QCOMPARE_LT(interval.high - interval.low, exact);
    }

private slots:
    void computesSaturatedThroughput_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<double>("expectedCapacity");
        QTest::newRow("cores") << "cores=2 cpu-fraction=50%" << 40.0;
        QTest::newRow("contention") << "contention=0.1 coherency=0.01" << 200 / (1 + 1.9 + 3.8);
        QTest::newRow("connections") << "connections=5 contention=0.25" << 25.0;
        QTest::newRow("connection fraction") << "connections=2 connection-fraction=50%" << 40.0;
        QTest::newRow("autoscaler") << "pool=autoscale autoscale-interval=1s buffer=32" << 80.0;
    }
    void computesSaturatedThroughput()
    {
        QFETCH(const QString, specification);
        QFETCH(const double, expectedCapacity);
        const Scenario scenario =
            createScenario("rate=200 work=exp:100ms max-work=20 warmup=20s duration=10m " + specification);
        VERIFY_NEAR(scenario.getCapacity(), expectedCapacity, 1e-9);
        VERIFY_NEAR(getMetric("goodput").getValue(simulate(scenario, {})), expectedCapacity,
                    0.03 * expectedCapacity);
    }

    void matchesClosedForms()
    {
        // Processor sharing on one core has a mean latency of 1 / (C - P).
        VERIFY_NEAR(getExactValue("rate=8 work=exp:100ms cores=1 max-work=500", "latency.mean"), 0.5, 1e-9);
        // Two connections are M/M/2, whose mean latency is S / (1 - ρ²).
        VERIFY_NEAR(
            getExactValue("rate=10 work=exp:100ms connections=2 max-work=4 buffer=1000", "latency.mean"),
            0.1 / 0.75, 1e-9);
        // Mean value analysis of 12 clients and one worker.
        double latency = 0;
        double itemCount = 0;
        for (int clientCount = 1; clientCount <= 12; ++clientCount) {
            latency = 0.1 * (1 + itemCount);
            itemCount = clientCount * latency / (1 + latency);
        }
        VERIFY_NEAR(
            getExactValue("arrivals=closed:12 think=exp:1s work=exp:100ms max-work=1", "latency.mean"),
            latency, 1e-9);
    }

    void coversChainWithIntervals_data()
    {
        QTest::addColumn<QString>("specification");
        for (const char* specification :
             {"rate=25 max-work=6 cores=3 buffer=6",
              "rate=25 max-work=5 contention=0.1 coherency=0.01 buffer=4 overflow=block",
              "rate=25 max-work=5 connections=3 buffer=5",
              "rate=25 max-work=5 cores=3 pool=grow-first idle-timeout=1s buffer=3",
              "rate=25 max-work=5 cores=3 pool=two-semaphore buffer=3",
              "arrivals=closed:40 max-work=4 buffer=3",
              "arrivals=closed:40 think=uniform:0s..2s max-work=5 contention=0.1 buffer=40"})
            QTest::newRow(specification) << specification;
    }
    void coversChainWithIntervals()
    {
        QFETCH(const QString, specification);
        const Evaluation evaluation = simulateScenario(createScenario("work=exp:100ms " + specification));
        for (const char* name : {"loss", "throttled", "goodput", "wait.mean", "wait.p90", "wait.p99",
                                 "latency.mean", "working.mean", "buffer.mean"}) {
            const double exact = getExactValue("work=exp:100ms " + specification, name);
            const ConfidenceInterval& interval = evaluation[getMetric(name)];
            // A histogram's buckets are 0.8% wide.
            QVERIFY2(interval.low <= 1.008 * exact && exact <= 1.008 * interval.high,
                     qPrintable(QString("%1: exact %2, simulated %3")
                                    .arg(name)
                                    .arg(exact)
                                    .arg(interval.toString(Unit::Number))));
        }
    }

    void hasNoFormulaWhereChainIsInexact()
    {
        for (const char* specification :
             {"connections=3 connection-fraction=50%", "connections=3 connection-barging=50%",
              "connections=3 connection-timeout=1s", "cores=3 work=fixed:250ms", "cores=3 pool=queue-first",
              "cores=3 pool=grow-first spawn-time=1s", "cores=3 ttl=1s", "arrivals=closed:50 think=fixed:1s",
              "cores=3 overflow=caller-runs"})
            QVERIFY2(!solveSteadyState(createScenario(QString("rate=10 ") + specification).settings),
                     specification);
    }

    void coversClassFormulasWithIntervals()
    {
        // Cobham's formula for one server: the mean residual work is 0.04 s, and the loads are 0.2 and 0.3.
        const Evaluation priority = simulateScenario(
            createScenario("rate=7 max-work=1 buffer=1000", {},
                           {"high:weight=4,work=exp:50ms,priority=1", "low:weight=3,work=exp:100ms"}));
        verifyCoverage(priority[getMetric("high:wait.mean")], 0.04 / 0.8);
        verifyCoverage(priority[getMetric("low:wait.mean")], 0.04 / 0.8 / 0.5);
        // A bulkhead of 1 in a large pool is M/M/1, here at a utilization of 0.5.
        const Evaluation bulkhead =
            simulateScenario(createScenario("rate=10 max-work=50 buffer=1000", {},
                                            {"a:weight=19", "b:work=exp:1s,max-work=1"}),
                             500'000);
        verifyCoverage(bulkhead[getMetric("b:wait.mean")], 1);
    }

    void failsOverloadedSmallClass()
    {
        const QStringList classes{"page:weight=9999,work=exp:10ms", "report:work=exp:200s,max-work=1"};
        const Scenario hidden =
            createScenario("rate=100 buffer=10000 duration=60s", {"wait.p99<=1s"}, classes);
        QVERIFY(simulateScenario(hidden).isUnstable);
        QVERIFY(!simulateGate(hidden).hasPassed());
        // Erlang B at a load of 2 drops two thirds of the class, which is 0.0067% of all items.
        const Evaluation dropped = simulateScenario(
            createScenario("rate=100 max-work=20 buffer=0", {"wait.p99<=1s"}, classes), 2'000'000);
        QCOMPARE_LT(dropped[getMetric("loss")].mean, 0.001);
        QCOMPARE_GT(dropped[getMetric("loss.worst")].low, 0.01);
        QCOMPARE(dropped.verdict, Verdict::Fail);
    }

    void reportsClassHiddenByPercentile()
    {
        const Scenario scenario =
            createScenario("rate=20 buffer=1000", {"wait.p90<=10ms"},
                           {"page:weight=19,work=exp:10ms", "a:b,c:work=exp:500ms,max-work=1"});
        VERIFY_CONTAINS(formatRemarks(createSizingRequest(scenario)), "add the target a:b,c:wait.p90<=10ms");
        Sweep sweep(scenario, {SweepAxis::parse("max-work=3")}, {Target::parse("a:b,c:wait.mean<=10ms")},
                    1000);
        JobControl jobControl;
        sweep.run(1, jobControl);
        VERIFY_CONTAINS(toCsv(sweep), R"(,"class:a:b,c:wait.mean_s",)");
        // The columns of release 1.0.0 keep their positions.
        QCOMPARE(toCsv(sweep).split(',').mid(55, 3), QByteArrayList({"runs", "settled", "verdict"}));
        QCOMPARE(sweep.getCells().front()->verdict, Verdict::Fail);
    }

    void rejectsMetricsWithoutValue()
    {
        const auto findError = [](const QString& specification, const char* target) {
            return captureErrorMessage(
                [&] { runSizing(createSizingRequest(createScenario(specification, {target}, {"a", "b"}))); });
        };
        VERIFY_CONTAINS(findError("", "c:loss<=1%"), "the classes are 'a', 'b'");
        VERIFY_CONTAINS(findError("", "a:buffer.mean<=1"), "not a metric of a class");
        VERIFY_CONTAINS(findError("", "wait.max<=1s"), "no long-run value");
        VERIFY_CONTAINS(findError("", "workers.hours<=1"), "requires a duration");
        VERIFY_CONTAINS(findError("", "recovery<=1s"), "timeline");
        VERIFY_CONTAINS(findError("pool=two-semaphore", "workers.mean<=1"), "does not apply");
    }

    void sizesForMaximaOfTimeline()
    {
        // A stall of 10 s queues 100 items, which n workers clear at 10 (n - 1) items/s.
        const QString specification =
            "arrivals=steady rate=10 work=fixed:100ms buffer=1000 duration=1h 10s:stall=10s";
        const SizingResult result =
            runSizing(createSizingRequest(createScenario(specification, {"recovery<=3s"})));
        QCOMPARE(result.answer.value_or(0), 5.0);
        const Evaluation& answer = result.evaluations.at(5);
        VERIFY_NEAR(answer[getMetric("recovery")].mean, 2.5, 0.15);
        VERIFY_NEAR(answer[getMetric("buffer.max")].mean, 96, 1);
        VERIFY_NEAR(answer[getMetric("wait.max")].mean, 9.6, 0.15);
        VERIFY_NEAR(answer[getMetric("workers.hours")].mean, 5, 1e-9);
        VERIFY_NEAR(simulateScenario(createScenario("warmup=1h duration=3h max-work=20"),
                                     1000)[getMetric("workers.hours")]
                        .mean,
                    40, 1e-6);
    }

    void seesQueueFirstPoolAtItsMinimum()
    {
        const QString specification = "pool=queue-first rate=15 work=exp:100ms max-work=100 ";
        // The buffer never fills, so it is M/M/2, whose mean wait is S ρ² / (1 - ρ²).
        verifyCoverage(simulateScenario(createScenario(specification +
                                                       "min-workers=2 buffer=1000"))[getMetric("wait.mean")],
                       0.1 * 0.5625 / 0.4375);
        const Scenario unbounded =
            createScenario(specification + "min-workers=1 buffer=10000000 duration=10s", {"loss<=1%"});
        QVERIFY(simulateScenario(unbounded).isUnstable);
        QVERIFY(!simulateGate(unbounded).hasPassed());
        // Erlang C gives a p99 of 211 ms for 3 workers, and 80 ms for 4.
        QCOMPARE(
            runSizing(createSizingRequest(createScenario(specification + "buffer=1000", {"wait.p99<=150ms"}),
                                          "min-workers"))
                .answer.value_or(0),
            4.0);
    }

    void evaluatesSizeAtWhichQueueFirstPoolCanStay()
    {
        // Most starts grow the pool past 11 workers, but one that stops there stays for days. Erlang C at a
        // load of 10 gives a p99 of 2.1 s for 11 workers, and 0.95 s for 12.
        const Scenario scenario = createScenario(
            "pool=queue-first rate=20 work=exp:500ms max-work=50 buffer=100", {"wait.p99<=1.5s"});
        QCOMPARE(runSizing(createSizingRequest(scenario, "min-workers")).answer.value_or(0), 12.0);
    }

    void outlastsCycleOfElasticPool()
    {
        for (const char* pool :
             {"pool=autoscale", "pool=grow-first spawn-time=20s idle-order=lifo idle-timeout=5m"}) {
            const QString specification =
                QString("rate=20 work=exp:500ms max-work=100 buffer=100000 ") + pool;
            const Evaluation evaluation = simulateScenario(createScenario(specification), 1000);
            QCOMPARE_GE(evaluation.warmup, 10min);
            const Report longRun = simulate(createScenario(specification + " warmup=1h duration=21h"), {});
            const double expected = longRun.gauges[GaugeId::Workers].mean;
            VERIFY_NEAR(evaluation[getMetric("workers.mean")].mean, expected, 0.05 * expected);
        }
    }

    void failsProducerThatFallsBehind()
    {
        // While the producer runs one item, the workers have no buffer to draw on.
        const QString specification = "overflow=caller-runs buffer=0 max-work=20 work=exp:100ms ";
        const Scenario behind = createScenario(specification + "rate=190 duration=10m", {"loss<=0%"});
        QCOMPARE_LT(behind.getUtilization().work, 1);
        QVERIFY(simulateScenario(behind).isUnstable);
        QVERIFY(!simulateGate(behind).hasPassed());
        const Evaluation stable = simulateScenario(createScenario(specification + "rate=110"));
        QVERIFY(!stable.isUnstable);
        QCOMPARE_GT(stable[getMetric("throttled")].low, 0);
    }

    void impliesThrottlingLimitUnlessDelayIsLimited()
    {
        const auto impliesLimit = [](const char* target) {
            const Scenario scenario = createScenario("overflow=caller-runs", {target});
            return std::ranges::contains(addImpliedTargets(scenario, scenario.targets),
                                         &getMetric("throttled"), &Target::metric);
        };
        QVERIFY(impliesLimit("loss<=0%"));
        QVERIFY(!impliesLimit("wait.p99<=1s"));
    }

    void countsBacklogOutsideBuffer_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::newRow("cores") << "max-work=1000 cores=4";
        QTest::newRow("connections") << "max-work=1000 connections=4 connection-timeout=1h";
        QTest::newRow("caller runs") << "max-work=3 overflow=caller-runs buffer=8";
    }
    void countsBacklogOutsideBuffer()
    {
        QFETCH(const QString, specification);
        // The spike leaves 10 (100 - 40) items, which clear at 40 - 20 items/s.
        const QString spike =
            specification + " arrivals=steady rate=20 work=fixed:100ms 10s:rate=100 20s:rate=20 ";
        const Report report = simulate(createScenario(spike + "duration=100s"), {});
        VERIFY_NEAR(static_cast<double>(report.counts.produced), 2800, 2);
        QCOMPARE(report.recovery, Report::Recovery::Recovered);
        VERIFY_NEAR(toSeconds(report.recoveryTime), 30, 1.5);
        const RunVerdict verdict = simulateGate(createScenario(spike + "duration=21s", {"latency.p99<=1h"}));
        QCOMPARE(verdict.defect, std::optional(RunVerdict::Defect::UnfinishedBacklog));
    }

    void measuresItemsThatOutlastTimeline()
    {
        // The high class alone leaves 250 s of work for 2 workers, so the low class waits past the end at 90
        // s.
        const Scenario scenario = createScenario("max-work=2 rate=4 buffer=100000 10s:rate=400 15s:rate=4",
                                                 {"low:wait.p99<=10s"}, {"high:priority=1", "low"});
        const Evaluation evaluation = simulateScenario(scenario);
        QCOMPARE_GT(evaluation[getMetric("low:wait.p99")].low, 125);
        QCOMPARE(evaluation.verdict, Verdict::Fail);
    }

    void countsItemsThatLifoOrderStarves()
    {
        // By Little's law, 50 clients of a pool that finishes 10 items/s take 5 s for each cycle.
        const Scenario scenario = createScenario(
            "arrivals=closed:50 think=exp:10ms work=fixed:100ms max-work=1 buffer=50 order=lifo duration=60s",
            {"latency.mean<=1s"});
        VERIFY_NEAR(simulateScenario(scenario)[getMetric("latency.mean")].mean, 4.99, 0.02);
        QVERIFY(!simulateGate(scenario).hasPassed());
    }

    void limitsCapacityByBulkheadOfTraceClass()
    {
        Scenario scenario = createScenario("max-work=50", {}, {"slow:max-work=2"});
        const auto trace = std::make_shared<Trace>();
        trace->classNames = {"fast", "slow"};
        trace->classTotals = {{90, 9}, {10, 10}};
        trace->hasWork = true;
        scenario.trace = trace;
        // Two workers finish 2 slow items/s, which are a tenth of the traffic.
        VERIFY_NEAR(scenario.getCapacity(), 20, 1e-9);
    }

    void rejectsEndlessSourceOfInstantItems()
    {
        for (const char* specification : {"arrivals=backlog", "arrivals=closed:3 think=0s"}) {
            const Scenario scenario =
                createScenario(specification, {}, {"a:work=0s,weight=1e9", "b:work=1s"});
            VERIFY_CONTAINS(captureErrorMessage([&] { scenario.validate(); }), "requires work > 0");
        }
    }

    void findsWindowBeforeThroughputFalls()
    {
        // n / (1 + 0.002 n (n - 1)) is at least 11.4 only for n from 21 to 24.
        const Scenario scenario =
            createScenario("arrivals=backlog work=fixed:100ms coherency=0.002", {"goodput>=114"});
        QCOMPARE(runSizing(createSizingRequest(scenario)).answer.value_or(0), 21.0);
    }

    void appliesCollapseRuleToContention()
    {
        const QString specification = "work=exp:100ms coherency=0.002 max-work=200 buffer=100 ";
        const Scenario fragile = createScenario(specification + "rate=88");
        const double exactSeconds =
            BirthDeathChain::create(fragile.settings).value().getSecondsToCollapse().value_or(0);
        const auto seconds =
            estimateSecondsToCollapse(fragile, {.maxItemCount = 4'000'000, .allowsFormulas = false});
        QVERIFY(seconds);
        QCOMPARE_LE(seconds->low, exactSeconds);
        QCOMPARE_GE(seconds->high, exactSeconds);
        QCOMPARE_LT(exactSeconds, toSeconds(requiredTimeToCollapse));
        for (const bool allowsFormulas : {false, true}) {
            const Targets targets{Target::parse("latency.mean<=1s")};
            QCOMPARE(evaluateScenario(fragile, targets, {.allowsFormulas = allowsFormulas}).verdict,
                     Verdict::Fail);
            const Evaluation robust = evaluateScenario(createScenario(specification + "rate=40"), targets,
                                                       {.allowsFormulas = allowsFormulas});
            QCOMPARE(robust.verdict, Verdict::Pass);
            QVERIFY(robust.secondsToCollapse);
        }
    }

    void statesLatencyBehindWaitTarget()
    {
        const Scenario scenario =
            createScenario("rate=10 work=exp:100ms connections=2 buffer=1000", {"wait.p99<=1ms"});
        VERIFY_CONTAINS(formatRemarks(createSizingRequest(scenario)), "latency.mean 133 ms");
        VERIFY_CONTAINS(formatRemarks(createSizingRequest(
                            createScenario("rate=30 work=exp:100ms connections=2", {"loss<=1%"}))),
                        "Because of connections=2, the pool keeps up with at most 20 items/s");
    }

    void namesLimitThatCanBeRaised()
    {
        const QString specification =
            "pool=queue-first rate=19 work=exp:100ms buffer=1000 connections=2 min-workers=";
        const auto explainFailure = [&](int minWorkers) {
            return formatRemarks(createSizingRequest(
                createScenario(specification + QString::number(minWorkers), {"latency.mean<=150ms"})));
        };
        VERIFY_CONTAINS(explainFailure(6), "find connections instead");
        VERIFY_CONTAINS(explainFailure(2), "find min-workers or buffer instead");
    }

    void findsCheapestPairOfGrid_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<QString>("secondName");
        QTest::addColumn<double>("unitCost");
        QTest::newRow("costly connections") << "buffer=4" << "connections" << 5.0;
        QTest::newRow("cheap connections") << "buffer=4" << "connections" << 0.2;
        QTest::newRow("coherency") << "buffer=10 coherency=0.002" << "connections" << 2.0;
        QTest::newRow("cores") << "buffer=4 cpu-fraction=50%" << "cores" << 3.0;
        QTest::newRow("buffer") << "" << "buffer" << 0.3;
    }
    void findsCheapestPairOfGrid()
    {
        QFETCH(const QString, specification);
        QFETCH(const QString, secondName);
        QFETCH(const double, unitCost);
        const QString base = "rate=80 work=exp:100ms cores=64 " + specification;
        double minCost = INFINITY;
        for (const auto [maxWork, second] :
             std::views::cartesian_product(std::views::iota(1, 50), std::views::iota(1, 40))) {
            const QString cell =
                QString("%1 max-work=%2 %3=%4").arg(base).arg(maxWork).arg(secondName).arg(second);
            if (getExactValue(cell, "loss") <= 0.001)
                minCost = std::min(minCost, maxWork + unitCost * second);
        }
        SizingRequest request = createSizingRequest(createScenario(base, {"loss<=0.1%"}));
        request.second = {&getParameter(secondName), unitCost};
        const SizingResult result = runSizing(request);
        QVERIFY(result.answer && result.pair);
        VERIFY_NEAR(*result.answer + unitCost * result.pair->secondValue, minCost, 1e-9);
    }

    void omitsHeadroomThatNeedsGrowth()
    {
        // With 15 times the traffic the buffer fills, and the grown pool passes again.
        SizingRequest request = createSizingRequest(
            createScenario("pool=queue-first rate=15 work=exp:100ms max-work=100 buffer=200",
                           {"wait.p99<=150ms"}),
            "min-workers");
        request.needsContext = true;
        const SizingResult result = runSizing(request);
        QCOMPARE(result.answer.value_or(0), 4.0);
        QCOMPARE_LT(result.headroom.value_or(INFINITY), 1.5);
    }

    void rejectsParametersWithoutEffect()
    {
        VERIFY_CONTAINS(captureErrorMessage([] {
                            runSizing(createSizingRequest(createScenario("", {"loss<=1%"}), "min-workers"));
                        }),
                        "no effect with pool=fixed");
        VERIFY_CONTAINS(
            captureErrorMessage([] {
                Sweep(createScenario("arrivals=closed:5"), {SweepAxis::parse("rate=1,2")}, {}).getCells();
            }),
            "rate has no effect with arrivals=closed:5");
    }
};

REGISTER_TEST(PoolSizingTest)
#include "tst_poolsizing.moc"
