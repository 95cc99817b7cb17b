#include "core/analysis/AnalyticModels.h"
#include "core/analysis/BirthDeathChain.h"
#include "core/base/Parallel.h"
#include "core/engine/Simulation.h"
#include "core/experiment/Collapse.h"
#include "core/experiment/Comparison.h"
#include "core/experiment/Sizing.h"
#include "core/report/EvaluationCsv.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

namespace {

Targets parseTargets(const QString& bounds)
{
    Targets targets;
    for (const QString& bound : bounds.split(' ', Qt::SkipEmptyParts))
        targets.push_back(Target::parse(bound));
    return targets;
}

/// By simulation alone, and independent of the machine's speed.
SizingRequest createRequest(const QString& specification, const QString& bounds,
                            const char* parameter = "max-work")
{
    return {.scenario = parseScenario(specification),
            .targets = parseTargets(bounds),
            .parameter = &getParameter(parameter),
            .maxItemsPerValue = 1'000'000,
            .allowsFormulas = false,
            .needsContext = false};
}

SizingResult solveRequest(const SizingRequest& request)
{
    JobControl jobControl;
    return findSize(request, jobControl);
}

double findAnswer(const QString& specification, const QString& bounds, const char* parameter = "max-work")
{
    return solveRequest(createRequest(specification, bounds, parameter)).answer.value_or(-1);
}

Evaluation evaluateBySimulation(const QString& specification, const QString& bounds,
                                std::int64_t itemCount = 250'000)
{
    return evaluateScenario(parseScenario(specification), parseTargets(bounds),
                            {.maxItemCount = itemCount, .allowsFormulas = false});
}

} // namespace

class SizingTest : public QObject {
    Q_OBJECT

private slots:
    void coversExactValuesWithIntervals()
    {
        const Scenario delay = parseScenario("rate=3 work=exp:1s max-work=5 buffer=1000");
        const Scenario loss = parseScenario("rate=4 work=exp:1s max-work=4 buffer=3");
        const std::array<std::tuple<Scenario, const char*, double>, 3> cases{
            {{delay, "wait.mean", *solveAnalytically(delay.settings)->waitMeanSeconds},
             {delay, "wait.p99", *solveAnalytically(delay.settings)->waitP99Seconds},
             {loss, "loss", solveAnalytically(loss.settings)->dropped}}};
        for (auto [scenario, name, exact] : cases) {
            constexpr int seedCount = 40;
            int coveredCount = 0;
            double widthSum = 0;
            for (int seed = 0; seed < seedCount; ++seed) {
                scenario.settings.seed = seed;
                const ConfidenceInterval interval =
                    evaluateScenario(scenario, {}, {.allowsFormulas = false})[getMetric(name)];
                coveredCount += interval.low <= exact && exact <= interval.high ? 1 : 0;
                widthSum += interval.high - interval.low;
            }
            QCOMPARE_GE(coveredCount, seedCount - 1);
            QCOMPARE_LT(widthSum / seedCount, 0.7 * exact);
        }
    }

    void countsClustersNotItems()
    {
        // 80 losses in 8 million items: spread over the groups they bound the loss, and in one cluster they
        // do not.
        const std::vector<RatioSample> spread(8, {10, 1e6});
        std::vector<RatioSample> clustered(8, {0, 1e6});
        clustered[3].numerator = 80;
        QCOMPARE_LT(estimateRatio(spread, 1).high, 1.1e-5);
        QCOMPARE_GT(estimateRatio(clustered, 1).high, 8e-5);
        // With none observed, the bound is Poisson's: -ln(0.001) clusters.
        VERIFY_NEAR(estimateRatio(std::vector<RatioSample>(8, {0, 1e6}), 50).high * 8e6 / 50, 6.9, 1.1);
    }

    void startsWithLongItemsInProgress()
    {
        // From an empty pool, it would take hours for the busy consumers to reach P/C = 164.
        const Scenario scenario = parseScenario("rate=100 work=lognormal:20ms..20s max-work=1000");
        const Evaluation evaluation =
            evaluateScenario(scenario, {}, {.maxItemCount = 1'000'000, .minItemCount = 1'000'000});
        VERIFY_NEAR(evaluation[getMetric("working.mean")].mean, scenario.getLoad(), 5);
        VERIFY_NEAR(evaluation[getMetric("latency.mean")].mean, scenario.getMeanWorkSeconds(), 0.06);
    }

