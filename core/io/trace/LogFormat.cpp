#include "core/io/trace/LogFormat.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/io/trace/LinePattern.h"

#include <QHash>
#include <QRegularExpression>

namespace poolscope::trace {
namespace {

/// Joins the quoted parts of a directive, and resolves the escapes of a configuration file.
QString extractFormatString(QString text)
{
    static const QRegularExpression directiveExpression(R"(^\s*(log_format\s|LogFormat\s|'))");
    static const QRegularExpression quotedExpression(R"re((?|'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"))re");
    if (text.contains(directiveExpression)) {
        QString joined;
        for (const QRegularExpressionMatch& match : quotedExpression.globalMatch(text))
            joined += match.captured(1);
        text = joined;
    }
    return text.replace("\\\"", "\"").replace("\\t", "\t");
}

QString getApacheFieldName(const QString& letter, QString argument)
{
    static const QHash<QString, QString> names{
        {"a", "client_ip"}, {"b", "bytes"},  {"B", "bytes"},  {"D", "duration_us"}, {"h", "client"},
        {"H", "protocol"},  {"l", "ident"},  {"m", "method"}, {"O", "bytes_sent"},  {"p", "port"},
        {"r", "request"},   {"s", "status"}, {"u", "user"},   {"U", "path"},        {"v", "server_name"}};
    static const QRegularExpression nonWordExpression(R"(\W)");
    if (letter == "T")
        return "duration_" + (argument.isEmpty() ? "s" : argument);
    return argument.isEmpty() ? names.value(letter, "field_" + letter)
                              : argument.replace(nonWordExpression, "_").toLower();
}

TraceFormat convertApacheFormat(QString text)
{
    // Adjacent time directives, as in "%{%F %T}t.%{msec_frac}t", form one timestamp.
    static const QRegularExpression directiveExpression(
        R"((%\{[^}]*\}t(?:[ .,]?%\{[^}]*(?:_frac|%z|%T|%H)[^}]*\}t)*)|%[<>!\d,]*(?:\{([^}]*)\})?[<>]?(\^..|[a-zA-Z%]))");
    TraceFormat format{.name = "Apache LogFormat",
                       .timeColumns = {"time", "time_local"},
                       .durationColumns = {"duration_us", "duration_ms", "duration_s"}};
    // A query string has no separator from its path.
    text.replace("%U%q", "%U");
    QString pattern;
    qsizetype literalBegin = 0;
    for (const QRegularExpressionMatch& match : directiveExpression.globalMatch(text)) {
        pattern += text.sliced(literalBegin, match.capturedStart() - literalBegin);
        literalBegin = match.capturedEnd();
        const QString time = match.captured(1);
        const QString letter = match.captured(3);
        if (!time.isEmpty() && pattern.contains("${time:")) {
            pattern += QString("${other_time:%1}").arg(time.count(' '));
        } else if (!time.isEmpty()) {
            pattern += QString("${time:%1}").arg(time.count(' '));
            if (time.startsWith("%{end:"))
                format.timestampPosition = TimestampPosition::End;
        } else {
            pattern += letter == "t"   ? "[${time_local}]"
                       : letter == "%" ? "%"
                                       : "${" + getApacheFieldName(letter, match.captured(2)) + "}";
        }
    }
    format.pattern = (pattern + text.sliced(literalBegin)).toStdString();
    return format;
}

} // namespace

TraceFormat parseLogFormat(const QString& logFormat)
{
    static const QRegularExpression variableExpression(R"(\$[a-z{])");
    const QString text = extractFormatString(logFormat);
    TraceFormat format = text.contains(variableExpression)
                             ? TraceFormat{.name = "nginx log_format",
                                           .pattern = text.toStdString(),
                                           .timeColumns = {"msec", "time_iso8601", "time_local"},
                                           .timestampPosition = TimestampPosition::End,
                                           .durationColumns = {"request_time", "upstream_response_time"},
                                           .durationUnit = 1s}
                             : convertApacheFormat(text);
    format.syntax = TraceSyntax::Pattern;
    const QStringList names = LinePattern(format.pattern).getFieldNames();
    if (std::ranges::none_of(format.timeColumns, [&](const QString& name) { return names.contains(name); }))
        throw InputError(Tr::tr("there is no time field, such as $time_local, $msec or %t"));
    return format;
}

} // namespace poolscope::trace
