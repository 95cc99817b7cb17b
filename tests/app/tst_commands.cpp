#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

using namespace poolscope;

class CommandsTest : public QObject, CliRunner {
    Q_OBJECT

private slots:
    void rejectsInvalidOptions_data()
    {
        QTest::addColumn<QString>("expectedMessage");
        const auto addRow = [](const char* arguments, const char* expectedMessage) {
            QTest::newRow(arguments) << expectedMessage;
        };
        addRow("run --rate 1e9", "--rate: '1e9' is not valid; rate takes a number from 0 to 10,000,000");
        addRow("run --buffer 1.5", "whole number");
        addRow("run --rate 1e7 --scale 1e6", "rate times scale");
        addRow("run --ttl 0s", "--ttl");
        addRow("run --duration 5", "unit");
        addRow("run --work lognormal:0s..1s", "--work");
        addRow("run --arrivals burst:0", "burst:N");
        addRow("run --seed -1", "--seed");
        addRow("run --max-wrok 3", "--max-work");
        addRow("run --rate", "--rate");
        addRow("run --warmup 2m", "warmup");
        addRow("run --clock real --at 1s:max-wait=2000", "max-wait takes 1 to 1,024");
        addRow("run --at 1s:seed=2", "cannot change");
        addRow("run --at rate=2", "30s:rate=40");
        addRow("run --arrivals backlog --work 0s", "requires work > 0 or fetch > 0");
        addRow("run --snapshot a.gif", ".png, .svg or .pdf");
        addRow("run --csv a.png --snapshot ./a.png", "the same file");
        addRow("run --json --csv -", "--json and --csv cannot both write to standard output");
        addRow("run --at 30s:max-work=+5",
               "--at: '+5' is not valid; a timeline entry cannot add or subtract");
        addRow("run --at 30s:rate=-5", "cannot add or subtract");
        addRow("check --max-work 1.5",
               "--max-work: '1.5' is not valid; it takes a whole number from 1 to 16,384");
        addRow("run --target wait<=1s", "--target: 'wait' is not a metric");
        addRow("run --rate 1e6 --duration 100000h", "take about 139 days");
        addRow("run a b", "unexpected argument");
    }

    void rejectsInvalidOptions()
    {
        QFETCH(QString, expectedMessage);
        const Result result = runCommand(QTest::currentDataTag());
        VERIFY_CONTAINS(result.err, expectedMessage);
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
    }

    void printsSameOutputWithFileExports()
    {
        const Result withoutExports = runCommand("run --rate 1 --rate 30 --json");
        QCOMPARE(withoutExports["theory"]["model"].toString(), "M/M/c/K");
        VERIFY_NEAR(withoutExports["items"]["produced"].toInt(), 1800, 200);
        const Result withExports = runCommand("run --rate 30 --json --csv a.csv --snapshot a.png");
        QCOMPARE(withExports.status, 0);
        QCOMPARE(withExports.out, withoutExports.out);
        QCOMPARE_GT(QFileInfo(directory.filePath("a.csv")).size(), 10'000);
        QCOMPARE_GT(QFileInfo(directory.filePath("a.png")).size(), 10'000);
    }

    void reportsNullDurationsWithoutWork()
    {
        const Result result = runCommand("run --clock real --rate 0 --duration 50ms --json");
        QCOMPARE(result["wait_s"], QJsonValue());
        QCOMPARE(result["latency_s"], QJsonValue());
        QCOMPARE(result["measured_s"].toDouble(), 0.05);
    }

    void reportsIneffectiveEvents()
    {
        VERIFY_CONTAINS(runCommand("run --at 90s:rate=400").err, "the run ends at");
        const QString trace =
            "run --trace \"" + qEnvironmentVariable("SOURCES") + "/docs/examples/checkout.jtl\" ";
        VERIFY_CONTAINS(runCommand(trace + "--at 1s:rate=400").err, "the trace supplies");
        VERIFY_CONTAINS(runCommand(trace + "--warmup 10m").err, "nothing to measure");
    }

    void checksOutputPathBeforeRun()
    {
        const Result result = runCommand("run --clock real --duration 10h --csv nowhere/a.csv");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "cannot write nowhere/a.csv");
    }

    void raisesOrReportsFileDescriptorLimit()
    {
#ifdef Q_OS_UNIX
        const auto runWithLimit = [this](const QString& limit) {
            process.start("sh", {"-c", limit + " && exec \"$POOLSCOPE\" run --clock real --arrivals backlog "
                                               "--work 1h --max-work 200 --duration 2s"});
            return waitForResult();
        };
        QCOMPARE(runWithLimit("ulimit -Sn 64").status, 0);
        const Result hardLimitResult = runWithLimit("ulimit -n 32");
        QCOMPARE(hardLimitResult.status, 1);
        VERIFY_CONTAINS(hardLimitResult.err, "refused to start another thread");
#else
        QSKIP("It needs ulimit.");
#endif
    }

    void suggestsRunCommandWithoutDisplay()
    {
#ifdef Q_OS_LINUX
        const Result result = runCommand("");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "'poolscope run'");
#else
        QSKIP("Other systems always have a display.");
#endif
    }
};

REGISTER_TEST(CommandsTest)
#include "tst_commands.moc"
