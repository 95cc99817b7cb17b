#include "core/analysis/Diagnosis.h"
#include "core/engine/Simulation.h"
#include "core/report/TimeSeriesCsv.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"

#include <set>
#include <utility>

using namespace poolscope;

namespace {

/// The diagnosis after 30 s of virtual time.
Diagnosis diagnoseScenario(const QString& specification)
{
    const Scenario scenario = parseScenario(specification);
    Simulation simulation(scenario, RecordingLevel::TimeSeries);
    simulation.runUntil(30s);
    return diagnosePool(scenario, simulation.getSnapshot());
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void boundsPercentileError()
    {
        for (int seed = 0; seed < 100; ++seed) {
            RandomEngine random(seed, RandomStreamId::Work);
            std::vector<Duration> durations(1 + random() % 1000);
            Histogram histogram;
            for (Duration& time : durations)
                histogram.add(time = fromNanoseconds(std::pow(10.0, random.drawUniform() * 17) - 1));
            std::ranges::sort(durations);
            for (const std::size_t percentile : {1, 7, 50, 95, 99, 100}) {
                const Duration exact = durations[(percentile * durations.size() + 99) / 100 - 1];
                const Duration estimate = histogram.getPercentile(static_cast<double>(percentile) / 100);
                QCOMPARE_LE(abs(estimate - exact).count(), exact.count() / 100);
            }
            QCOMPARE(histogram.getMax(), durations.back());
        }
    }

    void preservesRoundDurations()
    {
        Histogram histogram;
        for (const Duration time : {0ms, 250ms, 250ms, 900ms})
            histogram.add(time);
        QCOMPARE(histogram.getPercentile(0.25), Duration(0));
        QCOMPARE(histogram.getPercentile(0.5), Duration(250ms));
    }

    void popsEarliestEventFirst()
    {
        ScenarioGenerator generator(1);
        EventQueue<Duration> queue;
        std::multiset<Duration> expected;
        for (int i = 0; i < 20'000; ++i) {
            if (expected.empty() || generator.drawIndex(100) < (i < 10'000 ? 60 : 40)) {
                const TimePoint dueTime = *expected.insert(generator.drawIndex(500) * 1ns);
                queue.push(dueTime, dueTime);
            } else {
                QCOMPARE(queue.getNextTime(), *expected.begin());
                QCOMPARE(queue.pop(), expected.extract(expected.begin()).value());
            }
            QCOMPARE(queue.getSize(), expected.size());
        }
    }

    void boundsTimeSeriesAndPreservesExtremes()
    {
        TimeSeries timeSeries;
        for (int i = 0; i < 200'000; ++i) {
            Sample sample{i * 20ms, (i + 1) * 20ms};
            sample.series[SeriesId::Buffer] = {2, 3, i == 777 ? 32.0F : 4.0F};
            timeSeries.append(sample);
        }
        QCOMPARE_LE(timeSeries.getSamples().size(), TimeSeries::capacity);
        QCOMPARE(timeSeries.getSamples().back().end - timeSeries.getSamples().back().begin, Duration(20ms));
        const auto columns = timeSeries.resample(0s, timeSeries.getEnd(), timeSeries.getEnd() / 100);
        QCOMPARE(columns.front().begin, Duration(0));
        QCOMPARE(columns.front().series[SeriesId::Buffer].max, 32.0F);
        QCOMPARE(columns.back().series[SeriesId::Buffer].max, 4.0F);
        QCOMPARE(columns[50].series[SeriesId::Buffer].mean, 3.0F);
    }

    void matchesCsvSumsWithReport()
    {
        Simulation simulation(parseScenario("rate=40 duration=60s"), RecordingLevel::TimeSeries);
        JobControl jobControl;
        simulation.runToEnd(jobControl);
        QByteArrayList rows = toCsv(simulation.takeTimeSeries()).trimmed().split('\n');
        const QByteArrayList header = rows.takeFirst().split(',');
        std::int64_t dropped = 0;
        double area = 0;
        for (const QByteArray& row : rows) {
            const QByteArrayList cells = row.split(',');
            QCOMPARE(cells.size(), header.size());
            dropped += cells[header.indexOf("dropped")].toLongLong();
            area +=
                cells[header.indexOf("buffer_mean")].toDouble() * (cells[1].toDouble() - cells[0].toDouble());
        }
        QCOMPARE(dropped, simulation.getReport().counts.outcomes[ItemOutcome::Dropped]);
        VERIFY_NEAR(area / 60, simulation.getReport().gauges[GaugeId::Buffer].mean, 1e-3);
    }

    void classifiesPoolState_data()
    {
        using enum Diagnosis::Kind;
        QTest::addColumn<QString>("specification");
        QTest::addColumn<Diagnosis::Kind>("expectedKind");
        QTest::newRow("low load") << "rate=10" << Stable;
        QTest::newRow("zero rate") << "rate=0" << Idle;
        QTest::newRow("backlog arrivals") << "arrivals=backlog" << Saturated;
        QTest::newRow("load above max-work") << "rate=32" << Overloaded;
        QTest::newRow("load equal to max-work") << "rate=24" << CriticallyLoaded;
        QTest::newRow("overload with ttl") << "rate=32 ttl=1s" << OverloadedAndExpiring;
        QTest::newRow("slow fetch") << "fetch=100ms" << FetchLimited;
        QTest::newRow("blocked producer") << "rate=32 overflow=block" << Throttled;
        QTest::newRow("short ttl") << "ttl=300ms" << Expiring;
        QTest::newRow("no buffer") << "buffer=0" << Overflowing;
        QTest::newRow("retries after a stall")
            << "buffer=1000 ttl=1s stale=work retries=3 5s:stall=5s" << RetryStorm;
        QTest::newRow("during a stall") << "29s:stall=5s" << Stalled;
        QTest::newRow("after a stall") << "buffer=1000 5s:stall=10s" << Draining;
        QTest::newRow("soon after a resize") << "rate=34 buffer=1000 ttl=2s 28s:max-work=11" << Draining;
        QTest::newRow("long after a resize") << "9s:rate=34 22s:max-work=11" << Stable;
    }

    void classifiesPoolState()
    {
        QFETCH(QString, specification);
        QFETCH(Diagnosis::Kind, expectedKind);
        QCOMPARE(std::to_underlying(diagnoseScenario(specification).kind), std::to_underlying(expectedKind));
    }

    void quantifiesOverload()
    {
        // Six consumers at 250 ms per item complete 24 items/s.
        const Diagnosis diagnosis = diagnoseScenario("rate=32");
        QCOMPARE(diagnosis.load, 8.0);
        QCOMPARE(diagnosis.maxWork, 6);
        QCOMPARE(diagnosis.minStableMaxWork.value_or(0), 9);
        QCOMPARE(diagnosis.getExcessRate(), 8.0);
        QCOMPARE(diagnosis.getHealth(), Diagnosis::HealthStatus::Failing);
    }

    void quantifiesFetchLimit()
    {
        const Diagnosis diagnosis = diagnoseScenario("fetch=200ms max-wait=2");
        QCOMPARE(diagnosis.getMaxFetchRate(), 10.0);
        QCOMPARE(diagnosis.getHealth(), Diagnosis::HealthStatus::Degraded);
    }
};

REGISTER_TEST(StatisticsTest)
#include "tst_statistics.moc"
