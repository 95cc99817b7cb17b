// Virtual time, in items a second on one core, beside the plain event loop that a programmer would write
// first.

#include "core/engine/Simulation.h"
#include "tests/support/Scenarios.h"

#include <benchmark/benchmark.h>

#include <queue>
#include <random>

using namespace poolscope;

namespace {

/// The reference job with a binary heap and the standard library's draws, keeping only the mean wait.
void runPlainHeapLoop(benchmark::State& state)
{
    constexpr double duration = 1000 * 3600.0;
    std::int64_t items = 0;
    for ([[maybe_unused]] auto iteration : state) {
        std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
        std::exponential_distribution<> gap(7.6);
        std::exponential_distribution<> work(1.0);
        std::priority_queue<double, std::vector<double>, std::greater<>> ends;
        std::queue<double> buffer;
        double waited = 0;
        for (double arrival = gap(random); arrival < duration;) {
            if (ends.empty() || arrival < ends.top()) {
                ++items;
                if (ends.size() < 8)
                    ends.push(arrival + work(random));
                else if (buffer.size() < 64)
                    buffer.push(arrival);
                arrival += gap(random);
                continue;
            }
            const double now = ends.top();
            ends.pop();
            if (!buffer.empty()) {
                waited += now - buffer.front();
                buffer.pop();
                ends.push(now + work(random));
            }
        }
        benchmark::DoNotOptimize(waited);
    }
    state.SetItemsProcessed(items);
}
BENCHMARK(runPlainHeapLoop)->Unit(benchmark::kMillisecond);

/// The reference job, with `options` laid over it.
void simulateShape(benchmark::State& state, const QString& options,
                   RecordingLevel recordingLevel = RecordingLevel::MetricsOnly)
{
    const Scenario scenario =
        parseScenario(QString("rate=7.6 work=exp:1s max-work=8 buffer=64 duration=200h ") + options);
    std::int64_t items = 0;
    for ([[maybe_unused]] auto iteration : state) {
        JobControl jobControl;
        Simulation simulation(scenario, recordingLevel);
        simulation.runToEnd(jobControl);
        items += simulation.getReport().counts.produced;
    }
    state.SetItemsProcessed(items);
}

QString describeClasses(bool hasPriorities)
{
    QStringList classes;
    for (int i = 0; i < 16; ++i)
        classes << QString("c%1:work=exp:1s,priority=%2").arg(i).arg(hasPriorities ? i % 4 : 0);
    return "pool=fixed class=" + classes.join('\n');
}

/// The reference job with the article's instructions in an edited text, which is interpreted.
void simulateEditedScheme(benchmark::State& state)
{
    Scenario scenario = parseScenario("rate=7.6 work=exp:1s max-work=8 buffer=64 duration=1000h");
    scenario.settings.scheme =
        scheme::SchemeProgram::parse(scenario.settings.scheme.getSource() + "# edited");
    std::int64_t items = 0;
    for ([[maybe_unused]] auto iteration : state)
        items += simulate(scenario, {}).counts.produced;
    state.SetItemsProcessed(items);
}
BENCHMARK(simulateEditedScheme)->Unit(benchmark::kMillisecond);

#define SHAPE(name, ...) BENCHMARK_CAPTURE(simulateShape, name, __VA_ARGS__)->Unit(benchmark::kMillisecond)
SHAPE(reference, "duration=1000h");
SHAPE(withHistory, "duration=1000h", RecordingLevel::TimeSeries);
SHAPE(withLanes, "duration=1000h", RecordingLevel::TimeSeriesAndActivity);
SHAPE(repairedScheme, "duration=1000h scheme=repaired");
SHAPE(halfLoad, "rate=4");
SHAPE(overload, "rate=16");
SHAPE(ttl, "ttl=2s");
SHAPE(throttling, "rate=10 overflow=block");
SHAPE(fetch, "fetch=exp:50ms");
SHAPE(maxWait8, "max-wait=8");
SHAPE(maxWait8Fetch, "max-wait=8 fetch=exp:500ms");
SHAPE(lognormal, "work=lognormal:600ms..6s");
SHAPE(bursts, "arrivals=burst:20");
SHAPE(backlog, "arrivals=backlog fetch=uniform:20ms..220ms");
SHAPE(retries, "ttl=3s retries=2 order=adaptive");
SHAPE(fixed, "pool=fixed duration=1000h");
SHAPE(queueFirst, "pool=queue-first min-workers=4 idle-timeout=2s");
SHAPE(growFirst, "pool=grow-first idle-timeout=1s spawn-time=100ms");
SHAPE(autoscale, "pool=autoscale autoscale-target=1 autoscale-window=30s spawn-time=5s");
SHAPE(callerRuns, "pool=fixed buffer=8 overflow=caller-runs");
SHAPE(cores, "pool=fixed max-work=32 cores=8");
SHAPE(connections, "pool=fixed max-work=16 connections=8");
SHAPE(connectionsForHalf, "pool=fixed max-work=16 connections=4 connection-fraction=50%");
SHAPE(growFirst1000, "pool=grow-first rate=950 max-work=1000 idle-timeout=1s idle-order=lifo duration=2h");
SHAPE(resources1000, "pool=fixed rate=950 max-work=1000 cores=990 connections=980 duration=2h");
SHAPE(closedLoop, "arrivals=closed:50 think=exp:5s");
SHAPE(classes16, describeClasses(false));
SHAPE(classes16WithPriorities, describeClasses(true));
SHAPE(workers1000, "rate=950 max-work=1000 duration=2h");
SHAPE(workers65536, "rate=62000 max-work=65536 duration=100s");
SHAPE(fullBuffer, "rate=16 buffer=10000000 duration=600h");

} // namespace

BENCHMARK_MAIN();
