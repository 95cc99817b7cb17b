#include "core/config/SchemeProgram.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/SchemeCompiler.h"

namespace poolscope::scheme {
namespace {

constexpr QStringView articleSource = uR"(wait.release()  # step 1
work.acquire()  # step 2
if work.tryAcquire():  # step 3
    if wait.tryAcquire(): beginWait()
    work.release()
processItem()  # step 4
work.release()
if wait.tryAcquire(): beginWait()  # step 5
)";

constexpr QStringView repairedSource = uR"(wait.release()  # step 1
atomic:
    work.acquire()  # step 2
    if work.tryAcquire():  # step 3
        if wait.tryAcquire(): beginWait()
        work.release()
processItem()  # step 4
atomic:
    if work.tryAcquire(): work.release()
    else:  # step 5
        if wait.tryAcquire(): beginWait()
    work.release()
)";

QStringList splitSourceLines(QString source)
{
    while (!source.isEmpty() && source.back().isSpace())
        source.chop(1);
    if (source.count('\n') >= maxLineCount)
        throw SyntaxError(
            maxLineCount,
            Tr::tr("expected the end of the scheme, which has a limit of %1 lines").arg(maxLineCount));
    QStringList lines = source.replace("\r\n", "\n").replace('\t', QString(indentWidth, ' ')).split('\n');
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (lines[index].size() > maxLineLength)
            throw SyntaxError(index, Tr::tr("expected at most %1 characters").arg(maxLineLength));
        lines[index] = replaceControlCharacters(lines[index]);
    }
    return lines;
}

} // namespace

SchemeProgram::SchemeProgram() : SchemeProgram(*findBuiltIn("article")) {}

SchemeProgram::SchemeProgram(QString source, QList<Instruction> instructions)
    : source_(std::move(source)), instructions_(std::move(instructions)),
      kind_(source_ == articleSource    ? Kind::Article
            : source_ == repairedSource ? Kind::Repaired
                                        : Kind::Edited)
{
}

SchemeProgram SchemeProgram::parse(const QString& source)
{
    const QStringList lines = splitSourceLines(source);
    return {lines.join('\n') + '\n', compileLines(lines)};
}

std::optional<SchemeProgram> SchemeProgram::findBuiltIn(const QString& name)
{
    static const SchemeProgram article = parse(articleSource.toString());
    static const SchemeProgram repaired = parse(repairedSource.toString());
    if (name == u"article")
        return article;
    if (name == u"repaired")
        return repaired;
    return {};
}

SchemeProgram SchemeProgram::fromString(const QString& nameOrSource)
{
    if (const auto builtIn = findBuiltIn(nameOrSource))
        return *builtIn;
    if (!nameOrSource.contains('(') && !nameOrSource.contains('\n'))
        throw InputError(Tr::tr("%1 is not valid; scheme takes article, repaired or the text of a program")
                             .arg(quoteForMessage(nameOrSource)));
    return parse(nameOrSource);
}

QString SchemeProgram::getName() const
{
    return kind_ == Kind::Article ? "article" : kind_ == Kind::Repaired ? "repaired" : "edited";
}

QStringList SchemeProgram::getLines() const
{
    return source_.chopped(1).split('\n');
}

} // namespace poolscope::scheme
