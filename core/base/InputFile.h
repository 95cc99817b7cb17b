#pragma once

#include <QFile>

#include <memory>

struct z_stream_s;

namespace poolscope {

/// The bytes of a regular file or a spooled stream, decompressed if they start as gzip does.
/// Throws an InputError that names the file.
class InputFile {
public:
    explicit InputFile(const QString& path);

    /// The next 64 KiB, or less at the end. Empty after the end.
    QByteArray readChunk();
    const QString& getPath() const { return path_; }
    /// The fraction of the stored bytes that has been read, from 0 to 1.
    double getFractionRead() const;

private:
    struct InflaterDeleter {
        void operator()(z_stream_s* inflater) const;
    };

    QByteArray readStoredChunk();
    QByteArray inflateChunk();
    [[noreturn]] void throwReadError(const QString& cause) const;

    QString path_;
    /// Not open for a spooled stream.
    QFile file_;
    int spoolDescriptor_ = -1;
    qint64 size_ = 0;
    qint64 offset_ = 0;
    /// Null unless the file is compressed.
    std::unique_ptr<z_stream_s, InflaterDeleter> inflater_;
    QByteArray compressedChunk_;
    bool isInsideMember_ = false;
};

} // namespace poolscope
