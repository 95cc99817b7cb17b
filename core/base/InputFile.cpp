#include "core/base/InputFile.h"

#include "core/base/Error.h"
#include "core/base/StreamSpool.h"
#include "core/base/Tr.h"

#include <QFileInfo>

#include <algorithm>

#include <unistd.h>
#include <zlib.h>

namespace poolscope {
namespace {

constexpr int inputChunkSize = 1 << 16;

Bytef* getZlibBytes(QByteArray& bytes)
{
    return reinterpret_cast<Bytef*>(bytes.data()); // NOLINT(cppcoreguidelines-pro-type-reinterpret-cast)
}

} // namespace

InputFile::InputFile(const QString& path) : path_(path), file_(path)
{
    const std::optional<int> spoolDescriptor = findSpoolDescriptor(path);
    if (!spoolDescriptor) {
        // Opening a FIFO can block indefinitely.
        if (const QFileInfo info(path); isInputStream(path) || (info.exists() && !info.isFile()))
            throwReadError(Tr::tr("it is not a regular file"));
        if (!file_.open(QIODevice::ReadOnly))
            throwReadError(file_.errorString());
    }
    spoolDescriptor_ = spoolDescriptor.value_or(-1);
    size_ = spoolDescriptor ? lseek(spoolDescriptor_, 0, SEEK_END) : file_.size();

    if (readStoredChunk().startsWith("\x1f\x8b")) {
        constexpr int gzipWrapper = 16;
        inflater_.reset(new z_stream{}); // NOLINT(cppcoreguidelines-owning-memory)
        if (inflateInit2(inflater_.get(), MAX_WBITS + gzipWrapper) != Z_OK)
            throw std::bad_alloc();
    }
    offset_ = 0;
    if (file_.isOpen())
        file_.reset();
}

void InputFile::InflaterDeleter::operator()(z_stream_s* inflater) const
{
    inflateEnd(inflater);
    std::default_delete<z_stream>()(inflater);
}

QByteArray InputFile::readChunk()
{
    return inflater_ ? inflateChunk() : readStoredChunk();
}

double InputFile::getFractionRead() const
{
    const qint64 consumedCount = offset_ - (inflater_ ? inflater_->avail_in : 0);
    return std::min(1.0,
                    static_cast<double>(consumedCount) / static_cast<double>(std::max<qint64>(size_, 1)));
}

QByteArray InputFile::readStoredChunk()
{
    QByteArray chunk(inputChunkSize, Qt::Uninitialized);
    const qint64 byteCount = file_.isOpen() ? file_.read(chunk.data(), inputChunkSize)
                                            : pread(spoolDescriptor_, chunk.data(), inputChunkSize, offset_);
    if (byteCount < 0)
        throwReadError(qt_error_string());
    offset_ += byteCount;
    chunk.truncate(byteCount);
    return chunk;
}

/// gzread() is not used, because it ignores data that follows the last member.
QByteArray InputFile::inflateChunk()
{
    QByteArray chunk(inputChunkSize, Qt::Uninitialized);
    z_stream& stream = *inflater_;
    stream.next_out = getZlibBytes(chunk);
    stream.avail_out = inputChunkSize;
    while (stream.avail_out > 0) {
        if (stream.avail_in == 0) {
            compressedChunk_ = readStoredChunk();
            stream.next_in = getZlibBytes(compressedChunk_);
            stream.avail_in = static_cast<uInt>(compressedChunk_.size());
        }
        if (stream.avail_in == 0 && !isInsideMember_)
            break;
        const int result = inflate(&stream, Z_NO_FLUSH);
        isInsideMember_ = result != Z_STREAM_END;
        if (result == Z_STREAM_END)
            inflateReset(&stream);
        else if (result == Z_BUF_ERROR)
            throwReadError(Tr::tr("the gzip data is truncated"));
        else if (result != Z_OK)
            throwReadError(
                Tr::tr("the gzip data is corrupt (%1)").arg(stream.msg ? stream.msg : zError(result)));
    }
    chunk.chop(stream.avail_out);
    return chunk;
}

void InputFile::throwReadError(const QString& cause) const
{
    throw InputError(Tr::tr("cannot read %1: %2").arg(path_, cause));
}

} // namespace poolscope
