#include "ui/render/RenderedImage.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"

#include <QBuffer>
#include <QFileInfo>
#include <QFontInfo>
#include <QHash>
#include <QPainter>
#include <QPdfWriter>
#include <QRawFont>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <algorithm>
#include <cmath>
#include <utility>

namespace poolscope {
namespace {

/// The width of a vector image, and of the layout at the normal text size. The layout is then scaled, so a
/// larger image differs only in resolution.
constexpr int nominalPageWidth = 1200;
constexpr int dotsPerInch = 96;

double getMinLayoutWidth(TextSize textSize)
{
    constexpr std::array scaleFactors{1.0, 1.25, 1.5};
    return nominalPageWidth / scaleFactors.at(std::to_underlying(textSize));
}

/// Hinting changes the width of text, and neither scaled painting nor other renderers reproduce it.
RenderStyle createExportStyle(RenderStyle::ColorScheme colorScheme)
{
    RenderStyle style(colorScheme);
    for (QFont* font : {&style.font, &style.small, &style.bold})
        font->setHintingPreference(QFont::PreferNoHinting);
    return style;
}

/// The smallest size with the aspect ratio of `pixelSize` in which `page` fits.
QSizeF computeLayoutSize(const ExportPage& page, QSize pixelSize, TextSize textSize, const RenderStyle& style)
{
    // The step divides each minimum width, so a larger `textSize` never results in smaller text.
    constexpr double widthStep = 40;
    for (double width = getMinLayoutWidth(textSize);;
         width += widthStep * std::ceil(width / nominalPageWidth)) {
        if (const QSizeF size = QSizeF(pixelSize) * width / pixelSize.width(); page.fitsIn(size, style))
            return size;
    }
}

/// QSvgGenerator writes the requested family, such as "Sans Serif". That is an alias known only to Qt, for
/// which browsers substitute a serif font. Replaces each with the resolved family and a generic fallback.
/// Quotation marks in text content are escaped, so only attributes match.
QByteArray resolveSvgFontFamilies(const QByteArray& svg)
{
    static const QRegularExpression attributePattern(R"re(font-family="([^"]*)")re");
    QString text = QString::fromUtf8(svg);
    QHash<QString, QString> familiesByAttribute;
    for (const QRegularExpressionMatch& match : attributePattern.globalMatch(text))
        familiesByAttribute.insert(match.captured(), match.captured(1));
    for (const auto& [attribute, family] : familiesByAttribute.asKeyValueRange()) {
        const QFont font(family);
        text.replace(attribute, QString(R"(font-family="'%1', %2")")
                                    .arg(QRawFont::fromFont(font).familyName().toHtmlEscaped(),
                                         QString(QFontInfo(font).fixedPitch() ? "monospace" : "sans-serif")));
    }
    return text.toUtf8();
}

} // namespace

ImageFormat getImageFormat(const QString& path)
{
    const QFileInfo file(path);
    QStringList suffixes;
    for (const ImageFormatInfo& info : imageFormats) {
        if (file.suffix().toLower() == info.suffix)
            return info.format;
        suffixes << QString(".") + info.suffix;
    }
    const QString lastSuffix = suffixes.takeLast();
    throw InputError(Tr::tr("%1 must end in %2 or %3")
                         .arg(quoteForMessage(file.fileName()), suffixes.join(", "), lastSuffix));
}

QSize ExportOptions::computePixelSize(const ExportPage& page) const
{
    if (size.height() > 0)
        return size;
    const double width = getMinLayoutWidth(textSize);
    const double height =
        std::ceil(page.computePreferredHeight(width, createExportStyle(colorScheme)) * size.width() / width);
    return {size.width(), std::min(static_cast<int>(height), maxImageSize)};
}

RenderedImage::RenderedImage(const ExportPage& page, ImageFormat format, const ExportOptions& options)
{
    const RenderStyle style = createExportStyle(options.colorScheme);
    const QSize pixelSize = options.computePixelSize(page);
    const QSize vectorSize = pixelSize * (static_cast<double>(nominalPageWidth) / pixelSize.width());
    const QSizeF layoutSize = computeLayoutSize(page, pixelSize, options.textSize, style);
    const auto paintPage = [&](QPaintDevice& device, QSize deviceSize) {
        QPainter painter(&device);
        painter.scale(deviceSize.width() / layoutSize.width(), deviceSize.height() / layoutSize.height());
        page.paint(painter, layoutSize, style);
    };

    QBuffer buffer(&vectorBytes_);
    buffer.open(QIODevice::WriteOnly);
    if (format == ImageFormat::Png) {
        image_ = QImage(pixelSize, QImage::Format_RGB32);
        if (image_.isNull())
            throw JobError(Tr::tr("there is not enough memory for a picture of that size"));
        image_.fill(style.background);
        paintPage(image_, pixelSize);
    } else if (format == ImageFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(dotsPerInch);
        svg.setSize(vectorSize);
        svg.setViewBox(QRect({}, vectorSize));
        // Qt 6.4 does not escape the title, so `page.title` cannot be used.
        svg.setTitle("Poolscope");
        svg.setDescription(QString());
        paintPage(svg, vectorSize);
        vectorBytes_ = resolveSvgFontFamilies(vectorBytes_);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(dotsPerInch);
        pdf.setTitle(page.title);
        pdf.setCreator("Poolscope");
        pdf.setPageSize(
            QPageSize(QSizeF(vectorSize) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintPage(pdf, vectorSize);
    }
}

QByteArray RenderedImage::getBytes() const
{
    if (image_.isNull())
        return vectorBytes_;
    QByteArray png;
    QBuffer buffer(&png);
    if (!image_.save(&buffer, "PNG", 70))
        throw JobError(Tr::tr("the picture could not be encoded"));
    return png;
}

} // namespace poolscope
