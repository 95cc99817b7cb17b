// Real threads, beside one QThreadPool::start for each item.

#include "core/engine/Engine.h"
#include "core/engine/Simulation.h"
#include "tests/support/Scenarios.h"

#include <QThreadPool>

#include <benchmark/benchmark.h>

#include <mutex>
#include <thread>

using namespace poolscope;

namespace {

Report runToEnd(const QString& options)
{
    const auto engine =
        Engine::start(parseScenario("clock=real " + options), RecordingLevel::TimeSeriesAndActivity);
    while (engine->getSnapshot().state == Snapshot::State::Running)
        std::this_thread::sleep_for(16ms);
    return engine->getSnapshot().report;
}

void startPerItem(benchmark::State& state)
{
    constexpr int items = 3'000'000;
    for ([[maybe_unused]] auto iteration : state) {
        QThreadPool pool;
        pool.setMaxThreadCount(6);
        std::atomic<int> done = 0;
        for (int i = 0; i < items; ++i)
            pool.start([&done] { ++done; });
        pool.waitForDone();
    }
    state.SetItemsProcessed(state.iterations() * items);
}
BENCHMARK(startPerItem)->UseRealTime()->Unit(benchmark::kMillisecond);

/// Sends the items of one seed to a real QThreadPool, and reports its figures beside those of the model.
void compareWithQThreadPool(benchmark::State& state)
{
    using Clock = std::chrono::steady_clock;
    auto trace = std::make_shared<Trace>();
    trace->hasWork = true;
    for (Producer producer(parseScenario("rate=40 work=lognormal:80ms..400ms"));
         producer.getNextArrivalTime() < 30s;) {
        const Item item = producer.createScheduledItem();
        // The traffic triples for three seconds, which overloads the pool.
        const TimePoint time = item.creationTime;
        trace->requests.push_back({time - std::clamp<Duration>(time - 5s, 0s, 9s) * 2 / 3, item.work});
    }
    for (const TimePoint first = trace->requests.front().arrival; Trace::Request& request : trace->requests)
        request.arrival -= first;
    Scenario scenario = parseScenario(
        "pool=grow-first min-workers=0 max-work=8 idle-timeout=200ms buffer=100000 trace=in-memory");
    scenario.trace = trace;
    const Report predicted = simulate(scenario, {});

    for ([[maybe_unused]] auto iteration : state) {
        QThreadPool pool;
        pool.setMaxThreadCount(8);
        pool.setExpiryTimeout(200);
        std::mutex mutex;
        Histogram waits;
        const Clock::time_point start = Clock::now();
        for (const Trace::Request& request : trace->requests) {
            std::this_thread::sleep_until(start + request.arrival);
            pool.start([&, request] {
                const Clock::time_point begin = Clock::now();
                std::this_thread::sleep_until(begin + request.work);
                const std::scoped_lock lock(mutex);
                waits.add(begin - start - request.arrival);
            });
        }
        pool.waitForDone();
        state.counters["measured_wait_mean_ms"] = 1e3 * toSeconds(waits.getMean());
        state.counters["measured_wait_p99_ms"] = 1e3 * toSeconds(waits.getPercentile(0.99));
    }
    state.counters["predicted_wait_mean_ms"] = 1e3 * toSeconds(predicted.wait->mean);
    state.counters["predicted_wait_p99_ms"] = 1e3 * toSeconds(predicted.wait->p99);
}
BENCHMARK(compareWithQThreadPool)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

void runZeroWork(benchmark::State& state, const char* supply)
{
    std::int64_t items = 0;
    for ([[maybe_unused]] auto iteration : state)
        items += runToEnd(QString("work=0s max-work=6 duration=2s ") + supply)
                     .counts.outcomes[ItemOutcome::Completed];
    state.SetItemsProcessed(items);
}
BENCHMARK_CAPTURE(runZeroWork, backlog, "arrivals=backlog")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(runZeroWork, producer, "rate=10000000 buffer=100000 overflow=block")
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void measureAchievedRate(benchmark::State& state)
{
    for ([[maybe_unused]] auto iteration : state) {
        const Report report = runToEnd(
            QString("arrivals=steady work=exp:1ms max-work=64 duration=2s rate=%1").arg(state.range()));
        state.counters["share_of_P"] =
            report.computeRate(report.counts.produced) / static_cast<double>(state.range());
    }
}
BENCHMARK(measureAchievedRate)
    ->RangeMultiplier(10)
    ->Range(1000, 10'000'000)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

void stopWithLongWork(benchmark::State& state)
{
    for ([[maybe_unused]] auto iteration : state) {
        state.PauseTiming();
        auto engine = Engine::start(
            parseScenario(
                QString("clock=real rate=100000 work=1h overflow=block max-work=%1").arg(state.range())),
            RecordingLevel::TimeSeriesAndActivity);
        while (engine->getSnapshot().gauges[GaugeId::Working] < state.range())
            std::this_thread::sleep_for(1ms);
        state.ResumeTiming();
        engine.reset();
    }
}
BENCHMARK(stopWithLongWork)->Arg(6)->Arg(1024)->Iterations(5)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
