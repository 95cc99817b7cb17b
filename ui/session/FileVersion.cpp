#include "ui/session/FileVersion.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace poolscope {
namespace {

/// Exceeds the size of any valid scenario, and bounds the read time on the UI thread.
constexpr qint64 maxDigestedBytes = 64 << 20;

} // namespace

FileVersion::FileVersion(QString path, const QByteArray& contents)
    : path_(std::move(path)), digest_(QCryptographicHash::hash(contents, QCryptographicHash::Sha256))
{
}

FileVersion FileVersion::read(const QString& path)
{
    // Reading a pipe would consume its contents.
    if (QFile file(path);
        QFileInfo(path).isFile() && file.size() <= maxDigestedBytes && file.open(QIODevice::ReadOnly))
        return {path, file.readAll()};
    FileVersion unreadable;
    unreadable.path_ = path;
    return unreadable;
}

bool FileVersion::conflictsWithWrite(const QString& outputPath) const
{
    const QFileInfo output(outputPath);
    return output.isFile() && output.canonicalFilePath() == QFileInfo(path_).canonicalFilePath() &&
           read(outputPath).digest_ != digest_;
}

} // namespace poolscope
