#include "core/analysis/AnalyticModels.h"
#include "core/engine/Simulation.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

namespace {

Report simulateScenario(const QString& specification)
{
    return simulate(parseScenario(specification), {});
}

QString formatCounts(const ItemCounts& counts)
{
    QString text = QString::number(counts.produced);
    for (const std::int64_t count : counts.outcomes.values)
        text += " " + QString::number(count);
    return text;
}

/// The mean, the maximum and the percentiles in nanoseconds, as a list that QCOMPARE can print.
QList<qint64> listNanoseconds(const Report::DurationSummary& summary)
{
    QList<qint64> values{summary.mean.count(), summary.max.count()};
    for (const Percentile& percentile : reportedPercentiles)
        values << (summary.*percentile.member).count();
    return values;
}

Scenario generateRandomScenario(int seed)
{
    ScenarioGenerator generator(seed);
    Scenario scenario{generator.generateSettings()};
    scenario.settings.duration = 1s;
    scenario.settings.warmup = generator.drawIndex(2) * 100ms;
    for (int i = generator.drawIndex(30); i > 0; --i) {
        TimelineEvent event = generator.generateEvent();
        event.time = generator.drawIndex(1000) * 1ms;
        insertEvent(scenario.timeline, event);
    }
    return scenario;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void matchesWorkedExamples_data()
    {
        // Items arrive at 0, 1, 2 … 9 s and there is one consumer. The expected values are derived from
        // docs/model.md.
        QTest::addColumn<QString>("specification");
        QTest::addColumn<QString>("expectedCounts"); // produced, completed, late, expired, dropped
        QTest::addColumn<double>("expectedMaxWait");
        QTest::newRow("work ends before an item arrives") << "work=1s buffer=0"
                                                          << "10 9 0 0 0" << 0.0;
        QTest::newRow("drop newest") << "work=3s buffer=1"
                                     << "10 3 0 0 5" << 3.0;
        QTest::newRow("drop oldest") << "work=3s buffer=1 overflow=drop-oldest"
                                     << "10 3 0 0 5" << 1.0;
        QTest::newRow("blocked producer skips arrivals") << "work=3s buffer=0 overflow=block"
                                                         << "4 3 0 0 0" << 2.0;
        QTest::newRow("lifo") << "work=3s order=lifo"
                              << "10 3 0 0 0" << 1.0;
        QTest::newRow("adaptive below its threshold") << "work=3s order=adaptive adaptive-after=20s"
                                                      << "10 3 0 0 0" << 6.0;
        QTest::newRow("adaptive above its threshold") << "work=3s order=adaptive adaptive-after=3s"
                                                      << "10 3 0 0 0" << 2.0;
        QTest::newRow("expiry") << "work=3s ttl=1.5s"
                                << "10 0 3 5 0" << 1.0;
        QTest::newRow("completion at the TTL is not late") << "work=1s ttl=1s"
                                                           << "10 9 0 0 0" << 0.0;
        QTest::newRow("stale work") << "work=3s ttl=4s stale=work"
                                    << "10 1 2 0 0" << 6.0;
        QTest::newRow("expiry of the blocked producer's item") << "work=20s buffer=0 overflow=block ttl=1.5s"
                                                               << "5 0 0 3 0" << 0.0;
        QTest::newRow("stale after a fetch") << "work=1ms fetch=600ms ttl=500ms"
                                             << "10 0 0 10 0" << -1.0;
        QTest::newRow("stall") << "work=500ms 2.25s:stall=2s"
                               << "10 10 0 0 0" << 1.5;
        QTest::newRow("warm-up") << "work=3s buffer=1 warmup=3s"
                                 << "7 1 0 0 4" << 3.0;
        QTest::newRow("retries of dropped items") << "work=20s buffer=0 retries=2 backoff=1ms"
                                                  << "28 0 0 0 27" << 0.0;
        QTest::newRow("retries never block")
            << "rate=0.1 work=20s buffer=0 overflow=block ttl=1s retries=2 backoff=1ms"
            << "3 0 0 0 2" << 0.0;
    }

    void matchesWorkedExamples()
    {
        QFETCH(QString, specification);
        const Report report =
            simulateScenario("arrivals=steady rate=1 max-work=1 duration=10s " + specification);
        QTEST(formatCounts(report.counts), "expectedCounts");
        QTEST(report.wait ? toSeconds(report.wait->max) : -1.0, "expectedMaxWait");
    }

    void isIndependentOfSliceSize()
    {
        for (int seed = 0; seed < 150; ++seed) {
            const Scenario scenario = generateRandomScenario(seed);
            ScenarioGenerator generator(seed);
            Simulation sliced(scenario, RecordingLevel::TimeSeriesAndActivity);
            while (!sliced.hasEnded()) {
                sliced.setSampleInterval((1 + generator.drawIndex(50)) * 1ms);
                sliced.runUntil(sliced.getCurrentTime() + generator.drawIndex(40'000) * 1us,
                                1 + generator.drawIndex(200));
                const Report report = sliced.getReport();
                QCOMPARE(report.inFlight, report.counts.getUnfinishedCount());
            }
            QVERIFY2(sliced.getReport() == simulate(scenario, {}), qPrintable(scenario.getCommandLine()));
        }
    }

    void replaysInteractiveRun()
    {
        for (int seed = 0; seed < 50; ++seed) {
            ScenarioGenerator generator(seed);
            Scenario scenario{generator.generateSettings()};
            Simulation recorded(scenario);
            for (int i = 0; i < 30; ++i) {
                recorded.runUntil(recorded.getCurrentTime() + (i == 0 ? 1 : generator.drawIndex(3)) * 10ms,
                                  1 + generator.drawIndex(100));
                recorded.scheduleEvent(generator.generateEvent());
            }
            scenario.timeline = recorded.getSnapshot().timeline;
            scenario.settings.duration = recorded.getCurrentTime();
            QVERIFY2(recorded.getReport() == simulate(scenario, {}), qPrintable(scenario.getCommandLine()));
        }
    }

    /// After the pool has drained, the total time in the system equals the integral of the item count.
    void satisfiesLittlesLawAndLimits()
    {
        for (int seed = 0; seed < 200; ++seed) {
            Settings settings = ScenarioGenerator(seed).generateSettings();
            settings.ttl.reset();
            settings.fetch = {};
            settings.overflow = settings.overflow == OverflowPolicy::Block ? OverflowPolicy::Block
                                                                           : OverflowPolicy::DropNewest;
            settings.duration = 10s;
            const Report report = simulate({settings, {{1s, "arrivals", "poisson"}, {1s, "rate", "0"}}}, {});
            QCOMPARE(report.inFlight, 0);
            QCOMPARE_LE(report.gauges[GaugeId::Working].max, settings.maxWork);
            QCOMPARE_LE(report.gauges[GaugeId::Waiting].max, settings.maxWait);
            QCOMPARE_LT(report.gauges[GaugeId::Blocked].max, settings.maxWait);
            QCOMPARE_LE(report.gauges[GaugeId::Buffer].max, settings.buffer);
            if (!report.wait)
                continue;
            const double throughput = report.computeRate(report.counts.outcomes[ItemOutcome::Completed]);
            const double queued = report.gauges[GaugeId::Buffer].mean + report.gauges[GaugeId::Blocked].mean +
                                  computeRatio(report.throttled, 10s);
            VERIFY_NEAR(queued, throughput * toSeconds(report.wait->mean), 1e-5);
            VERIFY_NEAR(queued + report.gauges[GaugeId::Working].mean,
                        throughput * toSeconds(report.latency->mean), 1e-5);
        }
    }

    void resolvesEveryRequest()
    {
        for (int seed = 0; seed < 100; ++seed) {
            Scenario scenario = generateRandomScenario(seed);
            scenario.settings.warmup = seed % 2 * 500ms;
            scenario.settings.duration = 60s;
            scenario.timeline << TimelineEvent{1s, "arrivals", "poisson"} << TimelineEvent{1s, "rate", "0"};
            const Report report = simulate(scenario, {});
            QCOMPARE(report.counts.produced - report.retries,
                     report.succeededRequests + report.failedRequests);
        }
    }

    void generatesSameItemsForSameSeed()
    {
        const Report baseline = simulateScenario("max-work=100 duration=100s");
        const Report largerPool =
            simulateScenario("max-work=200 max-wait=3 buffer=5 retries=1 duration=100s");
        QCOMPARE(formatCounts(baseline.counts), formatCounts(largerPool.counts));
        QCOMPARE(listNanoseconds(baseline.latency.value()), listNanoseconds(largerPool.latency.value()));
        const Report reseeded = simulateScenario("max-work=100 duration=100s seed=2");
        QCOMPARE_NE(baseline.latency.value().mean.count(), reseeded.latency.value().mean.count());
    }

    void achievesConfiguredRate_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<double>("fraction");
        QTest::newRow("fractional interarrival nanoseconds")
            << "arrivals=steady rate=7000000 duration=100ms" << 1e-5;
        QTest::newRow("poisson") << "rate=7000000 scale=10 duration=10ms" << 0.005;
        QTest::newRow("bursts") << "arrivals=burst:300 rate=7000 duration=100s" << 0.08;
        QTest::newRow("raised from a very low rate") << "rate=0.0001 1s:rate=7000 duration=102s" << 0.03;
        QTest::newRow("raised from zero") << "rate=0 1s:rate=3500 1s:scale=2 duration=101s" << 0.005;
    }

    void achievesConfiguredRate()
    {
        QFETCH(QString, specification);
        QFETCH(double, fraction);
        VERIFY_NEAR(simulateScenario(specification).counts.produced, 700'000, 700'000 * fraction);
    }

    void measuresRecoveryTime()
    {
        // Three items are queued when the stall ends at 5.25 s; the last of the backlog starts at 7.5 s.
        const Report stalled =
            simulateScenario("arrivals=steady rate=1 max-work=1 work=500ms 2.25s:stall=3s duration=20s");
        QCOMPARE(stalled.recovery, Report::Recovery::Recovered);
        QCOMPARE(stalled.recoveryTime, Duration(2750ms));
        QCOMPARE(simulateScenario("10s:rate=40 duration=60s").recovery, Report::Recovery::NotRecovered);
        QCOMPARE(simulateScenario("duration=60s").recovery, Report::Recovery::NoIncident);
    }

    void reproducesArticleDemo()
    {
        VERIFY_NEAR(
            simulateScenario("arrivals=backlog fetch=uniform:200ms..2200ms work=uniform:2s..4s duration=100h")
                .gauges[GaugeId::Working]
                .mean,
            2.49, 0.02);
    }

    void matchesAnalyticModels_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<QString>("model");
        QTest::newRow("loss system") << "rate=9 max-work=7 buffer=0 work=lognormal:600ms..4s"
                                     << "Erlang B";
        QTest::newRow("delay system") << "rate=5 max-work=7 buffer=10000"
                                      << "Erlang C";
        QTest::newRow("finite") << "rate=6 max-work=5 buffer=9"
                                << "M/M/c/K";
        QTest::newRow("utilization of 1") << "rate=5 max-work=5 buffer=9 order=lifo"
                                          << "M/M/c/K";
        QTest::newRow("drop oldest") << "rate=6 max-work=5 buffer=4 overflow=drop-oldest"
                                     << "M/M/c/K";
        QTest::newRow("throttled") << "rate=6 max-work=5 buffer=3 overflow=block"
                                   << "throttled M/M/c/K";
        QTest::newRow("timeout") << "rate=6 max-work=5 buffer=1000 ttl=1s"
                                 << "M/M/c+D";
        QTest::newRow("one server") << "rate=6 max-work=1 max-wait=3 buffer=10000 work=uniform:0s..200ms"
                                    << "M/G/1";
    }