    void neverPassesRunsShorterThanRelaxationTime()
    {
        // Erlang C gives a p99 of 46 s, which a run from an empty queue takes a million items to reach.
        const Evaluation evaluation = evaluateBySimulation("rate=23.9 buffer=1000000", "wait.p99<=45s");
        QVERIFY(evaluation.isTruncated);
        QCOMPARE_NE(evaluation.verdict, Verdict::Pass);
    }

    void allowsForLongItemsThatWereNotSampled()
    {
        // About one item in 10 million overflows this buffer by itself, which a million items are unlikely to
        // show.
        const Evaluation evaluation = evaluateBySimulation(
            "rate=0.3 work=lognormal:50ms..15s max-work=1 buffer=5000", "loss<=0.02%", 1'000'000);
        QCOMPARE_NE(evaluation.verdict, Verdict::Pass);
    }

    void extrapolatesRareLoss()
    {
        const QString specification = "rate=98 work=exp:10ms max-work=1 buffer=376";
        const double exact = solveAnalytically(parseScenario(specification).settings)->dropped;
        const Evaluation evaluation = evaluateBySimulation(specification, "loss<=0.001%", 2'000'000);
        QVERIFY(evaluation.isLossExtrapolated);
        VERIFY_NEAR(evaluation[getMetric("loss")].mean, exact, 0.15 * exact);
    }

    /// The reference is the mean of direct runs until collapse, in a pool small enough for that to be quick.
    void estimatesTimeToCollapse()
    {
        const Scenario collapsing =
            parseScenario("rate=82 work=exp:100ms max-work=10 ttl=1s stale=work retries=3 buffer=500");
        constexpr int runCount = 20;
        std::atomic<double> totalSeconds = 0;

        parallelFor(runCount, 0, [&](int seed) {
            Scenario run = collapsing;
            run.settings.seed = seed;
            Simulation simulation(run);
            while (simulation.getBacklog() < 400)
                simulation.runUntil(simulation.getCurrentTime() + 1s);
            totalSeconds += toSeconds(simulation.getCurrentTime());
        });
        const auto estimate = estimateSecondsToCollapse(collapsing, {.maxItemCount = 4'000'000});
        QVERIFY(estimate);
        VERIFY_NEAR(std::log(estimate->mean), std::log(totalSeconds / runCount), std::log(3));

        Scenario lifo = collapsing;
        lifo.settings.order = QueueDiscipline::Lifo;
        QVERIFY(recoversFromFullBuffer(lifo, {}));
    }

    void rejectsSizesThatCollapse()
    {
        const SizingResult result = solveRequest(
            createRequest("rate=80 work=exp:100ms ttl=1s stale=work retries=3 buffer=500", "loss<=1%"));
        QVERIFY(result.isMetastable);
        // Ten consumers meet the target until they collapse.
        QCOMPARE_GT(*result.answer, 10);
        QCOMPARE_GE(result.evaluations.at(*result.answer).secondsToCollapse->low,
                    toSeconds(requiredTimeToCollapse));
        const auto simulateStall = [](int maxWork) {
            return simulate(parseScenario(QString("rate=80 work=exp:100ms ttl=1s stale=work retries=3 "
                                                  "buffer=500 10s:stall=8s duration=60s max-work=%1")
                                              .arg(maxWork)),
                            {})
                .recovery;
        };
        QCOMPARE(simulateStall(result.recoveringMaxWork.value_or(0) + 2), Report::Recovery::Recovered);
        QCOMPARE(simulateStall(result.recoveringMaxWork.value_or(3) - 2), Report::Recovery::NotRecovered);
    }

    void impliesLimitsOnLossAndThrottling()
    {
        // By Erlang B, 13 consumers lose 0.13% of a load of 5 and 14 lose 0.047%.
        QCOMPARE(findAnswer("buffer=0", "wait.p99<=1ms"), 14);
        QCOMPARE(findAnswer("buffer=0", "wait.p99<=1ms loss<=100%"), 1);
        QCOMPARE_GT(findAnswer("buffer=0 overflow=block", "wait.p99<=10s"), 10);
    }

