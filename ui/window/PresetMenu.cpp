#include "ui/window/PresetMenu.h"

#include "core/base/Tr.h"
#include "core/io/Presets.h"
#include "ui/window/ActionIcon.h"
#include "ui/window/DocumentController.h"

namespace poolscope {

PresetMenu::PresetMenu(const Session& session, DocumentController& document, QWidget* parent)
    : QMenu(Tr::tr("&Presets"), parent), session_(session),
      previousAction_(addAction(getActionIcon("previous"), Tr::tr("Previous preset"),
                                Qt::CTRL | Qt::Key_PageUp, this,
                                [this] { presetActions_.at(getCurrentIndex() - 1)->trigger(); })),
      nextAction_(addAction(getActionIcon("next"), Tr::tr("Next preset"), Qt::CTRL | Qt::Key_PageDown, this,
                            [this] { presetActions_.at(getCurrentIndex() + 1)->trigger(); }))
{
    addSeparator();
    const std::vector<PresetGroup> groups = getPresetGroups();
    for (const QString& path : getPresetPaths()) {
        const auto index = static_cast<int>(presetActions_.size());
        if (const auto group = std::ranges::find(groups, index, &PresetGroup::firstIndex);
            group != groups.end())
            groupMenus_ << addMenu(group->title);
        presetActions_ << groupMenus_.back()->addAction(readPreset(path).title, this,
                                                        [this, &document, index] {
                                                            document.openPreset(index);
                                                            // Triggering toggles the check mark, even if the
                                                            // user cancels.
                                                            updateActions();
                                                        });
        presetActions_.back()->setCheckable(true);
    }
    for (const auto signal : {&Session::opened, &Session::edited, &Session::saved})
        connect(&session, signal, this, &PresetMenu::updateActions);

    updateActions();
}

void PresetMenu::updateActions()
{
    const int currentIndex = getCurrentIndex();
    for (int index = 0; index < presetActions_.size(); ++index)
        presetActions_[index]->setChecked(index == currentIndex);
    for (const QMenu* menu : groupMenus_) {
        QFont titleFont;
        titleFont.setBold(menu->actions().contains(presetActions_.value(currentIndex)));
        menu->menuAction()->setFont(titleFont);
    }
    previousAction_->setEnabled(currentIndex > 0);
    nextAction_->setEnabled(currentIndex + 1 < presetActions_.size());
}

} // namespace poolscope
