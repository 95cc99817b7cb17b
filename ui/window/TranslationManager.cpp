#include "ui/window/TranslationManager.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>

namespace poolscope {

void TranslationManager::setLanguage(Language language)
{
    for (QTranslator& translator : translators_)
        QCoreApplication::removeTranslator(&translator);
    const QLocale system(QLocale::system().uiLanguages().value(0));
    const bool systemIsChinese =
        system.language() == QLocale::Chinese && system.script() == QLocale::SimplifiedChineseScript;
    if (language == Language::English || (language == Language::System && !systemIsChinese))
        return;
    const std::array files{QString(":/poolscope_zh_CN.qm"),
                           QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN.qm"};
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (translators_[i].load(files[i]))
            QCoreApplication::installTranslator(&translators_[i]);
    }
}

} // namespace poolscope
