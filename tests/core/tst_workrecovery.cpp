#include "core/engine/Simulation.h"
#include "core/io/trace/TraceBuilder.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;
using namespace poolscope::trace;

/// Logs of known pools, which the test's own FIFO recursion writes.
class WorkRecoveryTest : public QObject {
    Q_OBJECT

    struct Server {
        /// 0 is unbounded.
        int workerCount;
        const char* work;
        /// The offered load outside the incident, in workers.
        double load;
        /// During the middle fifth of the log.
        double trafficFactor = 1;
        double workFactor = 1;
        /// The fraction of requests that are answered in 1 ms, without a worker.
        double bypassFraction = 0;
    };

    struct GeneratedLog {
        RequestLog log;
        double meanWorkSeconds = 0;
    };

    static GeneratedLog generateLog(const Server& server, std::uint64_t seed)
    {
        // An incident of only a few work times is ambiguous, and may be refused.
        const int requestCount = std::max(5000, static_cast<int>(600 * server.load));
        const Distribution distribution = *Distribution::parse(server.work);
        RandomEngine random(seed, RandomStreamId::Arrivals);
        std::vector<Duration> workTimes(requestCount);
        distribution.drawSamples(random, workTimes);
        std::vector<TimePoint> freeTimes(server.workerCount);
        GeneratedLog generated{{.records = {}, .hasDurations = true}};
        TimePoint arrival{};
        for (int i = 0; i < requestCount; ++i) {
            const bool isIncident = i >= 2 * requestCount / 5 && i < 3 * requestCount / 5;
            const double rate =
                server.load / distribution.getMeanSeconds() * (isIncident ? server.trafficFactor : 1);
            arrival += fromSeconds(-std::log(1 - random.drawUniform()) / rate);
            const bool bypasses = random.drawUniform() < server.bypassFraction;
            const Duration work =
                bypasses ? 1ms : scaleDuration(workTimes[i], isIncident ? server.workFactor : 1);
            TimePoint end = arrival + work;
            if (!freeTimes.empty() && !bypasses) {
                TimePoint& freeTime = *std::ranges::min_element(freeTimes);
                end = freeTime = std::max(arrival, freeTime) + work;
            }
            generated.log.records.push_back({std::chrono::round<std::chrono::milliseconds>(arrival),
                                             std::chrono::round<std::chrono::milliseconds>(end - arrival)});
            generated.meanWorkSeconds += toSeconds(work) / requestCount;
        }
        return generated;
    }

    /// As nginx writes it: in order of completion, with whole seconds.
    static RequestLog truncateToSeconds(RequestLog log)
    {
        for (auto& [timestamp, duration, label] : log.records)
            timestamp += duration;
        std::ranges::sort(log.records, {}, &RequestLog::Record::timestamp);
        for (RequestLog::Record& record : log.records)
            record.timestamp = std::chrono::floor<std::chrono::seconds>(record.timestamp);
        log.timestampPosition = TimestampPosition::End;
        log.timestampResolution = 1s;
        return log;
    }

    static Trace build(const RequestLog& log, RecordedWorkers recordedWorkers = {})
    {
        TraceOptions options;
        options.recordedWorkers = recordedWorkers;
        return buildTrace(log, options, {});
    }

    static constexpr std::array workSpecifications{"exp:100ms", "lognormal:100ms..1500ms",
                                                   "lognormal:100ms..300ms", "uniform:90ms..110ms"};

private slots:
    void recoversWorkAfterTrafficSpike()
    {
        int exactCount = 0;
        int logCount = 0;
        for (const char* work : workSpecifications) {
            for (const int workerCount : {1, 2, 4, 16, 50}) {
                const auto [log, meanWork] =
                    generateLog({workerCount, work, 0.6 * workerCount, 3}, ++logCount);
                Trace trace;
                const QString context = QString("%1 workers, %2").arg(workerCount).arg(work);
                QCOMPARE(context + captureErrorMessage([&] { trace = build(log); }), context);
                QVERIFY2(std::abs(trace.meanWorkSeconds / meanWork - 1) < 0.03 && trace.fit->isConsistent,
                         qPrintable(context + ": " + trace.summary.join(' ')));
                exactCount += trace.recordedWorkerCount == workerCount ? 1 : 0;
            }
        }
        QCOMPARE_GE(exactCount, logCount * 3 / 4);
    }

