#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"
#include "core/io/trace/LinePattern.h"
#include "core/io/trace/TableReader.h"

#include <QRegularExpression>

#include <simdjson.h>

#include <algorithm>

namespace poolscope::trace {
namespace {

/// Each object is a row. The columns are the keys of the leading objects, with nested keys joined by dots:
/// "data.time". Only selected values are decoded, so a huge integer or an invalid escape elsewhere is
/// harmless.
class JsonReader : public TableReader {
public:
    explicit JsonReader(const QString& path) : TableReader(path)
    {
        format = {.name = "JSON Lines", .syntax = TraceSyntax::Json};
    }

    RowStatus readRow() override
    {
        if (!readNextLine())
            return RowStatus::End;
        const std::string_view text = trimWhitespace(removeLogPrefix(rowText));
        return text.empty() ? RowStatus::None : text.starts_with('{') ? readObject(text) : RowStatus::Other;
    }

    std::string_view getCell(int column) override { return cells_[column]; }

    void selectColumns(std::span<const int> indices) override
    {
        selection_.clear();
        cells_.assign(columns.size(), {});
        for (const int index : indices)
            selection_.emplace_back(columns[index].toStdString(), index);
    }

    void addKeys(std::string_view text)
    {
        isAddingKeys_ = true;
        readObject(text);
        isAddingKeys_ = false;
    }

protected:
    RowStatus readObject(std::string_view text)
    {
        for (const auto& [name, index] : selection_)
            cells_[index] = {};
        // JSON Lines that were cut from an array keep their commas.
        text.remove_suffix(text.ends_with(',') ? 1 : 0);
        if (paddedText_.size() < text.size() + simdjson::SIMDJSON_PADDING)
            paddedText_.resize(2 * text.size() + simdjson::SIMDJSON_PADDING);
        std::ranges::copy(text, paddedText_.begin());
        const auto parseText = [&] {
            return parser_.iterate(paddedText_.data(), text.size(), paddedText_.size()).get(document_);
        };
        simdjson::error_code error = parseText();
        if (error == simdjson::UNESCAPED_CHARS || error == simdjson::UTF8_ERROR) {
            std::ranges::replace_if(
                std::span(paddedText_.data(), text.size()),
                [](char c) { return static_cast<signed char>(c) < ' '; }, ' ');
            error = parseText();
        }
        simdjson::ondemand::object object;
        keyPath_.clear();
        return !error && text.ends_with('}') && !document_.get_object().get(object) && readFields(object, 0)
                   ? RowStatus::Read
                   : RowStatus::Malformed;
    }

private:
    /// Returns false on a syntax error.
    bool readFields(simdjson::ondemand::object& object, int depth)
    {
        constexpr int maxDepth = 8;
        const std::size_t parentLength = keyPath_.size();
        for (auto result : object) {
            simdjson::ondemand::field field;
            std::string_view key;
            auto type = simdjson::ondemand::json_type::null;
            if (std::move(result).get(field) || field.unescaped_key().get(key) ||
                field.value().type().get(type))
                return false;
            keyPath_.resize(parentLength);
            keyPath_ += key;
            if (type == simdjson::ondemand::json_type::object) {
                keyPath_ += '.';
                const bool isNeeded =
                    isAddingKeys_ || std::ranges::any_of(selection_, [&](const auto& selected) {
                        return selected.first.starts_with(keyPath_);
                    });
                simdjson::ondemand::object nested;
                if (isNeeded && depth < maxDepth &&
                    (field.value().get_object().get(nested) || !readFields(nested, depth + 1)))
                    return false;
            } else if (isAddingKeys_) {
                addColumn(toString(keyPath_));
            } else if (const auto selected = std::ranges::find(selection_, keyPath_, &Selection::first);
                       selected != selection_.end()) {
                cells_[selected->second] = readScalar(field.value(), type);
            }
        }
        return true;
    }

    static std::string_view readScalar(simdjson::ondemand::value& value, simdjson::ondemand::json_type type)
    {
        if (type == simdjson::ondemand::json_type::array || type == simdjson::ondemand::json_type::null)
            return {};
        std::string_view token = value.raw_json_token();
        token = token.substr(0, token.find_last_not_of(" \t\n") + 1);
        if (type != simdjson::ondemand::json_type::string || token.size() < 2)
            return token;
        std::string_view unescaped;
        return trimWhitespace(token.contains('\\') && !value.get_string().get(unescaped)
                                  ? unescaped
                                  : token.substr(1, token.size() - 2));
    }

    /// The key path and the index of a column.
    using Selection = std::pair<std::string, int>;

