#include "core/analysis/AnalyticModels.h"
#include "core/analysis/Diagnosis.h"
#include "core/base/Files.h"
#include "core/checker/Stepper.h"
#include "core/engine/Engine.h"
#include "core/engine/Simulation.h"
#include "core/experiment/Evaluation.h"
#include "core/experiment/RunVerdict.h"
#include "core/io/ScenarioFile.h"
#include "core/io/SchemeFile.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"

#include <QTemporaryDir>

using namespace poolscope;
using scheme::SchemeProgram;

namespace {

Scenario createSchemeScenario(const QString& specification, const QString& source)
{
    Scenario scenario = parseScenario(specification);
    scenario.settings.scheme = SchemeProgram::fromString(source);
    return scenario;
}

/// The article's instructions in a text that is not the built-in one, so that the engines interpret them.
QString getInterpretedArticle()
{
    return SchemeProgram().getSource() + "# interpreted\n";
}

QString getLeakingSource()
{
    return QString(SchemeProgram().getSource()).replace("\nwork.release()", "");
}

Snapshot simulateToEnd(const Scenario& scenario)
{
    JobControl jobControl;
    Simulation simulation(scenario, RecordingLevel::TimeSeriesAndActivity);
    simulation.runToEnd(jobControl);
    Snapshot snapshot = simulation.getSnapshot();
    snapshot.state = Snapshot::State::Finished;
    return snapshot;
}

QStringList listSnapshotValues(const Snapshot& snapshot)
{
    QStringList values;
    for (const Metric& metric : getMetrics())
        values << metric.name + "=" + QString::number(metric.getValue(snapshot.report), 'g', 17);
    for (const GaugeId gaugeId : getEnumValues<GaugeId>())
        values << QString::number(snapshot.report.gauges[gaugeId].mean, 'g', 17);
    return values << QString::number(snapshot.report.inFlight) << QString::number(snapshot.freeWaitPermits)
                  << QString::number(snapshot.freeWorkPermits);
}

/// A built-in program with a few lines replaced or inserted.
SchemeProgram generateProgram(ScenarioGenerator& generator)
{
    static const QStringList statements{"",
                                        "wait.acquire()",
                                        "wait.tryAcquire()",
                                        "wait.release()",
                                        "work.acquire()",
                                        "work.release()",
                                        "beginWait()",
                                        "processItem()",
                                        "atomic:",
                                        "else:",
                                        "if not work.tryAcquire():",
                                        "if wait.tryAcquire(): beginWait()"};
    while (true) {
        QStringList lines =
            SchemeProgram::fromString(generator.drawIndex(2) == 0 ? "article" : "repaired").getLines();
        for (int editCount = generator.drawIndex(5); editCount >= 0; --editCount) {
            const int index = generator.drawIndex(lines.size());
            if (generator.drawIndex(2) == 0)
                lines.removeAt(index);
            lines.insert(index, QString(4 * generator.drawIndex(2), ' ') + generator.drawElement(statements));
        }
        SchemeProgram program;
        if (captureErrorMessage([&] { program = SchemeProgram::parse(lines.join('\n')); }).isEmpty())
            return program;
    }
}

} // namespace

class SchemeTest : public QObject {
    Q_OBJECT

private slots:
    void compilesArticleToUnrolledInstructions()
    {
        QVERIFY(std::ranges::equal(SchemeProgram().getInstructions(), scheme::articleInstructions));
        QCOMPARE(SchemeProgram::parse(
                     QString(SchemeProgram().getSource()).replace("    ", "\t").replace("\n", "\r\n"))
                     .getName(),
                 "article");
    }

