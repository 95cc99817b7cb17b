#include "core/io/ScenarioFile.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/LineReader.h"
#include "core/base/StreamSpool.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace poolscope {
namespace {

constexpr std::size_t maxFileBytes = 16 << 20;
constexpr int maxKeyPartCount = 16;
constexpr int maxNestingDepth = 16;

bool isNumeric(const Parameter& parameter)
{
    return parameter.codec.kind == Parameter::Kind::Integer ||
           parameter.codec.kind == Parameter::Kind::Number;
}

QString formatLocation(const QString& path, const toml::source_region& source)
{
    return path + ":" + QString::number(source.begin.line);
}

/// The index of the last character of the TOML string that starts at `start`.
std::size_t findStringEnd(std::string_view text, std::size_t start)
{
    const char quote = text[start];
    const std::string delimiter(text.substr(start).starts_with(std::string(3, quote)) ? 3 : 1, quote);
    std::size_t index = start + delimiter.size();
    while (index < text.size() && !text.substr(index).starts_with(delimiter))
        index += quote == '"' && text[index] == '\\' ? 2 : 1;
    // The content of a multi-line string may end in quotes.
    return delimiter.size() == 1 ? index : std::min(text.find_first_not_of(quote, index), text.size()) - 1;
}

/// toml++ recurses once for each part of a dotted key or table header, without a limit, and overflows the
/// stack. `text` ends in a newline.
void checkNestingLimits(std::string_view text, const QString& path)
{
    int keyPartCount = 1;
    int depth = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        switch (text[index]) {
        case '"':
        case '\'': index = findStringEnd(text, index); break;
        case '#': index = text.find('\n', index); [[fallthrough]];
        case '\n':
        case '=':
        case ',': keyPartCount = 1; break;
        case '.': ++keyPartCount; break;
        case '[':
        case '{': ++depth; break;
        case ']':
        case '}': --depth; break;
        default: break;
        }
        if (keyPartCount <= maxKeyPartCount && depth <= maxNestingDepth)
            continue;
        const QString cause =
            depth > maxNestingDepth
                ? Tr::tr("arrays and tables exceed the limit of %1 nesting levels").arg(maxNestingDepth)
                : Tr::tr("a key exceeds the limit of %1 dotted parts").arg(maxKeyPartCount);
        const auto lineNumber = std::ranges::count(text.substr(0, index), '\n') + 1;
        throw InputError(Tr::tr("%1: this is not a scenario in TOML: %2")
                             .arg(path + ":" + QString::number(lineNumber), cause));
    }
}

toml::table parseFile(const QString& path)
{
    LineReader lines(path);
    std::string text;
    while (const auto line = lines.readLine()) {
        text.append(*line).push_back('\n');
        if (text.size() > maxFileBytes)
            throw InputError(
                Tr::tr("%1 is larger than the limit of 16 MiB for a scenario; is it a trace?").arg(path));
    }
    checkNestingLimits(text, path);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError(Tr::tr("%1: this is not a scenario in TOML: %2")
                             .arg(formatLocation(path, error.source()), toString(error.description())));
    }
}

std::int64_t readFormatVersion(const toml::table& file, const QString& path)
{
    const toml::node* format = file.get("format");
    const std::int64_t version = format ? format->value_exact<std::int64_t>().value_or(0) : 0;
    const QString location = format ? formatLocation(path, format->source()) : path + ":1";
    if (version < 1)
        throw InputError(Tr::tr("%1: a scenario starts with the line 'format = %2'")
                             .arg(location, QString::number(scenarioFormat)));
    if (version > scenarioFormat)
        throw InputError(Tr::tr("%1: format %2 is from a newer Poolscope; this one reads up to format %3")
                             .arg(location, QString::number(version), QString::number(scenarioFormat)));
    return version;
}

QString readString(const toml::node& node, const QString& key)
{
    if (!node.is_string())
        throw InputError(Tr::tr("%1 takes text in quotes").arg(key));
    return QString::fromStdString(node.ref<std::string>());
}

QString readValue(const toml::node& node, const Parameter& parameter)
{
    // A number may have a percent sign, or a keyword such as "unlimited" in its place.
    Settings scratchSettings;
    QString text = QString::fromStdString(node.value_or(std::string()));
    if (isNumeric(parameter) && node.is_string() && !parseNumber(text) &&
        parameter.codec.parse(scratchSettings, text))
        return text;
    if (isNumeric(parameter) ? !node.is_number() : !node.is_string()) {
        const QString messageFormat =
            isNumeric(parameter) ? Tr::tr("%1 takes %2, without quotes") : Tr::tr("%1 takes %2, in quotes");
        throw InputError(messageFormat.arg(parameter.name, parameter.codec.describeSyntax()));
    }
    if (node.is_integer())
        return QString::number(node.ref<std::int64_t>());
    return node.is_number() ? serializeValue(node.ref<double>()) : readString(node, parameter.name);
}

