#include "core/engine/Simulation.h"
#include "core/experiment/Comparison.h"
#include "core/report/DiagnosisText.h"
#include "core/report/TimeSeriesCsv.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

/// Tests the diagnosis, remedies, comparisons and time series of worker pools, shared resources and classes.
class DiagnosisTest : public QObject {
    Q_OBJECT

    static inline const QString slowClassOptions =
        "pool=fixed rate=40 max-work=8 buffer=1000 class=page:weight=9,work=exp:20ms\nreport:work=exp:1.6s";

    static Snapshot simulateSnapshot(const Scenario& scenario, TimePoint time)
    {
        Simulation simulation(scenario, RecordingLevel::TimeSeriesAndActivity);
        simulation.runUntil(time);
        return simulation.getSnapshot();
    }

    static Scenario applyRemedy(Scenario scenario, const Remedy& remedy)
    {
        for (const auto& [parameter, value] : remedy.changes) {
            getParameter(parameter).assign(scenario.settings, value);
            scenario.validate();
        }
        return scenario;
    }

    static double measureMetric(Scenario scenario, const QString& metricName)
    {
        scenario.settings.duration = scenario.settings.duration.value_or(5min);
        return getMetric(metricName).getValue(simulate(scenario, {}));
    }

    static std::vector<ComparisonCase> runCases(std::vector<ComparisonCase> cases)
    {
        JobControl jobControl;
        return runComparison(std::move(cases), jobControl);
    }