    void reportsSyntaxErrors_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("expectedMessage");
        QTest::newRow("typo")
            << "wait.release()\nwork.aquire()"
            << "line 2: expected a statement such as 'work.acquire()', found 'work.aquire()'";
        QTest::newRow("colon") << "if work.tryAcquire()"
                               << "line 1: expected a statement such as 'if work.tryAcquire():'";
        QTest::newRow("loop") << "while work.tryAcquire():" << "line 1: expected a statement";
        QTest::newRow("indent") << "wait.release()\n  beginWait()"
                                << "line 2: expected an indentation of 0 spaces, found 2";
        QTest::newRow("else") << "beginWait()\nelse:" << "line 2: expected an if";
        QTest::newRow("work in atomic")
            << "atomic:\n  processItem()" << "line 2: expected processItem() outside atomic";
        QTest::newRow("work twice") << "if work.tryAcquire(): processItem()\nprocessItem()"
                                    << "line 2: expected at most one processItem()";
        QTest::newRow("empty") << "# nothing" << "line 1: expected a statement";
        QTest::newRow("line count") << QString("beginWait()\n").repeated(61) << "line 61: expected the end";
        QTest::newRow("line length") << "beginWait() #" + QString(120, 'x') << "line 1: expected at most 120";
    }

    void reportsSyntaxErrors()
    {
        QFETCH(QString, source);
        QFETCH(QString, expectedMessage);
        VERIFY_CONTAINS(captureErrorMessage([&] { SchemeProgram::parse(source); }), expectedMessage);
    }

    void compilesLargestProgramWithinProgramCounter()
    {
        const auto program =
            SchemeProgram::parse("if work.tryAcquire(): processItem()\n" +
                                 QString("if wait.tryAcquire(): beginWait()\n").repeated(59));
        QCOMPARE(program.getInstructions().size(), 2 + 4 * 59);
        QCOMPARE_LT(program.getInstructions().size(), checker::waiting);
    }

    void interpretsArticleLikeUnrolledProgram()
    {
        ScenarioGenerator generator(14);
        for (int i = 0; i < 60; ++i) {
            Scenario scenario{generator.generateSettings()};
            scenario.settings.duration = 300ms;
            scenario.settings.warmup = i % 2 * 50ms;
            for (int eventIndex = 0; eventIndex < i % 4; ++eventIndex) {
                scenario.timeline << generator.generateEvent();
                scenario.timeline.back().time = (eventIndex + 1) * 60ms;
            }
            const QStringList expectedValues = listSnapshotValues(simulateToEnd(scenario));
            scenario.settings.scheme = SchemeProgram::parse(getInterpretedArticle());
            QCOMPARE(listSnapshotValues(simulateToEnd(scenario)), expectedValues);
        }
    }

    /// Each sample of an unrolled run must be a state that the checker derives from the instructions.
    void reachesCheckerStatesInBothEngines()
    {
        JobControl jobControl;
        const std::size_t expectedCount = checker::searchStates({{3, 2}}, jobControl).stateCount;
        for (const QString& source : {QString("article"), getInterpretedArticle()}) {
            Simulation simulation(createSchemeScenario("rate=6 max-wait=3 max-work=2 buffer=0", source));
            QSet<QList<int>> states;
            for (TimePoint time = 10ms; time < 200s; time += 20ms) {
                simulation.runUntil(time);
                const Snapshot snapshot = simulation.getSnapshot();
                states.insert({snapshot.gauges[GaugeId::Waiting], snapshot.gauges[GaugeId::Blocked],
                               snapshot.gauges[GaugeId::Working], snapshot.freeWaitPermits,
                               snapshot.freeWorkPermits});
            }
            QCOMPARE(static_cast<std::size_t>(states.size()), expectedCount);
        }
    }

    void matchesFiniteQueueFormulaWhenRepaired()
    {
        const double expectedLoss = solveAnalytically(parseScenario("buffer=4").settings)->dropped;
        for (const char* maxWait : {"max-wait=1", "max-wait=5"}) {
            const Scenario scenario =
                parseScenario(QString("scheme=repaired buffer=4 duration=4h ") + maxWait);
            VERIFY_NEAR(simulate(scenario, {}).counts.getLoss(), expectedLoss, 0.003);
            QCOMPARE(solveAnalytically(scenario.settings)->dropped, expectedLoss);
        }
        QVERIFY(!solveAnalytically(createSchemeScenario("", getLeakingSource()).settings));
    }

    void starvesPoolOnBothClocks()
    {
        for (const char* clock : {"clock=virtual", "clock=real"}) {
            const Scenario scenario =
                createSchemeScenario(QString("rate=500 work=1ms max-work=3 ") + clock, getLeakingSource());
            const auto engine = Engine::start(scenario, RecordingLevel::TimeSeriesAndActivity);
            QVERIFY(waitUntil([&] {
                const Snapshot snapshot = engine->getSnapshot();
                return snapshot.totals.outcomes[ItemOutcome::Completed] == 3 &&
                       snapshot.totals.outcomes[ItemOutcome::Dropped] > 0 &&
                       diagnosePool(scenario, snapshot).kind == Diagnosis::Kind::SchemeLimited;
            }));
            QCOMPARE(engine->getSnapshot().freeWorkPermits, 0);
        }
    }

    void keepsBoundOnThreadsWhenRepaired()
    {
        const auto engine = Engine::start(
            parseScenario("scheme=repaired clock=real arrivals=backlog work=exp:200us max-wait=3 max-work=4"),
            RecordingLevel::MetricsOnly);
        QVERIFY(waitUntil([&] { return engine->getSnapshot().totals.getFinishedCount() > 3000; }));
        const Report report = engine->getSnapshot().report;
        QCOMPARE_LE(report.gauges[GaugeId::Working].max, 4);
        QCOMPARE(report.gauges[GaugeId::Blocked].max, 0);
    }

    void endsTraceReplayOfStarvedPool()
    {
        for (const char* clock : {"clock=virtual", "clock=real"}) {
            Scenario scenario =
                createSchemeScenario(QString("max-work=1 work=1ms ") + clock, getLeakingSource());
            auto trace = std::make_shared<Trace>();
            trace->requests.resize(5);
            scenario.settings.trace.path = "trace.csv";
            scenario.trace = trace;
            const auto engine = Engine::start(scenario, RecordingLevel::MetricsOnly);
            QVERIFY(waitUntil([&] { return engine->getSnapshot().state == Snapshot::State::Finished; }));
            QCOMPARE(engine->getSnapshot().report.inFlight, 4);
        }
    }

    void stopsAtConsumerAndLoopLimits()
    {
        for (const char* clock : {"clock=virtual", "clock=real"}) {
            for (const auto& [source, expectedMessage] :
                 {std::pair{"beginWait()\nwork.acquire()\nprocessItem()", "consumers at once"},
                  std::pair{"beginWait()", "the scheme loops"}}) {
                const auto engine =
                    Engine::start(createSchemeScenario(QString("arrivals=backlog ") + clock, source),
                                  RecordingLevel::TimeSeriesAndActivity);
                QVERIFY(waitUntil([&] { return engine->getSnapshot().state == Snapshot::State::Failed; }));
                VERIFY_CONTAINS(engine->getSnapshot().errorMessage, expectedMessage);
            }
        }
    }

    void runsRandomProgramsOnEveryDriver()
    {
        ScenarioGenerator generator(41);
        for (int i = 0; i < 60; ++i) {
            Scenario scenario{generator.generateSettings()};
            scenario.settings.scheme = generateProgram(generator);
            scenario.settings.duration = 100ms;
            scenario.timeline << generator.generateEvent();
            scenario.timeline.back().time = 5ms;
            const QByteArray source = scenario.settings.scheme.getSource().toUtf8();

            JobControl jobControl;
            const checker::CheckResult result =
                checker::searchStates({{2, 2}, i % 2 == 0, scenario.settings.scheme, 3000}, jobControl);
            QVERIFY2(checker::Stepper({2, 2}, scenario.settings.scheme).loadTrace(result.peakTrace), source);

            Report report;
            const QString message = captureErrorMessage([&] { report = simulateToEnd(scenario).report; });
            QVERIFY2(message.isEmpty() || message.startsWith("the scheme"), source + message.toUtf8());
            QVERIFY2(report.counts.getUnfinishedCount() == report.inFlight, source);

            scenario.settings.clock = ClockMode::Real;
            scenario.settings.arrivals = {};
            const auto engine = Engine::start(scenario, RecordingLevel::TimeSeriesAndActivity);
            QThread::msleep(15);
            engine->setPaused(true);
            report = engine->getSnapshot().report;
            QVERIFY2(report.counts.getUnfinishedCount() == report.inFlight, source);
        }
    }

    void passesNoTargetWithUnsoundScheme()
    {
        const Targets targets{Target::parse("wait.p99<=10s")};
        const QString twoPermitSource =
            "wait.release()\nwork.acquire()\nif work.tryAcquire():\n if wait.tryAcquire(): beginWait()\n"
            "processItem()\nwork.release()\nif wait.tryAcquire(): beginWait()";
        const QString serialSource = "wait.release()\nprocessItem()\nif wait.tryAcquire(): beginWait()";
        for (const QString& source : {getLeakingSource(), twoPermitSource, serialSource}) {
            Scenario scenario = createSchemeScenario("rate=1 buffer=10000000 duration=10s", source);
            VERIFY_CONTAINS(captureErrorMessage([&] { evaluateScenario(scenario, targets, {}); }),
                            "no target can pass");
            scenario.targets = targets;
            QCOMPARE(evaluateRun(scenario, simulateToEnd(scenario))->defect,
                     RunVerdict::Defect::UnsoundScheme);
        }
        QCOMPARE(evaluateScenario(createSchemeScenario("", getInterpretedArticle()), targets, {}).verdict,
                 Verdict::Pass);
    }

    /// Both programs keep one consumer waiting, which fetches at most 10 of the 12 items/s.
    void passesNoTargetWhenOneWaiterLimitsFetching()
    {
        const QString repairedSource = SchemeProgram::fromString("repaired").getSource();
        for (const QString& source : {repairedSource, repairedSource + "# edited"}) {
            const Scenario scenario =
                createSchemeScenario("rate=12 fetch=100ms max-wait=50 max-work=50 buffer=10000000", source);
            QCOMPARE_NE(
                evaluateScenario(scenario, {Target::parse("loss<=1%")}, {.maxItemCount = 100'000}).verdict,
                Verdict::Pass);
        }
    }

    void savesSchemeFileAsText()
    {
        const QTemporaryDir directory;
        const QString schemePath = directory.filePath("leak.txt");
        const QString scenarioPath = directory.filePath("a.toml");
        writeFile(schemePath, getLeakingSource().toUtf8());
        Scenario scenario;
        scenario.settings.scheme = readScheme(schemePath);
        writeFile(scenarioPath, serializeScenario(scenario, scenarioPath));
        writeFile(schemePath, "wait.release()\nwait");
        VERIFY_CONTAINS(captureErrorMessage([&] { readScheme(schemePath); }), "leak.txt: line 2: expected");
        QCOMPARE(readScenario(scenarioPath, ClockMode::Virtual).settings.scheme.getSource(),
                 getLeakingSource());
        QCOMPARE(readScheme(scenario.getOptions().at(1)).getSource(), getLeakingSource());
        VERIFY_CONTAINS(captureErrorMessage([] { readScheme("repared"); }),
                        "not article, repaired or an existing file");
        VERIFY_CONTAINS(captureErrorMessage([] { parseScenario("scheme=repaired pool=fixed"); }),
                        "scheme does not apply");
    }
};

REGISTER_TEST(SchemeTest)
#include "tst_scheme.moc"
