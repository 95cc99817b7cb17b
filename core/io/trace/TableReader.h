#pragma once

#include "core/base/LineReader.h"
#include "core/io/trace/TraceFormat.h"

#include <QHash>
#include <QStringList>

#include <memory>
#include <span>
#include <vector>

namespace poolscope::trace {

/// The first lines of a file, used to detect its format.
using LeadingLines = std::vector<std::string>;

/// Presents a file of any supported format as named columns and rows of text.
class TableReader {
public:
    /// Other is a valid record that is not a request.
    enum class RowStatus { End, None, Read, Other, Malformed };
    /// The number of leading lines or records that determine the format and the columns.
    static constexpr int leadingRowCount = 1000;
    static constexpr int maxColumnCount = 500;

    /// Detects the format. Throws InputError.
    static std::unique_ptr<TableReader> open(const QString& path, const TraceOptions& options);

    explicit TableReader(const QString& path) : filePath(path), lines(path) {}
    virtual ~TableReader() = default;
    Q_DISABLE_COPY_MOVE(TableReader)

    /// Consumes the next line or record. Throws an InputError that names the file.
    virtual RowStatus readRow() = 0;
    /// Valid after RowStatus::Read, until the next readRow().
    virtual std::string_view getCell(int column) = 0;
    /// Allows the reader to leave all other cells empty.
    virtual void selectColumns(std::span<const int> /*indices*/) {}
    /// Passes over the records that the current one contains.
    virtual void skipNestedRows() {}
    virtual std::int64_t getLineNumber() const { return lines.getLineNumber(); }

    /// Ignores case, spaces and punctuation unless a name matches exactly. Returns the first match.
    std::optional<int> findColumn(const QString& name) const;

    QString filePath;
    LineReader lines;
    /// For a table of no known format, only `name` and `syntax` are set.
    TraceFormat format;
    QStringList columns;
    /// Further names by which options may refer to a column, with its index.
    QHash<QString, int> columnAliases;

    /// The text of the current row, for messages.
    std::string_view rowText;
    /// The number of continuation lines of multi-line rows read so far.
    std::int64_t continuationLineCount = 0;
    /// Whether a point may be a thousands separator, as is usual in locales that delimit fields with
    /// semicolons.
    bool isPointAmbiguous = false;

protected:
    /// Sets `rowText`, and returns false at the end of the file.
    bool readNextLine();
    /// Returns the index of the column `name`, which is appended if it is new; nullopt above maxColumnCount.
    std::optional<int> addColumn(const QString& name);
};

/// Each returns null if the file does not have its syntax.
std::unique_ptr<TableReader> openXml(const QString& path, std::string_view leadingText);
std::unique_ptr<TableReader> openJsonDocument(const QString& path, std::string_view leadingText);
std::unique_ptr<TableReader> openJsonLines(const QString& path, const LeadingLines& leadingLines);
std::unique_ptr<TableReader> openW3c(const QString& path, const LeadingLines& leadingLines);
std::unique_ptr<TableReader> openLtsv(const QString& path, const LeadingLines& leadingLines);
/// If not empty, `knownColumn` identifies the header row.
std::unique_ptr<TableReader> openCsv(const QString& path, const LeadingLines& leadingLines,
                                     const QString& knownColumn);
std::unique_ptr<TableReader> openPattern(const QString& path, const LeadingLines& leadingLines,
                                         const TraceFormat& format);

/// The number of lines that match `format.pattern` with a valid time and duration.
std::ptrdiff_t countPatternMatches(const LeadingLines& leadingLines, const TraceFormat& format);

/// Converts to lower case and removes everything except letters and digits.
QString normalizeColumnName(const QString& name);

} // namespace poolscope::trace
