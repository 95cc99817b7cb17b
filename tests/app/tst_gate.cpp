#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

#include <QJsonArray>

using namespace poolscope;

/// `run --target`, and the targets of a scenario file.
class GateTest : public QObject, CliRunner {
    Q_OBJECT

    static QStringList listTargets(const Result& result)
    {
        QStringList names;
        for (const QJsonArray targets = result["gate"]["targets"].toArray();
             const QJsonValue target : targets)
            names << target["target"].toString();
        return names;
    }

private slots:
    void reportsVerdict_data()
    {
        QTest::addColumn<int>("expectedStatus");
        QTest::addColumn<QString>("expectedText");
        const auto addRow = [](const char* arguments, int expectedStatus, const char* expectedText) {
            QTest::newRow(arguments) << expectedStatus << expectedText;
        };
        addRow("--max-work 12 --target wait.p99<=100ms", 0, "this one run");
        addRow("--target wait.p99<=100ms", 1, "wait.p99<=100ms fails 840 ms");
        addRow("--target goodput>=30", 1, "goodput>=30 fails");
        addRow("--rate 40 --target wait.p99<=1h", 1, "loss<=0.1% (implied) fails");
        addRow("--rate 40 --target wait.p99<=1h --target loss<=100%", 0, "loss<=100% meets");
        addRow("--rate 40 --overflow block --target loss<=0%", 1, "throttled<=0.1% (implied) fails");
        addRow("--rate 0 --target wait.p99<=1s", 1, "fails no value");
        addRow("--arrivals backlog --target goodput>=20", 0, "goodput>=20 meets");
        addRow("--arrivals steady --work 250ms --rate 24 --target wait.p99<=0s", 0, "meets");
        addRow("--at 10s:stall=1s --max-work 12 --target loss<=0%", 0, "meets");
        addRow("--target loss<=0.01%", 1, "holds in this run but not in the long run");
        addRow("--work 10ms --target loss<=0.001%", 0, "too few to resolve loss<=0.001%");
        // Each of these meets every target, because its backlog is in no metric.
        addRow("--rate 25 --buffer 100000 --target loss<=0%", 1, "ends overloaded");
        addRow("--rate 48 --buffer 1300 --target loss<=20%", 1, "ends overloaded");
        addRow("--buffer 100000 --at 50s:rate=30 --target loss<=0%", 1, "ends overloaded");
        addRow("--buffer 100000 --at 58s:stall=1h --target wait.p99<=2s", 1, "ends with a backlog");
        addRow("--buffer 100000 --at 55s:stall=4s --target loss<=0%", 1, "ends with a backlog");
    }

    void reportsVerdict()
    {
        QFETCH(const int, expectedStatus);
        QFETCH(const QString, expectedText);
        const Result result = runCommand(QString("run ") + QTest::currentDataTag());
        VERIFY_CONTAINS(result.out.simplified(), expectedText);
        VERIFY_CONTAINS(result.out, expectedStatus == 0 ? "PASSED" : "FAILED");
        QCOMPARE(result.status, expectedStatus);
    }

    void failsTraceThatIsCutOffWithBacklog()
    {
        const QString command =
            "run --trace \"" + qEnvironmentVariable("SOURCES") +
            "/docs/examples/checkout.jtl\" --max-work 1 --buffer 1000 --scale 1000 --target loss<=0%";
        QCOMPARE(runCommand(command).status, 0);
        VERIFY_CONTAINS(runCommand(command + " --duration 1s").out, "ends with a backlog");
    }

    void reportsVerdictInJson()
    {
        QCOMPARE(runCommand("run --json")["gate"], QJsonValue());
        const Result result = runCommand("run --json --target wait.mean<=1ms");
        QCOMPARE(result.status, 1);
        QCOMPARE(result["gate"]["verdict"].toString(), "fails");
        QCOMPARE(listTargets(result), (QStringList{"wait.mean<=1ms", "loss<=0.1%"}));
        const QJsonValue targets = result["gate"]["targets"];
        QCOMPARE(targets[0]["measured"], result["wait_s"]["mean"]);
        VERIFY_NEAR(targets[0]["long_run"].toDouble(), result["theory"]["wait_mean_s"].toDouble(), 1e-6);
        QCOMPARE(targets[0]["verdict"].toString(), "fails");
        QCOMPARE(targets[0]["implied"], QJsonValue(false));
        QCOMPARE(targets[1]["verdict"].toString(), "meets");
        QCOMPARE(targets[1]["implied"], QJsonValue(true));
    }

    void replacesFileTargetsWithOptions()
    {
        writeFile(directory.filePath("a.toml"), "format = 2\nbuffer = 0\ntargets = ['loss<=5%']");
        const Result fromFile = runCommand("run a.toml --json");
        QCOMPARE(listTargets(fromFile), QStringList("loss<=5%"));
        QCOMPARE(fromFile.status, 1);
        const Result fromOption = runCommand("run a.toml --json --target loss<=50%");
        QCOMPARE(listTargets(fromOption), QStringList("loss<=50%"));
        QCOMPARE(fromOption.status, 0);
        // Erlang B with a load of 5 gives 7.0% for 8 consumers and 3.7% for 9.
        QCOMPARE(runCommand("size a.toml --json")["max_work"].toInt(), 9);
        QCOMPARE(runCommand("sweep a.toml --json --vary max-work=8")["cells"][0]["verdict"].toString(),
                 "fails");
    }
};

REGISTER_TEST(GateTest)
#include "tst_gate.moc"