    void findsLargestRateAndHeadroom()
    {
        // The mean wait of M/M/1 is ρ / (1 - ρ) work times.
        SizingRequest request =
            createRequest("work=exp:1s max-work=1 buffer=100000", "wait.mean<=4.01s", "rate");
        const double simulated = solveRequest(request).answer.value_or(0);
        QCOMPARE_LE(simulated, 0.8);
        QCOMPARE_GE(simulated, 0.77);
        request.allowsFormulas = true;
        QCOMPARE(solveRequest(request).answer, 0.8);

        request = createRequest("rate=0.5 work=exp:1s max-work=3 buffer=100000", "wait.mean<=4.01s");
        request.allowsFormulas = request.needsContext = true;
        const SizingResult result = solveRequest(request);
        QCOMPARE(result.answer, 1);
        QCOMPARE(result.headroom, 1.6);
        QCOMPARE(result.evaluations.at(result.currentValue).verdict, Verdict::Pass);
    }

    void findsMaxWait()
    {
        QCOMPARE(findAnswer("rate=25 fetch=100ms max-work=20 buffer=200", "loss<=1%", "max-wait"), 3);
    }

    void rejectsOverloadHiddenByBuffer()
    {
        for (const auto& [specification, size] :
             {std::pair("arrivals=steady work=250ms rate=24.005", 7),
              std::pair("arrivals=steady work=250ms rate=24", 6), std::pair("buffer=100000 10s:rate=40", 11),
              std::pair("rate=1 work=20s buffer=2000 10s:stall=1s", 21)})
            QCOMPARE(findAnswer(specification, "loss<=0%"), size);
        QCOMPARE(findAnswer("rate=16 buffer=10000000", "loss<=0.1%"), 5);

        // P/C is 3.2, but a consumer that is fetching also keeps others from starting.
        const QString fetching = "max-work=4 work=200ms fetch=60ms buffer=100000";
        QVERIFY(evaluateBySimulation(fetching + " 10s:stall=1s", "loss<=1%").isUnstable);
        QCOMPARE_NE(evaluateBySimulation(fetching, "loss<=1%").verdict, Verdict::Pass);
    }

    void ignoresEmptyReplications()
    {
        QCOMPARE_GT(findAnswer("arrivals=burst:500 buffer=10000 10s:stall=1s", "wait.p99<=30s"), 0);
    }

    void findsNarrowFeasibleRange()
    {
        // By the M/M/c/K formula, only 25 to 29 slots meet both targets.
        const SizingResult result =
            solveRequest(createRequest("rate=24", "loss<=3.5% wait.mean<=600ms", "buffer"));
        VERIFY_NEAR(result.answer.value_or(0), 27, 2);
        QCOMPARE(result.evaluations.at(31).verdict, Verdict::Fail);
    }

    void findsLocalMinimum()
    {
        // Items are late behind more than five others, and a shorter buffer drops more.
        const SizingResult result = solveRequest(
            createRequest("rate=12 work=100ms max-work=1 ttl=650ms stale=work", "loss<=19.2%", "buffer"));
        QCOMPARE(result.answer, 5);
        for (const int size : {3, 7})
            QCOMPARE(result.evaluations.at(size).verdict, Verdict::Fail);
    }

    void reportsUndecidedRange()
    {
        SizingRequest request = createRequest("rate=4 work=exp:1s buffer=0", "loss<=50%");
        request.targets[0].limit = solveAnalytically(request.scenario.settings)->dropped;
        const SizingResult result = solveRequest(request);
        QCOMPARE(result.answer, 7);
        QCOMPARE(result.undecidedRange, std::pair(6.0, 6.0));
        QCOMPARE_GE(result.evaluations.at(6).itemCount, 4 * result.evaluations.at(5).itemCount);
    }

    void honoursDurationAndWarmup()
    {
        const Evaluation steady = evaluateBySimulation("duration=2h warmup=30m", "loss<=50%");
        QCOMPARE(steady.warmup, Duration(30min));
        QCOMPARE(steady.runLength, Duration(90min));
        // The warm-up leaves out the stall, and with it every loss.
        QCOMPARE_GT(evaluateBySimulation("max-work=20 10s:stall=10s", "loss<=1%")[getMetric("loss")].mean,
                    0.05);
        QCOMPARE(
            evaluateBySimulation("max-work=20 warmup=30s 10s:stall=10s", "loss<=1%")[getMetric("loss")].mean,
            0);
    }

