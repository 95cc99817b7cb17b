#include "core/base/Files.h"
#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

using namespace poolscope;

/// Tests how options combine, and their help and completion.
class OptionsTest : public QObject, CliRunner {
    Q_OBJECT

    /// The candidates for the last word of `line`. A call of compopt prints its argument.
    QString completeLine(const QString& line)
    {
        const QString script = R"(compopt() { echo "[$2]"; }
            source "$SOURCES/resources/packaging/poolscope.bash"
            COMP_WORDS=(poolscope "$@") COMP_CWORD=$#
            _poolscope_complete "$POOLSCOPE"
            echo "${COMPREPLY[@]}")";
        process.start("bash", QStringList{"-c", script, "bash"} + line.split(' '));
        const Result result = waitForResult();
        return (result.err + result.out).simplified();
    }

private slots:
    void rejectsIgnoredOptions_data()
    {
        QTest::addColumn<QString>("expectedMessage");
        const auto addRow = [](const char* arguments, const char* expectedMessage) {
            QTest::newRow(arguments) << expectedMessage;
        };
        addRow("run --pool fixed --max-wait 1", "--max-wait does not apply to pool=fixed");
        addRow("run --min-workers 1", "--min-workers does not apply to pool=two-semaphore");
        addRow("run --system tomcat --autoscale-target 5",
               "--autoscale-target does not apply to pool=grow-first");
        addRow("run --pool fixed --at 1s:fetch=0s", "--at: fetch does not apply");
        addRow("run --think exp:1s", "--think has no effect without --arrivals closed:N");
        addRow("run --arrivals closed:5 --rate 20", "--rate has no effect with --arrivals closed:N");
        addRow("run --arrivals closed:5 --trace a.csv", "--arrivals has no effect");
        addRow("run --connection-timeout 30s", "--connection-timeout has no effect without --connections");
        addRow("run --cpu-fraction 50%", "--cpu-fraction has no effect without --cores");
        addRow("run --retry-budget 10%", "--retry-budget has no effect without --retries");
        addRow("sweep --vary connection-fraction=10%,20%", "--vary: connection-fraction has no effect");
        addRow("run --pool grow-first --min-workers 9 --max-work 8", "--min-workers 9 exceeds max-work (8)");
        addRow("run --pool grow-first --min-workers 9", "--min-workers 9 exceeds max-work (6)");
        addRow("size --system tomcat --min-workers 9 --max-work 8", "--min-workers 9 exceeds");
    }

    void rejectsIgnoredOptions()
    {
        QFETCH(const QString, expectedMessage);
        const Result result = runCommand(QTest::currentDataTag());
        VERIFY_CONTAINS(result.err, expectedMessage);
        QCOMPARE(result.status, 2);
    }

    void acceptsOptionsWithEffect_data()
    {
        QTest::addColumn<bool>("unused");
        for (const char* arguments :
             {"run --connection-timeout 1s --at 5s:connections=2",
              "run --rate 5 --arrivals closed:5 --at 5s:arrivals=poisson",
              "run --pool grow-first --min-workers 9 --max-work 8 --at 5s:max-work=9",
              "run --system tomcat --max-work 4",
              "sweep --connection-timeout 1s --vary connections=8,9 --items 100",
              "sweep --pool grow-first --min-workers 9 --vary max-work=9,10 --items 100",
              // Release 1.0.0 accepted these, although they have no effect.
              "run --arrivals backlog --rate 5 --backoff 1s --adaptive-after 1s --stale work"})
            QTest::newRow(arguments) << true;
    }

    void acceptsOptionsWithEffect()
    {
        const Result result = runCommand(QTest::currentDataTag());
        QVERIFY2(result.status == 0, qPrintable(result.err));
    }

    void overridesSystemDefaultsInAnyOrder()
    {
        const auto getMaxWorkers = [this](const QString& arguments) {
            return runCommand("run --json --rate 2000 --duration 5s " + arguments)["workers"]["max"].toInt();
        };
        QCOMPARE(getMaxWorkers("--system tomcat"), 200);
        QCOMPARE(getMaxWorkers("--system tomcat --max-work 6"), 6);
        QCOMPARE(getMaxWorkers("--max-work 6 --system tomcat"), 6);
        writeFile(directory.filePath("a.toml"), "format = 2\nsystem = 'tomcat'\n");
        QCOMPARE(getMaxWorkers("a.toml --system hikaricp"), 10);
        writeFile(directory.filePath("a.toml"),
                  "format = 2\npool = 'two-semaphore'\nmax-wait = 3\nmax-work = 7\n");
        QCOMPARE(getMaxWorkers("a.toml --system tomcat"), 7);
    }

    /// Erlang C at a load of 2 gives a mean wait of 44 ms for 3 workers, and 8.7 ms for 4.
    void sizesSystemBelowItsDefaultMinimum()
    {
        for (const auto& [systemName, expectedText] :
             {std::pair{"tomcat", R"(maxThreads="4" minSpareThreads="4")"},
              {"hikaricp", "maximumPoolSize=4"},
              {"java-executor", "ThreadPoolExecutor(4, 4,"},
              {"qthreadpool", "setMaxThreadCount(4)"}}) {
            const Result result = runCommand(
                QString("size --json --work exp:100ms --target wait.mean<=20ms --system ") + systemName);
            QCOMPARE(result["max_work"].toInt(), 4);
            VERIFY_CONTAINS(result["configuration"][0].toString(), expectedText);
        }
        QCOMPARE(runCommand(
                     "size --json --work exp:100ms --target wait.mean<=20ms --system tomcat --min-workers 7")
                     ["max_work"]
                         .toInt(),
                 7);
    }

    /// The core size is below P/C, which is 5, so the pool keeps up only by growing.
    void sizesGrowingExecutorWithCallerRuns()
    {
        const Result result = runCommand("size --json --system java-executor --min-workers 2 --buffer 3 "
                                         "--overflow caller-runs --target wait.p99<=1s");
        QCOMPARE_GT(result["max_work"].toInt(), 5);
        VERIFY_CONTAINS(result["configuration"][1].toString(), "CallerRunsPolicy");
    }

    void groupsOptionsInHelp()
    {
        const QString help = runCommand("run --help").out;
        for (const auto& [section, option] : {std::pair{"Options", "--json"},
                                              {"Traffic", "--class"},
                                              {"Pool", "--system"},
                                              {"Workers", "--min-workers"},
                                              {"Buffer", "--ttl"},
                                              {"Retries", "--backoff"},
                                              {"Shared resources", "--cores"},
                                              {"Run", "--at"},
                                              {"Trace", "--filter"}})
            VERIFY_CONTAINS(help.section(QString("\n%1:").arg(section), 1).section("\n\n", 0, 0),
                            QString("\n  %1 ").arg(option));
    }

    void completesCommandsOptionsAndChoices()
    {
        QCOMPARE(completeLine("s"), "[default] size sweep");
        QCOMPARE(completeLine("size --fin"), "[default] --find");
        QCOMPARE(completeLine("run --fin"), "[default]");
        QCOMPARE(completeLine("check --max"), "[default] --max-wait --max-work");
        QCOMPARE(completeLine("--system "), "none java-executor tomcat qthreadpool hikaricp kubernetes");
        QCOMPARE(completeLine("run --pool = g"), "grow-first");
        QCOMPARE(completeLine("run --arrivals cl"), "[nospace] closed:");
        QCOMPARE(completeLine("run --rate "), "");
        QCOMPARE(completeLine("run --trace "), "[default]");
        QCOMPARE(completeLine("run --json --max-wo"), "[default] --max-work");
    }

    void completesOnlyAcceptedOptions()
    {
        for (const QString command : {"run", "size", "sweep", "check"}) {
            const QStringList options = completeLine(command + " --").split(' ').mid(1);
            QCOMPARE(options.size(), runCommand(command + " --help").out.count("\n  --"));
            // Each option appears twice, so that one that takes a value consumes its own repetition.
            QStringList arguments{command, "--help"};
            for (const QString& option : options)
                arguments << option << option;
            QCOMPARE(runCommand(arguments.join(' ')).err, "");
        }
    }
};

REGISTER_TEST(OptionsTest)
#include "tst_options.moc"
