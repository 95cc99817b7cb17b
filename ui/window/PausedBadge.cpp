#include "ui/window/PausedBadge.h"

#include "core/base/Tr.h"

#include <QPainter>

namespace poolscope {

PausedBadge::PausedBadge(const Session& session, QWidget* parent) : QLabel(parent)
{
    setObjectName("paused");
    setForegroundRole(QPalette::HighlightedText);
    setContentsMargins(12, 3, 12, 3);
    const auto updateDisplay = [this, &session] {
        const Snapshot::State state = session.getSnapshot().state;
        setText(state == Snapshot::State::Finished ? Tr::tr("Finished. Space continues.")
                                                   : Tr::tr("Paused. Space resumes."));
        setVisible(state == Snapshot::State::Paused || state == Snapshot::State::Finished);
    };
    connect(&session, &Session::stateChanged, this, updateDisplay);
    updateDisplay();
}

void PausedBadge::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().highlight());
    painter.drawRoundedRect(rect(), height() / 2.0, height() / 2.0);
    painter.end();
    QLabel::paintEvent(event);
}

} // namespace poolscope
