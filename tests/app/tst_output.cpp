#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

#include <QDir>
#include <QFile>

#include <csignal>

using namespace poolscope;

/// Streams, signals and failed cells lose neither results nor existing files. It needs a POSIX shell and
/// /proc.
class OutputTest : public QObject, CliRunner {
    Q_OBJECT

    /// In `script`, `run` is a short run of the program.
    Result runShell(const QString& script)
    {
        process.start("sh", {"-c", R"(run() { "$POOLSCOPE" run --duration 1s "$@"; }; )" + script});
        return waitForResult();
    }

    QString readTextFile(const QString& path) const
    {
        QFile file(QDir(directory.path()).filePath(path));
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }

    QString readProcessFile(const QString& name) const
    {
        return readTextFile(QString("/proc/%1/%2").arg(process.processId()).arg(name));
    }

    quint64 readStatusField(const char* name) const
    {
        return readProcessFile("status").section(name, 1).simplified().section(' ', 0, 0).toULongLong(nullptr,
                                                                                                      16);
    }

    bool waitUntilJobRuns() const
    {
        // Before exec, the child has one thread and the signal handlers of this test.
        return waitUntil([&] {
            return readStatusField("Threads:") > 1 && (readStatusField("SigCgt:") >> (SIGTERM - 1) & 1) != 0;
        });
    }

    /// Waits for CPU time, which unlike elapsed time does not depend on the load of the machine.
    bool waitUntilJobHasProgressed() const
    {
        const auto readUserTicks = [&] {
            return readProcessFile("stat").section(") ", -1).section(' ', 11, 11).toInt();
        };
        if (!waitUntilJobRuns())
            return false;
        const int startTicks = readUserTicks();
        return waitUntil([&] { return readUserTicks() > startTicks + 20; });
    }

    Result interruptCommand(int signalNumber)
    {
        kill(static_cast<pid_t>(process.processId()), signalNumber);
        return waitForResult();
    }

    static void addSignalRows()
    {
        QTest::addColumn<int>("signalNumber");
        QTest::newRow("SIGINT") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
        QTest::newRow("SIGHUP") << SIGHUP;
    }

private slots:
    void initTestCase()
    {
#ifndef Q_OS_LINUX
        QSKIP("It reads /proc.");
#endif
        // Under nohup, child processes would inherit an ignored SIGHUP.
        std::signal(SIGHUP, SIG_DFL);
    }

    void init() { writeFile(directory.filePath("log.txt"), "old\n"); }

    void cleanup()
    {
        process.kill();
        process.waitForFinished();
    }

    void appendsToStreams_data()
    {
        QTest::addColumn<QString>("script");
        for (const char* script :
             {"run --csv /dev/stdout >> log.txt", "run --csv - >> log.txt", "run --csv - | cat >> log.txt",
              "run --csv /dev/stderr 2>> log.txt", "run --csv /dev/fd/3 3>> log.txt",
              "run --csv /proc/self/fd/3 3>> log.txt", "exec 3>> log.txt; run --csv /proc/$$/fd/3; true",
              "run --csv log.txt >> log.txt",
              "ln -s /dev/fd/3 first; ln -s first second; run --csv second 3>> log.txt",
              "{ echo old; run --csv /dev/stdout; } > log.txt",
              "mkfifo fifo; cat fifo >> log.txt & run --csv fifo; wait; test -p fifo"})
            QTest::newRow(script) << script;
    }

    void appendsToStreams()
    {
        QFETCH(const QString, script);
        const QString report = runShell("run --csv expected.csv").out.trimmed();
        const Result result = runShell(script);
        QVERIFY2(result.status == 0, qPrintable(result.err));
        QCOMPARE(readTextFile("log.txt"), "old\n" + readTextFile("expected.csv"));
        QCOMPARE((result.out + result.err).trimmed(), report);
    }

