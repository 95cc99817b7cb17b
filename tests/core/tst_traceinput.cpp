#include "core/base/Files.h"
#include "core/base/LineReader.h"
#include "core/base/StreamSpool.h"
#include "core/io/ScenarioFile.h"
#include "core/io/trace/LocalTimeResolver.h"
#include "core/io/trace/RateTrace.h"
#include "core/io/trace/RowFilter.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <QTemporaryDir>

#include <future>

#include <sys/stat.h>
#include <zlib.h>

using namespace poolscope;

class TraceInputTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

    QString writeInput(const QByteArray& bytes, const QString& name = "input")
    {
        writeFile(directory_.filePath(name), bytes);
        return directory_.filePath(name);
    }

    QByteArray compressBytes(const QByteArray& bytes)
    {
        QFile file(directory_.filePath("compressed"));
        gzFile gzip = gzopen(qPrintable(file.fileName()), "wb");
        gzwrite(gzip, bytes.constData(), static_cast<unsigned>(bytes.size()));
        gzclose(gzip);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static QByteArray readText(const QString& path)
    {
        QByteArray text;
        LineReader lines(path);
        while (const auto line = lines.readLine())
            text.append(*line).append('\n');
        return text;
    }

    Scenario readScenarioText(const QByteArray& text)
    {
        return readScenario(writeInput(text, "a.toml"), ClockMode::Virtual);
    }

    /// The minutes from the first of the comma-separated `times` to each, or the error message.
    static QString resolveTimes(const QString& prefix, const QString& times, const QString& timeZone)
    {
        QStringList minutes;
        const QString error = captureErrorMessage([&] {
            trace::LocalTimeResolver resolver(timeZone);
            std::optional<TimePoint> first;
            for (const QString& text : times.split(',')) {
                trace::InferredFormat<DateOrder> order;
                const TimePoint time = resolver.resolveTimestamp(
                    trace::parseDate((prefix + text + ":00").toStdString(), order).value());
                first = first.value_or(time);
                minutes << QString::number((time - *first) / 1min);
            }
            resolver.checkUnambiguous();
        });
        return error.isEmpty() ? "[" + minutes.join(' ') + "]" : error;
    }

private slots:
    void readsGzipMembers()
    {
        QByteArray text;
        for (int index = 0; index < 50'000; ++index)
            text += QByteArray::number(index * 7919) + (index % 20'000 == 0 ? ",消费者\n" : ",a\n");
        const QByteArray members =
            compressBytes(text.left(1001)) + compressBytes({}) + compressBytes(text.mid(1001));
        QCOMPARE(readText(writeInput(members)), text);
    }

    void rejectsDamagedGzip()
    {
        const QByteArray bytes = compressBytes(QByteArray("1,2\n").repeated(100));
        const auto readError = [&](const QByteArray& damaged) {
            return captureErrorMessage([&] { readText(writeInput(damaged)); });
        };
        for (qsizetype size = 2; size < bytes.size(); ++size)
            VERIFY_CONTAINS(readError(bytes.left(size)), "the gzip data is truncated");
        VERIFY_CONTAINS(readError(bytes.chopped(8) + "12345678"), "the gzip data is corrupt");
        VERIFY_CONTAINS(readError(bytes + "3,4\n"), "the gzip data is corrupt");
        VERIFY_CONTAINS(readError(compressBytes(QByteArray(3 << 20, 'a'))), "limit of 1 MiB");
    }

    void replacesInvalidUtf8AtChunkBoundary()
    {
        const QByteArray padding(65'535, 'a');
        QCOMPARE(readText(writeInput(padding + "\xe9z\n")).mid(padding.size()), "\ufffdz\n");
        QCOMPARE(readText(writeInput(padding + "😀\n")).mid(padding.size()), "😀\n");
    }

    void replaysSpooledPipe()
    {
        const QString path = directory_.filePath("fifo");
        QCOMPARE(mkfifo(qPrintable(path), 0600), 0);
        VERIFY_CONTAINS(captureErrorMessage([&] { readText(path); }), "not a regular file");
        JobControl cancelledControl;
        cancelledControl.cancel();
        QVERIFY_THROWS_EXCEPTION(CancelledError, spoolStream(path, cancelledControl));

        const QByteArray bytes = compressBytes("a\nb\n");
        const auto spoolBytes = [&](std::int64_t maxByteCount) {
            [[maybe_unused]] const auto writer =
                std::async(std::launch::async, [&] { writeFile(path, bytes); });
            return captureErrorMessage([&] { spoolStream(path, {}, maxByteCount); });
        };
        VERIFY_CONTAINS(spoolBytes(5), "limit of 5 bytes");
        QCOMPARE(spoolBytes(bytes.size()), "");
        QCOMPARE(readText(path) + readText(path), "a\nb\na\nb\n");
    }

    void filtersRows()
    {
        const auto selectCells = [](const QString& conditions) {
            const trace::RowFilter filter(conditions);
            QStringList selected;
            for (const std::string_view cell :
                 {"99", "200", " 200.0", "503", "-", "/a?b=1", "9007199254740993"}) {
                if (filter.matchesRow(std::vector(filter.getColumnNames().size(), cell)))
                    selected << toString(cell).trimmed();
            }
            return selected.join(' ');
        };
        QCOMPARE(selectCells("c = 200"), "200 200.0");
        QCOMPARE(selectCells("c==9007199254740992"), "");
        QCOMPARE(selectCells("c!=200\nc!~9"), "503 - /a?b=1");
        QCOMPARE(selectCells("c<200"), "99");
        QCOMPARE(selectCells("c>=200\nc<=503"), "200 200.0 503");
        QCOMPARE(selectCells("c>503"), "9007199254740993");
        QCOMPARE(selectCells("c~b=1"), "/a?b=1");
        QCOMPARE(trace::RowFilter("a b>1\nc~=").getColumnNames(), (QStringList{"a b", "c"}));
        VERIFY_CONTAINS(captureErrorMessage([&] { selectCells("status"); }), "filter takes a column");
        VERIFY_CONTAINS(captureErrorMessage([&] { selectCells("took<1s"); }), "takes a number");
    }

    void resolvesLocalTimes_data()
    {
        QTest::addColumn<QString>("actual");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* name, const char* prefix, const char* times, const char* timeZone,
                               const char* expected) {
            QTest::newRow(name) << resolveTimes(prefix, times, timeZone) << expected;
        };
        const char* autumn = "2025-10-26 ";
        const char* repeatedHour = "01:50,02:20,02:50,02:10,02:40,03:05";
        addRow("midnight", "", "23:58,00:00,23:59,00:01,00:02", "", "[0 2 1 3 4]");
        addRow("midnight, newest first", "", "00:01,00:00,23:59", "", "[0 -1 -2]");
        addRow("long pause", "", "08:00,21:00", "", "[0 780]");
        addRow("elapsed times", "", "20:00,40:00,21:00", "", "[0 1200 60]");
        addRow("unsorted without dates", "", "22:00,03:00,09:00,05:00", "", "day is ambiguous");
        addRow("no zone", autumn, repeatedHour, "", "--time-zone");
        addRow("no zone or date", "", repeatedHour, "", "--time-zone");
        addRow("zone", autumn, repeatedHour, "Europe/Berlin", "[0 30 60 80 110 135]");
        addRow("zone, newest first", autumn, "03:05,02:40,02:10,02:50,02:20,01:50", "Europe/Berlin",
               "[0 -25 -55 -75 -105 -135]");
        addRow("zone, late row", autumn, "01:59,02:30,02:58,02:00,02:59,02:01", "Europe/Berlin",
               "[0 31 59 61 60 62]");
        addRow("spring", "2025-03-30 ", "01:59,03:00", "Europe/Berlin", "[0 1]");
        addRow("as written", autumn, repeatedHour, "UTC", "[0 30 60 20 50 75]");
        addRow("concatenated", "2025-06-03 ", repeatedHour, "", "[0 30 60 20 50 75]");
        addRow("unsorted", autumn, "01:00,05:00,01:10,02:55,02:05,03:00", "", "[0 240 10 115 65 120]");
        addRow("unknown zone", autumn, "01:00", "Berlin", "IANA name");
    }

    void resolvesLocalTimes()
    {
        QFETCH(const QString, actual);
        QFETCH(const QString, expected);
        VERIFY_CONTAINS(actual, expected);
    }

    void selectsTimeRange()
    {
        // One request a minute for an hour. Returns "first minute+count", or the error message.
        const auto selectRange = [](const char* firstCell, const QString& options, Duration duration = 0s) {
            trace::InferredFormat<DateOrder> order;
            const auto date = trace::parseDate(firstCell, order);
            const TimePoint first = date ? date->time : 0s;
            trace::RequestLog log{.records = {}, .timestampPosition = TimestampPosition::End};
            for (int index = 0; index < 60; ++index)
                log.records.push_back({first + index * 1min, duration});
            const QString error = captureErrorMessage([&] {
                trace::TimeRangeFilter(parseScenario(options).settings.trace)
                    .applyTo(log, trace::LogClock::fromTimestamp(firstCell, false));
            });
            return error.isEmpty() ? QString("%1+%2")
                                         .arg((log.records.front().timestamp - first) / 1min)
                                         .arg(log.records.size())
                                   : error;
        };
        const char* zoned = "01/Mar/2025:23:30:00 +0200";
        QCOMPARE(selectRange(zoned, "from=90s to=5m"), "2+3");
        QCOMPARE(selectRange(zoned, "from=23:50 to=00:10"), "20+20");
        QCOMPARE(selectRange(zoned, "from=23:50 to=00:10", 2min), "22+20");
        QCOMPARE(selectRange(zoned, "from=23:00 to=01:00"), "0+60");
        QCOMPARE(selectRange(zoned, "from=2025-03-02"), "30+30");
        QCOMPARE(selectRange(zoned, "to=2025-03-01T21:40Z"), "0+10");
        QCOMPARE(selectRange(zoned, "to=22:40 time-zone=Europe/Berlin"), "0+10");
        QCOMPARE(selectRange("2025-03-01 23:30:00", "from=2025-03-01T23:45"), "15+45");
        QCOMPARE(selectRange("23:30:00", "from=00:15"), "45+15");
        VERIFY_CONTAINS(selectRange(zoned, "from=2h"), "no request is in the range from='2h'");
        VERIFY_CONTAINS(selectRange(zoned, "from=10s to=20s"), "no request");
        VERIFY_CONTAINS(selectRange(zoned, "from=90"), "from takes an offset");
        VERIFY_CONTAINS(selectRange("0", "to=14:00"), "use an offset");
    }

    void drawsArrivalsAtEachRate()
    {
        // The sample at 30 s is missing, and there is a long gap after 60 s.
        const std::vector<trace::RateSample> samples{{0s, 100},  {20s, 400}, {10s, 0},
                                                     {40s, 100}, {50s, 100}, {500s, 200}};
        const Trace curve = trace::buildRateTrace(samples, {}, {}, {});
        for (const auto& [begin, end, expectedCount] :
             std::initializer_list<std::tuple<Duration, Duration, double>>{
                 {0s, 10s, 1000}, {10s, 20s, 0}, {20s, 40s, 8000}, {60s, 500s, 0}, {500s, 600s, 2000}}) {
            const auto count = std::ranges::count_if(curve.requests, [&](const Trace::Request& request) {
                return request.arrival >= begin && request.arrival < end;
            });
            VERIFY_NEAR(static_cast<double>(count), expectedCount, 4 * std::sqrt(expectedCount));
        }
        QVERIFY(std::ranges::is_sorted(curve.requests, {}, &Trace::Request::arrival));
        QVERIFY(*curve.drawRequests(1) == curve.requests);
        QVERIFY(*curve.drawRequests(2) != curve.requests);
        VERIFY_CONTAINS(curve.summary.join(' '), "Gaps with no rate");
        const Trace part =
            trace::buildRateTrace(samples, {}, parseScenario("from=25s to=30s").settings.trace, {});
        VERIFY_NEAR(part.getMeanRate(), 400, 40);
        VERIFY_NEAR(toSeconds(part.getSpan()), 5, 0.05);
    }

    void rejectsInvalidRateCurves()
    {
        const auto buildError = [](const std::vector<trace::RateSample>& samples) {
            return captureErrorMessage([&] { trace::buildRateTrace(samples, {}, {}, {}); });
        };
        VERIFY_CONTAINS(buildError({{0s, 1}}), "two rows");
        VERIFY_CONTAINS(buildError({{0s, 1}, {0s, 2}, {1s, 1}}), "same timestamp");
        VERIFY_CONTAINS(buildError({{0s, 0}, {1s, 0}}), "less than one request");
        VERIFY_CONTAINS(buildError({{0s, 1e6}, {1h, 1e6}}), "limit of 20,000,000");
    }

    void appliesTraceDefaultsToFormat2()
    {
        const QByteArray header = "format = 2\ntrace = 'a.log'\n";
        Scenario scenario = readScenarioText(header);
        QCOMPARE(scenario.settings.buffer, maxBufferCapacity);
        QCOMPARE(scenario.getOptions().size(), 2);
        VERIFY_CONTAINS(captureErrorMessage([&] { scenario.setTrace(std::make_shared<Trace>()); }), "--work");
        QCOMPARE(readScenarioText(serializeScenario(scenario, directory_.filePath("a.toml"))).settings,
                 scenario.settings);

        scenario = readScenarioText(header + "buffer = 32\nwork = 'exp:250ms'\nstamps = 'start'");
        QCOMPARE(scenario.settings.trace.workColumn, noWorkColumn);
        QCOMPARE(scenario.settings.trace.timestampPosition, TimestampPosition::Start);
        VERIFY_CONTAINS(scenario.getCommandLine(), "--work exp:250ms --buffer 32");
        QCOMPARE(readScenarioText(serializeScenario(scenario, directory_.filePath("a.toml"))).settings,
                 scenario.settings);
        VERIFY_CONTAINS(
            captureErrorMessage([&] { readScenarioText(header + "work = '1s'\nwork-column = 'took'"); }),
            "a.toml:3: work and work-column");
    }

    void migratesFormat1Trace()
    {
        const QByteArray header = "format = 1\ntrace = 'a.log'\n";
        Scenario scenario = readScenarioText(header + "stamps = 'start'");
        QCOMPARE(scenario.settings.buffer, 32);
        QCOMPARE(scenario.settings.trace.timestampPosition, TimestampPosition::Auto);
        scenario.setTrace(std::make_shared<Trace>());
        QCOMPARE(scenario.getMeanWorkSeconds(), 0.25);

        for (const bool hasDurations : {true, false}) {
            scenario = readScenarioText(header + "buffer = 7\nwork = '3s'");
            QCOMPARE(scenario.settings.trace.workColumn, "");
            const auto log = std::make_shared<Trace>();
            log->hasWork = hasDurations;
            scenario.setTrace(log);
            const Scenario saved =
                readScenarioText(serializeScenario(scenario, directory_.filePath("a.toml")));
            QCOMPARE(saved.settings.buffer, 7);
            QCOMPARE(saved.settings.trace.workColumn, hasDurations ? "" : noWorkColumn);
            QCOMPARE(saved.settings.work.getMeanSeconds(), hasDurations ? 0.25 : 3);
        }
    }

    void savesListsButNotStreams()
    {
        const Scenario scenario =
            readScenarioText("format = 2\ntrace = ['a.log', 'b.log']\nfilter = ['a=1', 'b~2']");
        const QByteArray saved = serializeScenario(scenario, directory_.filePath("a.toml"));
        VERIFY_CONTAINS(saved, "trace = [\n    \"a.log\",\n    \"b.log\",\n]\n");
        QCOMPARE(readScenarioText(saved).settings, scenario.settings);
        VERIFY_CONTAINS(scenario.getCommandLine(), "b.log --filter a=1 --filter 'b~2'");
        VERIFY_CONTAINS(captureErrorMessage([&] { serializeScenario(parseScenario("trace=-"), "a.toml"); }),
                        "standard input");
    }
};

REGISTER_TEST(TraceInputTest)
#include "tst_traceinput.moc"
