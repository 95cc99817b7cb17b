#include "core/base/Files.h"
#include "core/base/Formatting.h"
#include "core/base/LineReader.h"
#include "core/engine/Simulation.h"
#include "core/io/Presets.h"
#include "core/io/ScenarioFile.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"

#include <QTemporaryDir>

using namespace poolscope;

namespace {

Scenario loadPreset(const QString& name)
{
    return readPreset(getPresetPaths().filter(name + ".toml").value(0));
}

/// The report of a preset for the interval from `from` to `to`.
Report simulatePreset(const QString& name, TimePoint from, TimePoint to, const char* event = nullptr)
{
    Scenario scenario = loadPreset(name);
    scenario.settings.warmup = from;
    scenario.settings.duration = to;
    if (event)
        insertEvent(scenario.timeline, TimelineEvent::parse(event));
    return simulate(scenario, {});
}

double getGoodput(const Report& report)
{
    return report.computeRate(report.counts.outcomes[ItemOutcome::Completed]);
}

} // namespace

class ScenarioTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

    QString writeScenarioFile(const QByteArray& text)
    {
        writeFile(directory_.filePath("a.toml"), text);
        return directory_.filePath("a.toml");
    }

private slots:
    void roundTripsDurations()
    {
        RandomEngine random(1, RandomStreamId::Work);
        for (int i = 0; i < 5000; ++i) {
            const Duration time = Duration(random() >> (1 + random() % 63)) % maxDuration;
            QCOMPARE(parseDuration(serializeValue(time)), time);
        }
        for (const char* invalidText :
             {"", "5", "s", "-1s", "1e3s", "1.s", "100001h", "99999999999999999999s", "1 day"})
            QVERIFY2(!parseDuration(invalidText), invalidText);
    }

    void roundTripsScenarios()
    {
        for (int seed = 0; seed < 40; ++seed) {
            ScenarioGenerator generator(seed);
            Scenario scenario{generator.generateSettings()};
            scenario.title = "消费者 \"%1\" \\ <b>";
            scenario.notes = "two\nlines = 3\t#";
            scenario.settings.rate = 1.0 / (seed + 1);
            scenario.targets = {Target::parse(QString("loss<=0.%1%").arg(seed)),
                                Target::parse("wait.p99.9<=1.5ms")};
            for (int i = 0; i < 10; ++i) {
                TimelineEvent event = generator.generateEvent();
                event.time = generator.drawIndex(4) * 1001us;
                insertEvent(scenario.timeline, event);
            }
            const Scenario loaded =
                readScenario(writeScenarioFile(serializeScenario(scenario, directory_.filePath("a.toml"))),
                             ClockMode::Real);
            QCOMPARE(loaded.getOptions(), scenario.getOptions());
            QCOMPARE(loaded.settings, scenario.settings);
            QCOMPARE(loaded.timeline, scenario.timeline);
            QCOMPARE(loaded.targets, scenario.targets);
            QCOMPARE(loaded.title + loaded.notes, scenario.title + scenario.notes);
        }
    }

    void readsEveryKey_data()
    {
        QTest::addColumn<QStringList>("expectedTargets");
        QTest::addColumn<QStringList>("expectedTraces");
        QTest::addColumn<QString>("expectedTraceOptions");
        QTest::newRow("format-1.toml") << QStringList() << QStringList{"a.csv"} << "work-column=took";
        QTest::newRow("format-2.toml")
            << QStringList{"wait.p99<=100ms", "loss<=0.5%", "goodput>=7"} << QStringList{"a.csv", "b.csv.gz"}
            << "work-column=none recorded-workers=4 time-zone=Europe/Berlin log-format=$msec rate-column=rps "
               "filter=status<500\npath~/api/ from=90s to=14:00";
    }

    /// The file of a released format represents files that users have saved. It must never be edited.
    void readsEveryKey()
    {
        QFETCH(const QStringList, expectedTargets);
        QFETCH(QStringList, expectedTraces);
        QFETCH(const QString, expectedTraceOptions);
        const QString directory = QDir(qEnvironmentVariable("SOURCES") + "/tests/data").canonicalPath();
        Scenario loaded = readScenario(directory + "/" + QTest::currentDataTag(), ClockMode::Virtual);
        Scenario expected = parseScenario(
            "rate=7.5 max-wait=2 max-work=3 work=lognormal:10ms..90ms buffer=4 overflow=block "
            "ttl=2s arrivals=burst:5 "
            "fetch=1ms stale=work order=adaptive adaptive-after=50ms retries=1 backoff=1s scale=2 "
            "clock=real duration=2m warmup=5s seed=9 "
            "time-column=at time-unit=1ms work-unit=1us stamps=end "
            "date-order=mdy decimal-mark=comma 1s:rate=3 2s:stall=1s " +
            expectedTraceOptions);
        for (const QString& target : expectedTargets)
            expected.targets.push_back(Target::parse(target));
        for (QString& name : expectedTraces)
            name.prepend(directory + "/logs/");
        QCOMPARE(loaded.settings.trace.getPaths(), expectedTraces);
        loaded.settings.trace.path.clear();
        QCOMPARE(loaded.getOptions(), expected.getOptions());
        QCOMPARE(loaded.settings, expected.settings);
        QCOMPARE(loaded.timeline, expected.timeline);
        QCOMPARE(loaded.title + loaded.notes, "TitleNotes");
    }

    void savesAndReadsPoolKeys()
    {
        const Scenario scenario = readScenario(
            qEnvironmentVariable("SOURCES") + "/tests/data/format-2-pool.toml", ClockMode::Virtual);
        QCOMPARE(scenario.getOptions().join(' '),
                 "--arrivals closed:40 --think exp:2s --class "
                 "/items/:id:weight=9,work=exp:20ms,priority=1 --class slow:max-work=3 --pool grow-first "
                 "--min-workers 2 --idle-timeout 5s --idle-order lifo --spawn-time 300ms --spawn-concurrency "
                 "1 --contention 0.05 --coherency 0.002 --connections 10 "
                 "--connection-timeout 1s --connection-barging 75%");
        const QTemporaryDir directory;
        const QString path = directory.filePath("a.toml");
        writeFile(path, serializeScenario(scenario, path));
        QCOMPARE(readScenario(path, ClockMode::Virtual).settings, scenario.settings);
        // These have no effect without retries and cores, so they are not among the options.
        QCOMPARE(scenario.settings.retryBudget.value_or(0), 0.1);
        QCOMPARE(scenario.settings.cpuFraction, 0.25);
    }

    void listsEverySavedKeyInCurrentFormatFile()
    {
        QString text;
        QString saved;
        for (const char* suffix : {"", "-pool"}) {
            const QString path = qEnvironmentVariable("SOURCES") +
                                 QString("/tests/data/format-%1%2.toml").arg(scenarioFormat).arg(suffix);
            QFile file(path);
            QVERIFY(file.open(QIODevice::ReadOnly));
            text += "\n" + file.readAll();
            saved += serializeScenario(readScenario(path, ClockMode::Real), path);
        }
        VERIFY_CONTAINS(saved, "\nformat = 2\n");
        for (const auto& key : QRegularExpression(R"(\n[\w-]+ = )").globalMatch(saved))
            QVERIFY2(text.contains(key.captured()), qPrintable(key.captured()));
    }

    void quotesTargetsInCommandLine()
    {
        const Scenario scenario{.settings = {}, .targets = {Target::parse("loss <= 1%")}};
        QCOMPARE(scenario.getCommandLine(), "poolscope run --target 'loss<=1%'");
    }

    void preservesCommentsOnSave()
    {
        const QString path =
            writeScenarioFile("# Black Friday\nformat = 1\ntitle = \"a # b\"\nrate = 5 # measured\n");
        const QByteArray saved = serializeScenario(readScenario(path, ClockMode::Real), path);
        QVERIFY2(saved.startsWith("# Black Friday\n# rate: measured\n# A Poolscope"), saved);
        QCOMPARE(serializeScenario(readScenario(writeScenarioFile(saved), ClockMode::Real), path), saved);
    }

    void serializesRelativeTracePath()
    {
        Scenario scenario;
        scenario.settings.trace.path = QDir(directory_.path()).canonicalPath() + "/logs/it's.csv";
        VERIFY_CONTAINS(serializeScenario(scenario, directory_.filePath("a.toml")),
                        "trace = \"logs/it's.csv\"");
        VERIFY_CONTAINS(scenario.getCommandLine(), R"(/logs/it'\''s.csv')");
    }

    void rejectsInvalidFiles_data()
    {
        QTest::addColumn<QString>("expectedMessage");
        const auto addRow = [](const char* text, const char* expectedMessage) {
            QTest::newRow(text) << expectedMessage;
        };
        addRow("format = 1\n\nmax_works = 3",
               "a.toml:3: 'max_works' is unknown; the nearest valid name is 'max-work'");
        addRow("format = 1\ntimelines = []", "'timeline'");
        addRow("format = 1\nrate = \"fast\"", "a.toml:2: rate takes a number");
        addRow("format = 1\nwork = 250", "a.toml:2: work takes a time");
        addRow("format = 1\nrate = nan", "a.toml:2:");
        addRow("format = 1\ntimeline = [\n\"1s:rate=1\",\n\"2s:rat=1\"]", "a.toml:4: 'rat' is unknown");
        addRow("format = 1\nrate = ", "a.toml:2: this is not a scenario in TOML");
        addRow("new-key = 1\nformat = 3", "a.toml:2: format 3 is from a newer");
        addRow("format = 2\ntimeline = [\"1s:rate=+5\"]",
               "a.toml:2: '+5' is not valid; a timeline entry cannot add");
        addRow("format = 1\ntimeline = [\n5]", "a.toml:3: timeline takes text in quotes");
        addRow("format = 2\ntargets = \"loss<=1%\"", "a.toml:2: targets takes a list");
        addRow("format = 2\ntargets = [\n\"lost<=1%\"]", "a.toml:3: 'lost' is not a metric");
        addRow("format = 2\ntarget = []", "'targets'");
        addRow("format = 1\ntimeline = [\"1s:rate=-5\"]",
               "a.toml:2: '-5' is not valid; a timeline entry cannot add");
        addRow("format = 1\ntimeline = [\"1s:ttl=+5s\"]",
               "a.toml:2: '+5s' is not valid; a timeline entry cannot add");
        addRow("rate = 1", "'format = 2'");
    }

    void rejectsInvalidFiles()
    {
        QFETCH(QString, expectedMessage);
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            readScenario(writeScenarioFile(QTest::currentDataTag()), ClockMode::Real);
                        }),
                        expectedMessage);
    }

    void rejectsExcessiveNesting_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expectedMessage");
        const QByteArray key = QByteArray("a.").repeated(50000) + "a";
        const auto addRow = [](const char* name, const QByteArray& text,
                               const char* expectedMessage = "limit of 16 dotted parts") {
            QTest::newRow(name) << text << expectedMessage;
        };
        addRow("key", key + " = 1",
               "a.toml:2: this is not a scenario in TOML: a key exceeds the limit of 16");
        addRow("quoted parts", QByteArray("\"=#\\\"\" . ',\\' . ").repeated(25000) + "a = 1");
        addRow("table header", "[" + key + "]");
        addRow("array of tables", "[[" + key + "]]");
        addRow("inline table", "a = {" + key + " = 1}");
        addRow("after a comment", "# it's\n" + key + " = 1");
        addRow("after multi-line strings",
               "a = {b = \"\"\"x\"\"\"\", c = '''y''''', d = \"\", " + key + " = 1}");
        addRow("arrays", "a = " + QByteArray(50000, '['), "limit of 16 nesting levels");
        addRow("inline tables", QByteArray("a = {").repeated(50000), "limit of 16 nesting levels");
        addRow("at the limit", QByteArray("a.").repeated(15) + "a = 1", "'a' is unknown");
    }

    void rejectsExcessiveNesting()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, expectedMessage);
        const QString path = writeScenarioFile("format = 1\n" + text);
        VERIFY_CONTAINS(captureErrorMessage([&] { readScenario(path, ClockMode::Real); }), expectedMessage);
    }

    void excludesStringsAndCommentsFromNestingLimits()
    {
        const QByteArray text = QByteArray(".[{").repeated(100);
        const Scenario scenario = readScenario(writeScenarioFile("format = 1 # " + text + "\ntitle = \"\\\"" +
                                                                 text + "\"\nnotes = '''\n'" + text + "'''"),
                                               ClockMode::Real);
        QCOMPARE(scenario.title, QString("\"" + text));
        QCOMPARE(scenario.notes, QString("'" + text));
    }

    void readsSignedTimelineValuesOfFormatOneAsAbsolute()
    {
        const Scenario scenario = readScenario(
            writeScenarioFile("format = 1\ntimeline = ['1s:max-work=+5', '2s:rate= +1e+1', '3s:rate=-0']"),
            ClockMode::Virtual);
        QCOMPARE(scenario.getCommandLine(),
                 "poolscope run --at 1s:max-work=5 --at 2s:rate=1e+1 --at 3s:rate=0");
    }

    void decodesSurrogatePairsAcrossChunks()
    {
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            // With one of the two prefixes, a chunk boundary falls inside a pair.
            for (const char* prefix : {"", "x"}) {
                const QString expected = prefix + QString("😀").repeated(100000);
                QStringEncoder encoder(encoding, QStringEncoder::Flag::WriteBom);
                LineReader reader(writeScenarioFile(encoder.encode(expected)));
                const QString line = poolscope::toString(reader.readLine().value_or(""));
                QCOMPARE(line.count("😀"), 100000);
                QCOMPARE(line, expected);
            }
        }
    }

    // Each preset must behave as its notes describe.

    void validatesEveryPreset()
    {
        QCOMPARE(getPresetPaths().size(), 22);
        QStringList firstPaths;
        for (const PresetGroup& group : getPresetGroups())
            firstPaths << getPresetPaths().at(group.firstIndex).section('-', 1);
        QCOMPARE(firstPaths.join(' '),
                 "original-demo.toml slow-polls.toml stall.toml executor-never-grows.toml "
                 "more-threads-slower.toml slow-endpoint.toml");
        for (const QString& path : getPresetPaths())
            QCOMPARE(captureErrorMessage([&] { readPreset(path).validate(); }), "");
    }

    void verifiesOriginalDemoPreset()
    {
        VERIFY_NEAR(simulatePreset("original-demo", 0s, 10h).gauges[GaugeId::Working].mean, 2.5, 0.05);
        QCOMPARE_GT(simulatePreset("original-demo", 1min, 1h, "0s:max-wait=3").gauges[GaugeId::Working].mean,
                    5);
    }

    void verifiesOverflowPresets()
    {
        const Report overflowReport = simulatePreset("buffer-overflows", 10s, 10min);
        VERIFY_NEAR(overflowReport.counts.getLoss(), 0.25, 0.02);
        VERIFY_NEAR(simulatePreset("buffer-overflows", 60s, 20min, "0s:buffer=200").counts.getLoss(), 0.25,
                    0.02);

        const Report dropReport = simulatePreset("remedy-drop", 10s, 10min);
        QCOMPARE_LT(dropReport.counts.getLoss(), 0.32);
        QCOMPARE_LT(toSeconds(dropReport.wait->p99), toSeconds(overflowReport.wait->p99 / 4));

        const Report throttleReport = simulatePreset("remedy-throttle", 10s, 10min);
        QCOMPARE(throttleReport.counts.getLostCount(), 0);
        VERIFY_NEAR(getGoodput(throttleReport), 24, 0.7);

        QCOMPARE_GT(simulatePreset("remedy-more-consumers", 0s, 15s).counts.getLostCount(), 0);
        QCOMPARE(simulatePreset("remedy-more-consumers", 20s, 5min).counts.getLostCount(), 0);
        QCOMPARE_GT(
            simulatePreset("remedy-more-consumers", 20s, 20min, "16s:max-work=8").counts.getLostCount(), 0);
    }

    void verifiesStaleItemsPreset()
    {
        const Report report = simulatePreset("stale-items", 20s, 5min);
        QCOMPARE(report.counts.outcomes[ItemOutcome::Dropped], 0);
        QCOMPARE_GT(report.counts.outcomes[ItemOutcome::Expired], 0);
        QCOMPARE_GT(report.counts.getLoss(), 0.5);
        QCOMPARE_GT(getGoodput(simulatePreset("stale-items", 20s, 5min, "0s:order=lifo")),
                    2 * getGoodput(report));
    }

    void verifiesSlowPollsPreset()
    {
        VERIFY_NEAR(getGoodput(simulatePreset("slow-polls", 0s, 20s)), 10, 1);
        QCOMPARE_LT(simulatePreset("slow-polls", 5s, 20s).gauges[GaugeId::Working].mean, 3);
        VERIFY_NEAR(getGoodput(simulatePreset("slow-polls", 30s, 5min)), 20, 1);
    }

    void verifiesBeyondBoundPreset()
    {
        const Report report = simulatePreset("beyond-the-bound", 0s, 30s);
        QCOMPARE(report.gauges[GaugeId::Blocked].max, 2);
        QCOMPARE(report.gauges[GaugeId::Working].max, 2);
    }

    void verifiesStallPreset()
    {
        const Report report = simulatePreset("stall", 0s, 1min);
        QCOMPARE(report.counts.getLostCount(), 0);
        VERIFY_NEAR(report.gauges[GaugeId::Buffer].max, 80, 20);
        QCOMPARE(report.recovery, Report::Recovery::Recovered);
        QCOMPARE_GT(toSeconds(report.recoveryTime), toSeconds(5s));
        QCOMPARE_LT(toSeconds(simulatePreset("stall", 0s, 1min, "0s:max-work=12").recoveryTime),
                    toSeconds(report.recoveryTime / 2));
    }

    void verifiesRetryStormPresets()
    {
        const Report stormReport = simulatePreset("retry-storm", 1min, 10min);
        QCOMPARE_LT(getGoodput(stormReport), 0.5);
        QCOMPARE(stormReport.recovery, Report::Recovery::NotRecovered);
        QCOMPARE_GT(getGoodput(simulatePreset("retry-storm", 2min, 10min, "60s:retries=0")), 7);
        for (const char* presetName : {"cure-newest-first", "cure-short-buffer", "cure-retry-budget"}) {
            const Report mitigatedReport = simulatePreset(presetName, 1min, 10min);
            VERIFY_NEAR(getGoodput(mitigatedReport), 8, 0.5);
            QCOMPARE(mitigatedReport.recovery, Report::Recovery::Recovered);
        }
    }

    void verifiesRetryBudgetPreset()
    {
        QCOMPARE(simulatePreset("cure-retry-budget", 50s, 1min).counts.getLostCount(), 0);
        QCOMPARE_LT(getGoodput(simulatePreset("cure-retry-budget", 1min, 5min, "0s:retry-budget=off")), 0.5);
    }

    void verifiesExecutorPreset()
    {
        const Report report = simulatePreset("executor-never-grows", 0s, 10min);
        QCOMPARE(report.gauges[GaugeId::Workers].max, 16);
        QCOMPARE_GT(toSeconds(report.wait->mean), 0.2);
        QCOMPARE_LT(
            toSeconds(simulatePreset("executor-never-grows", 0s, 10min, "0s:min-workers=20").wait->mean),
            0.02);
    }

    void verifiesColdStartPresets()
    {
        for (const auto& [presetName, warmWorkerCount] :
             {std::pair("cold-connection-pool", 40), {"late-autoscaler", 20}}) {
            Scenario scenario = loadPreset(presetName);
            scenario.settings.duration = 2min;
            QCOMPARE_GT(toSeconds(simulate(scenario, {}).wait->p99), 3);
            scenario.settings.minWorkers = warmWorkerCount;
            QCOMPARE_LT(toSeconds(simulate(scenario, {}).wait->p99), 0.2);
        }
        QCOMPARE(simulatePreset("late-autoscaler", 0s, 59s).gauges[GaugeId::Workers].max, 4);
        QCOMPARE_GT(simulatePreset("late-autoscaler", 0s, 61s).gauges[GaugeId::Workers].max, 4);
        QCOMPARE_GT(simulatePreset("late-autoscaler", 2min, 5min).gauges[GaugeId::Waiting].mean, 20);
    }

    void verifiesSharedResourcePresets()
    {
        VERIFY_NEAR(getGoodput(simulatePreset("more-threads-slower", 5s, 20s)), 86, 7);
        VERIFY_NEAR(getGoodput(simulatePreset("more-threads-slower", 25s, 10min)), 58, 1.5);
        VERIFY_NEAR(getGoodput(simulatePreset("threads-or-connections", 2s, 15s)), 100, 9);
        VERIFY_NEAR(getGoodput(simulatePreset("threads-or-connections", 17s, 30s)), 100, 9);
        QCOMPARE_GT(
            simulatePreset("threads-or-connections", 17s, 30s).gauges[GaugeId::ConnectionWaiters].mean, 20);
        QCOMPARE(simulatePreset("threads-or-connections", 35s, 5min).counts.getLostCount(), 0);
    }

    void verifiesSlowEndpointPresets()
    {
        const auto getMeanWaits = [](const char* presetName) {
            const Report report = simulatePreset(presetName, 0s, 20min);
            return std::pair(toSeconds(report.classes[0].wait->mean),
                             toSeconds(report.classes[1].wait->mean));
        };
        const auto [pageWait, reportWait] = getMeanWaits("slow-endpoint");
        VERIFY_NEAR(pageWait, reportWait, 0.1 * reportWait);
        const auto [priorityPageWait, priorityReportWait] = getMeanWaits("cure-priority");
        QCOMPARE_LT(priorityPageWait, pageWait / 4);
        QCOMPARE_LT(priorityReportWait, 1.2 * reportWait);
        const auto [bulkheadPageWait, bulkheadReportWait] = getMeanWaits("cure-bulkhead");
        QCOMPARE_LT(bulkheadPageWait, priorityPageWait / 2);
        QCOMPARE_GT(bulkheadReportWait, 1.5 * reportWait);
    }

    void verifiesClosedLoopPreset()
    {
        const Report closedReport = simulatePreset("closed-loop", 0s, 30s);
        QCOMPARE(closedReport.counts.getLostCount(), 0);
        VERIFY_NEAR(getGoodput(closedReport), 24, 2);
        VERIFY_NEAR(simulatePreset("closed-loop", 40s, 10min).counts.getLoss(), 0.25, 0.02);
    }
};

REGISTER_TEST(ScenarioTest)
#include "tst_scenario.moc"
