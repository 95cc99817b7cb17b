#pragma once

#include "core/base/InputFile.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <optional>
#include <string>
#include <string_view>

namespace poolscope {

/// Reads a text file line by line, as UTF-8 without line endings, with a bounded buffer.
/// The file may be compressed or a spooled stream; see InputFile. Throws an InputError that names the file.
class LineReader {
public:
    static constexpr std::size_t maxLineLength = 1 << 20;

    explicit LineReader(const QString& path) : file_(path) {}

    /// Valid until the next call.
    std::optional<std::string_view> readLine();
    /// The next part of the text, with its line feeds, for formats that are not line-based. Empty at the end
    /// of the file, and valid until the next call.
    std::string_view readBlock();
    /// The 1-based number of the last line read.
    std::int64_t getLineNumber() const { return lineNumber_; }
    /// "path:line"
    QString getLocation() const { return file_.getPath() + ":" + QString::number(lineNumber_); }
    /// The fraction of the file that has been read, from 0 to 1.
    double getFractionRead() const { return file_.getFractionRead(); }

private:
    bool readChunk();
    QByteArray convertToUtf8(QByteArray bytes);

    InputFile file_;
    /// Invalid until the first chunk shows the encoding.
    QStringDecoder decoder_;
    bool isUtf8_ = true;
    QByteArray pendingBytes_;
    /// Stateful, because a chunk can end between the two halves of a surrogate pair.
    QStringEncoder encoder_{QStringEncoder::Utf8};
    std::string buffer_;
    std::size_t lineStart_ = 0;
    std::int64_t lineNumber_ = 0;
    bool endedInCarriageReturn_ = false;
};

inline QString toString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

} // namespace poolscope