    void endsAtTimeBudgetAndRejectsEndlessJobs()
    {
        SizingRequest request = createRequest("rate=1000000 work=exp:1ms duration=1000h", "loss<=1%");
        request.maxItemsPerValue.reset();
        VERIFY_CONTAINS(captureErrorMessage([&] { solveRequest(request); }), "the limit is one day");
        request.timeBudget = 1ms;
        const SizingResult result = solveRequest(request);
        QVERIFY(result.isBudgetExhausted);
        QCOMPARE(result.answer, std::nullopt);
    }

    void countsUnrecoveredReplications()
    {
        const Scenario scenario = parseScenario(
            "rate=8 work=100ms max-work=2 buffer=256 ttl=750ms retries=2 stale=work 30s:rate=24 32s:rate=8");
        const ConfidenceInterval fraction =
            evaluateScenario(scenario, {}, {.minItemCount = 500'000})[getMetric("unrecovered")];
        QCOMPARE_GT(fraction.low, 0);
        QCOMPARE_LT(fraction.high, 1);
    }

    void evaluatesIndependentlyOfThreadCount()
    {
        const Scenario scenario = parseScenario("work=lognormal:100ms..2s");
        const auto evaluate = [&](int threadCount) {
            return formatCsvRow(
                {}, evaluateScenario(scenario, {}, {.minItemCount = 2'000'000, .threadCount = threadCount}),
                {});
        };
        QCOMPARE(evaluate(1), evaluate(3));
    }

    void sweepsIndependentlyOfThreadCount()
    {
        QByteArrayList results;
        for (const int threadCount : {1, 3}) {
            Sweep sweep(parseScenario("work=uniform:0s..500ms"),
                        {SweepAxis::parse("max-work=4..7"), SweepAxis::parse("work=100ms..300ms:3")},
                        {Target::parse("wait.p99<=1h")}, 5000);
            JobControl jobControl;
            sweep.run(threadCount, jobControl);
            results << toCsv(sweep);
        }
        QCOMPARE(results[0], results[1]);
        const QByteArrayList rows = results[0].trimmed().split('\n');
        QCOMPARE(rows.size(), 13);
        QCOMPARE(rows[1].split(',').mid(0, 2).join(' '), "4 uniform:0s..200ms");
        QCOMPARE(rows[1].split(',').at(rows[0].split(',').indexOf("verdict")), "meets");
        // By the implied limit on loss.
        QCOMPARE(rows[3].split(',').at(rows[0].split(',').indexOf("verdict")), "fails");
    }

    void preservesEndsOfNarrowRange()
    {
        QCOMPARE(SweepAxis::parse("rate=123456..123460:3").values.join(' '), "123456 123458 123460");
    }

    void rejectsInvalidGridsAndTargets()
    {
        VERIFY_CONTAINS(captureErrorMessage([] { SweepAxis::parse("buffer=0..10000000"); }),
                        "limit is 10,000");
        VERIFY_CONTAINS(
            captureErrorMessage([] {
                Sweep({}, {SweepAxis::parse("buffer=0..200"), SweepAxis::parse("max-work=1..200")}, {});
            }),
            "limit is 10,000");
        VERIFY_CONTAINS(captureErrorMessage([] { SweepAxis::parse("max-work=9..2"); }), "start (9)");
        VERIFY_CONTAINS(captureErrorMessage([] { Target::parse("loss<=1"); }), "0.1%");
        VERIFY_CONTAINS(captureErrorMessage([] { Target::parse("wait.p42<=1s"); }), "wait.p99");
    }

    void comparesRemediesOnSameItems()
    {
        JobControl jobControl;
        const auto runs = runComparison(createRemedyCases(parseScenario("rate=32 clock=real")), jobControl);
        QCOMPARE(runs[0].report.counts.produced, runs[2].report.counts.produced);
        QVERIFY(runs[0].report.counts.getLoss() > 0.15 && runs[2].report.counts.getLoss() < 0.01);
        QVERIFY(runs[1].report.counts.getLostCount() == 0 && runs[1].report.throttled > 5s);
    }
};

REGISTER_TEST(SizingTest)
#include "tst_sizing.moc"
