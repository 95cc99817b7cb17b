#pragma once

#include "core/config/Scenario.h"

namespace poolscope {

/// The built-in scenario files, in tutorial order.
QStringList getPresetPaths();

/// Consecutive presets on one topic.
struct PresetGroup {
    QString title;
    /// Into getPresetPaths(). The group ends where the next one begins.
    int firstIndex;
};

std::vector<PresetGroup> getPresetGroups();

/// Reads a preset and translates its title and notes.
Scenario readPreset(const QString& path);

} // namespace poolscope
