#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

#include <QFileInfo>
#include <QJsonArray>

using namespace poolscope;

/// The JSON of size, sweep and check. Expected values come from queueing theory, not from earlier output.
class JsonTest : public QObject, CliRunner {
    Q_OBJECT

    /// An M/M/c/c system with an offered load of 2. Erlang B gives a loss of 2/3, 2/5, 4/19, 2/21 and 4/109
    /// for c = 1 to 5.
    const QString lossSystemOptions_ = " --json --rate 20 --work exp:100ms --buffer 0";

    static QJsonValue findEvaluation(const Result& result, int size)
    {
        for (const QJsonArray evaluations = result["tried"].toArray();
             const QJsonValue evaluation : evaluations) {
            if (evaluation["size"] == size)
                return evaluation;
        }
        return {};
    }

private slots:
    void reportsMinimumSize()
    {
        const Result result = runCommand("size --target loss<=15%" + lossSystemOptions_);
        QCOMPARE(result.status, 0);
        QCOMPARE(result["find"].toString(), "max-work");
        QCOMPARE(result["found"], QJsonValue(true));
        QCOMPARE(result["max_work"].toInt(), 4);
        QCOMPARE(result["max_wait"].toInt(), 1);
        QCOMPARE(result["buffer"], QJsonValue(0));
        QCOMPARE(result["p_over_c"].toDouble(), 2.0);
        QCOMPARE(findEvaluation(result, 3)["verdict"].toString(), "fails");
        QCOMPARE(findEvaluation(result, 4)["verdict"].toString(), "meets");
        VERIFY_NEAR(findEvaluation(result, 3)["loss"]["mean"].toDouble(), 4.0 / 19, 0.005);
        VERIFY_NEAR(findEvaluation(result, 4)["loss"]["mean"].toDouble(), 2.0 / 21, 0.005);
    }

    void reportsCurrentSizeAndHeadroom()
    {
        const Result result =
            runCommand("size --max-work 2 --target loss<=15% --snapshot a.pdf" + lossSystemOptions_);
        QCOMPARE(result.status, 0);
        QCOMPARE(result["current"]["size"].toInt(), 2);
        VERIFY_NEAR(result["current"]["loss"]["mean"].toDouble(), 2.0 / 5, 1e-9);
        QCOMPARE(result["answer"]["size"].toInt(), 4);
        VERIFY_CONTAINS(result["answer"]["formula"].toString(), "Erlang");
        // Four consumers lose 15% at a load of 2.50.
        VERIFY_NEAR(result["headroom"].toDouble(), 1.25, 0.011);
        QCOMPARE(result["metastable"], QJsonValue(false));
        QCOMPARE(result["budget_exhausted"], QJsonValue(false));
        QCOMPARE(result["undecided"], QJsonValue());
        QCOMPARE_GT(QFileInfo(directory.filePath("a.pdf")).size(), 1000);
    }

    void printsAnswerOnStandardOutput()
    {
        const Result result = runCommand("size --rate 32 --target wait.p99<=100ms");
        VERIFY_CONTAINS(result.out, "Answer: MAX_WORK 14, with wait.p99 57 ms, loss < 0.000001%.");
        VERIFY_CONTAINS(result.out, "Method: an exact long-run formula");
        QCOMPARE(result.err, "");
    }

    void reportsImpliedTarget()
    {
        const Result result = runCommand("size --target wait.p99<=1s" + lossSystemOptions_);
        QCOMPARE(result["targets"][0]["implied"], QJsonValue(false));
        QCOMPARE(result["targets"][1], QJsonValue(QJsonObject{{"target", "loss<=0.1%"}, {"implied", true}}));
        QCOMPARE(result["max_work"].toInt(), 8);
    }

    void reportsLargestTraffic()
    {
        const QString options = " --max-work 4 --budget 10m --target loss<=15%" + lossSystemOptions_;
        QCOMPARE(runCommand("size --find rate" + options)["rate"].toDouble(), 25.0);
        QCOMPARE(runCommand("size --find scale" + options)["scale"].toDouble(), 1.25);
    }

