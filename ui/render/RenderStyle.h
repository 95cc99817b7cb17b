#pragma once

#include "core/base/EnumArray.h"
#include "core/stats/Report.h"

#include <QColor>
#include <QFont>
#include <QPalette>

#include <utility>

class QPainter;
class QWidget;

namespace poolscope {

/// The meaning of a color. Each role has the same hue and marker shape in every view.
enum class ColorRole {
    Waiting,
    Blocked,
    Working,
    Buffer,
    Completed,
    Late,
    Expired,
    Dropped,
    Produced,
    P50,
    P99,
    Starting,
    Connection,
    ConnectionWait,
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Count,
    /// This and the following values are the roles of the traffic classes.
    FirstClass
};

constexpr ColorRole getColorRole(GaugeId gaugeId)
{
    using enum ColorRole;
    return EnumArray<GaugeId, ColorRole>{
        {Waiting, Blocked, Working, Buffer, Produced, Starting, Connection, ConnectionWait}}[gaugeId];
}

constexpr ColorRole getClassColorRole(int classIndex)
{
    return static_cast<ColorRole>(std::to_underlying(ColorRole::FirstClass) + classIndex);
}

constexpr ColorRole getColorRole(ItemOutcome outcome)
{
    return static_cast<ColorRole>(std::to_underlying(ColorRole::Completed) + std::to_underlying(outcome));
}

/// The waiting consumers of a worker pool are called idle.
QString getLabel(GaugeId gaugeId, bool hasWorkerPool = false);
QString getLabel(ItemOutcome outcome);

/// The colors and fonts for painting, on the screen or into a file.
struct RenderStyle {
    enum class ColorScheme { Light, Dark };

    /// The font size is in pixels, so that it does not depend on the resolution of the paint device.
    explicit RenderStyle(ColorScheme scheme, int fontPixelSize = 13);
    static RenderStyle fromWidget(const QWidget& widget);

    ColorScheme colorScheme;
    QColor window, background, text, secondaryText, gridLine, accent;
    QFont font, small, bold;

    QColor getColor(ColorRole colorRole, double opacity = 1) const;
    QPalette getPalette() const;

    /// Draws a rounded background rectangle with a one-pixel border.
    void drawCard(QPainter& painter, const QRectF& area) const;
    /// Draws the marker shape of `colorRole`, so that no state is identified by color alone.
    void drawMarker(QPainter& painter, ColorRole colorRole, QPointF center, double radius) const;

    bool operator==(const RenderStyle& other) const
    {
        return colorScheme == other.colorScheme && font == other.font;
    }
};

QColor blendColors(const QColor& from, const QColor& to, double fraction);

/// Outlines `widget` if it has the keyboard focus.
void drawFocusRing(QPainter& painter, const QWidget& widget);

/// The horizontal advance of `text`. It is cached, because shaping costs more than painting.
double measureText(const QString& text, const QFont& font);

/// Draws plain text, elided to the width of `area`.
void drawLabel(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text,
               const QFont& font, const QColor& color);

} // namespace poolscope
