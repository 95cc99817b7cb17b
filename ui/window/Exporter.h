#pragma once

#include "ui/render/ExportPage.h"
#include "ui/widgets/JobRunner.h"

#include <QHash>
#include <QObject>

class QMainWindow;

namespace poolscope {

class Session;
struct ChartExportEvent;

/// Prompts for the path of an export and writes it in the background. Destruction waits for pending writes.
class Exporter : public QObject {
public:
    Exporter(const Session& session, QMainWindow* window);

    void exportImage(const ExportPage& page);
    void copyImage(const ExportPage& page);
    /// Exports one chart, with the text of the `page` that contains it.
    void exportChart(const ChartExportEvent& request, const ExportPage& page);
    void exportCsv(std::function<QByteArray()> serializeCsv);

private:
    void copyToClipboard(const QImage& image);
    /// Throws an InputError if `path` is the scenario file or its trace.
    void writeInBackground(const QString& path, std::function<QByteArray()> serialize);

    const Session& session_;
    QMainWindow* window_;
    /// The texts last exported, keyed by the generated ones that they replace.
    QHash<QString, QString> editedTitles_;
    QHash<QString, QString> editedCaptions_;
    JobRunner runner_{this};
};

} // namespace poolscope
