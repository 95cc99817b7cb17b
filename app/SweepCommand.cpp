#include "app/Commands.h"
#include "app/Console.h"
#include "app/ExperimentOptions.h"
#include "app/ImageExport.h"
#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Formatting.h"
#include "core/experiment/MetricScope.h"
#include "core/report/EvaluationCsv.h"
#include "core/report/RunReport.h"
#include "ui/render/SweepCharts.h"

#include <QJsonArray>

#include <algorithm>

namespace poolscope {
namespace {

QJsonObject formatSweepJson(const Sweep& sweep, const Scenario& scenario)
{
    QJsonArray rows;
    const Sweep::Cells cells = sweep.getCells();
    for (int cellIndex = 0; cellIndex < std::ssize(cells); ++cellIndex) {
        if (!cells[cellIndex])
            continue;
        const Evaluation& cell = *cells[cellIndex];
        QJsonObject row{{"runs", cell.replicationCount},
                        {"settled", !cell.isUnstable},
                        {"verdict", sweep.getTargets().empty() ? QJsonValue() : getName(cell.verdict)}};
        for (int i = 0; const QString& value : sweep.getCellValues(cellIndex))
            row[sweep.getAxes()[i++].parameter->name] = value;
        for (const Metric& metric : getMetrics())
            row[metric.name] = toJson(cell[metric]);
        for (const Metric* metric : sweep.getClassMetrics())
            row[metric->name] = toJson(cell[*metric]);
        rows << row;
    }
    return {{"cells", rows}, {"trace", formatTraceJson(scenario)}};
}

void reportMissingCells(const Sweep& sweep, bool isInterrupted)
{
    for (const QString& error : sweep.getCellErrors())
        printNote("poolscope: cell " + error);
    const Sweep::Cells cells = sweep.getCells();
    const auto finishedCount = std::ssize(cells) - std::ranges::count(cells, nullptr);
    if (finishedCount < std::ssize(cells))
        printNote(QString("%1: %2 of %3 cells finished%4.")
                      .arg(isInterrupted ? "Stopped early" : "Incomplete", formatInteger(finishedCount),
                           formatInteger(std::ssize(cells)),
                           finishedCount == 0 ? ", so no file was written" : ""));
}

int executeSweep(const CommandLine& commandLine)
{
    Scenario scenario = readExperimentScenario(commandLine);
    std::vector<SweepAxis> axes;
    for (const QString& text : commandLine.getValues("vary"))
        axes.push_back(runWithErrorContext("--vary", [&] { return SweepAxis::parse(text); }));
    if (axes.empty())
        throw InputError("sweep requires --vary, such as max-work=4..16");
    const Targets& targets = scenario.targets;
    const Metric* metric = targets.empty() ? &getMetric("wait.p99") : targets.front().metric;
    if (commandLine.hasOption("figure"))
        metric = runWithErrorContext("--figure", [&] { return &getMetric(commandLine.getValue("figure")); });
    const int itemCount = commandLine.getInteger("items", 100, 1'000'000'000, Sweep::defaultItemCount);
    const int threadCount = commandLine.getThreads();
    const QString imagePath = getSnapshotPath(commandLine, scenario);
    const QString csvPath = commandLine.getOutputPath("csv", scenario);
    if (!imagePath.isEmpty() && axes.size() > 2)
        throw InputError(
            QString("--snapshot supports at most 2 --vary options, but %1 were given").arg(axes.size()));
    if (std::ranges::any_of(axes, [](const SweepAxis& axis) { return axis.parameter->name == "work"; }))
        scenario.isWorkUnset = false;
    loadExperimentTrace(commandLine, scenario);
    validateTargets(scenario, targets);
    if (const QString obstacle = findMetricObstacle(scenario, *metric); !obstacle.isEmpty())
        throw InputError("--figure: " + obstacle);

    const auto sweep = runWithErrorContext(
        "--vary", [&] { return std::make_shared<Sweep>(scenario, axes, targets, itemCount); });
    bool isInterrupted = false;
    try {
        runWithProgress("Sweeping", [&](JobControl& jobControl) { sweep->run(threadCount, jobControl); });
    } catch (const CancelledError&) {
        isInterrupted = true;
    } catch (const JobError&) {
        if (sweep->getCellErrors().isEmpty())
            throw;
    }
    const bool hasResults =
        std::ranges::any_of(sweep->getCells(), [](const auto& cell) { return cell != nullptr; });
    // Files come first, because SIGPIPE on standard output or standard error terminates the process.
    writeOutputs({[&] {
                      if (hasResults && !csvPath.isEmpty())
                          writeFile(csvPath, toCsv(*sweep));
                  },
                  [&] {
                      if (hasResults && !imagePath.isEmpty())
                          writeSnapshot(createSweepPage(sweep, *metric), imagePath);
                  },
                  [&] {
                      if (commandLine.hasOption("json"))
                          printOutput(formatSweepJson(*sweep, scenario));
                      else if (hasResults && csvPath.isEmpty())
                          commandLine.printTextReport(QString::fromUtf8(toCsv(*sweep)));
                  },
                  [&] { reportMissingCells(*sweep, isInterrupted); }});
    return std::ranges::contains(sweep->getCells(), nullptr) ? 1 : 0;
}

} // namespace

Command createSweepCommand()
{
    return {
        "sweep",
        "Run a grid of settings, and write one CSV row for each cell.",
        {{"vary", "RANGE",
          "max-work=4..16, rate=10..100:7 (seven values) or buffer=0,8,64. May be repeated, up to 10,000 "
          "cells."},
         getTargetOption(),
         {"items", "N",
          "Items to simulate in each cell, or more if its verdict needs them. Default: 100000."},
         {"figure", "NAME", "The metric of the snapshot. Default: the first target's metric, or wait.p99."},
         getSnapshotOption(),
         {"csv", "FILE", "Write the rows to FILE. Default: -, which is standard output."},
         getThreadsOption(),
         getJsonOption()},
        true,
        executeSweep};
}

} // namespace poolscope
