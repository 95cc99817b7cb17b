#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"
#include "core/io/trace/LinePattern.h"
#include "core/io/trace/TableReader.h"

#include <QRegularExpression>

#include <csv.h>

#include <algorithm>
#include <utility>

namespace poolscope::trace {
namespace {

/// Wraps libcsv. Input is passed line by line so that every row has a line number.
class CsvTokenizer {
public:
    explicit CsvTokenizer(char delimiter) : delimiter_(delimiter)
    {
        for (csv_parser* parser : {&parser_, &strictParser_}) {
            csv_init(parser, parser == &strictParser_ ? CSV_STRICT : 0);
            csv_set_delim(parser, delimiter);
            csv_set_blk_size(parser, 1 << 16);
            // By default libcsv trims tabs as whitespace, which drops empty TSV fields.
            csv_set_space_func(parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
        }
    }
    ~CsvTokenizer()
    {
        csv_free(&parser_);
        csv_free(&strictParser_);
    }
    Q_DISABLE_COPY_MOVE(CsvTokenizer)

    /// Returns whether the line ends a row.
    bool parseLine(std::string_view line)
    {
        const bool isFirstLine = linesInRow_ == 0;
        if (isFirstLine && trimWhitespace(line).empty())
            return false;
        // Most lines have no quotes, and splitting them in place is several times faster.
        if (isFirstLine && !line.contains('"')) {
            splitFields(line, delimiter_, fields_);
            return true;
        }
        splitLine(line);
        if (isFirstLine && linesInRow_ == 0)
            return true;
        // Only a correctly quoted field may span lines. An unmatched quote would otherwise merge all rows up
        // to the next quote.
        if (isFirstLine)
            csv_fini(&strictParser_, nullptr, nullptr, nullptr);
        for (const std::string_view part : {line, std::string_view("\n")})
            csv_parse(&strictParser_, part.data(), part.size(), nullptr, nullptr, nullptr);
        misquoted_ = csv_error(&strictParser_) != CSV_SUCCESS;
        if (isFirstLine && std::exchange(misquoted_, false))
            splitWithoutQuoting(line);
        return linesInRow_ == 0;
    }

    /// Whether the row spans lines and violates the quoting rules.
    bool isMisquoted() const { return misquoted_; }
    int getRowLineCount() const { return linesInRow_; }
    std::size_t getRowByteCount() const { return bytesInRow_; }
    std::size_t getFieldCount() const { return fields_.size(); }

    std::string_view operator[](std::size_t index) const
    {
        return index < getFieldCount() ? trimWhitespace(fields_[index]) : std::string_view();
    }

    /// The field count, excluding trailing empty fields.
    std::size_t getWidth() const
    {
        std::size_t width = getFieldCount();
        while (width > 0 && (*this)[width - 1].empty())
            --width;
        return width;
    }

private:
    void splitLine(std::string_view line)
    {
        if (linesInRow_++ == 0) {
            text_.clear();
            fieldEndOffsets_.clear();
            bytesInRow_ = 0;
        }
        bytesInRow_ += line.size() + 1;
        for (const std::string_view part : {line, std::string_view("\n")})
            csv_parse(&parser_, part.data(), part.size(), handleField, handleRowEnd, this);
        if (linesInRow_ > 0)
            return;
        fields_.clear();
        for (std::size_t begin = 0; const std::size_t end : fieldEndOffsets_) {
            fields_.emplace_back(text_.data() + begin, end - begin);
            begin = end;
        }
    }

    void splitWithoutQuoting(std::string_view line)
    {
        csv_fini(&parser_, nullptr, nullptr, nullptr);
        linesInRow_ = 0;
        // 0xff never occurs in UTF-8, so this disables quoting.
        csv_set_quote(&parser_, 0xff);
        splitLine(line);
        csv_set_quote(&parser_, CSV_QUOTE);
    }

    static void handleField(void* field, std::size_t length, void* self)
    {
        auto& tokenizer = *static_cast<CsvTokenizer*>(self);
        tokenizer.text_.append(static_cast<const char*>(field), length);
        tokenizer.fieldEndOffsets_.push_back(tokenizer.text_.size());
    }
    static void handleRowEnd(int /*terminator*/, void* self)
    {
        static_cast<CsvTokenizer*>(self)->linesInRow_ = 0;
    }

    char delimiter_;
    std::vector<std::string_view> fields_;
    csv_parser parser_{};
    /// Validates the quoting of multi-line rows only.
    csv_parser strictParser_{};
    bool misquoted_ = false;
    std::string text_;
    std::vector<std::size_t> fieldEndOffsets_;
    int linesInRow_ = 0;
    std::size_t bytesInRow_ = 0;
};

struct Header {
    QStringList names;
    std::int64_t line = 0;
    /// The number of following data rows that have no more fields than the header.
    int matchingRowCount = 0;

