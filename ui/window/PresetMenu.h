#pragma once

#include "ui/session/Session.h"

#include <QMenu>

namespace poolscope {

class DocumentController;

/// A submenu for each group of presets, with the open one marked, and actions that step through them.
class PresetMenu : public QMenu {
public:
    PresetMenu(const Session& session, DocumentController& document, QWidget* parent);

    QAction* getPreviousAction() const { return previousAction_; }
    QAction* getNextAction() const { return nextAction_; }

private:
    /// The index of the open preset, or -1.
    int getCurrentIndex() const { return session_.getPresetIndex().value_or(-1); }
    void updateActions();

    const Session& session_;
    QAction* previousAction_;
    QAction* nextAction_;
    QList<QMenu*> groupMenus_;
    QList<QAction*> presetActions_;
};

} // namespace poolscope
