#pragma once

#include "core/config/Settings.h"
#include "ui/render/RenderedImage.h"

#include <QByteArray>
#include <QStringList>

namespace poolscope {

// Stored by index: append new values at the end.
enum class Theme { System, Light, Dark };
enum class Language { System, English, Chinese };

/// The choices of the export dialog.
struct ExportPreferences {
    ExportOptions options{slideSize};
    ImageFormat format = ImageFormat::Png;
    /// The name of the selected panel. If no panel has it, the whole page is selected.
    QString panelName;
    bool includesCaption = true;
    bool includesTable = true;
    bool includesFootnotes = true;
};

/// Typed access to the user's stored preferences. A missing or invalid value reads as its default.
namespace preferences {

Theme getTheme();
void setTheme(Theme theme);

Language getLanguage();
void setLanguage(Language language);

/// In the format of QWidget::saveGeometry().
QByteArray getWindowGeometry();
void setWindowGeometry(const QByteArray& geometry);

bool isMoreSettingsExpanded();
void setMoreSettingsExpanded(bool isExpanded);

/// The time span of the live charts, as an index less than `spanCount`.
std::size_t getChartSpanIndex(std::size_t spanCount);
void setChartSpanIndex(int index);

/// The diagram's percentage of the height that it shares with the live charts.
int getDiagramHeightPercent();
void setDiagramHeightPercent(int percent);

/// The directory in which file dialogs open.
QString getLastDirectory();
void setLastDirectory(const QString& directory);

ExportPreferences getExportPreferences();
void setExportPreferences(const ExportPreferences& values);

/// Absolute paths, most recent first.
QStringList getRecentFiles();
/// Ignores an empty `path`.
void addRecentFile(const QString& path);

/// The runtime parameters, clock and seed of the previous launch.
Settings getLastSettings();
void setLastSettings(Settings settings);

} // namespace preferences
} // namespace poolscope
