#include "core/engine/Simulation.h"
#include "core/io/trace/LabelTable.h"
#include "core/io/trace/TraceFormat.h"
#include "core/io/trace/TraceReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"
#include "tests/support/TraceFiles.h"

#include <QTemporaryDir>

using namespace poolscope;

class TraceFormatsTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

    TraceOptions writeLog(QByteArrayView bytes, const QString& name = "log")
    {
        TraceOptions options;
        options.path = writeTraceFile(directory_.filePath(name), bytes);
        return options;
    }

    /// Returns the requests, or the error message.
    static QString readRequestsOrError(const TraceOptions& options)
    {
        QString requests;
        const QString error =
            captureErrorMessage([&] { requests = readLoggedRequests(options.path, options); });
        return requests + error;
    }

    /// Two lines of the combined log format, 2 s apart, each followed by its extra fields.
    static QByteArray createAccessLog(const QByteArray& firstFields, const QByteArray& secondFields)
    {
        return "::1 - - [01/May/2024:10:00:00 +0000] \"GET /a HTTP/1.1\" 200 5 \"-\" \"a rt=9.000\" " +
               firstFields + "\n" +
               "::1 - - [01/May/2024:10:00:02 +0000] \"PUT /b HTTP/1.1\" 200 5 \"-\" \"a\" " + secondFields +
               "\n";
    }

