#include "core/base/ProgressEstimator.h"
#include "core/experiment/Comparison.h"
#include "core/experiment/JobEstimate.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

class ProgressTest : public QObject {
    Q_OBJECT

private slots:
    void estimatesRemainingTimeFromFirstSample()
    {
        ProgressEstimator estimator;
        QCOMPARE(estimator.formatStatus(ProgressBasis::Total), "0.0%");
        estimator.addSample(250ms, 1.0 / 256);
        QCOMPARE(estimator.formatStatus(ProgressBasis::Total), "0.3%, about 1:04 left");
        QCOMPARE(estimator.formatStatus(ProgressBasis::Limit), "0.3% of the limit, up to 1:04 left");
        estimator.addSample(1s, 1.5);
        QCOMPARE(estimator.formatStatus(ProgressBasis::Total), "100.0%");
    }

    void followsChangeOfRate()
    {
        // 5% a second for 10 s, and then 0.5% a second. The mean rate would give 21 s.
        ProgressEstimator estimator;
        for (int second = 1; second <= 50; ++second)
            estimator.addSample(second * 1s, second <= 10 ? 0.05 * second : 0.45 + 0.005 * second);
        VERIFY_NEAR(toSeconds(estimator.estimateRemainingTime().value_or(0s)), 60, 3);
    }

    void smoothsStepwiseProgress()
    {
        ProgressEstimator estimator;
        for (int tick = 1; tick <= 500; ++tick) {
            estimator.addSample(tick * 100ms, std::floor(tick / 10.0) / 100);
            const double expectedSeconds = 100 - tick / 10.0;
            if (tick > 300)
                VERIFY_NEAR(toSeconds(estimator.estimateRemainingTime().value_or(0s)), expectedSeconds,
                            0.15 * expectedSeconds);
        }
    }

    void keepsRateAfterRestart()
    {
        ProgressEstimator estimator;
        estimator.addSample(5s, 0.5);
        estimator.addSample(6s, 0.1);
        VERIFY_NEAR(toSeconds(estimator.estimateRemainingTime().value_or(0s)), 9, 1e-6);
    }

    void sumsProgressOfSubtasks()
    {
        JobControl parent;
        JobControl first(parent, 0.25);
        JobControl second(parent, 0.75);
        first.reportProgress(0.5);
        first.reportProgress(1);
        second.reportProgress(0.5);
        QCOMPARE(parent.getProgress(), 0.625);
        parent.cancel();
        QVERIFY(second.isCancelled());
    }

    void completesProgressOfComparison()
    {
        for (const char* specification : {"rate=40", "rate=0"}) {
            JobControl jobControl;
            runComparison(createRemedyCases(parseScenario(specification)), jobControl);
            QCOMPARE(jobControl.getProgress(), 1.0);
        }
    }

    void rejectsComparisonOverOneDay()
    {
        JobControl jobControl;
        const auto cases = createRemedyCases(parseScenario("rate=1000000 duration=100000h"));
        VERIFY_CONTAINS(captureErrorMessage([&] { runComparison(cases, jobControl); }), "days");
    }

    void limitsItemCountOfBlockedProducer()
    {
        QCOMPARE(estimateItemCount(parseScenario("rate=1000000 overflow=block duration=100s")), 2400.0);
    }
};

REGISTER_TEST(ProgressTest)
#include "tst_progress.moc"
