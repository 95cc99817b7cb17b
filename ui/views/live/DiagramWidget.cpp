#include "ui/views/live/DiagramWidget.h"

#include "ui/views/live/PoolDiagram.h"

#include <QEvent>
#include <QPainter>

namespace poolscope {

DiagramWidget::DiagramWidget(const Session& session) : session_(session)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    connect(&session, &Session::frameReady, this, &DiagramWidget::updateScene);
    updateScene();
}

void DiagramWidget::updateFigures()
{
    scene_.setRecentStatistics(session_.getSnapshot().recent);
    update();
}

QSize DiagramWidget::minimumSizeHint() const
{
    return QSize(30, 8) * fontInfo().pixelSize();
}

void DiagramWidget::paintEvent(QPaintEvent* /*event*/)
{
    const RenderStyle style = RenderStyle::fromWidget(*this);
    if (!cachedLayout_ || cachedLayout_->area != rect() ||
        cachedLayout_->structure != scene_.getStructure() ||
        background_.devicePixelRatio() != devicePixelRatio()) {
        cachedLayout_.emplace(rect(), scene_.getStructure(), style.font.pixelSize());
        background_ = QPixmap(size() * devicePixelRatio());
        background_.setDevicePixelRatio(devicePixelRatio());
        background_.fill(style.window);
        QPainter backgroundPainter(&background_);
        paintDiagramBackground(backgroundPainter, *cachedLayout_, style);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, background_);
    paintDiagramForeground(painter, *cachedLayout_, style, scene_, session_.getSnapshot());
}

void DiagramWidget::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange ||
        event->type() == QEvent::LanguageChange) {
        cachedLayout_.reset();
        update();
    }
}

void DiagramWidget::updateScene()
{
    const Snapshot& snapshot = session_.getSnapshot();
    const double runningSpeed = snapshot.settings.clock == ClockMode::Virtual ? session_.getSpeed() : 1;
    const double speed = snapshot.skipProgress ? Engine::fullSpeed : session_.isRunning() ? runningSpeed : 0;
    // The duration of a pause does not advance the moves.
    scene_.update(snapshot, speed,
                  std::chrono::milliseconds(frameTimer_.isValid() ? frameTimer_.elapsed() : 0));
    if (speed > 0)
        frameTimer_.start();
    else
        frameTimer_.invalidate();
    update();
}

} // namespace poolscope