private slots:
    void readsSample_data()
    {
        QTest::addColumn<int>("formatIndex");
        for (int index = 0; const trace::TraceFormat& format : trace::getTraceFormats())
            QTest::newRow(qPrintable(format.name)) << index++;
    }

    void readsSample()
    {
        QFETCH(int, formatIndex);
        const trace::TraceFormat& format = trace::getTraceFormats()[formatIndex];
        TraceOptions options = writeLog(format.sample);
        const TracePreview preview = previewTrace(options);
        QCOMPARE(preview.format, format.name);
        QCOMPARE_GT(preview.rows.size(), 0);
        if (!format.rateColumn.isEmpty())
            VERIFY_CONTAINS(readRequestsOrError(options), "rate-column");
        options.rateColumn = format.rateColumn;
        QCOMPARE(readRequestsOrError(options), toString(format.expected));
        JobControl jobControl;
        QCOMPARE(readTrace(options, jobControl)->skippedRowCount, 0);
    }

    void foldsIdentifiersInPaths()
    {
        for (const auto& [label, expected] :
             {std::pair("/items/7?page=2", "/items/:id"),
              {"GET /v2/users/42/orders/9.json HTTP/1.1", "GET /v2/users/:id/orders/:id.json"},
              {"/a/3f2b8c1e-55aa-4c1d-9e2f-0123456789ab/", "/a/:id/"},
              {"/oauth2/facade", "/oauth2/facade"},
              {"Step 2?", "Step 2?"}}) {
            std::string folded;
            trace::foldIdentifiers(label, folded);
            QCOMPARE(toString(folded), expected);
        }
    }

    /// Path i has i + 1 requests of i ms, except that the last name is markup.
    void keepsBusiestLabelsAsClasses()
    {
        QByteArray bytes = "timestamp,path,took_ms\n";
        for (int i = 0, rowIndex = 0; i < 20; ++i) {
            for (int count = 0; count <= i; ++count, ++rowIndex)
                bytes += QByteArray::number(1700000000.5 + rowIndex, 'f', 1) +
                         (i < 19 ? ",/p" + QByteArray::number(i) : ",/<b>") + "/" +
                         QByteArray::number(rowIndex) + "," + QByteArray::number(i) + "\n";
        }
        Scenario scenario = parseScenario("pool=fixed class=/p18/:id:work=1s");
        scenario.settings.trace = writeLog(bytes);
        scenario.settings.trace.classColumn = "path";
        JobControl jobControl;
        const auto loadedTrace = readTrace(scenario.settings.trace, jobControl);
        scenario.setTrace(loadedTrace);
        const Report report = simulate(scenario, {});
        QCOMPARE(report.classes.size(), 17U);
        QCOMPARE(report.classes.front().name, "/<b>/:id");
        QCOMPARE(report.classes.front().latency->max, 19ms);
        QCOMPARE(report.classes[1].latency->max, 1s);
        QCOMPARE(report.classes.back().name, "other");
        QCOMPARE(report.classes.back().counts.produced, 1 + 2 + 3 + 4);
        VERIFY_NEAR(scenario.getMeanWorkSeconds(), toSeconds(report.latency->mean), 1e-6);

        scenario.settings.classes.front().name = "/p1/:id";
        VERIFY_CONTAINS(captureErrorMessage([&] { scenario.setTrace(loadedTrace); }), "is not in the trace");
    }

    void rejectsRateCurveWhenWorkIsGiven()
    {
        const QByteArray rows = "\n1700000000,5\n1700000015,7\n1700000030,6\n1700000045,9\n";
        for (const char* header : {"Time,sum(rate(requests[1m]))", "Time,Value"}) {
            TraceOptions options = writeLog(header + rows);
            options.workColumn = noWorkColumn;
            VERIFY_CONTAINS(readRequestsOrError(options), "rate-column");
        }
        TraceOptions options = writeLog("Time,Value" + rows);
        options.workColumn = noWorkColumn;
        options.timeColumn = "Time";
        QCOMPARE(readRequestsOrError(options), "0s 15s 30s 45s");
    }

    void removesLinePrefixes_data()
    {
        QTest::addColumn<QByteArray>("prefix");
        for (const char* prefix :
             {"web-1  | ", "May  1 10:00:00 host web[7]: ", "<190>May 11 10:00:00 host web: ",
              "2024-05-01T10:00:00.5+02:00 host web[7]: ", "2024-05-01T10:00:00.5Z stdout F "})
            QTest::newRow(prefix) << QByteArray(prefix);
    }

    void removesLinePrefixes()
    {
        QFETCH(QByteArray, prefix);
        for (const trace::TraceFormat& format : trace::getTraceFormats()) {
            if (!QStringList{"Envoy log", "nginx JSON", "LTSV", "PostgreSQL log", "Traefik log"}.contains(
                    format.name))
                continue;
            const QByteArray sample = QByteArrayView(format.sample).toByteArray().trimmed();
            QCOMPARE(readRequestsOrError(writeLog(prefix + QByteArray(sample).replace("\n", "\n" + prefix))),
                     toString(format.expected));
        }
    }

    void choosesAccessLogDuration_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("workColumn");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* name, const char* first, const char* second, const char* expected,
                               const char* workColumn = "") {
            QTest::newRow(name) << createAccessLog(first, second) << workColumn << expected;
        };
        const char* const nginxRequests = "0s+250ms 1.5s+750ms";
        addRow("gzip ratio", "\"3.41\"", "\"-\"", "0s 2s");
        addRow("named after decimals", "1.125 rt=0.250 urt=\"0.100\"", "2.125 rt=0.750 urt=\"0.200\"",
               nginxRequests);
        addRow("named list", "rt=0.300 urt=0.250", "rt=0.800 urt=0.050, 0.200 : 0.500", nginxRequests, "urt");
        addRow("named, by position", "rt=0.300 urt=0.250", "rt=0.800 urt=0.750", nginxRequests, "field8");
        addRow("msec is the time", "1714557600.250 0.250", "1714557602.875 0.750", "0s+250ms 2.125s+750ms");
        addRow("chosen among two", "0.250 0.100", "0.750 0.200", nginxRequests, "field7");
        addRow("by its nginx name", "0.250", "0.750", nginxRequests, "request_time");
        addRow("starts without work", "0.100", "1.100", "0s 1s", "none");
        addRow("with a unit", "250ms", "750ms", "0s+250ms 2s+750ms");
    }

    void choosesAccessLogDuration()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, workColumn);
        TraceOptions options = writeLog(bytes);
        options.workColumn = workColumn;
        QTEST(readRequestsOrError(options), "expected");
    }

    void listsUncertainDurationFields()
    {
        VERIFY_CONTAINS(readRequestsOrError(writeLog(createAccessLog("0.250 0.100", "0.750 0.200"))),
                        "'field7' ('0.250 0.750'), 'field8' ('0.100 0.200')");
        TraceOptions apache = writeLog(createAccessLog("250000", "750000"));
        VERIFY_CONTAINS(readRequestsOrError(apache), "'field7' ('250000 750000')");
        apache.workColumn = "field7";
        VERIFY_CONTAINS(readRequestsOrError(apache), "1us: 500 ms");
        apache.workUnit = 1us;
        QCOMPARE(readRequestsOrError(apache), "0s+250ms 2s+750ms");
    }

    void overridesTimestampPositionAndFiltersByPath()
    {
        TraceOptions options = writeLog(createAccessLog("0.250", "0.750"));
        options.timestampPosition = TimestampPosition::Start;
        QCOMPARE(readRequestsOrError(options), "0s+250ms 2s+750ms");
        options.filter = "path=/b\nmethod=PUT";
        QCOMPARE(readRequestsOrError(options), "0s+750ms");
    }

    void readsLogFormat_data()
    {
        QTest::addColumn<QString>("logFormat");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        QTest::newRow("nginx") << "$time_local $upstream_response_time $request_time $status"
                               << QByteArray("01/May/2024:10:00:00 +0000 0.100, 0.100 0.250 200\n"
                                             "01/May/2024:10:00:02 +0000 - 0.750 200")
                               << "0s+250ms 1.5s+750ms";
        QTest::newRow("nginx directive")
            << "log_format timed '$msec|\"$request\"|'\n  '${request_time}s';"
            << QByteArray("1700000000.500|\"GET /a|b\"|0.250s\n1700000002.500|\"GET /\"|0.750s")
            << "0s+250ms 1.5s+750ms";
        QTest::newRow("apache directive") << "LogFormat \"%h %l %u %t \\\"%r\\\" %>s %b \\\"%{Referer}i\\\" "
                                             "\\\"%{User-agent}i\\\" %D\" timed"
                                          << createAccessLog("250000", "750000") << "0s+250ms 2s+750ms";
        QTest::newRow("apache end time with milliseconds")
            << "%{end:%Y-%m-%d %T}t.%{end:msec_frac}t %U%q %{ms}T"
            << QByteArray("2024-05-01 10:00:00.500 /?a 250\n2024-05-01 10:00:02.500 / 750")
            << "0s+250ms 1.5s+750ms";
        QTest::newRow("no time") << "%h %D" << QByteArray("a 1")
                                 << "log-format: there is no time field, such as $time_local, $msec or %t";
        QTest::newRow("adjacent fields") << "$msec$status" << QByteArray("a")
                                         << "log-format: no text separates the fields 'msec' and 'status'";
    }

    void readsLogFormat()
    {
        QFETCH(QString, logFormat);
        QFETCH(QByteArray, bytes);
        TraceOptions options = writeLog(bytes);
        options.logFormat = logFormat;
        QTEST(readRequestsOrError(options), "expected");
    }

    void countsTruncatedRequestAsSkipped()
    {
        JobControl jobControl;
        const QByteArray bytes =
            createAccessLog("0.250", "0.750") + "::1 - - [01/May/2024:10:00:03 +0000] \"GET /";
        QCOMPARE(readTrace(writeLog(bytes), jobControl)->skippedRowCount, 1);
    }

    void mergesFilesInTimeOrder()
    {
        TraceOptions options = writeLog("took_ms,time\n7,1700000002.5\n8,1700000004.5\n", "log");
        options.path += "\n" + writeLog("", "empty").path + "\n" +
                        writeLog("time,took_ms\n1700000000.5,5\n1700000003.5,6\n", "log.1").path;
        JobControl jobControl;
        const std::vector<Trace::Request> expected{{0s, 5ms}, {2s, 7ms}, {3s, 6ms}, {4s, 8ms}};
        QCOMPARE(readTrace(options, jobControl)->requests, expected);
        options.path += "\n" + writeLog("time\n1700000009.5\n", "log.2").path;
        VERIFY_CONTAINS(captureErrorMessage([&] { readTrace(options, jobControl); }),
                        "cannot form one trace");
    }
};

REGISTER_TEST(TraceFormatsTest)
#include "tst_traceformats.moc"