QStringList readValues(const toml::node& node, const Parameter& parameter)
{
    if (!parameter.codec.isList)
        return {readValue(node, parameter)};
    if (!node.is_array())
        return {readString(node, parameter.name)};
    QStringList values;
    for (const toml::node& entry : *node.as_array())
        values << readString(entry, parameter.name);
    return values;
}

/// Release 1.0.0 read "30s:rate=+5" as the absolute value 5 and saved it as typed, so format 1 keeps that
/// meaning.
QString removeValueSign(const QString& entry)
{
    const QString value = entry.section('=', 1).trimmed();
    const std::optional<double> number = parseNumber(value);
    const bool isSigned = value.startsWith('+') || value.startsWith('-');
    return isSigned && number >= 0 ? entry.section('=', 0, 0) + "=" + value.mid(1) : entry;
}

void migrateFromFormat1(toml::table& file)
{
    // In format 1 these two had the same defaults with a trace as without one.
    if (!file["trace"].value_or(std::string()).empty()) {
        file.insert("buffer", 32);
        file.insert("work", "exp:250ms");
    }
    // Release 1.0.0 saved its default "start" even for logs whose timestamps mark the end.
    if (file["stamps"] == "start")
        file["stamps"].ref<std::string>() = "auto";

    if (toml::array* timeline = file["timeline"].as_array()) {
        for (toml::node& entry : *timeline) {
            if (entry.is_string())
                entry.ref<std::string>() = removeValueSign(readString(entry, "timeline")).toStdString();
        }
    }
}

/// Rewrites `file` so that it keeps its meaning in the current format, with one step for each older format.
/// The steps edit nodes in place, which preserves their line numbers, and leave invalid values to the reader.
void migrateToCurrentFormat(toml::table& file, std::int64_t version)
{
    if (version <= 1)
        migrateFromFormat1(file);
}

void readEntry(const QString& key, const toml::node& node, Scenario& scenario)
{
    if (key == "title" || key == "notes") {
        (key == "title" ? scenario.title : scenario.notes) = readString(node, key).trimmed();
    } else if (key == "timeline") {
        if (!node.is_array())
            throw InputError(Tr::tr("timeline takes a list such as [\"30s:rate=40\"]"));
    } else if (key == "targets") {
        if (!node.is_array())
            throw InputError(Tr::tr("targets takes a list such as [\"wait.p99<=100ms\"]"));
    } else if (key != "format") {
        const Parameter& parameter = getParameter(key, {"format", "title", "notes", "timeline", "targets"});
        parameter.assignValues(scenario.settings, readValues(node, parameter));
    }
}

/// Parses each string of the list `key` with `List::value_type::parse`. Empty if there is no such list.
template <class List>
List readList(const toml::table& file, const char* key, const QString& path)
{
    List list;
    if (const toml::array* entries = file[key].as_array()) {
        for (const toml::node& entry : *entries)
            list.push_back(runWithErrorContext(formatLocation(path, entry.source()), [&] {
                return List::value_type::parse(readString(entry, key));
            }));
    }
    return list;
}

QString formatTomlString(const QString& text)
{
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text.toStdString()),
                                   toml::format_flags::allow_unicode_strings);
    return QString::fromStdString(stream.str());
}

QString formatTomlList(const QStringList& entries)
{
    QString text = "[\n";
    for (const QString& entry : entries)
        text += "    " + formatTomlString(entry) + ",\n";
    return text + "]\n";
}

QStringList serializeEntries(const auto& list)
{
    QStringList entries;
    for (const auto& entry : list)
        entries << entry.toString();
    return entries;
}

QString formatTomlValue(const Parameter& parameter, const Settings& settings)
{
    const QStringList values = parameter.serializeValues(settings);
    if (values.size() > 1 || parameter.name == "class")
        return formatTomlList(values).trimmed();
    return isNumeric(parameter) && parseNumber(values.front()) ? values.front()
                                                               : formatTomlString(values.value(0));
}

template <class Conversion>
void convertTracePaths(TraceOptions& options, const Conversion& convertPath)
{
    QStringList paths = options.getPaths();
    std::ranges::transform(paths, paths.begin(), convertPath);
    options.path = paths.join('\n');
}

