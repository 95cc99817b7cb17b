#include "core/io/SchemeFile.h"

#include "core/base/Error.h"
#include "core/base/LineReader.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"

#include <QFileInfo>

namespace poolscope {

using scheme::SchemeProgram;

QString getSchemePath(const QString& value)
{
    return SchemeProgram::findBuiltIn(value) || value.contains('\n') ? QString() : value;
}

SchemeProgram readScheme(const QString& value)
{
    if (getSchemePath(value).isEmpty())
        return SchemeProgram::fromString(value);
    if (!QFileInfo::exists(value))
        throw InputError(
            Tr::tr("%1 is not article, repaired or an existing file").arg(quoteForMessage(value)));
    constexpr qsizetype maxSourceLength = 1 << 16;
    LineReader lines(value);
    QString source;
    while (const auto line = lines.readLine()) {
        source += toString(*line) + '\n';
        if (source.size() > maxSourceLength)
            throw InputError(Tr::tr("%1 is too large for a scheme, which has a limit of %2 lines")
                                 .arg(value, QString::number(scheme::maxLineCount)));
    }
    return runWithErrorContext(value, [&] { return SchemeProgram::parse(source); });
}

} // namespace poolscope