    void matchesAnalyticModels()
    {
        QFETCH(QString, specification);
        const Scenario scenario = parseScenario("work=exp:1s duration=100h " + specification);
        const auto analytic = solveAnalytically(scenario.settings);
        QVERIFY(analytic);
        QTEST(analytic->model, "model");
        const Report report = simulate(scenario, {});
        const auto produced = static_cast<double>(report.counts.produced);
        VERIFY_NEAR(report.gauges[GaugeId::Working].mean, analytic->working, 0.01 * analytic->working);
        VERIFY_NEAR(report.gauges[GaugeId::Buffer].mean, analytic->buffer, 0.04 * analytic->buffer);
        VERIFY_NEAR(report.counts.outcomes[ItemOutcome::Dropped] / produced, analytic->dropped, 0.003);
        VERIFY_NEAR(report.counts.outcomes[ItemOutcome::Expired] / produced, analytic->expired, 0.003);
        VERIFY_NEAR(computeRatio(report.throttled, report.measured), analytic->throttled, 0.003);
        if (analytic->waitMeanSeconds)
            VERIFY_NEAR(toSeconds(report.wait->mean), *analytic->waitMeanSeconds,
                        0.04 * *analytic->waitMeanSeconds);
        if (analytic->waitP99Seconds)
            VERIFY_NEAR(toSeconds(report.wait->p99), *analytic->waitP99Seconds,
                        0.04 * *analytic->waitP99Seconds);
    }

