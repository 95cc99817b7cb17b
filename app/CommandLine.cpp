#include "app/CommandLine.h"

#include "app/Console.h"
#include "app/Help.h"
#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Formatting.h"
#include "core/base/StreamSpool.h"
#include "core/base/StringUtils.h"
#include "core/config/ParameterEffect.h"
#include "core/config/ValueCodecs.h"
#include "core/io/ScenarioFile.h"
#include "core/io/SchemeFile.h"
#include "core/io/trace/TraceReader.h"
#include "core/report/TraceReport.h"

#include <QFileInfo>
#include <QSet>

namespace poolscope {
namespace {

/// Unlike isSameFile(), it also compares files that do not exist yet.
bool isSameOutput(const QString& firstPath, const QString& secondPath)
{
    const QFileInfo first(firstPath);
    const QFileInfo second(secondPath);
    return isSameFile(firstPath, secondPath) ||
           (first.fileName() == second.fileName() && isSameFile(first.path(), second.path()));
}

/// A shell expands `--trace access.log*` to several arguments. Each gets its own --trace, up to the next
/// option or scenario file.
QStringList expandTraceArguments(const QStringList& arguments)
{
    QStringList expanded;
    for (const QString& argument : arguments) {
        const bool followsTrace = expanded.value(expanded.size() - 2) == "--trace";
        if (followsTrace && !argument.startsWith('-') && !argument.endsWith(".toml", Qt::CaseInsensitive))
            expanded << "--trace";
        expanded << argument;
    }
    return expanded;
}

/// A file that is read twice would double the load.
void checkDistinctTraces(const QStringList& paths)
{
    QSet<QString> canonicalPaths;
    for (const QString& path : paths) {
        const QString canonicalPath = QFileInfo(path).isFile() ? QFileInfo(path).canonicalFilePath() : path;
        if (canonicalPaths.contains(canonicalPath))
            throw InputError("trace names " + path + " more than once");
        canonicalPaths << canonicalPath;
    }
}

} // namespace

CommandLine::CommandLine(const Command& command, const QStringList& arguments) : commandName_(command.name)
{
    QStringList names;
    for (const auto& [name, value, help, section] : getAllOptions(command)) {
        parser_.addOption({name == "help" ? QStringList{"h", name} : QStringList{name}, help, value});
        names << name;
    }
    if (!parser_.parse(QStringList("poolscope") + expandTraceArguments(arguments))) {
        const QString unknownOption = parser_.unknownOptionNames().value(0);
        if (unknownOption.isEmpty())
            throw InputError(parser_.errorText());
        throw InputError(QString("unknown option %1; the nearest is --%2")
                             .arg(quoteForMessage(unknownOption), findClosestMatch(unknownOption, names)));
    }
    const QString extraArgument = parser_.positionalArguments().value(command.takesScenario ? 1 : 0);
    if (!extraArgument.isNull())
        throw InputError(QString("unexpected argument %1; see --help").arg(quoteForMessage(extraArgument)));
}

int CommandLine::getInteger(const QString& option, int minValue, int maxValue, int defaultValue) const
{
    if (!hasOption(option))
        return defaultValue;
    const std::optional<int> number = codecs::parseIntegerInRange(getValue(option), {minValue, maxValue});
    if (!number)
        throw InputError(QString("--%1: %2 is not valid; it takes a whole number from %3 to %4")
                             .arg(option, quoteForMessage(getValue(option)), formatInteger(minValue),
                                  formatInteger(maxValue)));
    return *number;
}

QString CommandLine::getOutputPath(const QString& option, const Scenario& scenario) const
{
    if (!hasOption(option))
        return {};
    const QString path = getPathValue(option);
    if (path.isEmpty())
        throw InputError("--" + option + " requires a non-empty file path");
    QStringList inputPaths = scenario.settings.trace.getPaths()
                             << getScenarioPath() << getSchemePath(getValue("scheme"));
    if (inputPaths.contains(standardInputPath) && QFileInfo("/dev/stdin").isFile())
        inputPaths << "/dev/stdin";
    runWithErrorContext("--" + option, [&] { checkNotInput(path, inputPaths); });
    if (option == "csv" && hasOption("snapshot") && isSameOutput(path, getPathValue("snapshot")))
        throw InputError("--csv and --snapshot name the same file");
    if (hasOption("json") && isStandardOutput(path))
        throw InputError("--json and --" + option + " cannot both write to standard output");
    checkWritable(path);
    return path;
}

QString CommandLine::getPathValue(const QString& option) const
{
    // Not every command defines every output option.
    if (!parser_.optionNames().contains(option))
        return {};
    return getValue(option) == "-" ? "/dev/stdout" : getValue(option);
}

void CommandLine::printTextReport(const QString& text) const
{
    if (isStandardOutput(getPathValue("csv")) || isStandardOutput(getPathValue("snapshot")))
        printNote(text.trimmed());
    else
        printOutput(text);
}

bool CommandLine::hasScenarioOptions() const
{
    return !getScenarioPath().isEmpty() || !parser_.optionNames().isEmpty();
}

Scenario CommandLine::readScenarioOptions(ClockMode defaultClock) const
{
    Scenario scenario{.settings = {}, .isWorkUnset = true};
    scenario.settings.clock = defaultClock;
    if (!getScenarioPath().isEmpty())
        scenario = readScenario(getScenarioPath(), defaultClock);
    applyParameterOptions(scenario);
    applyWorkOption(scenario);
    checkDistinctTraces(scenario.settings.trace.getPaths());
    for (const QString& entry : getValues("at"))
        insertEvent(scenario.timeline,
                    runWithErrorContext("--at", [&] { return TimelineEvent::parse(entry); }));
    if (hasOption("target"))
        scenario.targets.clear();
    for (const QString& text : getValues("target"))
        scenario.targets.push_back(runWithErrorContext("--target", [&] { return Target::parse(text); }));
    rejectIgnoredOptions(scenario);
    scenario.validate();
    return scenario;
}

QStringList CommandLine::getSearchedParameters() const
{
    QStringList names;
    if (commandName_ == "size")
        names = hasOption("find") ? getValues("find").join(',').split(',') : QStringList("max-work");
    for (const QString& axis : commandName_ == "sweep" ? getValues("vary") : QStringList())
        names << axis.section('=', 0, 0);
    for (QString& name : names)
        name = name.trimmed();
    return names;
}

void CommandLine::rejectIgnoredOptions(const Scenario& scenario) const
{
    const Settings& settings = scenario.settings;
    if (hasOption("arrivals") && settings.hasTrace() &&
        settings.arrivals.kind == ArrivalProcess::Kind::Closed)
        throw InputError("--arrivals has no effect, because the trace supplies it");
    const QStringList searchedNames = getSearchedParameters();
    const auto rejectIfIgnored = [&](const QString& name, const QString& usage) {
        const auto parameter = std::ranges::find(getParameters(), name, &Parameter::name);
        if (parameter == getParameters().end() || hasEffectInScenario(*parameter, scenario))
            return;
        if (!parameter->appliesTo(settings.pool)) {
            if (!searchedNames.contains("pool"))
                throw InputError(usage +
                                 " does not apply to pool=" + getParameter("pool").serialize(settings));
        } else if (!searchedNames.contains(parameter->prerequisite->parameterName)) {
            throw InputError(usage + " has no effect " + parameter->prerequisite->description);
        }
    };
    for (const QString& name : parser_.optionNames())
        rejectIfIgnored(name, "--" + name);
    for (const QString& entry : getValues("at")) {
        const QString name = TimelineEvent::parse(entry).name;
        rejectIfIgnored(name, "--at: " + name);
    }
    for (const QString& name : searchedNames)
        rejectIfIgnored(name, (commandName_ == "size" ? "--find: " : "--vary: ") + name);

    // A search replaces max-work, but size also evaluates an explicit value as the current one.
    const bool isMaxWorkUsed =
        !searchedNames.contains("max-work") || (commandName_ == "size" && hasOption("max-work"));
    if (hasOption("min-workers") && isMaxWorkUsed && hasUnreachableMinWorkers(scenario))
        throw InputError(QString("--min-workers %1 exceeds max-work (%2); raise --max-work")
                             .arg(settings.minWorkers)
                             .arg(settings.maxWork));
}

void CommandLine::applyParameterOptions(Scenario& scenario) const
{
    Settings& settings = scenario.settings;
    const PoolKind filePool = settings.pool;
    if (hasOption("system") && getValue("system") != "none")
        scenario.statedParameters.removeAll("pool");
    for (const Parameter& parameter : getParameters()) {
        if (!hasOption(parameter.name))
            continue;
        runWithErrorContext("--" + parameter.name, [&] {
            if (parameter.name == "scheme")
                settings.scheme = readScheme(getValue("scheme"));
            else
                parameter.assignValues(settings, getValues(parameter.name));
        });
        scenario.statedParameters << parameter.name;
        if (parameter.scope == Parameter::Scope::Trace && parameter.name != "trace" && !settings.hasTrace())
            throw InputError("--" + parameter.name + " requires --trace");
    }
    scenario.applyDefaults();
    // An option that replaces the file's pool also replaces the keys of that pool.
    for (const Parameter& parameter : getParameters()) {
        if (parameter.appliesTo(filePool) && !parameter.appliesTo(settings.pool) &&
            !hasOption(parameter.name))
            parameter.copyValue(settings, {});
    }
}

void CommandLine::applyWorkOption(Scenario& scenario) const
{
    Settings& settings = scenario.settings;
    scenario.isWorkUnset = scenario.isWorkUnset && !hasOption("work");
    if (!settings.hasTrace() || !hasOption("work") ||
        (hasOption("work-column") && settings.trace.workColumn == noWorkColumn))
        return;
    for (const QString option : {"work-column", "work-unit", "recorded-workers"}) {
        if (hasOption(option))
            throw InputError("--work replaces the durations of the trace, so --" + option +
                             " has no effect; remove one");
    }
    settings.trace.workColumn = noWorkColumn;
}

void spoolTraceStreams(const Scenario& scenario)
{
    for (const QString& path : scenario.settings.trace.getPaths()) {
        if (isInputStream(path))
            runWithProgress("Reading " + (path == standardInputPath ? "standard input" : path),
                            [&](JobControl& jobControl) { spoolStream(path, jobControl); });
    }
}

void loadTrace(Scenario& scenario)
{
    if (!scenario.settings.hasTrace())
        return;
    spoolTraceStreams(scenario);
    runWithProgress("Reading the trace", [&](JobControl& jobControl) {
        scenario.setTrace(readTrace(scenario.settings.trace, jobControl));
    });
    printNote(scenario.trace->summary.join('\n'));
    if (scenario.trace->recordedWorkerCount)
        printNote(TraceReport(*scenario.trace).formatText());
}

} // namespace poolscope