    void writesToCharacterDevices()
    {
        QCOMPARE(runShell("run --json --csv /dev/null > /dev/null").status, 0);
        const Result result = runShell("run --csv /dev/full");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "cannot write /dev/full: No space left");
        VERIFY_CONTAINS(result.out, "Measured 1 s");
    }

    void rejectsUnwritableDescriptorsBeforeRun()
    {
        for (const char* script : {"run --csv /dev/stdin < log.txt", "run --csv /dev/fd/9 9>&-"}) {
            const Result result = runShell(script);
            VERIFY_CONTAINS(result.err, "Bad file descriptor");
            QCOMPARE(result.out, "");
            QCOMPARE(readTextFile("log.txt"), "old\n");
        }
    }

    void rejectsInputAsOutput()
    {
        writeFile(directory.filePath("a.toml"), "format = 1\n");
        for (const char* script : {"run a.toml --csv ./a.toml", "ln a.toml b.csv; run a.toml --csv b.csv",
                                   "run a.toml --csv - >> a.toml"}) {
            const Result result = runShell(script);
            VERIFY_CONTAINS(result.err, "is an input of this run");
            QCOMPARE(result.status, 2);
            QCOMPARE(readTextFile("a.toml"), "format = 1\n");
        }
    }

    void printsPartialReportOnSignal_data() { addSignalRows(); }

    void printsPartialReportOnSignal()
    {
        QFETCH(const int, signalNumber);
        for (const QString clock : {"real", "virtual"}) {
            startCommand("run --json --rate 1000 --duration 100000h --clock " + clock);
            QVERIFY(waitUntilJobRuns());
            const Result result = interruptCommand(signalNumber);
            QCOMPARE(result.status, 0);
            QCOMPARE(result["interrupted"], QJsonValue(true));
            QCOMPARE(result["items"].type(), QJsonValue::Object);
        }
    }

    void failsTargetsOfInterruptedRun()
    {
        startCommand("run --work 1ms --rate 1000 --duration 100000h --target loss<=100%");
        QVERIFY(waitUntilJobHasProgressed());
        const Result result = interruptCommand(SIGTERM);
        VERIFY_CONTAINS(result.out, "FAILED\nThe run was interrupted.");
        QCOMPARE(result.status, 1);
    }

    void keepsFinishedCellsOnSignal_data() { addSignalRows(); }

    void keepsFinishedCellsOnSignal()
    {
        QFETCH(const int, signalNumber);
        // The first cell has no items, and the second has 3.6e11.
        startCommand("sweep --threads 1 --arrivals steady --work 1ms --duration 100h --vary "
                     "rate=0,1000000 --csv log.txt");
        QVERIFY(waitUntilJobHasProgressed());
        const Result result = interruptCommand(signalNumber);
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "Stopped early: 1 of 2 cells finished.");
        QCOMPARE(readTextFile("log.txt").count('\n'), 2);
        VERIFY_CONTAINS(readTextFile("log.txt"), "\n0,");
    }

    void keepsExistingFilesWithoutResults()
    {
        writeFile(directory.filePath("a.png"), "old\n");
        for (const QString command :
             {"sweep --arrivals steady --vary rate=1000,2000", "run --rate 1000 --warmup 9000h"}) {
            startCommand(command + " --duration 10000h --csv log.txt --snapshot a.png");
            QVERIFY(waitUntilJobRuns());
            QCOMPARE(interruptCommand(SIGINT).status, 1);
            QCOMPARE(readTextFile("log.txt"), "old\n");
            QCOMPARE(readTextFile("a.png"), "old\n");
        }
    }

    void keepsIgnoringHangupUnderNohup()
    {
        process.start("nohup",
                      {qEnvironmentVariable("POOLSCOPE"), "run", "--clock", "real", "--duration", "1h"});
        QVERIFY(waitUntilJobRuns());
        QCOMPARE(readStatusField("SigIgn:") >> (SIGHUP - 1) & 1, 1U);
    }

    void continuesSweepAfterFailedCell()
    {
        const Result result =
            runCommand("sweep --threads 1 --items 100 --work 1ms --retries 20 --backoff 1000h "
                       "--duration 10s --vary rate=2000000,1 --vary max-work=1 --csv log.txt");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "cell rate=2000000, max-work=1: ");
        VERIFY_CONTAINS(result.err, "8,000,000");
        QCOMPARE(readTextFile("log.txt").count('\n'), 2);
        VERIFY_CONTAINS(readTextFile("log.txt"), "\n1,1,");
    }
};

REGISTER_TEST(OutputTest)
#include "tst_output.moc"
