#include "ui/window/Theme.h"

#include "ui/render/RenderStyle.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

namespace poolscope {
namespace {

/// Fusion, which follows any palette, with flat tabs.
class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {

        return hint == SH_DialogButtonBox_ButtonsHaveIcons
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, data);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        if (element == CE_ToolBar)
            return;
        if (element != CE_TabBarTabShape)
            return QProxyStyle::drawControl(element, option, painter, widget);
        if (option->state & State_Selected)
            painter->fillRect(option->rect.adjusted(6, option->rect.height() - 3, -6, 0),
                              option->palette.highlight());
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element != PE_FrameTabBarBase && element != PE_FrameTabWidget)
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        // Fusion's check box outline has too little contrast on a dark background.
        if (element == PE_IndicatorCheckBox) {
            painter->save();
            painter->setPen(option->palette.color(QPalette::PlaceholderText));
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
    }
};

} // namespace

void applyTheme(Theme theme)
{
    // Qt 6.4 has no color scheme API, so the system palette is read before it is replaced.
    static const bool systemIsDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    if (!dynamic_cast<FlatStyle*>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    const bool isDark = theme == Theme::System ? systemIsDark : theme == Theme::Dark;
    const QPalette palette =
        RenderStyle(isDark ? RenderStyle::ColorScheme::Dark : RenderStyle::ColorScheme::Light).getPalette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QFont getScaledFont(double scale)
{
    static const QFont systemFont = QApplication::font();
    QFont font = systemFont;
    if (font.pixelSize() > 0)
        font.setPixelSize(qRound(font.pixelSize() * scale));
    else
        font.setPointSizeF(font.pointSizeF() * scale);
    return font;
}

QIcon getApplicationIcon()
{
    QPixmap pixmap(128, 128);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(QString(":/icons/poolscope.svg")).render(&painter);
    painter.end();
    return pixmap;
}

} // namespace poolscope
