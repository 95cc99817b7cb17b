#include "ui/render/RenderStyle.h"

#include "core/base/Tr.h"

#include <QGuiApplication>
#include <QHash>
#include <QPainter>
#include <QStaticText>
#include <QWidget>

#include <utility>

namespace poolscope {
namespace {

constexpr qsizetype maxCachedTextCount = 1024;

enum class MarkerShape { Ring, Disc, Square, Diamond, Triangle, Cross };

struct RoleStyle {
    QRgb lightColor;
    QRgb darkColor;
    MarkerShape marker;
};

/// Based on Okabe and Ito's color-blind-safe palette, adjusted for contrast with each background.
constexpr EnumArray<ColorRole, RoleStyle> roleStyles{{{
    {0x1f8fd6, 0x56b4e9, MarkerShape::Ring},     // waiting
    {0xd98a00, 0xf0b03c, MarkerShape::Square},   // blocked
    {0x009268, 0x2fc99b, MarkerShape::Disc},     // working
    {0x7458c9, 0xad97f2, MarkerShape::Diamond},  // buffer
    {0x009268, 0x2fc99b, MarkerShape::Disc},     // completed
    {0xc2579a, 0xe68fc4, MarkerShape::Diamond},  // late
    {0xa88a00, 0xe6d345, MarkerShape::Triangle}, // expired
    {0xd5480a, 0xff7a47, MarkerShape::Cross},    // dropped
    {0x5b6878, 0xa9b4c2, MarkerShape::Ring},     // produced
    {0x4fa3c7, 0x8fd3ee, MarkerShape::Ring},     // p50
    {0x0b56a8, 0x4f93f0, MarkerShape::Triangle}, // p99
    {0xd98a00, 0xf0b03c, MarkerShape::Triangle}, // starting
    {0x0b56a8, 0x4f93f0, MarkerShape::Square},   // connection
    {0xc2579a, 0xe68fc4, MarkerShape::Square},   // waiting for a connection
    {0xd5480a, 0xff7a47, MarkerShape::Square},   // first comparison case
    {0x0b56a8, 0x4f93f0, MarkerShape::Triangle}, // second
    {0x009268, 0x2fc99b, MarkerShape::Disc},     // third
    {0xc2579a, 0xe68fc4, MarkerShape::Diamond},  // fourth
    {0xa88a00, 0xe6d345, MarkerShape::Ring},     // fifth
}}};

/// The first classes take colors of the palette. The others are darker or lighter, with hues a golden angle
/// apart.
RoleStyle getRoleStyle(ColorRole colorRole)
{
    using enum ColorRole;
    if (colorRole < FirstClass)
        return roleStyles[colorRole];
    constexpr std::array firstClassRoles{Buffer, Dropped, Working, Expired, Waiting, Late};
    const int index = std::to_underlying(colorRole) - std::to_underlying(FirstClass);
    if (index < std::ssize(firstClassRoles))
        return roleStyles[firstClassRoles[index]];
    const int hue = index * 275 / 2 % 360;
    const int lightness = index % 2 == 0 ? 60 : 165;
    return {QColor::fromHsl(hue, 170, lightness).rgb(), QColor::fromHsl(hue, 170, lightness + 45).rgb(),
            MarkerShape::Diamond};
}

/// Keeps the glyphs of recent labels. It is for the UI thread only, and the result is valid until the next
/// call.
const QStaticText& getStaticText(const QString& text, const QFont& font)
{
    static QHash<std::pair<QString, QFont>, QStaticText> texts;
    // A font engine must not outlive the application.
    [[maybe_unused]] static const bool isCleanupRegistered = (qAddPostRoutine([] { texts.clear(); }), true);
    if (texts.size() >= maxCachedTextCount)
        texts.clear();
    QStaticText& staticText = texts[{text, font}];
    if (staticText.text().isEmpty()) {
        staticText.setTextFormat(Qt::PlainText);
        staticText.setText(text);
    }
    return staticText;
}

} // namespace

QString getLabel(GaugeId gaugeId, bool hasWorkerPool)
{
    constexpr EnumArray<GaugeId, const char*> labels{
        {QT_TRANSLATE_NOOP("Tr", "waiting"), QT_TRANSLATE_NOOP("Tr", "blocked"),
         QT_TRANSLATE_NOOP("Tr", "working"), QT_TRANSLATE_NOOP("Tr", "queued"),
         QT_TRANSLATE_NOOP("Tr", "usable"), QT_TRANSLATE_NOOP("Tr", "starting"),
         QT_TRANSLATE_NOOP("Tr", "in use"), QT_TRANSLATE_NOOP("Tr", "waiters")}};
    return gaugeId == GaugeId::Waiting && hasWorkerPool ? Tr::tr("idle") : Tr::tr(labels[gaugeId]);
}

QString getLabel(ItemOutcome outcome)
{
    constexpr EnumArray<ItemOutcome, const char*> labels{
        {QT_TRANSLATE_NOOP("Tr", "completed"), QT_TRANSLATE_NOOP("Tr", "late"),
         QT_TRANSLATE_NOOP("Tr", "expired"), QT_TRANSLATE_NOOP("Tr", "dropped")}};
    return Tr::tr(labels[outcome]);
}

RenderStyle::RenderStyle(ColorScheme scheme, int fontPixelSize)
    : colorScheme(scheme), font(QGuiApplication::font())
{
    const auto selectColor = [scheme](QRgb lightColor, QRgb darkColor) {
        return QColor(scheme == ColorScheme::Light ? lightColor : darkColor);
    };
    window = selectColor(0xf1f3f6, 0x171a1f);
    background = selectColor(0xffffff, 0x21262d);
    text = selectColor(0x1c2430, 0xe4e8ee);
    secondaryText = selectColor(0x5d6877, 0x9aa5b3);
    gridLine = selectColor(0xe0e4ea, 0x353c46);
    accent = selectColor(0x1668c4, 0x3d86dd);
    font.setPixelSize(fontPixelSize);
    small = bold = font;
    small.setPixelSize(fontPixelSize - 1);
    bold.setBold(true);
}

RenderStyle RenderStyle::fromWidget(const QWidget& widget)
{
    const bool isDark = widget.palette().color(QPalette::Window).lightness() < 128;
    return RenderStyle(isDark ? ColorScheme::Dark : ColorScheme::Light, widget.fontInfo().pixelSize());
}

QColor RenderStyle::getColor(ColorRole colorRole, double opacity) const
{
    const RoleStyle roleStyle = getRoleStyle(colorRole);
    QColor result(colorScheme == ColorScheme::Light ? roleStyle.lightColor : roleStyle.darkColor);
    result.setAlphaF(static_cast<float>(opacity));
    return result;
}

QPalette RenderStyle::getPalette() const
{
    const QColor button = colorScheme == ColorScheme::Light ? QColor(0xf8f9fb) : QColor(0x303741);
    QPalette result(button, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        result.setColor(role, text);
        result.setColor(QPalette::Disabled, role,
                        secondaryText.lighter(colorScheme == ColorScheme::Light ? 150 : 65));
    }
    result.setColor(QPalette::Base, background);
    result.setColor(QPalette::AlternateBase, window);
    result.setColor(QPalette::ToolTipBase, background);
    result.setColor(QPalette::PlaceholderText, secondaryText);
    result.setColor(QPalette::Highlight, accent);
    result.setColor(QPalette::HighlightedText, Qt::white);
    result.setColor(QPalette::Link, accent);
    return result;
}

void RenderStyle::drawCard(QPainter& painter, const QRectF& area) const
{

    painter.setRenderHint(QPainter::Antialiasing);
    // Antialiasing is slow over a large area, and only the border needs it.
    const QRectF innerRect = area.adjusted(3, 3, -3, -3);
    painter.fillRect(innerRect, background);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(background, 4));
    painter.drawRoundedRect(area.adjusted(2.5, 2.5, -2.5, -2.5), 4, 4);
    painter.setPen(gridLine);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void RenderStyle::drawMarker(QPainter& painter, ColorRole colorRole, QPointF center, double radius) const
{
    const QColor color = getColor(colorRole);
    const auto toPixel = [&](double x, double y) { return center + radius * QPointF(x, y); };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    switch (getRoleStyle(colorRole).marker) {
    case MarkerShape::Ring:
        painter.drawEllipse(center, radius, radius);
        painter.setBrush(background);
        painter.drawEllipse(center, radius * 0.6, radius * 0.6);
        break;
    case MarkerShape::Disc: painter.drawEllipse(center, radius, radius); break;
    case MarkerShape::Square: painter.drawRect(QRectF(toPixel(-0.9, -0.9), toPixel(0.9, 0.9))); break;
    case MarkerShape::Diamond:
        painter.drawPolygon(
            QPolygonF({toPixel(0, -1.2), toPixel(1.2, 0), toPixel(0, 1.2), toPixel(-1.2, 0)}));
        break;
    case MarkerShape::Triangle:
        painter.drawPolygon(QPolygonF({toPixel(0, -1.2), toPixel(1.15, 0.85), toPixel(-1.15, 0.85)}));
        break;
    case MarkerShape::Cross:
        painter.setPen(QPen(color, radius * 0.5));
        painter.drawLine(toPixel(-0.8, -0.8), toPixel(0.8, 0.8));
        painter.drawLine(toPixel(-0.8, 0.8), toPixel(0.8, -0.8));
        break;
    }
}

QColor blendColors(const QColor& from, const QColor& to, double fraction)
{
    const auto interpolate = [fraction](int a, int b) {
        return static_cast<int>(std::lround(a + (b - a) * fraction));
    };
    return {interpolate(from.red(), to.red()), interpolate(from.green(), to.green()),
            interpolate(from.blue(), to.blue())};
}

void drawFocusRing(QPainter& painter, const QWidget& widget)
{
    if (!widget.hasFocus())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(widget.palette().highlight(), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(widget.rect().adjusted(1, 1, -1, -1), 6, 6);
}

double measureText(const QString& text, const QFont& font)
{
    // The key has the font's hash, because a QFont must not outlive the application.
    thread_local QHash<std::pair<QString, std::size_t>, double> widths;
    const std::pair key(text, qHash(font));
    if (const auto match = widths.constFind(key); match != widths.cend())
        return *match;
    if (widths.size() == maxCachedTextCount)
        widths.clear();
    return widths[key] = QFontMetricsF(font).horizontalAdvance(text);
}

void drawLabel(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text,
               const QFont& font, const QColor& color)
{
    const QFontMetricsF metrics(font);
    QString elidedText = text;
    double width = measureText(text, font);
    if (width > area.width() + 1) {
        elidedText = metrics.elidedText(text, Qt::ElideRight, area.width());
        width = measureText(elidedText, font);
    }
    const double freeWidth = area.width() - width;
    const double x = area.left() + (alignment & Qt::AlignRight     ? freeWidth
                                    : alignment & Qt::AlignHCenter ? freeWidth / 2
                                                                   : 0);
    painter.setFont(font);
    painter.setPen(color);
    const QPointF baseline(std::round(x),
                           std::round(area.center().y() + (metrics.ascent() - metrics.descent()) / 2));
    // A widget repeats its labels in every frame. A file is painted once, and on any thread.
    if (painter.device()->devType() == QInternal::Widget)
        painter.drawStaticText(baseline - QPointF(0, metrics.ascent()), getStaticText(elidedText, font));
    else
        painter.drawText(baseline, elidedText);
}

} // namespace poolscope
