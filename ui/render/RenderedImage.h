#pragma once

#include "ui/render/ExportPage.h"

#include <QImage>

#include <array>

namespace poolscope {

enum class ImageFormat { Png, Svg, Pdf };

struct ImageFormatInfo {
    ImageFormat format;
    /// Lower case, without the dot.
    const char* suffix;
    const char* displayName;
};

inline constexpr std::array imageFormats{ImageFormatInfo{ImageFormat::Png, "png", "PNG"},
                                         ImageFormatInfo{ImageFormat::Svg, "svg", "SVG"},
                                         ImageFormatInfo{ImageFormat::Pdf, "pdf", "PDF"}};

/// Matches the suffix of `path` case-insensitively. Throws an InputError if it is not in `imageFormats`.
ImageFormat getImageFormat(const QString& path);

/// Stored by index: append new values at the end.
enum class TextSize { Normal, Large, ExtraLarge };

inline constexpr int minImageSize = 200;
inline constexpr int maxImageSize = 8192;
inline constexpr QSize slideSize(1920, 1080);

struct ExportOptions {
    /// Pixel size for PNG; aspect ratio for vector formats. A height of 0 selects the preferred height of the
    /// page.
    QSize size{1800, 0};
    RenderStyle::ColorScheme colorScheme = RenderStyle::ColorScheme::Light;
    /// Also scales lines and markers. It is reduced as far as necessary for the page to fit in `size`.
    TextSize textSize = TextSize::Normal;

    QSize computePixelSize(const ExportPage& page) const;
};

/// A painted ExportPage. Construct it on the UI thread, as Qt Charts requires. PNG compression is deferred to
/// getBytes(), which any thread may call.
class RenderedImage {
public:
    RenderedImage(const ExportPage& page, ImageFormat format, const ExportOptions& options = {});

    QByteArray getBytes() const;
    /// Null for vector formats.
    const QImage& getImage() const { return image_; }

private:
    QImage image_;
    QByteArray vectorBytes_;
};

} // namespace poolscope
