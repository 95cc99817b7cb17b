#include "core/base/LineReader.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

namespace poolscope {
namespace {

/// Tests eight bytes at a time.
bool isAsciiText(std::string_view text)
{
    std::uint64_t bits = 0;
    for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        bits |= word;
    }
    return (std::accumulate(text.begin(), text.end(), bits, std::bit_or<std::uint64_t>()) &
            0x8080808080808080) == 0;
}

} // namespace

std::optional<std::string_view> LineReader::readLine()
{
    std::size_t end = buffer_.find('\n', lineStart_);
    while (end == std::string::npos && buffer_.size() - lineStart_ <= maxLineLength && readChunk())
        end = buffer_.find('\n', lineStart_);
    end = std::min(end, buffer_.size());
    if (lineStart_ >= buffer_.size())
        return {};
    ++lineNumber_;
    if (end - lineStart_ > maxLineLength)
        throw InputError(Tr::tr("%1: the line is longer than the limit of 1 MiB").arg(getLocation()));
    const std::string_view line(&buffer_[lineStart_], end - lineStart_);
    lineStart_ = std::min(end + 1, buffer_.size());
    return line;
}

QByteArray LineReader::convertToUtf8(QByteArray bytes)
{
    if (!decoder_.isValid()) {
        const auto encoding = QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8);
        decoder_ = QStringDecoder(encoding);
        isUtf8_ = encoding == QStringConverter::Utf8;
        if (bytes.startsWith("\ufeff"))
            bytes.remove(0, 3);
    }
    if (!isUtf8_)
        return encoder_.encode(QString(decoder_.decode(bytes)));
    // The last sequence may continue in the next chunk. Qt 6.4's stateful decoder would lose a byte if it
    // does not.
    const QByteArray tail = bytes.right(3);
    const auto leadByte = std::ranges::find_last_if(tail, [](uchar byte) { return byte >= 0xc0; });
    const QByteArray pendingBytes = tail.right(std::ssize(leadByte));
    bytes.chop(pendingBytes.size());
    bytes.prepend(std::exchange(pendingBytes_, pendingBytes));
    // The round trip replaces invalid sequences.
    return isAsciiText({bytes.cbegin(), bytes.cend()}) ? bytes : QString::fromUtf8(bytes).toUtf8();
}

std::string_view LineReader::readBlock()
{
    while (lineStart_ == buffer_.size() && readChunk()) {
    }
    const auto block = std::string_view(buffer_).substr(std::exchange(lineStart_, buffer_.size()));
    lineNumber_ += QByteArrayView(block).count('\n');
    return block;
}

bool LineReader::readChunk()
{
    QByteArray chunk = file_.readChunk();
    if (chunk.isEmpty() && pendingBytes_.isEmpty())
        return false;
    chunk = convertToUtf8(std::move(chunk));
    if (chunk.contains('\0'))
        throw InputError(
            Tr::tr(
                "%1 is not text in UTF-8, or in UTF-16 with a byte order mark; unpack it or save it as CSV")
                .arg(file_.getPath()));
    if (std::exchange(endedInCarriageReturn_, chunk.endsWith('\r')) && chunk.startsWith('\n'))
        chunk.remove(0, 1);
    if (chunk.contains('\r'))
        chunk.replace("\r\n", "\n").replace('\r', '\n');
    buffer_.erase(0, std::exchange(lineStart_, 0));
    buffer_.append(chunk.constData(), chunk.size());
    return true;
}

} // namespace poolscope
