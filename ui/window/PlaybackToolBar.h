#pragma once

#include "ui/session/Session.h"

#include <QToolBar>

class QComboBox;
class QLabel;
class QMenu;
class QProgressBar;

namespace poolscope {

/// Playback controls: pause, reset, clock mode, speed, skip and fault injection.
class PlaybackToolBar : public QToolBar {
public:
    /// Also adds its actions to `menu`.
    PlaybackToolBar(Session& session, QMenu& menu);

private:
    QAction* addPlaybackAction(const QString& iconName, const QString& text, const QKeySequence& shortcut,
                               const QString& toolTip, const std::function<void()>& action);
    void addClockControls();
    void addSkipControls();
    void skipAhead();
    void updateRunState();
    void updateSkipProgress();

    Session& session_;
    QMenu& menu_;
    QAction* pauseAction_;
    QComboBox* clockComboBox_;
    QComboBox* speedComboBox_;
    QAction* skipAction_ = nullptr;
    QComboBox* skipDurationComboBox_;
    QProgressBar* skipProgressBar_;
    QAction* skipProgressAction_ = nullptr;
};

} // namespace poolscope