    simdjson::ondemand::parser parser_;
    simdjson::ondemand::document document_;
    std::string paddedText_;
    std::string keyPath_;
    std::vector<Selection> selection_;
    std::vector<std::string_view> cells_;
    bool isAddingKeys_ = false;
};

/// Reads the records at one nesting depth of a document, however it is split into lines. A record is an
/// object, or a Prometheus sample: [time, value].
class JsonDocumentReader final : public JsonReader {
public:
    JsonDocumentReader(const QString& path, int recordDepth) : JsonReader(path), recordDepth_(recordDepth)
    {
        format.name = "JSON";
    }

    QStringList collectKeys()
    {
        for (int i = 0; i < leadingRowCount && scanRecord(); ++i)
            addKeys(record_);
        return columns;
    }

    RowStatus readRow() override { return scanRecord() ? readObject(rowText = record_) : RowStatus::End; }
    std::int64_t getLineNumber() const override { return lineNumber_; }

private:
    /// Fills `record_`, which is incomplete if the file is truncated. Returns false at the end of the file.
    bool scanRecord()
    {
        record_.clear();
        while (!block_.empty() || !(block_ = lines.readBlock()).empty()) {
            std::size_t begin = 0;
            std::size_t end = 0;
            bool isComplete = false;
            for (; end < block_.size() && !isComplete; ++end) {
                const char c = block_[end];
                lineNumber_ += c == '\n' ? 1 : 0;
                if (isInString_) {
                    isInString_ = isEscaped_ || c != '"';
                    isEscaped_ = !isEscaped_ && c == '\\';
                } else if (c == '"') {
                    isInString_ = true;
                } else if (c == '{' || c == '[') {
                    begin = depth_++ == recordDepth_ ? end : begin;
                } else if (c == '}' || c == ']') {
                    isComplete = --depth_ == recordDepth_;
                }
            }
            if (isComplete || depth_ > recordDepth_)
                record_ += block_.substr(begin, end - begin);
            block_.remove_prefix(end);
            if (record_.size() > LineReader::maxLineLength)
                throw InputError(Tr::tr("%1:%2: the record is longer than the limit of 1 MiB")
                                     .arg(filePath, QString::number(lineNumber_)));
            if (isComplete)
                break;
        }
        if (const std::size_t comma = record_.find(',');
            record_.starts_with('[') && record_.ends_with(']') && comma < record_.size())
            record_ = R"({"sample_time":)" + record_.substr(1, comma) + R"("value":)" +
                      record_.substr(comma + 1, record_.size() - comma - 2) + "}";
        return !record_.empty();
    }

    std::int64_t recordDepth_;
    std::string_view block_;
    std::string record_;
    std::int64_t lineNumber_ = 1;
    std::int64_t depth_ = 0;
    bool isInString_ = false;
    bool isEscaped_ = false;
};

std::optional<int> findRecordDepth(std::string_view leadingText)
{
    static const std::array<std::pair<QRegularExpression, int>, 4> layouts{
        {{QRegularExpression(R"(^\s*\{\s*"status"[^\[]*"resultType"\s*:\s*"matrix")"), 5},
         {QRegularExpression(R"(^\s*\[\s*\{\s*")"), 1},
         // An array as the first member of an object, and indented objects in sequence.
         {QRegularExpression(R"(^\s*\{\s*"[^"]*"\s*:\s*\[\s*\{(?![^\n]*\n\{))"), 2},
         {QRegularExpression(R"(^\s*\{ *\n)"), 0}}};
    const QString text = toString(leadingText);
    for (const auto& [expression, depth] : layouts) {
        if (text.contains(expression))
            return depth;
    }
    return {};
}

} // namespace

std::unique_ptr<TableReader> openJsonDocument(const QString& path, std::string_view leadingText)
{
    const auto recordDepth = findRecordDepth(leadingText);
    if (!recordDepth)
        return nullptr;
    auto table = std::make_unique<JsonDocumentReader>(path, *recordDepth);
    table->columns = JsonDocumentReader(path, *recordDepth).collectKeys();
    return table->columns.isEmpty() ? nullptr : std::move(table);
}

std::unique_ptr<TableReader> openJsonLines(const QString& path, const LeadingLines& leadingLines)
{
    auto table = std::make_unique<JsonReader>(path);
    for (const std::string& line : leadingLines) {
        if (const std::string_view text = trimWhitespace(removeLogPrefix(line)); text.starts_with('{'))
            table->addKeys(text);
    }
    return table->columns.isEmpty() ? nullptr : std::move(table);
}

} // namespace poolscope::trace
