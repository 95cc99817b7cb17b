#include "core/io/Presets.h"

#include "core/base/Tr.h"
#include "core/io/ScenarioFile.h"

#include <QCoreApplication>
#include <QDir>

namespace poolscope {

QStringList getPresetPaths()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(":/presets").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

std::vector<PresetGroup> getPresetGroups()
{
    return {{Tr::tr("The article and its remedies"), 0},
            {Tr::tr("The two semaphores"), 6},
            {Tr::tr("Stalls and retry storms"), 8},
            {Tr::tr("Worker pools"), 13},
            {Tr::tr("Shared resources"), 16},
            {Tr::tr("Mixed traffic and load tests"), 18}};
}

Scenario readPreset(const QString& path)
{
    Scenario scenario = readScenario(path, ClockMode::Virtual);
    for (QString* text : {&scenario.title, &scenario.notes})
        *text = QCoreApplication::translate("Presets", qUtf8Printable(*text));
    return scenario;
}

} // namespace poolscope
