#pragma once

#include <QByteArray>
#include <QString>

namespace poolscope {

/// A path and a digest of the file's contents at one time, to detect changes by other programs.
/// Modification times are not used: they can be coarse, restored, or updated with no change in contents.
class FileVersion {
public:
    FileVersion() = default;
    /// The version that has `contents`.
    FileVersion(QString path, const QByteArray& contents);
    /// The version on disk. Call it before parsing the file, so that an edit in between counts as a change.
    static FileVersion read(const QString& path);

    const QString& getPath() const { return path_; }
    /// Whether `outputPath` is this file and has different contents now. False if the file was deleted.
    bool conflictsWithWrite(const QString& outputPath) const;

private:
    QString path_;
    /// Empty unless the file is regular, readable and small enough to be a scenario.
    QByteArray digest_;
};

} // namespace poolscope