    void omitsInexactAnalyticModels()
    {
        for (const char* specification :
             {"max-wait=2", "fetch=1ms", "arrivals=steady", "retries=1", "work=1s", "ttl=1s", "rate=0",
              "ttl=1s buffer=1000 order=lifo", "max-work=1 work=40ms buffer=8",
              "max-work=1 work=1s buffer=100000"})
            QVERIFY2(!solveAnalytically(parseScenario(specification).settings), specification);
    }

    void solvesAnalyticModelsAtExtremes()
    {
        for (const double rate : {1e-3, 30000.0, 65535.0, 65536.0, 65537.0, 1e7}) {
            for (const char* specification : {"", "overflow=block", "buffer=0", "ttl=500ms"}) {
                Scenario scenario =
                    parseScenario(QString("work=exp:1s max-work=65536 buffer=10000000 ") + specification);
                scenario.settings.rate = rate;
                const auto analytic = solveAnalytically(scenario.settings);
                QVERIFY(analytic);
                VERIFY_NEAR(analytic->working, std::min(rate, 65536.0), 0.004 * std::min(rate, 65536.0));
                QCOMPARE_GE(analytic->buffer, 0.0);
                QCOMPARE_LE(analytic->buffer, 1e7);
                QCOMPARE_LT(std::abs(analytic->waitMeanSeconds.value_or(0)), qInf());
            }
        }
    }
};

REGISTER_TEST(SimulationTest)
#include "tst_simulation.moc"
