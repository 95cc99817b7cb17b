#include "core/base/Files.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"

#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>
#include <filesystem>
#include <optional>

namespace poolscope {
namespace {

namespace fs = std::filesystem;

constexpr int standardOutputDescriptor = 1;
constexpr int standardErrorDescriptor = 2;
constexpr int maxSymlinkDepth = 40;

[[noreturn]] void throwWriteError(const QString& path, const QString& cause)
{
    throw JobError(Tr::tr("cannot write %1: %2").arg(path, cause));
}

fs::path toFilesystemPath(const QString& path)
{
    return QFile::encodeName(path).toStdString();
}

/// Follows symbolic links, but stops at one such as /proc/1/fd/3, which stands for an open file descriptor.
std::optional<fs::path> findDescriptorLink(const QString& path)
{
    std::error_code error;
    fs::path link = fs::absolute(toFilesystemPath(path), error);
    for (int depth = 0; depth < maxSymlinkDepth && !error; ++depth) {
        const fs::path directory = fs::canonical(link.parent_path(), error);
        if (directory == "/dev/fd" ||
            (directory.string().starts_with("/proc/") && directory.filename() == "fd"))
            return directory / link.filename();
        link = directory / fs::read_symlink(link, error);
    }
    return {};
}

/// The file descriptor of this process that `path` refers to.
std::optional<int> findDescriptor(const QString& path)
{
    std::error_code error;
    if (const auto link = findDescriptorLink(path);
        link && fs::equivalent(link->parent_path(), "/dev/fd", error)) {
        bool isNumber = false;
        const int descriptor = QByteArray::fromStdString(link->filename().string()).toInt(&isNumber);
        return isNumber ? std::optional(descriptor) : std::nullopt;
    }
    // In `--csv log.txt >> log.txt`, a rename would unlink the file that the shell opened.
    for (const int descriptor : {standardOutputDescriptor, standardErrorDescriptor}) {
        if (!fs::is_character_file(toFilesystemPath(path), error) &&
            isSameFile(path, QString("/dev/fd/%1").arg(descriptor)))
            return descriptor;
    }
    return {};
}

bool isStream(const QString& path)
{
    std::error_code error;
    const fs::file_status status = fs::status(toFilesystemPath(path), error);
    return fs::is_fifo(status) || fs::is_character_file(status) || findDescriptorLink(path) ||
           findDescriptor(path);
}

/// Does not open the stream: closing a FIFO would signal end of file to its reader.
void checkStreamWritable(const QString& path)
{
    std::error_code error;
    // The permissions of a descriptor link are the access mode of the descriptor.
    if (const auto link = findDescriptorLink(path)) {
        const fs::perms permissions = fs::symlink_status(*link, error).permissions();
        if (error || (permissions & fs::perms::owner_write) == fs::perms::none)
            throwWriteError(path, qt_error_string(EBADF));
    } else if (!QFileInfo(path).isWritable()) {
        throwWriteError(path, qt_error_string(EACCES));
    }
}

void openStream(QFile& file)
{
    const QString path = file.fileName();
    checkStreamWritable(path);
    // With Append, Qt seeks, and prints a warning for a FIFO.
    const auto mode = QFileInfo(path).isFile() ? QIODevice::Append : QIODevice::WriteOnly;
    // Reopening a descriptor by name would lose its file offset, and fails for a socket.
    const std::optional<int> descriptor = findDescriptor(path);
    if (!(descriptor ? file.open(*descriptor, QIODevice::WriteOnly) : file.open(mode)))
        throwWriteError(path, file.errorString());
}

void openReplacement(QSaveFile& file)
{
    if (const QFileInfo existing(file.fileName()); existing.exists() && !existing.isFile())
        throwWriteError(file.fileName(), Tr::tr("it is not a regular file"));
    if (!file.open(QIODevice::WriteOnly))
        throwWriteError(file.fileName(), file.errorString());
}

void writeAndFlush(QFileDevice& file, const QString& path, const QByteArray& bytes)
{
    // QSaveFile::commit() ignores a failure of its own flush, and flush() reports the cause only in errno.
    if (file.write(bytes) != bytes.size() || !file.flush())
        throwWriteError(path, qt_error_string());
}

} // namespace

void writeFile(const QString& path, const QByteArray& bytes)
{
    if (isStream(path)) {
        QFile stream(path);
        openStream(stream);
        writeAndFlush(stream, path, bytes);
        return;
    }
    QSaveFile file(path);
    openReplacement(file);
    writeAndFlush(file, path, bytes);
    if (!file.commit())
        throwWriteError(path, file.errorString());
}

void checkWritable(const QString& path)
{
    if (isStream(path)) {
        checkStreamWritable(path);
        return;
    }
    QSaveFile file(path);
    openReplacement(file);
}

bool isSameFile(const QString& firstPath, const QString& secondPath)
{
    std::error_code missingFile;
    return fs::equivalent(toFilesystemPath(firstPath), toFilesystemPath(secondPath), missingFile);
}

bool isStandardOutput(const QString& path)
{
    return findDescriptor(path) == standardOutputDescriptor;
}

void checkNotInput(const QString& outputPath, const QStringList& inputPaths)
{
    for (const QString& inputPath : inputPaths) {
        if (isSameFile(outputPath, inputPath))
            throw InputError(Tr::tr("%1 is an input of this run, and would be overwritten").arg(outputPath));
    }
}

} // namespace poolscope
