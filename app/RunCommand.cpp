#include "app/Commands.h"
#include "app/Console.h"
#include "app/ImageExport.h"
#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Formatting.h"
#include "core/engine/Engine.h"
#include "core/engine/Simulation.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/MetricScope.h"
#include "core/report/RunReport.h"
#include "core/report/TimeSeriesCsv.h"
#include "ui/render/RunCharts.h"

#include <thread>

namespace poolscope {
namespace {

struct RunResult {
    Snapshot finalSnapshot;
    TimeSeries timeSeries;
};

RunResult runSimulation(const Scenario& scenario, RecordingLevel recordingLevel, JobControl& jobControl)
{
    Simulation simulation(scenario, recordingLevel);
    simulation.runToEnd(jobControl);
    RunResult result{simulation.getSnapshot(), simulation.takeTimeSeries()};
    result.finalSnapshot.state = simulation.hasEnded() ? Snapshot::State::Finished : Snapshot::State::Paused;
    return result;
}

RunResult runOnThreads(const Scenario& scenario, RecordingLevel recordingLevel, JobControl& jobControl)
{
    const auto engine = Engine::start(scenario, recordingLevel);
    bool hasProducerLagged = false;
    while (true) {
        std::this_thread::sleep_for(25ms);
        if (jobControl.isCancelled())
            engine->setPaused(true);
        Snapshot snapshot = engine->getSnapshot();
        hasProducerLagged = hasProducerLagged || snapshot.isProducerLagging;
        jobControl.reportProgress(std::min(1.0, computeRatio(snapshot.now, scenario.getExpectedLength())));
        if (snapshot.state == Snapshot::State::Failed)
            throw JobError(snapshot.errorMessage);
        if (snapshot.state == Snapshot::State::Running)
            continue;
        if (hasProducerLagged)
            printNote(
                QString("This machine could not keep to the producer's schedule: it achieved %1 items/s.")
                    .arg(formatValue(snapshot.report.computeRate(snapshot.report.counts.produced))));
        snapshot.isProducerLagging = hasProducerLagged;
        return {snapshot, engine->takeTimeSeries()};
    }
}

void reportIneffectiveEvents(const Scenario& scenario)
{
    for (const TimelineEvent& event : scenario.timeline) {
        if (scenario.isSuppliedByTrace(event.name))
            printNote(QString("%1 has no effect, because the trace supplies that parameter.")
                          .arg(event.toString()));
        else if (scenario.settings.duration && event.time > *scenario.settings.duration)
            printNote(QString("%1 has no effect, because the run ends at %2; see --duration.")
                          .arg(event.toString(), serializeValue(*scenario.settings.duration)));
        else if (scenario.settings.duration && event.getEndTime() > *scenario.settings.duration)
            printNote(QString("%1 does not reach its value, because the run ends at %2; see --duration.")
                          .arg(event.toString(), serializeValue(*scenario.settings.duration)));
    }
}

int executeRun(const CommandLine& commandLine)
{
    Scenario scenario = commandLine.readScenarioOptions(ClockMode::Virtual);
    if (!scenario.settings.duration && !scenario.settings.hasTrace())
        scenario.settings.duration = 60s;
    scenario.validate();
    const QString imagePath = getSnapshotPath(commandLine, scenario);
    const QString csvPath = commandLine.getOutputPath("csv", scenario);

    loadTrace(scenario);
    validateTargets(scenario, scenario.targets, MetricScope::SingleRun);
    if (scenario.settings.clock == ClockMode::Virtual)
        rejectIfOverOneDay(estimateItemCount(scenario), 1);
    reportIneffectiveEvents(scenario);

    RunResult result;
    runWithProgress("Running", [&](JobControl& jobControl) {
        const RecordingLevel recordingLevel = imagePath.isEmpty() && csvPath.isEmpty()
                                                  ? RecordingLevel::MetricsOnly
                                                  : RecordingLevel::TimeSeries;
        result = (scenario.settings.clock == ClockMode::Real ? runOnThreads : runSimulation)(
            scenario, recordingLevel, jobControl);
    });

    if (result.finalSnapshot.state == Snapshot::State::Finished &&
        result.finalSnapshot.now < scenario.settings.warmup)
        throw InputError(
            QString("--warmup: the trace ends after %1, within the warm-up, which leaves nothing to measure")
                .arg(formatValue(result.finalSnapshot.now)));
    const Snapshot& snapshot = result.finalSnapshot;
    const std::optional<RunVerdict> verdict = evaluateRun(scenario, snapshot);
    const auto checkHasResults = [&](const QString& path) {
        if (snapshot.state != Snapshot::State::Finished && snapshot.report.measured <= 0ns)
            throw JobError(path +
                           " was not written, because the run was interrupted before measurement began");
    };
    // Files come first, because SIGPIPE on standard output terminates the process.
    writeOutputs({[&] {
                      if (csvPath.isEmpty())
                          return;
                      checkHasResults(csvPath);
                      writeFile(csvPath, toCsv(result.timeSeries));
                  },
                  [&] {
                      if (imagePath.isEmpty())
                          return;
                      checkHasResults(imagePath);
                      writeSnapshot(createRunPage(scenario, snapshot, result.timeSeries, {0ns, snapshot.now}),
                                    imagePath);
                  },
                  [&] {
                      if (commandLine.hasOption("json"))
                          printOutput(formatRunJson(scenario, snapshot, verdict));
                      else
                          commandLine.printTextReport(formatRunText(scenario, snapshot, verdict));
                  }});
    return verdict && !verdict->hasPassed() ? 1 : 0;
}

} // namespace

Command createRunCommand()
{
    return {"run",
            "Run a scenario, print its metrics, and exit with 1 if it fails a target.",
            {getTargetOption(),
             getJsonOption(),
             getSnapshotOption(),
             {"csv", "FILE",
              "Write the time series. With -, it goes to standard output and the report to standard error."}},
            true,
            executeRun};
}

} // namespace poolscope
