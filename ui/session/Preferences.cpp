#include "ui/session/Preferences.h"

#include "core/base/Error.h"
#include "core/config/Parameter.h"
#include "core/config/Scenario.h"

#include <QFileInfo>
#include <QSettings>

#include <utility>

namespace poolscope::preferences {
namespace {

constexpr auto themeKey = "theme";
constexpr auto languageKey = "language";
constexpr auto geometryKey = "geometry";
constexpr auto moreSettingsKey = "moreSettings";
constexpr auto chartSpanKey = "span";
constexpr auto diagramHeightKey = "diagramHeight";
constexpr auto lastDirectoryKey = "folder";
constexpr auto exportSizeKey = "export/size";
constexpr auto exportColorSchemeKey = "export/colorScheme";
constexpr auto exportTextSizeKey = "export/textSize";
constexpr auto exportFormatKey = "export/format";
constexpr auto exportPanelKey = "export/panel";
constexpr auto exportCaptionKey = "export/caption";
constexpr auto exportTableKey = "export/table";
constexpr auto exportFootnotesKey = "export/footnotes";
constexpr auto recentFilesKey = "recent";
constexpr auto parameterKeyPrefix = "parameters/";

constexpr std::size_t defaultChartSpanIndex = 1;
constexpr qsizetype maxRecentFileCount = 8;

std::size_t readIndex(const char* key, std::size_t count, std::size_t defaultIndex = 0)
{
    bool isValid = false;
    const std::size_t index = QSettings().value(key).toUInt(&isValid);
    return isValid && index < count ? index : defaultIndex;
}

template <class Enum>
Enum readEnum(const char* key, Enum lastValue)
{
    return static_cast<Enum>(readIndex(key, static_cast<std::size_t>(lastValue) + 1));
}

bool isPersisted(const Parameter& parameter)
{
    static const QStringList runParameterNames{"system", "pool", "class", "clock", "seed"};
    return parameter.scope == Parameter::Scope::Runtime || runParameterNames.contains(parameter.name);
}

} // namespace

Theme getTheme()
{
    return readEnum(themeKey, Theme::Dark);
}

void setTheme(Theme theme)
{
    QSettings().setValue(themeKey, std::to_underlying(theme));
}

Language getLanguage()
{
    return readEnum(languageKey, Language::Chinese);
}

void setLanguage(Language language)
{
    QSettings().setValue(languageKey, std::to_underlying(language));
}

QByteArray getWindowGeometry()
{
    return QSettings().value(geometryKey).toByteArray();
}

void setWindowGeometry(const QByteArray& geometry)
{
    QSettings().setValue(geometryKey, geometry);
}

bool isMoreSettingsExpanded()
{
    return QSettings().value(moreSettingsKey).toBool();
}

void setMoreSettingsExpanded(bool isExpanded)
{
    QSettings().setValue(moreSettingsKey, isExpanded);
}

std::size_t getChartSpanIndex(std::size_t spanCount)
{
    return readIndex(chartSpanKey, spanCount, defaultChartSpanIndex);
}

void setChartSpanIndex(int index)
{
    QSettings().setValue(chartSpanKey, index);
}

int getDiagramHeightPercent()
{
    return static_cast<int>(readIndex(diagramHeightKey, 100, 33));
}

void setDiagramHeightPercent(int percent)
{
    QSettings().setValue(diagramHeightKey, percent);
}

QString getLastDirectory()
{
    return QSettings().value(lastDirectoryKey).toString();
}

void setLastDirectory(const QString& directory)
{
    QSettings().setValue(lastDirectoryKey, directory);
}

ExportPreferences getExportPreferences()
{
    const QSettings store;
    const auto isValidLength = [](int length) { return minImageSize <= length && length <= maxImageSize; };
    const QSize size = store.value(exportSizeKey).toSize();
    const bool isValidSize =
        isValidLength(size.width()) && (size.height() == 0 || isValidLength(size.height()));
    return {{isValidSize ? size : slideSize, readEnum(exportColorSchemeKey, RenderStyle::ColorScheme::Dark),
             readEnum(exportTextSizeKey, TextSize::ExtraLarge)},
            readEnum(exportFormatKey, ImageFormat::Pdf),
            store.value(exportPanelKey).toString(),
            store.value(exportCaptionKey, true).toBool(),
            store.value(exportTableKey, true).toBool(),
            store.value(exportFootnotesKey, true).toBool()};
}

void setExportPreferences(const ExportPreferences& values)
{
    QSettings store;
    store.setValue(exportSizeKey, values.options.size);
    store.setValue(exportColorSchemeKey, std::to_underlying(values.options.colorScheme));
    store.setValue(exportTextSizeKey, std::to_underlying(values.options.textSize));
    store.setValue(exportFormatKey, std::to_underlying(values.format));
    store.setValue(exportPanelKey, values.panelName);
    store.setValue(exportCaptionKey, values.includesCaption);
    store.setValue(exportTableKey, values.includesTable);
    store.setValue(exportFootnotesKey, values.includesFootnotes);
}

QStringList getRecentFiles()
{
    return QSettings().value(recentFilesKey).toStringList();
}

void addRecentFile(const QString& path)
{
    if (path.isEmpty())
        return;
    QStringList paths = QStringList(QFileInfo(path).absoluteFilePath()) + getRecentFiles();
    paths.removeDuplicates();
    QSettings().setValue(recentFilesKey, paths.mid(0, maxRecentFileCount));
}

Settings getLastSettings()
{
    Settings defaults;
    defaults.clock = ClockMode::Real;
    try {
        const QSettings store;
        Scenario scenario{defaults};
        for (const Parameter& parameter : getParameters()) {
            if (const QVariant value = store.value(parameterKeyPrefix + parameter.name);
                isPersisted(parameter) && value.isValid())
                parameter.assign(scenario.settings, value.toString());
        }
        scenario.validate();
        return scenario.settings;
    } catch (const InputError&) {
        return defaults;
    }
}

void setLastSettings(Settings settings)
{
    // The trace is not stored, and its classes have no weights.
    if (settings.hasTrace())
        settings.classes.clear();
    QSettings store;
    for (const Parameter& parameter : getParameters()) {
        if (isPersisted(parameter))
            store.setValue(parameterKeyPrefix + parameter.name, parameter.serialize(settings));
    }
}

} // namespace poolscope::preferences
