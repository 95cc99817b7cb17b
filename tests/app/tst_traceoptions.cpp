#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

using namespace poolscope;

class TraceOptionsTest : public QObject, CliRunner {
    Q_OBJECT

    /// Runs a shell script in which `run` stands for `poolscope run`.
    Result runScript(const QString& script)
    {
        process.start("sh", {"-c", R"(run() { "$POOLSCOPE" run "$@"; }; )" + script});
        return waitForResult();
    }

private slots:
    void initTestCase()
    {
        QByteArray log = "timeStamp,elapsed,label\n";
        QByteArray arrivals = "offset_ms\n";
        for (int index = 0; index < 100; ++index) {
            log += QByteArray::number(1'700'000'000'001 + 10 * index) + ",5,a\n";
            arrivals += QByteArray::number(1 + 10 * index) + "\n";
        }
        writeFile(directory.filePath("log.csv"), log);
        writeFile(directory.filePath("arrivals.csv"), arrivals);
        writeFile(directory.filePath("pool.toml"), "format = 2\nmax-work = 1\nwork = '1s'\n");
    }

    void reportsTraceInJson()
    {
        for (const QString command : {"run", "size --target wait.p99<=1s", "sweep --vary max-work=1,2"}) {
            const Result result = runCommand(command + " --trace log.csv --json");
            QVERIFY2(result.status == 0, qPrintable(result.err));
            const QJsonObject trace = result["trace"].toObject();
            QCOMPARE(trace.keys().join(' '), "duration_mean_s format recorded_workers request_count "
                                             "skipped_row_count span_s work_mean_s");
            QCOMPARE(trace["request_count"].toInt(), 100);
            QCOMPARE(trace["span_s"].toDouble(), 0.99);
            QCOMPARE(trace["duration_mean_s"].toDouble(), 0.005);
            QCOMPARE(trace["work_mean_s"].toDouble(), 0.005);
        }
        QCOMPARE(runCommand("run --json")["trace"], QJsonValue());
    }

    void overridesDurationsWithExplicitWork()
    {
        QCOMPARE(
            runCommand("run --trace log.csv --work 1s --max-work 100 --json")["latency_s"]["mean"].toDouble(),
            1);
        QCOMPARE(
            runCommand("size --trace log.csv --work 25ms --target wait.p99<=1ms --json")["max_work"].toInt(),
            3);
        // This scenario's work describes its own synthetic traffic.
        QCOMPARE(runCommand("run --trace log.csv pool.toml --json")["trace"]["work_mean_s"].toDouble(),
                 0.005);
        QCOMPARE(runCommand("sweep --trace arrivals.csv --vary work=1ms,2ms").status, 0);
    }

    void defaultsToMaximumBuffer()
    {
        const QString command = "run pool.toml --trace arrivals.csv --json";
        QCOMPARE(runCommand(command)["items"]["completed"].toInt(), 100);
        QCOMPARE(runCommand(command + " --buffer 32")["items"]["completed"].toInt(), 33);
    }

    void readsStreams()
    {
        for (const char* script : {"run --trace - --json < log.csv", "gzip < log.csv | run --trace - --json",
                                   "cat log.csv | run --trace /dev/stdin --json",
                                   "mkfifo fifo; cat log.csv > fifo & run --trace fifo --json"}) {
            const Result result = runScript(script);
            QVERIFY2(result["trace"]["request_count"].toInt() == 100, qPrintable(script + result.err));
        }
    }

    void rejectsInvalidOptions_data()
    {
        QTest::addColumn<QString>("expectedMessage");
        const auto addRow = [](const char* script, const char* expectedMessage) {
            QTest::newRow(script) << expectedMessage;
        };
        addRow("run --trace arrivals.csv", "--work");
        addRow("run --trace log.csv --work 1s --work-column elapsed", "--work-column has no effect");
        addRow("run --trace log.csv --recorded-workers 0", "auto, unlimited, or a whole number");
        addRow("run --filter a=1", "--filter requires --trace");
        addRow("run --trace log.csv ./log.csv", "more than once");
        addRow("run --trace arrivals.csv log.csv --csv log.csv", "is an input");
        addRow("run --trace - --csv log.csv < log.csv", "is an input");
    }

    void rejectsInvalidOptions()
    {
        QFETCH(const QString, expectedMessage);
        const Result result = runScript(QTest::currentDataTag());
        VERIFY_CONTAINS(result.err, expectedMessage);
        QCOMPARE(result.status, 2);
    }
};

REGISTER_TEST(TraceOptionsTest)
#include "tst_traceoptions.moc"
