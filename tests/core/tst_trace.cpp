#include "core/base/Formatting.h"
#include "core/engine/Engine.h"
#include "core/engine/Simulation.h"
#include "core/io/trace/TraceReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"
#include "tests/support/Scenarios.h"
#include "tests/support/TraceFiles.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace poolscope;

namespace {

const QByteArray jmeterCsv =
    "timeStamp,elapsed,label\n1700000002500,30.5,b\n1700000000000,1200,a\n1700000002500,7,c\n";
const QString defaultExpected = "0s+1.2s 2.5s+30.5ms 2.5s+7ms";

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

    Scenario loadTrace(const QByteArray& bytes, const QString& options = {},
                       std::int64_t maxLineCount = maxTraceLineCount)
    {
        Scenario scenario = parseScenario(options);
        scenario.settings.trace.path = writeTraceFile(directory_.filePath("trace"), bytes);
        JobControl jobControl;
        scenario.trace = readTrace(scenario.settings.trace, jobControl, maxLineCount);
        return scenario;
    }

    static void addColumns()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
    }
    static void addRow(const char* name, const QByteArray& bytes, const QString& expected = defaultExpected,
                       const QString& options = {})
    {
        QTest::newRow(name) << bytes << options << expected;
    }

private slots:
    void readsValidTraces_data()
    {
        addColumns();
        addRow("jmeter, unsorted, ties in file order", jmeterCsv);
        addRow("crlf and bom", "\xef\xbb\xbf" + QByteArray(jmeterCsv).replace("\n", "\r\n"));
        addRow("cr alone", QByteArray(jmeterCsv).replace('\n', '\r'));
        addRow("utf-16",
               QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(jmeterCsv)));
        addRow("tabs", QByteArray(jmeterCsv).replace(',', '\t'));
        addRow("semicolons and decimal commas",
               "sep=;\n" +
                   QByteArray(jmeterCsv).replace(',', ';').replace("30.5", "30,5").replace("1200", "1.200"));
        addRow("decimal comma inferred from a later row",
               "timeStamp;elapsed;label\n1700000000000;1.200;a\n1700000002500;30,5;b\n1700000002500;7;c");
        addRow("titles, case and empty rows",
               "Load test,,\nRun on,2024-01-05 10:00,\n\n" + jmeterCsv.toUpper().replace("A\n", "A\n,,\n\n"));
        addRow("quotes",
               QByteArray(jmeterCsv).replace(",a", ",\"a, \"\"b\"\"\nc\"").replace("1200", "\"1,200\""));
        addRow("stray quotes", QByteArray(jmeterCsv).replace(",b", ",\"b\" sale").replace(",c", ",\"c\""));
        addRow("either mu", "time,took (μs)\n1700000000.5,250", "0s+250us", "work-column=took(μs)");
        addRow("micro sign", "time,took_µs\n1700000000.5,250", "0s+250us", "work-column=took_µs");
        addRow("no year", "time\nJan 15 10:00:00\nJan 16 10:00:01.5", "0s 86401.5s");
        addRow("exact timestamp with trailing zeros", "time\n1.7e+09\n1.700000001e+09\n1.700000002e+09",
               "0s 1s 2s");
        addRow("iso with zones",
               "time,took_ms\n2024-03-01T01:00:00+01:00,1200\n2024-03-01T00:00:02.5Z,30.5\n2024-02-29 "
               "19:00:02.500000000 -0500,7",
               defaultExpected, "work-column=took_ms");
        addRow("epoch ns", "ts\n1700000000000000001\n1700000000000000003", "0s 0.002us");
        addRow("offsets", "t,w\n10,1.2s\n12.5,30.5 ms\n12.5,7ms", defaultExpected,
               "time-column=T time-unit=1s work-column=w");
        addRow("month first inferred from a later row",
               "date\n1/12/2024 11:59:59.5 PM\n1/13/2024 12:00:01 AM", "0s 1.5s");
        addRow("either order within a day", "date\n01/02/2024 10:00:00.5\n01/02/2024 10:00:02", "0s 1.5s");
        addRow("k6",
               "metric_name,timestamp,metric_value\nvus,1700000000,9\nhttp_req_duration,1700000001,2.125",
               "0s+2.125ms");
        addRow("json lines",
               "{\"at\":{\"ts\":1700000000.25},\"ms\":1.125}\n\n{\"ms\":2,\"at\":{\"ts\":\"1700000001\"}}",
               "0s+1.125ms 750ms+2ms", "time-column=at.ts work-column=ms work-unit=1ms");
        addRow(
            "huge integer and odd text in unused fields",
            "{\"id\":123456789012345678901234567890,\"a\":\"\\ud800\t\\q\",\"ts\":1700000000,\"took_ms\":5}",
            "0s+5ms");
        addRow(
            "json array",
            "[{\"ts\":1700000000,\"a\":\"}\\\"\",\"took_ms\":5},\n {\n\"ts\": 1700000001 ,\"took_ms\":6\n}]",
            "0s+5ms 1s+6ms");
        addRow("json array on a line above the length limit",
               "[" +
                   QByteArray("{\"a\":\"" + QByteArray(900'000, 'x') + "\",\"ts\":1700000000,\"took_ms\":5},")
                       .repeated(2)
                       .chopped(1) +
                   "]",
               "0s+5ms 0s+5ms");
        addRow("json array in an object",
               "{\"logs\":[{\"ts\":1700000000,\"took\":\"5ms\"},{\"ts\":1700000001,\"took\":\"6µs\"}]}",
               "0s+5ms 1s+6us");
        addRow("start and end", "id,JobStartedAt,JobFinishedAt\n1,2024-05-01 10:00:00,2024-05-01 10:00:01.5",
               "0s+1.5s");
        addRow("start and end across midnight", "start,end\n23:59:59,00:00:01\n00:00:00,00:00:03",
               "0s+2s 1s+3s");
        addRow("start and end that are not times", "time,start_page,end_page\n1700000000,1,2", "0s");
        addRow("end time alone", "end_time,took_ms\n1700000000,500\n1700000001,100", "0s+500ms 1.4s+100ms",
               "time-column=end_time");
        addRow("date and time columns",
               "Date,Time,Latency (ms)\n2024-05-01,23:59:59,5\n2024-05-03,00:00:00,6", "0s+5ms 86401s+6ms");
        addRow("repeated header", jmeterCsv + "timeStamp,elapsed,label\n");
        addRow("status 503", "time,status,took_ms\n1700000000,500,5\n1700000001,503,-", "0s+5ms 1s+rejected");
        addRow("filter", jmeterCsv, "0s+30.5ms 0s+7ms", "filter=label!=a");
        addRow("evenly spaced requests", "time,bytes\n1700000000,5\n1700000001,5\n1700000002,5", "0s 1s 2s",
               "time-column=time work-column=none");
        addRow("common log", "h - - [31/Dec/2023:23:59:59 +0000] \"GET / HTTP/1.1\" 200 5", "0s");
    }

    void readsValidTraces()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, options);
        QString result;
        QCOMPARE(captureErrorMessage([&] {
                     result = readLoggedRequests(writeTraceFile(directory_.filePath("trace"), bytes),
                                                 parseScenario(options).settings.trace);
                 }),
                 "");
        QTEST(result, "expected");
    }

    void rejectsInvalidTraces_data()
    {
        addColumns();
        addRow("unknown column", jmeterCsv,
               "no column 'took'; the columns are 'timeStamp', 'elapsed', 'label'", "work-column=took");
        addRow("two time columns", "start,time\n1,2", "choose a time-column");
        addRow("no unit", "time,took\n1700000000,5", "1ms: 5 ms; 1s: 5 s");
        addRow("two duration columns", "time,latency_ms,took_ms\n1700000000,5,6",
               "'latency_ms' ('5'), 'took_ms' ('6')");
        addRow("a column that may be the duration", "time,timeout_ms\n1700000000,5", "not certain");
        addRow("rates by name", "Time,sum(rate(requests[1m]))\n1700000000,5.5", "rate-column");
        addRow("rates by spacing",
               "Time,web\n2024-05-01 10:00:00,5\n2024-05-01 10:00:15,6\n2024-05-01 10:00:30,9",
               "rate-column");
        addRow("unknown filter column", jmeterCsv, "filter: there is no column 'path'", "filter=path=/");
        addRow("filter that excludes all", jmeterCsv, "the filter excludes: 3", "filter=label=d");
        addRow("invalid xml", "<?xml version=\"1.0\"?>\n<a><b ts=\"1\" t=\"1\"></c>",
               "trace:2: the XML is invalid");
        addRow("binary gatling log", QByteArray("\0\0\0\0\0063.13.1", 11), "Gatling's binary");
        addRow("offsets without a unit", "time\n12\n600012", "1ms: 10 min");
        addRow("day or month", "date\n01/02/2024 10:00:00\n02/02/2024 10:00:00", "date-order");
        addRow("thousands or decimals", "timeStamp,elapsed,label\n1700000000000,\"1,200\",a",
               "'1,200' could have");
        addRow("rounded by a spreadsheet", "time\n1.55178E+12", "lost digits");
        addRow("rounded by %e", "time\n1.705312e+09\n1.705312e+09", "lost digits");
        addRow("a mu in another encoding", "time,took \xb5s\n1700000000,5", "no unit", "work-column=tooks");
        addRow("no year, two months", "time\nDec 31 23:59:59\nJan 1 00:00:00", "has no year");
        addRow("year first or last", "time\n24-01-15 23:59:59\n24-01-16 00:00:00", "four digits");
        addRow("unclosed quote before a quoted field",
               jmeterCsv + "1700000003000,1,\"a\n1700000004000,1,\"b\"\n", "1 lines earlier is not closed");
        addRow("mixed zones", "time\n2024-01-01T00:00:00Z\n2024-01-01T00:00:01", "trace:3:");
        addRow("open quote", jmeterCsv + "1700000003000,1,\"a\n1700000004000,1,b\n", "not closed");
        addRow("mostly unreadable", jmeterCsv + "x,1,a\nx,1,a\nx,1,a\nx,1,a\n", "line 5 ('x')");
        addRow("no header", "1700000000,1\n1700000001,2", "no header");
        addRow("empty", "", "no header");
        addRow("binary", QByteArray("PK\3\4\0\0", 6), "not text");
        addRow("line above the length limit", QByteArray(3 << 20, 'x'), "trace:1: the line is longer");
    }

    void rejectsInvalidTraces()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(captureErrorMessage([&] { loadTrace(bytes, options); }), expected);
    }

    void rejectsTooManyLines()
    {
        VERIFY_CONTAINS(captureErrorMessage([&] { loadTrace(jmeterCsv, {}, 3); }), "limit of 3 lines");
    }

    void reportsSkippedRows()
    {
        const QString summary =
            loadTrace(jmeterCsv + "1700000003000,-,a\nTotal,1237.5,\n1700000003000,1,2,b\n")
                .trace->summary.join('\n');
        for (const char* part :
             {"3 requests over 2.5 s", "at most 2 within", "'elapsed': 1, the first at line 5 ('-')",
              "time: 1, the first at line 6", "columns: 1, the first at line 7"})
            VERIFY_CONTAINS(summary, part);
        VERIFY_CONTAINS(loadTrace(jmeterCsv + "1700000003000,1,\"a\nb\nc\"\n").trace->summary.join('\n'),
                        "part of the row above: 2.");
    }

    void replaysUntilDrainedOnBothClocks()
    {
        const Report report = simulate(loadTrace(jmeterCsv, "max-work=1 scale=5"), {});
        QCOMPARE(report.counts.outcomes[ItemOutcome::Completed], 3);
        QCOMPARE(report.wait->max, Duration(730'500us));
        QCOMPARE(simulate(loadTrace(jmeterCsv, "max-work=1 500ms:scale=4"), {}).wait->max,
                 Duration(230'500us));
        QCOMPARE(simulate(loadTrace(jmeterCsv, "work-column=none work=3s max-work=3"), {}).latency->mean,
                 Duration(3s));

        const auto engine = Engine::start(loadTrace(jmeterCsv, "clock=real scale=100 work-unit=10us"),
                                          RecordingLevel::MetricsOnly);
        QVERIFY(waitUntil([&] { return engine->getSnapshot().state == Snapshot::State::Finished; }));
        QCOMPARE(engine->getSnapshot().totals.outcomes[ItemOutcome::Completed], 3);
    }

    /// A mutated file must give a valid trace or an error. The sanitizers detect memory errors.
    void handlesMutatedInput()
    {
        QByteArrayList seeds{jmeterCsv,
                             "time;w\n01/02/2024 1:00:00,5 PM +01:00;1.234,5\n13 Feb 2024 10:00Z;1e-3\n",
                             "{\"time\":1700000000.5,\"w\":1e3}\n{\"time\":\"9:00:01\"}\n",
                             "[{\"start\":\"23:59:59\",\"end\":\"00:00:01\",\"a\":{\"b\":[1,\"]\"]}},{}]",
                             "h - - [31/Dec/2023:23:59:59 +0000] \"GET /\" 200 5 \"a\\\"\" rt=0.250\n"};
        for (const trace::TraceFormat& format : trace::getTraceFormats())
            seeds << QByteArrayView(format.sample).toByteArray();
        const QByteArray alphabet = "0123456789999,.;:-+/\"\\[]{}<>=|#$eETZ \t\r\n\xa0\xc2";
        ScenarioGenerator generator(7);
        int acceptedCount = 0;
        const int roundCount =
            qEnvironmentVariableIsSet("FUZZ_ROUNDS") ? qEnvironmentVariableIntValue("FUZZ_ROUNDS") : 3000;
        for (int round = 0; round < roundCount; ++round) {
            QByteArray bytes = generator.drawElement(seeds);
            for (int editCount = 1 + generator.drawIndex(4); editCount > 0; --editCount)
                bytes.replace(generator.drawIndex(bytes.size() + 1), generator.drawIndex(3),
                              QByteArray(generator.drawIndex(8) == 0 ? 9 : generator.drawIndex(2),
                                         generator.drawElement(alphabet)));
            std::shared_ptr<const Trace> trace;
            const QString options = generator.drawElement(QStringList{
                "", "", "work-column=w work-unit=1h stamps=end", "time-unit=1ns", "work-column=none", "",
                "log-format=$a[$time_local]\"$request\"$upstream_a", "rate-column=value"});
            if (!captureErrorMessage([&] { trace = loadTrace(bytes, options).trace; }).isEmpty())
                continue;
            ++acceptedCount;
            const QByteArray context = options.toUtf8() + ": " + bytes;
            QVERIFY2(!trace->requests.empty() && trace->requests.front().arrival >= 0ns, context);
            QVERIFY2(std::ranges::is_sorted(trace->requests, {}, &Trace::Request::arrival), context);
            for (const Trace::Request& request : trace->requests)
                QVERIFY2(request.work >= 0ns && request.work <= maxDuration, context);
        }
        QCOMPARE_GT(acceptedCount, roundCount / 10);
    }
};

REGISTER_TEST(TraceTest)
#include "tst_trace.moc"
