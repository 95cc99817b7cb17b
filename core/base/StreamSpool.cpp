#include "core/base/StreamSpool.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryFile>

#include <cerrno>
#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace poolscope {
namespace {

struct SpoolRegistry {
    std::mutex mutex;
    std::map<QString, int> descriptors;
};

SpoolRegistry& getSpoolRegistry()
{
    static SpoolRegistry registry;
    return registry;
}

[[noreturn]] void throwStreamReadError(const QString& path)
{
    throw InputError(Tr::tr("cannot read %1: %2").arg(path, qt_error_string()));
}

/// Waits for data, with a timeout so that it sees a cancellation. Returns 0 at the end of the stream.
qint64 readStream(int descriptor, std::vector<char>& buffer, const QString& path,
                  const JobControl& jobControl)
{
    constexpr int timeoutMilliseconds = 100;
    while (true) {
        jobControl.throwIfCancelled();
        pollfd request{descriptor, POLLIN, 0};
        if (poll(&request, 1, timeoutMilliseconds) <= 0)
            continue;
        if (const qint64 byteCount = read(descriptor, buffer.data(), buffer.size()); byteCount >= 0)
            return byteCount;
        if (errno != EINTR && errno != EAGAIN)
            throwStreamReadError(path);
    }
}

} // namespace

bool isInputStream(const QString& path)
{
    std::error_code missingFile;
    return path == "-" || std::filesystem::is_fifo(QFile::encodeName(path).toStdString(), missingFile);
}

void spoolStream(const QString& path, const JobControl& jobControl, std::int64_t maxByteCount)
{
    // Without O_NONBLOCK, opening a FIFO waits for its writer and cannot be cancelled.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg)
    const int source = path == "-" ? dup(STDIN_FILENO) : open(QFile::encodeName(path), O_RDONLY | O_NONBLOCK);
    if (source < 0)
        throwStreamReadError(path);
    const auto closeSource = qScopeGuard([source] { close(source); });

    QTemporaryFile spool;
    const auto checkSpool = [&](bool hasSucceeded) {
        if (!hasSucceeded)
            throw JobError(Tr::tr("cannot copy %1 to a temporary file in %2: %3")
                               .arg(path, QDir::tempPath(), qt_error_string()));
    };
    checkSpool(spool.open());
    std::vector<char> buffer(1 << 16);
    while (const qint64 byteCount = readStream(source, buffer, path, jobControl)) {
        if (spool.pos() + byteCount > maxByteCount)
            throw InputError(
                Tr::tr("%1 exceeds the limit of %2 bytes for a stream; compress it or save it as a file")
                    .arg(path, formatInteger(maxByteCount)));
        checkSpool(spool.write(buffer.data(), byteCount) == byteCount && spool.flush());
    }
    // The duplicate keeps the data after `spool` has removed the file.
    const int descriptor = dup(spool.handle());
    checkSpool(descriptor >= 0);
    const std::scoped_lock lock(getSpoolRegistry().mutex);
    getSpoolRegistry().descriptors[path] = descriptor;
}

std::optional<int> findSpoolDescriptor(const QString& path)
{
    SpoolRegistry& registry = getSpoolRegistry();
    const std::scoped_lock lock(registry.mutex);
    const auto match = registry.descriptors.find(path);
    return match != registry.descriptors.end() ? std::optional(match->second) : std::nullopt;
}

} // namespace poolscope
