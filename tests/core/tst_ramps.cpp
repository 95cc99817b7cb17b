#include "core/base/Error.h"
#include "core/engine/Simulation.h"
#include "core/experiment/ReplayEvaluation.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

class RampsTest : public QObject {
    Q_OBJECT

    static Snapshot simulateUntil(const Scenario& scenario, TimePoint time)
    {
        Simulation simulation(scenario);
        simulation.runUntil(time);
        return simulation.getSnapshot();
    }

    static QStringList serializeSteps(const QString& specification)
    {
        QStringList steps;
        for (const TimelineEvent& step : parseScenario(specification).getSteps())
            steps << step.toString();
        return steps;
    }

private slots:
    void producesIntegralOfRate_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<int>("seconds");
        QTest::addColumn<double>("expectedCount");
        QTest::addColumn<double>("tolerance");
        const auto addRow = [](const char* specification, int seconds, double count, double tolerance) {
            QTest::addRow("%s until %d s", specification, seconds)
                << specification << seconds << count << tolerance;
        };
        addRow("arrivals=steady rate=200 30s..60s:rate=400", 45, 9'750, 1);
        addRow("arrivals=steady rate=200 30s..60s:rate=400", 90, 27'000, 1);
        addRow("arrivals=steady rate=0 0s..10s:rate=1000 10s..30s:rate=0", 40, 15'000, 1);
        addRow("arrivals=steady rate=100 0s..20s:rate=300 10s:rate=50", 30, 2'500, 1);
        addRow("arrivals=steady rate=100 0s..30s:rate=200 0s..30s:scale=2", 30, 7'000, 1);
        // Four standard deviations.
        addRow("rate=1000 10s..60s:rate=9000", 60, 260'000, 2'040);
    }

    void producesIntegralOfRate()
    {
        QFETCH(QString, specification);
        QFETCH(int, seconds);
        QFETCH(double, expectedCount);
        QFETCH(double, tolerance);
        const auto count =
            static_cast<double>(simulateUntil(parseScenario(specification), seconds * 1s).totals.produced);
        QCOMPARE_GE(count, expectedCount - tolerance);
        QCOMPARE_LE(count, expectedCount + tolerance);
    }

    void keepsOverdueArrivalsAtRateChange()
    {
        Scenario scenario = parseScenario("arrivals=steady rate=100");
        Producer producer(scenario);
        scenario.settings.rate = 200;
        producer.applySettings(scenario.settings, 100ms);
        int overdueCount = 0;
        for (; producer.getNextArrivalTime() < 100ms; ++overdueCount)
            producer.createScheduledItem();
        QCOMPARE(overdueCount, 10);
    }

    void expandsIntegersAndDistributions()
    {
        QCOMPARE(serializeSteps("max-work=6 10s..30s:max-work=8"),
                 QStringList({"10s:max-work=6", "15s:max-work=7", "25s:max-work=8", "30s:max-work=8"}));
        QCOMPARE(serializeSteps("work=exp:100ms 0s..20s:work=exp:500ms").at(100), "10s:work=exp:301ms");
        QCOMPARE(serializeSteps("fetch=exp:400ms 0s..20s:fetch=0s").at(100), "10s:fetch=exp:199ms");
    }

    void accountsForIntermediateValues()
    {
        // The load is (20 + 20 x) (1 - 0.5 x), which is 20 at both ends and 22.5 in the middle.
        const Scenario scenario = parseScenario("rate=20 work=1s 0s..1h:rate=40 0s..1h:work=500ms");
        QCOMPARE_LT(std::abs(scenario.getPeakLoad() - 22.5), 0.1);
        QCOMPARE_GT(toSeconds(computeTimelineDuration(scenario)), 3600.0);
        QCOMPARE(simulateUntil(scenario, 30min).report.recovery, Report().recovery);
    }

    void keepsRecentStatisticsDuringRamp()
    {
        Simulation simulation(parseScenario("0s..30s:rate=40"), RecordingLevel::TimeSeries);
        simulation.runUntil(15s);
        QCOMPARE_GE(toSeconds(simulation.getSnapshot().recent.span), 1.0);
    }

    void serializesEntries()
    {
        for (const char* text : {"30s..45s:rate=40", "1s..2s:work=uniform:1s..2s", "1s:buffer=4 via 2@1s",
                                 "1s..2s:ttl=3s via off@1s 2s@1.5s"})
            QCOMPARE(TimelineEvent::parse(text).toString(), text);
    }

    void rejectsInvalidEntries()
    {
        for (const auto& [text, expectedMessage] : std::initializer_list<std::pair<const char*, const char*>>{
                 {"2s..1s:rate=1", "must end after it starts"},
                 {"1s..1s:rate=1", "must end after it starts"},
                 {"1s..:rate=1", "an entry looks like"},
                 {"1s..2s..3s:rate=1", "an entry looks like"},
                 {"1s..2s:overflow=block", "overflow takes a single time"},
                 {"1s..2s:stall=1s", "stall takes a single time"},
                 {"1s:stall=1s via 2s@1s", "stall takes a single time"},
                 {"1s..2s:rate=1 via 2@3s", "within 1s..2s"},
                 {"1s..2s:rate=1 via x@1s", "'x' is not valid"}}) {
            QString message;
            try {
                TimelineEvent::parse(text);
            } catch (const InputError& error) {
                message = error.getMessage();
            }
            QVERIFY2(message.contains(expectedMessage), qPrintable(text + (": " + message)));
        }
    }

    void replaysInputDuringRamps()
    {
        Scenario scenario = parseScenario("rate=200 work=exp:30ms 0s..20s:rate=400 0s..20s:buffer=2");
        Simulation recorded(scenario);
        // The times coincide with steps of both ramps, and two of them with each other.
        for (const auto& [time, rate] :
             {std::pair{5000ms, "900"}, {5100ms, "0"}, {5100ms, "70"}, {5700ms, "250"}}) {
            recorded.runUntil(time);
            recorded.scheduleEvent({0ns, "rate", rate, TimelineEvent::Origin::ContinuedInput});
        }
        recorded.runUntil(30s);
        const Snapshot expected = recorded.getSnapshot();
        QCOMPARE(expected.settings.rate, 250);
        QCOMPARE(expected.timeline.size(), 3);
        const QString entry = expected.timeline.back().toString();
        QCOMPARE(entry, "5s..5.7s:rate=250 via 900@5s 0@5.1s 70@5.1s");

        insertEvent(scenario.timeline, TimelineEvent::parse(entry));
        const Snapshot replayed = simulateUntil(scenario, 30s);
        QCOMPARE(replayed.totals.produced, expected.totals.produced);
        QCOMPARE(replayed.report.wait->mean.count(), expected.report.wait->mean.count());
    }
};

REGISTER_TEST(RampsTest)
#include "tst_ramps.moc"