    void rejectsOptionsWithoutEffect_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expectedError");
        QTest::newRow("clock") << "--clock real" << "--clock real is not supported";
        QTest::newRow("rate") << "--trace a.csv --rate 5" << "--rate has no effect";
        QTest::newRow("warmup") << "--trace a.csv --warmup 1m" << "must be shorter than the trace";
    }

    void rejectsOptionsWithoutEffect()
    {
        QFETCH(const QString, options);
        QFETCH(const QString, expectedError);
        writeFile(directory.filePath("a.csv"), "timestamp,duration_ms\n1700000000.5,10\n1700000002.5,10\n");
        for (const QString command : {"size --target loss<=1% ", "sweep --vary max-work=1,2 "}) {
            const Result result = runCommand(command + options);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, expectedError);
        }
    }

    void reportsNullSizeForUnreachableTarget()
    {
        // No pool completes an item in less than its work time.
        const Result result =
            runCommand("size --json --arrivals steady --work 100ms --target latency.p99<=50ms");
        QCOMPARE(result.status, 1);
        QCOMPARE(result["found"], QJsonValue(false));
        QCOMPARE(result["max_work"], QJsonValue());
    }

    void reportsSweepCells()
    {
        const Result result =
            runCommand("sweep --vary max-work=1..5 --target loss<=15%" + lossSystemOptions_);
        QCOMPARE(result.status, 0);
        const QList<double> expectedLosses{2.0 / 3, 2.0 / 5, 4.0 / 19, 2.0 / 21, 4.0 / 109};
        QCOMPARE(result["cells"].toArray().size(), expectedLosses.size());
        for (int index = 0; const double expectedLoss : expectedLosses) {
            const QJsonValue cell = result["cells"][index++];
            QCOMPARE(cell["max-work"].toString(), QString::number(index));
            QVERIFY(cell["runs"].isDouble());
            QCOMPARE(cell["settled"], QJsonValue(true));
            QCOMPARE(cell["verdict"].toString(), expectedLoss <= 0.15 ? "meets" : "fails");
            const double loss = cell["loss"]["mean"].toDouble();
            VERIFY_NEAR(loss, expectedLoss, 0.01);
            QCOMPARE_LE(cell["loss"]["low"].toDouble(), loss);
            QCOMPARE_GE(cell["loss"]["high"].toDouble(), loss);
            VERIFY_NEAR(cell["goodput"]["mean"].toDouble(), 20 * (1 - expectedLoss), 0.3);
            VERIFY_NEAR(cell["working.mean"]["mean"].toDouble(), 2 * (1 - expectedLoss), 0.03);
        }
    }

    void reportsSatisfiedBound()
    {
        // The reachable states have 0, 1 and 2 working consumers. The bound is min(2 * 2 - 1, 2 + 1 - 1).
        const Result result = runCommand("check --json --max-wait 1 --max-work 2");
        QCOMPARE(result.status, 0);
        QCOMPARE(result["states"].toInt(), 3);
        QCOMPARE(result["peak_consumers"].toInt(), 2);
        QCOMPARE(result["claimed_bound"].toInt(), 2);
        QCOMPARE(result["claim_holds"], QJsonValue(true));
        for (const char* key : {"capped", "memory_limit_reached", "deadlock", "extra_waiting", "idle_permit"})
            QCOMPARE(result[key], QJsonValue(false));
        QCOMPARE(result["sequences"]["peak"].toArray(), QJsonArray({"arrive", "arrive"}));
        QCOMPARE(result["sequences"]["over_bound"], QJsonValue());
    }

    void reportsViolatedBound()
    {
        // Each finished item adds one waiter. Two finished items give 3 waiters, and 4 more arrivals the peak
        // of max-work + max-wait - 1, which exceeds min(2 * 2 - 1, 2 + 3 - 1).
        const Result result = runCommand("check --json --max-wait 3 --max-work 2");
        QCOMPARE(result["peak_consumers"].toInt(), 4);
        QCOMPARE(result["claimed_bound"].toInt(), 3);
        QCOMPARE(result["claim_holds"], QJsonValue(false));
        QCOMPARE(result["extra_waiting"], QJsonValue(true));
        const QStringList steps = result["sequences"]["over_bound"].toVariant().toStringList();
        QCOMPARE(steps.count("finish"), 2);
        QCOMPARE(steps.count("arrive"), 6);
    }
};

REGISTER_TEST(JsonTest)
#include "tst_json.moc"
