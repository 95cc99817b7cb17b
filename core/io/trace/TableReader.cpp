#include "core/io/trace/TableReader.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"
#include "core/io/trace/LinePattern.h"
#include "core/io/trace/LogFormat.h"

#include <QFile>
#include <QFileInfo>

namespace poolscope::trace {
namespace {

LeadingLines readLeadingLines(const QString& path)
{
    LineReader lines(path);
    LeadingLines leadingLines;
    std::size_t byteCount = 0;
    for (int nonEmptyLineCount = 0;
         nonEmptyLineCount < TableReader::leadingRowCount && byteCount < 2 * LineReader::maxLineLength;) {
        const auto line = lines.readLine();
        if (!line)
            break;
        leadingLines.emplace_back(*line);
        nonEmptyLineCount += trimWhitespace(*line).empty() ? 0 : 1;
        byteCount += line->size() + sizeof(std::string);
    }
    return leadingLines;
}

/// The binary log starts with the record type 0 and the version, as a string with a 32-bit length.
void rejectGatlingBinaryLog(const QString& path)
{
    QFile file(path);
    const QByteArray bytes =
        QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(7) : QByteArray();
    if (bytes.size() == 7 && bytes.startsWith(QByteArray(4, '\0')) && isDigit(bytes[5]) && bytes[6] == '.')
        throw InputError(Tr::tr("%1 is Gatling's binary simulation.log, which only Gatling can read; use the "
                                "text log of an older Gatling, or the server's access log")
                             .arg(path));
}

/// Sets the format of a table with named columns to the first one whose required columns it has.
std::unique_ptr<TableReader> identifyFormat(std::unique_ptr<TableReader> table)
{
    if (!table || !table->format.timeColumns.isEmpty())
        return table;
    const auto formats = getTraceFormats();
    const auto format = std::ranges::find_if(formats, [&](const TraceFormat& candidate) {
        return candidate.syntax == table->format.syntax && candidate.impliedHeader.isEmpty() &&
               std::ranges::all_of(candidate.requiredColumns,
                                   [&](const QString& name) { return table->findColumn(name).has_value(); });
    });
    if (format != formats.end())
        table->format = *format;
    return table;
}

/// Returns the first pattern that matches over half as many lines as the best one, and its match count.
std::pair<const TraceFormat*, std::ptrdiff_t> findPatternFormat(const LeadingLines& leadingLines)
{
    std::pair<const TraceFormat*, std::ptrdiff_t> best{};
    for (const TraceFormat& format : getTraceFormats()) {
        const auto matchCount =
            format.syntax == TraceSyntax::Pattern ? countPatternMatches(leadingLines, format) : 0;
        if (matchCount > 0 && matchCount >= 2 * best.second)
            best = {&format, matchCount};
    }
    return best;
}

std::unique_ptr<TableReader> openLineFormat(const QString& path, const QString& knownColumn)
{
    const LeadingLines leadingLines = readLeadingLines(path);
    if (auto table = openW3c(path, leadingLines))
        return table;
    const auto [patternFormat, matchCount] = findPatternFormat(leadingLines);
    const auto objectCount = std::ranges::count_if(leadingLines, [](const std::string& line) {
        return trimWhitespace(removeLogPrefix(line)).starts_with("{\"") || line.starts_with("{ \"");
    });
    auto json = identifyFormat(openJsonLines(path, leadingLines));
    const auto nonEmptyLineCount = std::ranges::count_if(
        leadingLines, [](const std::string& line) { return !trimWhitespace(line).empty(); });
    // The output of several containers mixes formats, so a known format takes precedence over a majority.
    if (json && !json->format.timeColumns.isEmpty() && objectCount >= matchCount)
        return json;
    if (auto table = openLtsv(path, leadingLines))
        return table;
    if (patternFormat && (!json || 10 * matchCount >= objectCount))
        return openPattern(path, leadingLines, *patternFormat);
    if (json && 2 * objectCount >= nonEmptyLineCount)
        return json;
    auto csv = openCsv(path, leadingLines, knownColumn);
    return csv ? std::move(csv) : std::move(json);
}

} // namespace

std::unique_ptr<TableReader> TableReader::open(const QString& path, const TraceOptions& options)
{
    if (!options.logFormat.isEmpty())
        return openPattern(
            path, {}, runWithErrorContext("log-format", [&] { return parseLogFormat(options.logFormat); }));
    rejectGatlingBinaryLog(path);
    const std::string leadingText(LineReader(path).readBlock());
    auto table = openXml(path, leadingText);
    if (!table)
        table = openJsonDocument(path, leadingText);
    if (!table)
        table = openLineFormat(path, options.timeColumn);
    if (!table)
        throw InputError(
            Tr::tr("%1 is not a known log, and has no header with rows of times under it; use CSV "
                   "with a header or JSON, or describe its lines with log-format")
                .arg(path));
    return identifyFormat(std::move(table));
}

std::optional<int> TableReader::findColumn(const QString& name) const
{
    const QString normalized = normalizeColumnName(name);
    auto column = std::ranges::find(columns, name);
    if (column == columns.end() && !normalized.isEmpty())
        column = std::ranges::find(columns, normalized, normalizeColumnName);
    return column != columns.end() && !name.isEmpty() ? std::optional<int>(column - columns.begin())
                                                      : std::nullopt;
}

bool TableReader::readNextLine()
{
    const auto line = lines.readLine();
    rowText = line.value_or("");
    return line.has_value();
}

std::optional<int> TableReader::addColumn(const QString& name)
{
    if (!columns.contains(name) && columns.size() < maxColumnCount)
        columns << name;
    const qsizetype index = columns.indexOf(name);
    return index >= 0 ? std::optional<int>(index) : std::nullopt;
}

QString normalizeColumnName(const QString& name)
{
    return name.toLower().removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

} // namespace poolscope::trace
