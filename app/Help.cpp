#include "app/Help.h"

#include "core/config/Parameter.h"

#include <QRegularExpression>

#include <utility>

namespace poolscope {
namespace {

QString getHelpSection(const Parameter& parameter)
{
    using enum Parameter::Group;
    switch (parameter.group) {
    case Arrivals:
    case TrafficScale:
    case WorkTime:
    case Classes: return "Traffic";
    case FetchTime:
    case Pool: return "Pool";
    case Workers: return "Workers";
    case Buffer: return "Buffer";
    case Retries: return "Retries";
    case Resources: return "Shared resources";
    case None: break;
    }
    return parameter.scope == Parameter::Scope::Trace ? "Trace" : "Run";
}

QString formatValueName(const Parameter& parameter)
{
    using enum Parameter::Kind;
    static const QRegularExpression countPattern(R"(:\d+)");
    QStringList choices;
    for (const Parameter::Choice& choice : parameter.codec.choices)
        choices << QString(choice.value).replace(countPattern, ":N");
    switch (parameter.codec.kind) {
    case Integer: return "N";
    case TimeSpan:
    case Distribution: return "TIME";
    case Choice: return choices.join('|');
    case Number:
    case String: break;
    }
    return parameter.name == "trace"    ? "FILE"
           : parameter.name == "scheme" ? "article|repaired|FILE"
                                        : "VALUE";
}

QString describeDefault(const Parameter& parameter, const Command& command)
{
    if (parameter.name == "clock" && command.name.isEmpty())
        return "real";
    return parameter.serialize({}) + (parameter.name == "buffer" ? ", or the maximum with a trace"
                                      : parameter.name == "work" ? ", or a trace's durations"
                                                                 : "");
}

Command::Option createParameterOption(const Parameter& parameter, const Command& command)
{
    QString help = parameter.help;
    if (const QString defaultValue = describeDefault(parameter, command); !defaultValue.isEmpty()) {
        if (parameter.codec.kind != Parameter::Kind::Choice)
            help += " Takes " + parameter.codec.describeSyntax() + ".";
        help += " Default: " + defaultValue + ".";
    }
    QStringList poolNames;
    for (const PoolKind pool : parameter.pools)
        poolNames << getParameter("pool").codec.choices.at(std::to_underlying(pool)).value;
    if (!poolNames.isEmpty())
        help += " Pools: " + poolNames.join(", ") + ".";
    if (parameter.codec.isList)
        help += " May be repeated.";
    return {parameter.name, formatValueName(parameter), help, getHelpSection(parameter)};
}

QString wrapText(const QString& text, int indent)
{
    QString result;
    qsizetype column = indent;
    for (const QString& word : text.split(' ')) {
        if (column + word.size() > 100) {
            result += "\n" + QString(indent, ' ');
            column = indent;
        } else if (!result.isEmpty()) {
            result += ' ';
        }
        result += word;
        column += word.size() + 1;
    }
    return result;
}

QString formatOptionHelp(const Command::Option& option)
{
    constexpr int indent = 26;
    const QString usage = "  " + ("--" + option.name + " " + option.valueName).trimmed();
    return (usage.size() + 2 > indent ? usage + "\n" + QString(indent, ' ') : usage.leftJustified(indent)) +
           wrapText(option.help, indent) + "\n";
}

} // namespace

std::vector<Command::Option> getAllOptions(const Command& command)
{
    std::vector<Command::Option> options = command.options;
    options.push_back({"help", "", "Show this help."});
    options.push_back({"version", "", "Show the version."});
    if (command.takesScenario) {
        for (const Parameter& parameter : getParameters())
            options.push_back(createParameterOption(parameter, command));
        options.push_back({"at", "ENTRY",
                           "A timeline entry such as 30s:rate=40, 30s..60s:rate=40 (a ramp) or 30s:stall=5s. "
                           "May be repeated.",
                           "Run"});
    }
    return options;
}

QString formatHelp(const Command& command)
{
    QString help = ("Usage: poolscope " + command.name).trimmed() +
                   (command.takesScenario ? " [SCENARIO]" : "") + " [options]\n\n" + command.summary + "\n";
    const std::vector<Command::Option> options = getAllOptions(command);
    QStringList sections;
    for (const Command::Option& option : options)
        sections << option.section;
    sections.removeDuplicates();
    for (const QString& section : std::as_const(sections)) {
        help += "\n" + section + ":\n";
        for (const Command::Option& option : options) {
            if (option.section == section)
                help += formatOptionHelp(option);
        }
    }
    return help;
}

} // namespace poolscope
