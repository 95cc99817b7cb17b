#include "core/analysis/SingleServerModels.h"
#include "core/analysis/SteadyStateFormulas.h"
#include "core/engine/Simulation.h"
#include "core/experiment/MetricScope.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <numeric>

using namespace poolscope;

namespace {

/// NaN if no formula gives the metric.
double computeExactValue(const QString& specification, const QString& metricName)
{
    const auto solution = solveSteadyState(parseScenario(specification).settings);
    return solution ? solution->getValue(getMetric(metricName)).value_or(NAN) : NAN;
}

/// M/M/c/K with a mean work of 1 s, solved state by state.
class ReferenceChain {
public:
    ReferenceChain(double rate, int serverCount, int slotCount) : serverCount_(serverCount)
    {
        for (int state = 1; state <= serverCount + slotCount; ++state)
            probabilities_.push_back(probabilities_.back() * rate / std::min(state, serverCount));
        const double total = std::reduce(probabilities_.begin(), probabilities_.end());
        for (double& probability : probabilities_)
            probability /= total;
    }

    double getFullProbability() const { return probabilities_.back(); }

    /// The fraction of the accepted items whose wait, or latency if `includesWork`, exceeds `seconds`. Uses
    /// uniformization at the rate c: each step advances the queue, or ends the item's work with probability
    /// 1/c.
    double computeTail(double seconds, bool includesWork) const
    {
        double inWork = std::reduce(probabilities_.begin(), probabilities_.begin() + serverCount_);
        auto front = probabilities_.begin() + serverCount_;
        const auto end = probabilities_.end() - 1;
        double stepProbability = std::exp(-serverCount_ * seconds);
        double tail = 0;
        for (int step = 1; step < 2000; ++step) {
            tail += stepProbability * (std::reduce(front, end) + (includesWork ? inWork : 0));
            inWork = inWork * (1 - 1.0 / serverCount_) + (front != end ? *front++ : 0);
            stepProbability *= serverCount_ * seconds / step;
        }
        return tail / (1 - getFullProbability());
    }

private:
    int serverCount_;
    std::vector<double> probabilities_{1};
};

} // namespace

