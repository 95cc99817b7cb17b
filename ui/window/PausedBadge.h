#pragma once

#include "ui/session/Session.h"

#include <QLabel>

namespace poolscope {

/// A highlighted label that is visible while the run is paused or finished.
class PausedBadge : public QLabel {
public:
    PausedBadge(const Session& session, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace poolscope