    qsizetype getNamedCount() const { return names.size() - names.count(""); }
};

/// Selects the non-numeric row with the most names above the data. Title and comment rows may precede or
/// follow it.
Header findHeader(const LeadingLines& leadingLines, char delimiter, const QString& knownColumn)
{
    CsvTokenizer row(delimiter);
    Header header;
    const QString knownName = normalizeColumnName(knownColumn);
    bool hasKnownHeader = false;
    for (std::size_t line = 0; line < std::min<std::size_t>(leadingLines.size(), 400); ++line) {
        if (!row.parseLine(leadingLines[line]) || row.getWidth() == 0)
            continue;
        Header candidate{{}, static_cast<std::int64_t>(line) + 1};
        bool hasValue = false;
        bool hasKnownColumn = false;
        for (std::size_t i = 0; i < row.getFieldCount(); ++i) {
            candidate.names << toString(row[i]).simplified();
            hasValue = hasValue || isNumberOrDate(row[i]);
            hasKnownColumn = hasKnownColumn || (!knownName.isEmpty() &&
                                                normalizeColumnName(candidate.names.back()) == knownName);
        }
        if (hasValue && !hasKnownColumn) {
            header.matchingRowCount += static_cast<qsizetype>(row.getWidth()) <= header.names.size() ? 1 : 0;
        } else if (!hasKnownHeader && header.matchingRowCount < 5 &&
                   (hasKnownColumn || candidate.getNamedCount() > header.getNamedCount() ||
                    (candidate.getNamedCount() == header.getNamedCount() && header.matchingRowCount == 0))) {
            header = candidate;
            hasKnownHeader = hasKnownColumn && candidate.getNamedCount() > 1;
        }
    }
    return header;
}

class CsvReader final : public TableReader {
public:
    CsvReader(const QString& path, char delimiter, const Header& header, std::string headerText)
        : TableReader(path), row_(delimiter), headerLine_(header.line), headerText_(std::move(headerText)),
          maxWidth_(header.names.size())
    {
        format.name = delimiter == '\t' && header.names.size() > 1 ? "TSV" : "CSV";
        columns = header.names;
        isPointAmbiguous = delimiter == ';';
    }

    /// For a file without a header. The fields of the format's pattern are additional columns.
    CsvReader(const QString& path, const TraceFormat& traceFormat) : TableReader(path), row_(',')
    {
        format = traceFormat;
        columns = format.impliedHeader;
        if (!format.pattern.empty()) {
            messageColumn_ = columns.indexOf("message");
            columns += messagePattern_.emplace(format.pattern).getFieldNames();
            messageFields_.resize(messagePattern_->getFieldNames().size());
        }
    }

    RowStatus readRow() override
    {
        const int previousLineCount = row_.getRowLineCount();
        if (!readNextLine()) {
            if (previousLineCount > 0)
                throwUnclosedQuote(previousLineCount - 1);
            return RowStatus::End;
        }
        // Concatenated files repeat their header.
        if (lines.getLineNumber() <= headerLine_ || (previousLineCount == 0 && rowText == headerText_))
            return RowStatus::None;
        const bool isRowComplete = row_.parseLine(rowText);
        continuationLineCount += previousLineCount > 0 ? 1 : 0;
        if (row_.isMisquoted() || (!isRowComplete && row_.getRowByteCount() > LineReader::maxLineLength))
            throwUnclosedQuote(previousLineCount);
        const std::size_t width = isRowComplete ? row_.getWidth() : 0;
        if (width == 0)
            return RowStatus::None;
        if (messagePattern_ && !messagePattern_->matchLine(row_[messageColumn_], messageFields_))
            return RowStatus::Other;
        // Extra fields indicate an unquoted delimiter, which shifts the following fields.
        return width > maxWidth_ ? RowStatus::Malformed : RowStatus::Read;
    }

    std::string_view getCell(int column) override
    {
        const qsizetype messageFieldIndex = column - (columns.size() - std::ssize(messageFields_));
        return messageFieldIndex >= 0 ? messageFields_[messageFieldIndex] : row_[column];
    }

private:
    [[noreturn]] void throwUnclosedQuote(int linesEarlier) const
    {
        throw InputError(
            lines.getLocation() + ": " +
            Tr::tr("a quotation mark that was opened %1 lines earlier is not closed").arg(linesEarlier));
    }

    CsvTokenizer row_;
    std::int64_t headerLine_ = 0;
    std::string headerText_;
    std::size_t maxWidth_ = std::numeric_limits<std::size_t>::max();
    std::size_t messageColumn_ = 0;
    std::optional<LinePattern> messagePattern_;
    std::vector<std::string_view> messageFields_;
};

} // namespace

std::unique_ptr<TableReader> openCsv(const QString& path, const LeadingLines& leadingLines,
                                     const QString& knownColumn)
{
    const auto firstLine =
        std::ranges::find_if(leadingLines, [](const std::string& line) { return !line.empty(); });
    for (const TraceFormat& format : getTraceFormats()) {
        if (firstLine != leadingLines.end() && !format.impliedHeader.isEmpty() &&
            toString(*firstLine).contains(QRegularExpression(format.firstLineExpression)))
            return std::make_unique<CsvReader>(path, format);
    }
    // Tab has priority, so that a single-column file is not split at its decimal commas.
    char delimiter = 0;
    Header best;
    for (const char candidate : {'\t', ';', ',', '|'}) {
        const Header header = findHeader(leadingLines, candidate, knownColumn);
        if (header.matchingRowCount > 0 && header.getNamedCount() > best.getNamedCount()) {
            best = header;
            delimiter = candidate;
        }
    }
    return delimiter != 0 ? std::make_unique<CsvReader>(path, delimiter, best, leadingLines[best.line - 1])
                          : nullptr;
}

} // namespace poolscope::trace