class FormulasTest : public QObject {
    Q_OBJECT

private slots:
    void matchesBirthDeathSums_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<int>("serverCount");
        QTest::addColumn<int>("buffer");
        // Rates of c and c - 1 are removable singularities of the closed forms.
        for (const int serverCount : {1, 2, 6, 60})
            for (const double excessRate : {-1.0, -0.999999, -0.5, -0.002, 0.0, 1e-11, 3.0})
                for (const int buffer : {1, 7, 120})
                    if (serverCount + excessRate > 0.1)
                        QTest::addRow("c=%d excess=%g buffer=%d", serverCount, excessRate, buffer)
                            << serverCount + excessRate << serverCount << buffer;
    }
    void matchesBirthDeathSums()
    {
        QFETCH(const double, rate);
        QFETCH(const int, serverCount);
        QFETCH(const int, buffer);
        Settings settings = parseScenario("work=exp:1s ttl=3s stale=work").settings;
        settings.rate = rate;
        settings.maxWork = serverCount;
        settings.buffer = buffer;
        const auto solution = solveSteadyState(settings);
        QVERIFY(solution);
        const ReferenceChain chain(rate, serverCount, buffer);
        const double expectedLoss = std::lerp(chain.getFullProbability(), 1.0, chain.computeTail(3, true));
        VERIFY_NEAR(solution->getValue(getMetric("loss")).value_or(NAN), expectedLoss, 1e-9);
        for (const Metric& metric : getMetrics()) {
            if (metric.quantile == 0)
                continue;
            const double seconds = solution->getValue(metric).value_or(NAN);
            const double tail = chain.computeTail(seconds, metric.basis == Metric::Basis::Latencies);
            if (seconds == 0)
                QCOMPARE_LE(tail, 1 - metric.quantile + 1e-12);
            else
                VERIFY_NEAR(tail, 1 - metric.quantile, 1e-8);
        }
    }

    void matchesSimulation_data()
    {
        QTest::addColumn<QString>("specification");
        QTest::addColumn<int>("expectedMetricCount");
        const auto addRow = [](const char* specification, int metricCount) {
            QTest::newRow(specification) << specification << metricCount;
        };
        const auto allCount = static_cast<int>(std::ranges::count_if(
            getMetrics(), [](const Metric& metric) { return findMetricObstacle({}, metric).isEmpty(); }));
        const int meanCount = allCount - 2 * static_cast<int>(reportedPercentiles.size());
        addRow("rate=6 work=exp:1s max-work=5 buffer=9", allCount);
        addRow("rate=6 work=exp:1s max-work=5 buffer=9 ttl=3s stale=work", allCount);
        addRow("rate=6 work=exp:1s max-work=5 buffer=3 overflow=block ttl=2s stale=work", allCount);
        addRow("rate=6 work=exp:1s max-work=5 buffer=0 overflow=block", allCount);
        addRow("rate=6 work=exp:1s max-work=5 buffer=9 order=lifo", meanCount);
        addRow("rate=6 work=exp:1s max-work=5 buffer=9 overflow=drop-oldest", meanCount - 2);
        addRow("rate=6 work=exp:1s max-work=5 buffer=1000 ttl=1s", allCount);
        addRow("rate=9 work=exp:100ms max-work=1 max-wait=3 buffer=1000 ttl=300ms", allCount);
        addRow("rate=6 work=exp:100ms max-work=1 buffer=1000 overflow=drop-oldest", allCount);
        addRow("rate=6 work=lognormal:600ms..4s max-work=7 buffer=0 ttl=2s", allCount);
        addRow("rate=6 work=1s max-work=7 buffer=0 ttl=1s", allCount);
        addRow("rate=6 work=150ms max-work=1 buffer=4", meanCount);
        addRow("rate=6 work=150ms max-work=1 buffer=4 ttl=1s stale=work", meanCount - 2);
        addRow("rate=6 work=uniform:50ms..400ms max-work=1 buffer=3 overflow=block", meanCount);
        addRow("rate=6 work=lognormal:80ms..1s max-work=1 buffer=10 order=lifo", meanCount);
        addRow("rate=6 work=lognormal:200ms..2s max-work=1 buffer=10 overflow=drop-oldest", meanCount - 2);
    }
    void matchesSimulation()
    {
        QFETCH(const QString, specification);
        QFETCH(const int, expectedMetricCount);
        const Scenario scenario = parseScenario(specification + " duration=50h");
        const auto solution = solveSteadyState(scenario.settings);
        QVERIFY(solution);
        const Report report = simulate(scenario, {});
        int metricCount = 0;
        for (const Metric& metric : getMetrics()) {
            if (const auto exact = solution->getValue(metric)) {
                ++metricCount;
                const double measured = metric.getValue(report);
                QVERIFY2(
                    std::abs(measured - *exact) <= 0.03 * *exact,
                    qPrintable(
                        QString("%1: measured %2, exact %3").arg(metric.name).arg(measured).arg(*exact)));
            }
        }
        QCOMPARE(metricCount, expectedMetricCount);
    }

    void matchesClosedFormsForOneServer()
    {
        // M/M/1: latency is exponential with the rate C - P.
        VERIFY_NEAR(computeExactValue("rate=0.998 work=exp:1s max-work=1 buffer=10000000", "latency.p99"),
                    std::log(100) / 0.002, 1e-5);
        // M/G/1/2: loss = 1 - 1 / (a + load), where a is the probability of no arrival during work.
        VERIFY_NEAR(computeExactValue("rate=2 work=1s max-work=1 buffer=1", "loss"),
                    1 - 1 / (std::exp(-2) + 2), 1e-14);
        VERIFY_NEAR(computeExactValue("rate=20 work=uniform:0s..2s max-work=1 buffer=1", "loss"),
                    1 - 1 / (-std::expm1(-40) / 40 + 20), 1e-14);
        // M/D/1/K at a load of 1: loss tends to 1 / (2 K - 1/3).
        VERIFY_NEAR(computeExactValue("rate=1 work=1s max-work=1 buffer=99", "loss"), 1 / (200 - 1.0 / 3),
                    1e-12);
        VERIFY_NEAR(computeExactValue("rate=1 work=1s max-work=1 buffer=10000000", "loss"), 5e-8, 1e-13);
        // In overload, the server is never idle.
        for (const char* work : {"1s", "uniform:0s..2s", "lognormal:1s..5s"})
            for (const double load : {1.01, 3.0, 99.0}) {
                const double meanSeconds =
                    Distribution::parse(work).value_or(Distribution{}).getMeanSeconds();
                const QString specification = QString("max-work=1 buffer=10000000 work=%1 rate=%2")
                                                  .arg(work)
                                                  .arg(load / meanSeconds, 0, 'g', 17);
                VERIFY_NEAR(computeExactValue(specification, "loss"), 1 - 1 / load, 1e-9);
            }
    }

    void computesSmallLossesAccurately()
    {
        // The expected values are from the textbook recursion for M/G/1/K, in 120-digit arithmetic. The
        // lognormal one has an absolute error of about 1e-13 from its quadrature.
        VERIFY_NEAR(computeExactValue("rate=0.9 max-work=1 work=1s buffer=90", "loss"), 7.471185442e-10,
                    1e-18);
        VERIFY_NEAR(computeExactValue("rate=0.9 max-work=1 work=uniform:0s..2s buffer=120", "loss"),
                    5.406132190e-10, 1e-18);
        VERIFY_NEAR(computeExactValue("rate=0.5 max-work=1 work=lognormal:1s..10s buffer=300", "loss"),
                    3.4988e-9, 1e-13);
    }

    void embeddedChainTendsToPollaczekKhinchine()
    {
        for (const char* specification : {"rate=0.998 work=1s", "rate=0.001 work=1ns", "rate=0.01 work=1s",
                                          "rate=0.998 work=uniform:0s..2s", "rate=0.9 work=lognormal:1s..2s",
                                          "rate=0.97 work=lognormal:1s..1500ms"}) {
            const auto queue = StandardQueue::create(
                parseScenario(QString("max-work=1 buffer=10000000 ") + specification).settings);
            QVERIFY(queue);
            const auto actual = solveEmbeddedChain(*queue);
            const auto expected = solvePollaczekKhinchine(*queue);
            QVERIFY2(actual && expected, specification);
            VERIFY_NEAR(actual->buffer, expected->buffer, 1e-9 * expected->buffer);
            QCOMPARE(actual->dropped, 0.0);
        }
    }

    void solvesLargestPools()
    {
        for (const int serverCount : {1, 2, 65536})
            for (const double utilization : {0.01, 0.998, 1.0, 1.000001, 1.1, 100.0})
                for (const char* specification :
                     {"", "overflow=block", "ttl=500ms", "ttl=1000s stale=work"}) {
                    Settings settings =
                        parseScenario(QString("work=exp:1s buffer=10000000 ") + specification).settings;
                    settings.maxWork = serverCount;
                    settings.rate = utilization * serverCount;
                    const auto solution = solveSteadyState(settings);
                    QVERIFY(solution);
                    const auto getValue = [&](const char* name) {
                        return solution->getValue(getMetric(name)).value_or(NAN);
                    };
                    QCOMPARE_GE(getValue("loss"), 0.0);
                    QCOMPARE_LE(getValue("loss"), 1.0);
                    QCOMPARE_LE(getValue("wait.p50"), getValue("wait.p99"));
                    QCOMPARE_LE(getValue("wait.p99"), getValue("latency.p99"));
                    // In overload, every item waits behind a nearly full buffer.
                    if (utilization > 1.01 && settings.ttl != 500ms)
                        VERIFY_NEAR(getValue("wait.p50"), getValue("wait.mean"),
                                    1e-5 * getValue("wait.mean"));
                }
    }

    void omitsInexactValues()
    {
        for (const char* specification :
             {"max-wait=2", "fetch=1ms", "arrivals=steady", "retries=1", "work=1s", "ttl=1s", "rate=0",
              "ttl=1s buffer=1000 order=lifo", "ttl=1s stale=work order=lifo",
              "ttl=1s stale=work overflow=drop-oldest", "max-work=1 work=40ms ttl=1s",
              "max-work=1 rate=1 work=lognormal:20ms..20s buffer=1000000"})
            QVERIFY2(std::isnan(computeExactValue(specification, "loss")), specification);
    }
};

REGISTER_TEST(FormulasTest)
#include "tst_formulas.moc"