    void leavesUnqueuedDurationsAlone()
    {
        for (int seed = 0; const char* work : workSpecifications) {
            for (const double load : {0.5, 4.0, 40.0}) {
                for (const auto& [trafficFactor, workFactor] :
                     {std::pair(1.0, 1.0), std::pair(4.0, 1.0), std::pair(1.0, 8.0)}) {
                    const RequestLog log =
                        generateLog({0, work, load, trafficFactor, workFactor}, ++seed).log;
                    for (const RequestLog& variant : {log, truncateToSeconds(log)}) {
                        const QString context = QString("%1 %2 %3 %4 %5 ")
                                                    .arg(work)
                                                    .arg(load)
                                                    .arg(trafficFactor)
                                                    .arg(workFactor)
                                                    .arg(toSeconds(variant.timestampResolution));
                        Trace trace;
                        QCOMPARE(context + captureErrorMessage([&] { trace = build(variant); }), context);
                        QCOMPARE(context + QString::number(trace.recordedWorkerCount.value_or(0)),
                                 context + "0");
                    }
                }
            }
        }
    }

    /// Where the log cannot determine the pool, an error is right too. A wrong mean never is.
    void neverMisreadsQueueingAsWork()
    {
        for (int seed = 0; const char* work : workSpecifications) {
            for (const int workerCount : {4, 30}) {
                const double load = 0.6 * workerCount;
                const auto slowBackend = generateLog({workerCount, work, load, 1, 3}, ++seed);
                const auto bypassed = generateLog({workerCount, work, load, 3, 1, 0.1}, ++seed);
                const auto saturated = generateLog({workerCount, work, 2 * load}, ++seed);
                auto coarse = generateLog({workerCount, work, load, 3}, ++seed);
                coarse.log = truncateToSeconds(coarse.log);
                for (int kind = 0; const auto& [log, meanWork] : {slowBackend, bypassed, saturated, coarse}) {
                    Trace trace;
                    const QString error = captureErrorMessage([&] { trace = build(log); });
                    QVERIFY2(error.isEmpty() ? std::abs(trace.meanWorkSeconds / meanWork - 1) < 0.1
                                             : error.contains("--recorded-workers"),
                             qPrintable(QString("%1 workers, %2, kind %3: %4 for %5")
                                            .arg(workerCount)
                                            .arg(work)
                                            .arg(kind)
                                            .arg(trace.meanWorkSeconds)
                                            .arg(meanWork)));
                    ++kind;
                }
            }
        }
    }

    void recoversWorkFromWholeSeconds()
    {
        const auto [log, meanWork] = generateLog({4, "exp:50ms", 2, 2.75}, 1);
        const Trace trace = build(truncateToSeconds(log), {RecordedWorkers::Kind::Fixed, 4});
        VERIFY_NEAR(trace.meanWorkSeconds, meanWork, 0.04 * meanWork);
        QVERIFY(trace.fit->isConsistent && !trace.fit->isPoolSizeConfirmed);
        QCOMPARE(*trace.drawRequests(Trace::defaultSeed), trace.requests);
        QCOMPARE_NE(*trace.drawRequests(2), trace.requests);
    }

    void reportsPoolThatContradictsLog()
    {
        const RequestLog log = generateLog({4, "exp:50ms", 2, 2.75}, 1).log;
        QVERIFY(!build(log, {RecordedWorkers::Kind::Fixed, 3}).fit->isConsistent);
        QVERIFY(!build(log, {RecordedWorkers::Kind::Fixed, 8}).fit->isConsistent);
        const Trace asLogged = build(log, {RecordedWorkers::Kind::Unlimited});
        QCOMPARE(asLogged.meanWorkSeconds, *asLogged.meanDurationSeconds);
    }

    /// The engine shares no code with the recursion that recovered the work.
    void reproducesLoggedLatencyInEngine()
    {
        Scenario scenario = parseScenario("max-work=16 buffer=100000 trace=in-memory");
        scenario.trace = std::make_shared<Trace>(build(generateLog({16, "exp:100ms", 10, 3}, 1).log));
        const double logged = *scenario.trace->meanDurationSeconds;
        VERIFY_NEAR(toSeconds(simulate(scenario, {}).latency->mean), logged, 0.01 * logged);
    }

    void drawsWorkOfRejectedRequests()
    {
        const Trace trace =
            build({{{0s, 2s}, {3s, RequestLog::rejected}, {4s, 2s}}, true, TimestampPosition::End});
        const std::vector<Trace::Request> expected{{0s, 2s}, {4s, 2s}, {5s, 2s}};
        QCOMPARE(trace.requests, expected);
        QCOMPARE(trace.meanDurationSeconds, 2.0);
    }
};

REGISTER_TEST(WorkRecoveryTest)
#include "tst_workrecovery.moc"
