#pragma once

#include "ui/session/Preferences.h"

#include <QTranslator>

#include <array>

namespace poolscope {

/// The language of the window, and of Qt's own dialogs. Files and the command line are always in English.
class TranslationManager {
public:
    /// Affects only strings that are translated after the call.
    void setLanguage(Language language);

private:
    std::array<QTranslator, 2> translators_;
};

} // namespace poolscope
