#include "app/Commands.h"
#include "app/Console.h"
#include "app/ExperimentOptions.h"
#include "app/ImageExport.h"
#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/report/RunReport.h"
#include "core/report/SizingReport.h"
#include "core/report/TextTable.h"
#include "ui/render/SizingPage.h"

#include <QJsonArray>

namespace poolscope {
namespace {

template <class Number>
QJsonValue toJsonOrNull(const std::optional<Number>& number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

QJsonObject formatEvaluationJson(double size, const Evaluation& evaluation, const SizingReport& report)
{
    const bool isFormula = evaluation.method == Evaluation::Method::Formula;
    QJsonObject json{
        {"size", size},
        {"verdict", getName(evaluation.verdict)},
        {"settled", !evaluation.isUnstable},
        {"runs", evaluation.replicationCount},
        {"formula", isFormula ? evaluation.formulaName : QJsonValue()},
        {"time_to_collapse_s", toJson(evaluation.secondsToCollapse.value_or(ConfidenceInterval()))}};
    for (const Metric* metric : report.metrics)
        json[metric->name] = toJson(evaluation[*metric]);
    return json;
}

QString toJsonKey(const Parameter& parameter)
{
    return QString(parameter.name).replace('-', '_');
}

QJsonObject formatPairJson(const SizingRequest& request, const PairResult& pair)
{
    const QString firstKey = toJsonKey(*request.parameter);
    const QString secondKey = toJsonKey(*request.second->parameter);
    QJsonArray candidates;
    for (const auto& [firstValue, secondValue, cost] : pair.candidates)
        candidates << QJsonObject{{firstKey, firstValue}, {secondKey, secondValue}, {"cost", cost}};
    return {{"unit_costs", QJsonObject{{firstKey, request.unitCost}, {secondKey, request.second->unitCost}}},
            {"candidates", candidates},
            {"decided", pair.isDecided}};
}

QJsonObject formatSizeJson(const SizingRequest& request, const SizingResult& result,
                           const SizingReport& report)
{
    const Settings& settings = request.scenario.settings;
    const auto& undecided = result.undecidedRange;
    QJsonObject json{
        {"max_work", settings.maxWork},
        {"buffer", settings.buffer},
        {"max_wait", settings.maxWait},
        {"find", request.parameter->name},
        {"found", result.answer.has_value()},
        {"p_over_c", request.scenario.getLoad()},
        {"headline", report.headline},
        {"remarks", QJsonArray::fromStringList(report.remarks + report.method + report.traceSummary)},
        {"configuration", QJsonArray::fromStringList(report.configuration)},
        {"answer", QJsonValue()},
        {"current", QJsonObject{{"size", result.currentValue}}},
        {"headroom", toJsonOrNull(result.headroom)},
        {"undecided", undecided ? QJsonArray{undecided->first, undecided->second} : QJsonValue()},
        {"metastable", result.isMetastable},
        {"recovering_max_work", toJsonOrNull(result.recoveringMaxWork)},
        {"budget_exhausted", result.isBudgetExhausted},
        {"trace", formatTraceJson(request.scenario)},
        {"confidence_level", confidenceLevel}};
    json[toJsonKey(*request.parameter)] = toJsonOrNull(result.answer);
    json["pair"] = result.pair ? formatPairJson(request, *result.pair) : QJsonValue();
    if (result.pair) {
        json["find"] = request.parameter->name + "," + request.second->parameter->name;
        json[toJsonKey(*request.second->parameter)] = result.answer ? result.pair->secondValue : QJsonValue();
    }
    if (const Evaluation* current = result.findCurrentEvaluation())
        json["current"] = formatEvaluationJson(result.currentValue, *current, report);

    QJsonArray targets;
    for (const Target& target : result.targets)
        targets << QJsonObject{{"target", target.toString()},
                               {"implied", targets.size() >= std::ssize(request.targets)}};
    json["targets"] = targets;

    QJsonArray evaluations;
    for (const auto& [size, evaluation] : result.evaluations) {
        const QJsonObject entry = formatEvaluationJson(size, evaluation, report);
        evaluations << entry;
        if (size == result.answer)
            json["answer"] = entry;
    }
    json["tried"] = evaluations;
    return json;
}

QString formatSizeText(const SizingReport& report)
{
    QString text = report.headline + "\n" + report.remarks.join('\n') + "\n";
    if (!report.configuration.isEmpty())
        text += "\n" + report.configurationTitle + "\n" + report.configuration.join('\n') + "\n";
    if (!report.rows.isEmpty())
        text += "\n" + formatTable(QList<QStringList>{report.header} + report.rows) + "\n" +
                report.method.join('\n') + "\n";
    return text;
}

std::vector<PricedParameter> getSoughtParameters(const CommandLine& commandLine)
{
    const QString text =
        commandLine.hasOption("find") ? commandLine.getValue("find") : sizingParameterNames.front();
    std::vector<PricedParameter> parameters;
    for (const QString& name : text.split(',')) {
        if (!sizingParameterNames.contains(name.trimmed()) || parameters.size() == 2)
            throw InputError("--find: " + quoteForMessage(text) + " is not valid; it takes one of " +
                             sizingParameterNames.join(", ") + ", or two sizes such as max-work,connections");
        const Parameter& parameter = getParameter(name.trimmed());
        parameters.push_back({&parameter, getDefaultUnitCost(parameter)});
    }
    if (!commandLine.hasOption("cost"))
        return parameters;
    if (parameters.size() < 2)
        throw InputError("--cost requires two parameters in --find, such as max-work,connections");
    for (const QString& entry : commandLine.getValues("cost").join(',').split(',')) {
        const auto priced =
            std::ranges::find(parameters, entry.section('=', 0, 0).trimmed(),
                              [](const PricedParameter& sought) { return sought.parameter->name; });
        const double cost = parseNumber(entry.section('=', 1).trimmed()).value_or(0);
        if (priced == parameters.end() || cost < 1e-6 || cost > 1e9)
            throw InputError(
                "--cost: " + quoteForMessage(entry) +
                " is not valid; it takes a parameter of --find and a cost from 0.000001 to 1e9, such as " +
                parameters.back().parameter->name + "=5");
        priced->unitCost = cost;
    }
    return parameters;
}

std::optional<Duration> getTimeBudget(const CommandLine& commandLine)
{
    if (!commandLine.hasOption("budget"))
        return {};
    const std::optional<Duration> budget = parseDuration(commandLine.getValue("budget"));
    if (!budget || *budget <= 0s || *budget > 24h)
        throw InputError("--budget: " + quoteForMessage(commandLine.getValue("budget")) +
                         " is not valid; it takes a time above 0 and up to 24h, such as 30s or 5m");
    return budget;
}

int executeSize(const CommandLine& commandLine)
{
    const Scenario scenario = readExperimentScenario(commandLine);
    const std::vector<PricedParameter> parameters = getSoughtParameters(commandLine);
    SizingRequest request{.scenario = scenario,
                          .targets = scenario.targets,
                          .parameter = parameters.front().parameter,
                          .threadCount = commandLine.getThreads(),
                          .timeBudget = getTimeBudget(commandLine),
                          .second = parameters.size() > 1 ? std::optional(parameters.back()) : std::nullopt,
                          .unitCost = parameters.front().unitCost};
    if (request.targets.empty())
        throw InputError(
            "size requires --target, such as 'wait.p99<=50ms' or 'loss<=0.1%', or targets in the scenario");
    const QString imagePath = getSnapshotPath(commandLine, scenario);
    loadExperimentTrace(commandLine, request.scenario);

    SizingResult result;
    runWithProgress("Sizing", [&](JobControl& jobControl) { result = findSize(request, jobControl); });
    const SizingReport report(request, result);
    // The file comes first, because SIGPIPE on standard output terminates the process.
    writeOutputs({[&] {
                      if (!imagePath.isEmpty())
                          writeSnapshot(createSizingPage(request, result), imagePath);
                  },
                  [&] {
                      if (commandLine.hasOption("json"))
                          printOutput(formatSizeJson(request, result, report));
                      else
                          commandLine.printTextReport(formatSizeText(report));
                  }});
    if (!result.answer && commandLine.hasOption("json"))
        printNote(report.headline + "\n" + report.remarks.join('\n'));
    return result.answer ? 0 : 1;
}

} // namespace

Command createSizeCommand()
{
    return {
        "size",
        "Find the smallest pool, or the most traffic, that meets your targets.",
        {getTargetOption(),
         {"find", "NAME",
          "The smallest max-work, min-workers, buffer, max-wait, connections, cores or spawn-concurrency, or "
          "the largest rate or scale. "
          "Two sizes, such as max-work,connections, give the cheapest pair. Default: max-work."},
         {"cost", "NAME=COST",
          "The cost of one unit of a size in a pair, such as connections=5. May be repeated. Default: 1, and "
          "0.01 for buffer."},
         {"budget", "TIME",
          "A limit on wall time, after which the best value that is shown to pass is the answer. Default: " +
              serializeValue(defaultTimeBudget) + ", extended until a first value passes."},
         {"snapshot", "FILE", "Write a one-page report as .png, .svg or .pdf."},
         getThreadsOption(),
         getJsonOption()},
        true,
        executeSize};
}

} // namespace poolscope
