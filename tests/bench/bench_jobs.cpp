// Benchmarks of long-running jobs: model checking, trace reading, sizing and sweeps.

#include "core/checker/StateSearch.h"
#include "core/experiment/Sizing.h"
#include "core/experiment/Sweep.h"
#include "core/io/trace/TraceReader.h"
#include "tests/support/Scenarios.h"

#include <QDateTime>
#include <QTemporaryFile>

#include <benchmark/benchmark.h>

#include <future>

using namespace poolscope;

namespace {

#define ONCE Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond)

void checkStates(benchmark::State& state, int limit, bool preempt)
{
    JobControl jobControl;
    for ([[maybe_unused]] auto iteration : state)
        state.counters["states"] =
            static_cast<double>(checker::searchStates({{limit, limit}, preempt}, jobControl).stateCount);
}
BENCHMARK_CAPTURE(checkStates, limits64, 64, false)->ONCE;
BENCHMARK_CAPTURE(checkStates, limits8Preempt, 8, true)->ONCE;

/// Compiles and checks the article's program with line `state.range(0)` disabled, or none for 0.
void checkSchemeEdit(benchmark::State& state)
{
    QStringList lines = scheme::SchemeProgram().getLines();
    if (state.range(0) > 0)
        lines[state.range(0) - 1].prepend("# ");
    JobControl jobControl;
    for ([[maybe_unused]] auto iteration : state)
        state.counters["states"] = static_cast<double>(
            checker::searchStates({{4, 4}, true, scheme::SchemeProgram::parse(lines.join('\n'))}, jobControl)
                .stateCount);
}
BENCHMARK(checkSchemeEdit)->DenseRange(0, 8)->ONCE;

/// Placeholders in `rowTemplate`: %1 epoch time in ms, %2 ISO time, %3 access log time, %4 duration.
void readMillionRows(benchmark::State& state, const char* header, const char* rowTemplate,
                     const char* workColumn = "")
{
    QTemporaryFile file;
    if (!file.open())
        return state.SkipWithError("cannot write a trace");
    file.write(header);
    RandomEngine random(1, RandomStreamId::Work);
    for (qint64 i = 0; i < 1'000'000; ++i) {
        const auto time =
            QDateTime::fromMSecsSinceEpoch(1'700'000'000'000 + 5 * i + static_cast<qint64>(random() % 2000))
                .toUTC();
        QByteArray line = QByteArray(rowTemplate)
                              .replace("%1", QByteArray::number(time.toMSecsSinceEpoch()))
                              .replace("%4", QByteArray::number(static_cast<int>(100 + random() % 900)));
        if (line.contains("%2"))
            line.replace("%2", time.toString(Qt::ISODateWithMs).toUtf8());
        if (line.contains("%3"))
            line.replace("%3", time.toString("dd/MMM/yyyy:HH:mm:ss +0000").toUtf8());
        file.write(line);
    }
    file.flush();
    TraceOptions options;
    options.path = file.fileName();
    options.workColumn = workColumn;
    JobControl jobControl;
    for ([[maybe_unused]] auto iteration : state)
        state.counters["rows"] = static_cast<double>(readTrace(options, jobControl)->requests.size());
}
BENCHMARK_CAPTURE(
    readMillionRows, jmeter,
    "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,failureMessage,bytes,"
    "URL,Latency\n",
    "%1,%4,Get the basket,200,OK,Thread Group 1-17,text,true,,18342,https://example.org/basket,12\n")
    ->ONCE;
BENCHMARK_CAPTURE(readMillionRows, isoCsv, "time,took_ms\r\n", "%2,%4.5\r\n", "took_ms")->ONCE;
BENCHMARK_CAPTURE(readMillionRows, jsonLines, "",
                  "{\"time\":\"%2\",\"path\":\"/basket\",\"status\":200,\"took_ms\":%4}\n", "took_ms")
    ->ONCE;
BENCHMARK_CAPTURE(
    readMillionRows, nginx, "",
    "127.0.0.1 - - [%3] \"GET /basket HTTP/1.1\" 200 12 \"-\" \"Mozilla/5.0 (X11; Linux x86_64)\" 0.%4\n")
    ->ONCE;

#define READ(name, ...) BENCHMARK_CAPTURE(readMillionRows, name, __VA_ARGS__)->ONCE
READ(jmeterXml, "<?xml version=\"1.0\"?>\n<testResults>\n",
     R"(<httpSample t="%4" lt="12" ts="%1" s="true" lb="Get the basket" rc="200" rm="OK" tn="Users 1-17"/>)"
     "\n");
READ(jsonArray, "[", R"({"time":"%2","path":"/basket","status":200,"took_ms":%4},)");
READ(
    k6Json, "",
    R"({"metric":"http_req_duration","type":"Point","data":{"time":"%2","value":%4.25,"tags":{"status":"200"}}})"
    "\n");
READ(envoy, "",
     R"([%2] "GET /basket HTTP/1.1" 200 - 0 600 %4 %4 "-" "curl/8.5" "3f2c" "shop" "10.0.0.2:8080")"
     "\n");
READ(ltsv, "", "time:[%3]\tmethod:GET\turi:/basket\tstatus:200\tapptime:0.%4\n");

/// The whole answer: the search, the current size, the curve and the headroom.
void sizePool(benchmark::State& state, bool allowsFormulas, const char* specification, const char* target,
              const char* parameterName = "max-work")
{
    JobControl jobControl;
    const SizingRequest request{.scenario = parseScenario(specification),
                                .targets = {Target::parse(target)},
                                .parameter = &getParameter(parameterName),
                                .allowsFormulas = allowsFormulas};
    for ([[maybe_unused]] auto iteration : state)
        state.counters["size"] = findSize(request, jobControl).answer.value_or(-1);
}
#define SIZE(name, ...) BENCHMARK_CAPTURE(sizePool, name, __VA_ARGS__)->ONCE
SIZE(formulaWorkers, true, "rate=5000 work=exp:1s buffer=1000000", "wait.p99<=500ms");
SIZE(formulaBuffer, true, "rate=98 work=exp:10ms max-work=1", "loss<=0.001%", "buffer");
SIZE(formulaFixedWork, true, "rate=99 work=10ms max-work=1", "loss<=0.001%", "buffer");
SIZE(ordinaryWorkers, true, "rate=60 work=lognormal:100ms..1s buffer=1000", "wait.p99<=50ms");
SIZE(ordinaryBuffer, true, "rate=22 work=uniform:0s..500ms", "loss<=0.1%", "buffer");
SIZE(ordinaryThousandWorkers, true, "rate=5000 work=lognormal:120ms..1s buffer=1000", "wait.p99<=20ms");
SIZE(hardHeavyTail, false, "rate=100 work=lognormal:20ms..20s buffer=100000", "wait.p99<=100ms");
SIZE(hardNearCapacity, false, "rate=23.9 buffer=1000000", "wait.p99<=30s");
SIZE(hardRareLoss, false, "rate=98 work=exp:10ms max-work=1", "loss<=0.001%", "buffer");
SIZE(hardCollapse, false, "rate=5000 work=exp:10ms ttl=110ms stale=work retries=3 buffer=10000",
     "loss<=0.1%");
SIZE(hardImpliedLoss, false, "rate=1000 work=exp:100ms", "wait.p99<=500ms");

Sweep createSweep()
{
    return {parseScenario(""), {SweepAxis::parse("max-work=1..32"), SweepAxis::parse("buffer=0..31")}, {}};
}

/// 32 by 32 cells of 100,000 items. The benchmark argument is the thread count.
void runSweep(benchmark::State& state)
{
    JobControl jobControl;
    for ([[maybe_unused]] auto iteration : state)
        createSweep().run(static_cast<int>(state.range()), jobControl);
    state.SetItemsProcessed(std::int64_t{32} * 32 * Sweep::defaultItemCount);
}
BENCHMARK(runSweep)->DenseRange(1, 2)->ONCE;

/// Measures until every eighth row and column is computed, which colors the whole heat map.
void renderFirstSweepImage(benchmark::State& state)
{
    for ([[maybe_unused]] auto iteration : state) {
        Sweep sweep = createSweep();
        JobControl jobControl;
        const auto future = std::async(std::launch::async, [&] { sweep.run(0, jobControl); });
        while (jobControl.getProgress() < 16.0 / 1024)
            std::this_thread::sleep_for(1ms);
        jobControl.cancel();
        future.wait();
    }
}
BENCHMARK(renderFirstSweepImage)->ONCE;

} // namespace

BENCHMARK_MAIN();