/// The comments of the file at `path` that are missing from `text`. A trailing comment is prefixed with the
/// key of its line.
QString extractUserComments(const QString& path, const QString& text)
{
    static const QRegularExpression commentPattern(
        R"(^\s*(?=([\w-]*))(?:[^"'#]++|"(?:\\.|[^"\\])*+"|'[^']*+')*+#(.*))");
    QFile file(path);
    if (!QFileInfo(path).isFile() || file.size() > static_cast<qint64>(maxFileBytes) ||
        !file.open(QIODevice::ReadOnly))
        return {};
    const QStringList lines = text.split('\n');
    QString comments;
    for (QTextStream stream(&file); !stream.atEnd();) {
        const auto match = commentPattern.match(stream.readLine());
        const QString comment = "#" + (match.captured(1).isEmpty() ? "" : " " + match.captured(1) + ":") +
                                replaceControlCharacters(match.captured(2));
        if (match.hasMatch() && !lines.contains(comment))
            comments += comment + "\n";
    }
    return comments;
}

} // namespace

Scenario readScenario(const QString& path, ClockMode defaultClock)
{
    toml::table file = parseFile(path);
    const std::int64_t version = readFormatVersion(file, path);
    migrateToCurrentFormat(file, version);
    Scenario scenario;
    scenario.settings.clock = defaultClock;
    for (const auto& entry : file)
        runWithErrorContext(formatLocation(path, entry.first.source()),
                            [&] { readEntry(toString(entry.first.str()), entry.second, scenario); });
    scenario.targets = readList<Targets>(file, "targets", path);
    scenario.timeline = readList<Timeline>(file, "timeline", path);
    std::ranges::stable_sort(scenario.timeline, {}, &TimelineEvent::time);
    Settings& settings = scenario.settings;
    const QDir directory(QFileInfo(path).canonicalPath());
    convertTracePaths(settings.trace,
                      [&](const QString& trace) { return QDir::cleanPath(directory.filePath(trace)); });
    for (const auto& entry : file)
        scenario.statedParameters << toString(entry.first.str());
    scenario.applyDefaults();
    scenario.isWorkUnset = !file.contains("work");
    // Format 1 always has `work`, which applies only if the trace has no durations.
    if (version > 1 && settings.hasTrace() && !scenario.isWorkUnset) {
        if (!settings.trace.workColumn.isEmpty() && settings.trace.workColumn != noWorkColumn)
            throw InputError(Tr::tr("%1: work and work-column both set the work times; remove one")
                                 .arg(formatLocation(path, file.get("work")->source())));
        settings.trace.workColumn = noWorkColumn;
    }
    return scenario;
}

QByteArray serializeScenario(const Scenario& scenario, const QString& path)
{
    Settings settings = scenario.settings;
    const QDir directory(QFileInfo::exists(path) ? QFileInfo(path).canonicalPath()
                                                 : QFileInfo(path).dir().canonicalPath());
    convertTracePaths(settings.trace, [&](const QString& tracePath) {
        if (isInputStream(tracePath) || tracePath == "/dev/stdin")
            throw InputError(
                Tr::tr("the trace %1 is standard input or a pipe, which a scenario cannot read again; "
                       "save the log as a file and import that")
                    .arg(quoteForMessage(tracePath)));
        const QFileInfo trace(tracePath);
        return directory.relativeFilePath(trace.exists() ? trace.canonicalFilePath()
                                                         : trace.absoluteFilePath());
    });
    QString text =
        "# A Poolscope scenario. Open it with `poolscope FILE`, or run it with `poolscope run FILE`.\n";
    text += QString("format = %1\n\ntitle = %2\nnotes = %3\n")
                .arg(QString::number(scenarioFormat), formatTomlString(scenario.title),
                     formatTomlString(scenario.notes));
    for (const Parameter& parameter : getParameters()) {
        if ((parameter.scope != Parameter::Scope::Trace || settings.hasTrace()) &&
            parameter.appliesTo(settings.pool) && (parameter.name != "work" || scenario.needsWorkParameter()))
            text += QString("\n# %1\n%2 = %3\n")
                        .arg(parameter.help, parameter.name, formatTomlValue(parameter, settings));
    }
    text += "\n# Changes during the run, such as \"30s:rate=40\" or \"30s:stall=5s\".\ntimeline = " +
            formatTomlList(serializeEntries(scenario.timeline));
    text += "\n# What run, size and sweep check, such as \"wait.p99<=100ms\".\ntargets = " +
            formatTomlList(serializeEntries(scenario.targets));
    return (extractUserComments(path, text) + text).toUtf8();
}

} // namespace poolscope
