#include "app/ImageExport.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "ui/render/RenderedImage.h"

#include <QApplication>

namespace poolscope {

Command::Option getSnapshotOption()
{
    return {"snapshot", "FILE", "Write the charts as .png, .svg or .pdf."};
}

QString getSnapshotPath(const CommandLine& commandLine, const Scenario& scenario)
{
    if (commandLine.hasOption("snapshot"))
        runWithErrorContext("--snapshot", [&] { return getImageFormat(commandLine.getValue("snapshot")); });
    return commandLine.getOutputPath("snapshot", scenario);
}

void writeSnapshot(const ExportPage& page, const QString& path)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    int argc = 1;
    std::array<char*, 2> argv{const_cast<char*>("poolscope"),
                              nullptr}; // NOLINT(cppcoreguidelines-pro-type-const-cast)
    const QApplication application(argc, argv.data());
    writeFile(path, RenderedImage(page, getImageFormat(path)).getBytes());
}

} // namespace poolscope
