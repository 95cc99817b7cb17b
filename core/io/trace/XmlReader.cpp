#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "core/io/trace/CellText.h"
#include "core/io/trace/TableReader.h"

#include <QXmlStreamReader>

#include <algorithm>

namespace poolscope::trace {
namespace {

/// Each element below the root that has several attributes is a row, and the attributes are its cells.
class XmlReader final : public TableReader {
public:
    using TableReader::TableReader;

    QStringList collectAttributeNames()
    {
        for (int i = 0; i < leadingRowCount && readRow() != RowStatus::End; ++i) {
            for (const QXmlStreamAttribute& attribute : std::as_const(attributes_))
                addColumn(attribute.qualifiedName().toString());
        }
        return columns;
    }

    RowStatus readRow() override
    {
        // The reader would have to copy attributes that are still shared.
        attributes_.clear();
        while (true) {
            const QXmlStreamReader::TokenType token = xml_.readNext();
            if (token == QXmlStreamReader::StartElement) {
                ++depth_;
                if (depth_ > 1 && depth_ <= maxRowDepth_ && xml_.attributes().size() > 1) {
                    attributes_ = xml_.attributes();
                    return RowStatus::Read;
                }
            } else if (token == QXmlStreamReader::EndElement) {
                maxRowDepth_ = depth_-- == maxRowDepth_ ? unlimitedDepth : maxRowDepth_;
            } else if (xml_.error() == QXmlStreamReader::PrematureEndOfDocumentError ||
                       token == QXmlStreamReader::EndDocument) {
                // The file of an interrupted test lacks its closing tags.
                const std::string_view block = lines.readBlock();
                if (block.empty())
                    return RowStatus::End;
                xml_.addData(toString(block));
                return RowStatus::None;
            } else if (xml_.hasError()) {
                throw InputError(Tr::tr("%1:%2: the XML is invalid: %3")
                                     .arg(filePath, QString::number(getLineNumber()), xml_.errorString()));
            }
        }
    }

    std::string_view getCell(int column) override
    {
        cells_.resize(columns.size());
        const QStringView value = attributes_.value(columns.at(column));
        std::string& cell = cells_[column];
        if (std::ranges::all_of(value, [](QChar c) { return c.unicode() < 0x80; }))
            cell.assign(value.utf16(), value.utf16() + value.size());
        else
            cell = value.toUtf8().toStdString();
        return trimWhitespace(cell);
    }

    void skipNestedRows() override { maxRowDepth_ = depth_; }
    std::int64_t getLineNumber() const override { return xml_.lineNumber(); }

private:
    static constexpr int unlimitedDepth = std::numeric_limits<int>::max();

    QXmlStreamReader xml_;
    QXmlStreamAttributes attributes_;
    std::vector<std::string> cells_;
    int depth_ = 0;
    int maxRowDepth_ = unlimitedDepth;
};

} // namespace

std::unique_ptr<TableReader> openXml(const QString& path, std::string_view leadingText)
{
    if (!leadingText.starts_with("<?xml") && !leadingText.starts_with("<testResults"))
        return nullptr;
    auto table = std::make_unique<XmlReader>(path);
    table->format = {.name = "XML", .syntax = TraceSyntax::Xml};
    table->columns = XmlReader(path).collectAttributeNames();
    return table->columns.isEmpty() ? nullptr : std::move(table);
}

} // namespace poolscope::trace
