#pragma once

#include "ui/render/RenderStyle.h"

#include <QPainter>
#include <QWidget>

#include <functional>

namespace poolscope {

/// A widget that delegates painting to a callback.
class Canvas : public QWidget {
public:
    using PaintFunction = std::function<void(QPainter&, const QRectF&, const RenderStyle&)>;

    Canvas(const QString& name, PaintFunction paint) : paint_(std::move(paint))
    {
        setAccessibleName(name);
        setAttribute(Qt::WA_OpaquePaintEvent);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const RenderStyle style = RenderStyle::fromWidget(*this);
        painter.fillRect(rect(), style.window);
        paint_(painter, rect(), style);
    }

private:
    PaintFunction paint_;
};

} // namespace poolscope
