#pragma once

#include "ui/session/Session.h"

#include <QElapsedTimer>
#include <QLabel>

namespace poolscope {

/// Shows the run state and whole-run statistics in the status bar.
class RunStatusLabel : public QLabel {
public:
    explicit RunStatusLabel(const Session& session);

private:
    void updateDisplay();

    const Session& session_;
    QElapsedTimer updateTimer_;
};

} // namespace poolscope