    static QByteArray exportCsv(const Scenario& scenario)
    {
        Simulation simulation(scenario, RecordingLevel::TimeSeries);
        JobControl jobControl;
        simulation.runToEnd(jobControl);
        return toCsv(simulation.takeTimeSeries());
    }

private slots:
    void namesBottleneckAndRemedies_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<QString>("expectedText");
        // Each remedy as "BUTTON TEXT|METRIC". It must lower the metric by a third, or raise goodput by a
        // fifth.
        QTest::addColumn<QStringList>("expectedRemedies");
        const auto addRow = [](const char* name, const QString& specification, const QString& text,
                               const QStringList& remedies) {
            QTest::newRow(name) << specification << text << remedies;
        };
        addRow("queue-first", "pool=queue-first rate=62 min-workers=16 max-work=256 buffer=1000",
               "The queue never fills, so the pool stays at 16 of 256",
               {"Raise the minimum to 20|wait.mean", "Restart with a pool that grows first|wait.mean"});
        addRow("queue-first with a filling queue",
               "pool=queue-first rate=80 min-workers=16 max-work=256 buffer=1000",
               "Only a full queue adds a worker",
               {"Raise the minimum to 25|wait.mean", "Restart with a pool that grows first|wait.mean"});
        // 10 connections at 100 ms serve 100 items/s.
        addRow("connections", "pool=fixed rate=120 work=exp:100ms max-work=32 connections=10",
               "waiting for the 10 connections; more workers will not help. With 32 workers the limit is 100 "
               "items/s",
               {"Raise connections to 16|loss"});
        addRow("connections for half of the work",
               "rate=240 work=exp:100ms max-work=64 connections=10 connection-fraction=50%",
               "the limit is 200 items/s", {"Raise connections to 15|loss"});
        addRow("connections behind a pool that does not grow",
               "pool=queue-first min-workers=16 max-work=256 buffer=1000 rate=120 work=exp:100ms "
               "connections=10 cores=8 cpu-fraction=20%",
               "waiting for the 10 connections", {"Raise connections to 16|latency.mean"});
        addRow("connection timeouts", "rate=36 max-work=64 connections=10 connection-timeout=50ms",
               "waiting for the 10 connections", {"Raise connections to 13|loss"});
        addRow("as many connections as workers", "rate=32 connections=6",
               "more workers alone will not be enough", {"Raise connections to 11, set MAX_WORK to 11|loss"});
        addRow("few spare connections", "rate=48 connections=8", "more workers alone will not be enough",
               {"Raise connections to 16, set MAX_WORK to 16|loss"});
        addRow("connections under a backlog", "arrivals=backlog max-work=32 connections=8",
               "waiting for the 8 connections", {"Raise connections to 10|goodput"});
        addRow("cores", "rate=32 max-work=20 cores=4", "sharing the 4 cores", {"Raise cores to 11|loss"});
        // The peak of the universal scalability law is at sqrt((1 - 0.03) / 0.002) = 22.
        addRow("coherency", "pool=fixed rate=100 work=exp:100ms max-work=64 contention=0.03 coherency=0.002",
               "Past 22 workers, throughput falls", {"Lower MAX_WORK to 22|loss"});
        addRow("contention", "rate=32 max-work=40 contention=0.3", "more of them will hardly help", {});
        // n / (1 + 0.05 (n - 1)) exceeds the load of 5.5 from n = 8.
        addRow("mild contention", "rate=22 contention=0.05", "raise MAX_WORK to at least 8",
               {"Raise MAX_WORK to 13|loss", "Throttle the producer|loss"});
        addRow("starting workers",
               "pool=grow-first rate=120 max-work=64 spawn-time=2s spawn-concurrency=1 buffer=10000",
               "Workers are still starting",
               {"Raise the minimum to 36|wait.mean", "Start workers in parallel|wait.mean"});
        addRow("autoscaler", "pool=autoscale rate=60 max-work=64 buffer=40", "the autoscaler has",
               {"Raise the minimum to 19|loss", "Aim for 0.7 items per worker|loss"});
        addRow("slow class", slowClassOptions + " rate=44", "A slow class starves the others: “report”",
               {"Limit “report” to 6 workers|page:wait.p50", "Serve “report” last|page:wait.p50",
                "Raise MAX_WORK to 11|page:wait.p50"});
        addRow("bulkhead", slowClassOptions + ",max-work=3 max-work=16",
               "“report” needs 6.4 workers on average and may have 3",
               {"Limit “report” to 9 workers|report:wait.mean"});
        addRow("caller-runs", "pool=fixed rate=32 overflow=caller-runs", "The producer works on the items",
               {"Raise MAX_WORK to 11|throttled", "Drop items instead|throttled"});
        addRow(
            "retry storm",
            "rate=8 max-work=2 work=100ms ttl=750ms stale=work retries=2 buffer=256 10s:rate=40 20s:rate=8",
            "Retry storm",
            {"Shorten the buffer to 3|goodput", "Take the newest first|goodput",
             "Set a retry budget of 10%|goodput"});
        addRow("named system", "system=tomcat pool=grow-first rate=32", "but maxThreads is 6",
               {"Raise maxThreads to 11|loss", "Throttle the producer|loss"});
        addRow("short TTL", "rate=5 ttl=300ms", "without queueing", {});
        addRow("unused resources", "rate=10 max-work=64 connections=16 cores=16", "Keeping up", {});
        addRow("elastic pool with spare workers", "pool=queue-first rate=10 min-workers=16 max-work=256",
               "Keeping up", {});
    }

    void namesBottleneckAndRemedies()
    {
        QFETCH(QString, specification);
        QFETCH(QString, expectedText);
        QFETCH(QStringList, expectedRemedies);
        const Scenario scenario = parseScenario(specification);
        const Diagnosis diagnosis = diagnosePool(scenario, simulateSnapshot(scenario, 40s));
        VERIFY_CONTAINS(describeDiagnosis(diagnosis), expectedText);
        const std::vector<Remedy> remedies = suggestRemedies(diagnosis, scenario);
        QStringList labels;
        for (const Remedy& remedy : remedies)
            labels << describeRemedy(remedy, scenario.settings) + "|" +
                          expectedRemedies.value(labels.size()).section('|', 1);
        QCOMPARE(labels.join("; "), expectedRemedies.join("; "));
        for (int i = 0; i < labels.size(); ++i) {
            const QString metricName = labels[i].section('|', 1);
            const double before = measureMetric(scenario, metricName);
            const double after = measureMetric(applyRemedy(scenario, remedies[i]), metricName);
            QVERIFY2(metricName == "goodput" ? after > 1.2 * before : after < before * 2 / 3,
                     qPrintable(QString("%1: from %2 to %3").arg(labels[i]).arg(before).arg(after)));
        }
    }

    void revealsOverloadBehindClosedLoop()
    {
        // 40 clients with a cycle of 1.25 s would send 32 items/s to a pool that finishes 24.
        const Scenario scenario = parseScenario("arrivals=closed:40 buffer=40");
        const Diagnosis diagnosis = diagnosePool(scenario, simulateSnapshot(scenario, 40s));
        VERIFY_CONTAINS(describeDiagnosis(diagnosis), "would send 32 items/s, but slow down to the 24");
        const std::vector<Remedy> remedies = suggestRemedies(diagnosis, scenario);
        QCOMPARE(remedies.size(), 2U);
        QCOMPARE(measureMetric(scenario, "loss"), 0.0);
        VERIFY_NEAR(measureMetric(applyRemedy(scenario, remedies[0]), "loss"), 0.25, 0.03);
        QCOMPARE_GT(measureMetric(applyRemedy(scenario, remedies[1]), "goodput"), 30);
    }

    void doesNotBlameMachineForSlowdown()
    {
        const Scenario scenario =
            parseScenario("rate=32 max-work=20 cores=4 connections=8 connection-fraction=50%");
        Snapshot snapshot = simulateSnapshot(scenario, 5s);
        snapshot.settings.clock = ClockMode::Real;
        QCOMPARE(diagnosePool(scenario, snapshot).overheadFraction, 0.0);
    }

    void producesValidRemediesAndComparisons()
    {
        const QStringList valueTable{"pool two-semaphore fixed queue-first grow-first autoscale",
                                     "min-workers 0 1 4",
                                     "spawn-time 0s 100ms",
                                     "autoscale-interval 200ms 15s",
                                     "cores unlimited unlimited 2",
                                     "cpu-fraction 0% 30% 100%",
                                     "contention 0 0 0.1 1",
                                     "coherency 0 0 0.01",
                                     "connections unlimited 1 5",
                                     "connection-fraction 0% 50% 100%",
                                     "connection-timeout 1ms 30s",
                                     "class a a:weight=9,work=100us\nb:work=20ms a:max-work=1\nb:work=0s"};
        for (int seed = 0; seed < 400; ++seed) {
            ScenarioGenerator generator(seed);
            Scenario scenario{generator.generateSettings()};
            for (const QString& row : valueTable)
                getParameter(row.section(' ', 0, 0))
                    .assign(scenario.settings, generator.drawElement(row.split(' ').mid(1)));
            const QString variant = generator.drawElement(
                QStringList{"seed=1", "arrivals=closed:2000", "overflow=caller-runs", "work=0s"});
            getParameter(variant.section('=', 0, 0)).assign(scenario.settings, variant.section('=', 1));
            scenario.resetInapplicableParameters();
            if (!captureErrorMessage([&] { scenario.validate(); }).isEmpty())
                continue;
            const QString error = captureErrorMessage([&] {
                Simulation simulation(scenario, RecordingLevel::TimeSeriesAndActivity);
                simulation.runUntil(1200ms, 40'000);
                const Diagnosis diagnosis = diagnosePool(scenario, simulation.getSnapshot());
                const QString text = describeDiagnosis(diagnosis);
                QVERIFY2(!text.contains(QRegularExpression(R"(\b(nan|inf)\b|at least 0)")), qPrintable(text));
                for (const Remedy& remedy : suggestRemedies(diagnosis, scenario))
                    QVERIFY2(applyRemedy(scenario, remedy).settings != scenario.settings,
                             qPrintable(describeRemedy(remedy, scenario.settings)));
                for (const auto createCases : {createRemedyCases, createPoolCases, createStarvationCases}) {
                    for (const ComparisonCase& comparisonCase : createCases(scenario))
                        comparisonCase.scenario.validate();
                }
            });
            QVERIFY2(error.isEmpty(), qPrintable(error + ": " + scenario.getCommandLine()));
        }
    }

    void comparesThreeRemedies_data()
    {
        QTest::addColumn<QString>("specification");
        for (const char* specification :
             {"pool=fixed", "pool=queue-first", "pool=grow-first spawn-time=1s",
              "pool=autoscale autoscale-target=1 autoscale-interval=1s", "overflow=caller-runs rate=32",
              "arrivals=closed:40", "arrivals=closed:3", "arrivals=closed:40 30s:arrivals=poisson",
              "arrivals=burst:5", "connections=4", "cores=2 max-work=12"})
            QTest::newRow(specification) << specification;
    }

    void comparesThreeRemedies()
    {
        QFETCH(QString, specification);
        const Scenario scenario = parseScenario(specification + " duration=5m");
        const auto cases = runCases(createRemedyCases(scenario));
        QCOMPARE(cases.size(), scenario.settings.hasSharedResources() ? 4U : 3U);
        QCOMPARE_GT(cases[0].report.counts.getLoss(), 0.1);
        QCOMPARE(cases[1].report.counts.getLostCount(), 0);
        QCOMPARE_GT(computeRatio(cases[1].report.throttled, cases[1].report.measured), 0.1);
        QCOMPARE_LT(cases.back().report.counts.getLoss(), 0.04);
    }

    void comparesPoolsOnSameItems()
    {
        const auto cases = runCases(createPoolCases(parseScenario(
            "pool=queue-first rate=62 min-workers=16 max-work=256 buffer=1000 20s:idle-timeout=5s")));
        QCOMPARE(cases.size(), 5U);
        for (const ComparisonCase& comparisonCase : cases)
            QCOMPARE(comparisonCase.report.counts.produced, cases[0].report.counts.produced);
        // With MAX_WAIT 1, the article's scheme is a fixed pool.
        QCOMPARE(cases[0].name, "two-semaphore");
        QCOMPARE(cases[0].report.latency->mean.count(), cases[1].report.latency->mean.count());
        QCOMPARE_GT(toSeconds(cases[2].report.wait->mean), 0.1);
        QCOMPARE(cases[3].report.wait->max.count(), 0);
    }

    void comparesCuresOfSlowClass()
    {
        QCOMPARE(createStarvationCases(parseScenario("class=a\nb:weight=3")).size(), 0U);
        const auto cases =
            runCases(createStarvationCases(parseScenario(slowClassOptions + ",max-work=2 duration=10m")));
        QCOMPARE(cases.size(), 3U);
        const Metric& metric = getMetric("page:wait.p99");
        QCOMPARE_LT(metric.getValue(cases[1].report), metric.getValue(cases[0].report) / 4);
        QCOMPARE_LT(metric.getValue(cases[2].report), metric.getValue(cases[0].report) / 4);
    }

    void findsSlowClassOfTrace()
    {
        const auto trace = std::make_shared<Trace>();
        trace->classNames = {"/page", "/report"};
        trace->hasWork = true;
        trace->classTotals = {{900, 18}, {100, 160}};
        const auto slowClass = findSlowClass({parseScenario("max-work=8").settings, {}, trace}, 40);
        QVERIFY(slowClass && slowClass->withBulkhead);
        VERIFY_NEAR(slowClass->slow.getLoad(40), 6.4, 1e-9);
        QCOMPARE(getParameter("class").serialize(copyWithClass({}, *slowClass->withBulkhead)),
                 "/report:max-work=7");
    }

    void addsCsvColumnsOnlyForPresentParts()
    {
        const auto getAddedColumns = [](const char* specification) {
            const QByteArray header =
                exportCsv(parseScenario(QString("duration=2s ") + specification)).split('\n').front();
            return header.mid(header.indexOf("ttl_s") + 5);
        };
        QCOMPARE(getAddedColumns(""), "");
        QCOMPARE(getAddedColumns("pool=fixed"), ",workers_min,workers_mean,workers_max");
        QCOMPARE(getAddedColumns("1s:cores=2"), ",slowdown");
        VERIFY_CONTAINS(getAddedColumns("pool=autoscale"), "starting_mean");
        VERIFY_CONTAINS(getAddedColumns("connections=2"), "connection_waiters_max,connection_limit");
        VERIFY_CONTAINS(getAddedColumns("class==1,\"x"), ",\"class.=1,\"\"x.produced\",");
    }

    void matchesClassColumnsWithReport()
    {
        const Scenario scenario = parseScenario(slowClassOptions + " buffer=4 duration=60s");
        QByteArrayList rows = exportCsv(scenario).trimmed().split('\n');
        const QByteArrayList header = rows.takeFirst().split(',');
        std::int64_t droppedCount = 0;
        for (const QByteArray& row : rows) {
            QCOMPARE(row.split(',').size(), header.size());
            droppedCount += row.split(',').at(header.indexOf("class.report.dropped")).toLongLong();
        }
        QCOMPARE_GT(droppedCount, 0);
        QCOMPARE(droppedCount, simulate(scenario, {}).classes[1].counts.outcomes[ItemOutcome::Dropped]);
        // The recent window covers the whole of a run this short.
        const Snapshot snapshot = simulateSnapshot(scenario, 9s);
        VERIFY_NEAR(toSeconds(*snapshot.recent.classes[0].meanWait),
                    toSeconds(snapshot.report.classes[0].wait->mean), 1e-8);
    }
};

REGISTER_TEST(DiagnosisTest)
#include "tst_diagnosis.moc"
