#include "ui/window/Exporter.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "ui/session/Preferences.h"
#include "ui/session/Session.h"
#include "ui/widgets/ChartWidget.h"
#include "ui/widgets/Dialogs.h"
#include "ui/window/ExportDialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QStatusBar>

namespace poolscope {

Exporter::Exporter(const Session& session, QMainWindow* window)
    : QObject(window), session_(session), window_(window)
{
}

void Exporter::exportImage(const ExportPage& page)
{
    // A caption may quote results, so an edit of it applies only while the generated text is unchanged.
    const QString captionKey = page.title + '\n' + page.caption;
    ExportPage editedPage = page;
    editedPage.title = editedTitles_.value(page.title, page.title);
    editedPage.caption = editedCaptions_.value(captionKey, page.caption);
    ExportDialog dialog(editedPage, preferences::getExportPreferences(), window_);
    const int resultCode = dialog.exec();
    if (resultCode == QDialog::Rejected)
        return;
    preferences::setExportPreferences(dialog.getPreferences());
    editedTitles_.insert(page.title, dialog.getTitle());
    editedCaptions_.insert(captionKey, dialog.getCaption());
    runAndReportErrors(window_, [&] {
        if (resultCode == ExportDialog::Copy)
            copyToClipboard(
                RenderedImage(dialog.createExportPage(), ImageFormat::Png, dialog.getExportOptions())
                    .getImage());
        if (resultCode != ExportDialog::Save)
            return;
        const QString path =
            promptSavePath(window_, Tr::tr("Export a picture"), "poolscope." + dialog.getSuffix());
        // The suffix of `path` overrides the format selected in the dialog.
        if (!path.isEmpty())
            writeInBackground(
                path, [image = RenderedImage(dialog.createExportPage(), getImageFormat(path),
                                             dialog.getExportOptions())] { return image.getBytes(); });
    });
}

void Exporter::copyImage(const ExportPage& page)
{
    runAndReportErrors(window_, [&] {
        copyToClipboard(
            RenderedImage(page, ImageFormat::Png, preferences::getExportPreferences().options).getImage());
    });
}

void Exporter::exportChart(const ChartExportEvent& request, const ExportPage& page)
{
    // The page's own panel has absolute times and a higher resolution than the chart on the screen.
    const auto panel = std::ranges::find(page.panels, request.chart.title, &ExportPanel::name);
    const ExportPage chartPage =
        page.copyWithPanel(panel != page.panels.end() ? *panel : createPanels({request.chart}).front());
    if (request.destination == ChartExportEvent::Destination::Clipboard)
        copyImage(chartPage);
    else
        exportImage(chartPage);
}

void Exporter::exportCsv(std::function<QByteArray()> serializeCsv)
{
    const QString path = promptSavePath(window_, Tr::tr("Export the data"), "poolscope.csv");
    if (!path.isEmpty())
        runAndReportErrors(window_, [&] { writeInBackground(path, std::move(serializeCsv)); });
}

void Exporter::copyToClipboard(const QImage& image)
{
    QGuiApplication::clipboard()->setImage(image);
    window_->statusBar()->showMessage(Tr::tr("The picture is on the clipboard."), 5000);
}

void Exporter::writeInBackground(const QString& path, std::function<QByteArray()> serialize)
{
    checkNotInput(path, session_.getTracePaths() << session_.getPath());
    window_->statusBar()->showMessage(Tr::tr("Writing %1…").arg(path));
    runner_.startJob([path, serialize = std::move(serialize)] { writeFile(path, serialize()); },
                     [this, path](const JobRunner::Result& result) {
                         window_->statusBar()->showMessage(result ? Tr::tr("Wrote %1").arg(path) : QString(),
                                                           8000);
                         if (!result)
                             showError(window_, result.error());
                     });
}

} // namespace poolscope
