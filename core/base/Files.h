#pragma once

#include <QByteArray>
#include <QStringList>

namespace poolscope {

/// Replaces a regular file atomically. Appends to a stream: a FIFO, a character device, a file descriptor
/// such as /dev/stdout or /dev/fd/3, or the file that standard output or standard error is redirected to.
/// Throws a JobError that names the path and the cause.
void writeFile(const QString& path, const QByteArray& bytes);

/// Throws as writeFile() would on opening `path`, without modifying it, so that a long job can fail early.
void checkWritable(const QString& path);

/// Compares device and inode. False if either path does not exist.
bool isSameFile(const QString& firstPath, const QString& secondPath);

/// Whether writeFile() would write `path` through file descriptor 1.
bool isStandardOutput(const QString& path);

/// Throws an InputError if `outputPath` is the same file as one of `inputPaths`. Empty paths are ignored.
void checkNotInput(const QString& outputPath, const QStringList& inputPaths);

} // namespace poolscope
