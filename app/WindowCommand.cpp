#include "app/Commands.h"
#include "app/Console.h"
#include "ui/window/GuiApplication.h"

#include <QApplication>

#include <cstdlib>

namespace poolscope {
namespace {

/// Qt aborts, with advice to reinstall, when it cannot connect to a display.
void reportMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    if (type == QtFatalMsg) {
        printNote("poolscope: cannot open a window, because no display can be reached.\n"
                  "'poolscope run' takes the same options and needs none.");
        std::_Exit(1);
    }
    if (type == QtWarningMsg)
        printNote(message);
}

int openWindow(const CommandLine& commandLine)
{
    const FileVersion file = FileVersion::read(commandLine.getScenarioPath());
    const auto scenario = commandLine.hasScenarioOptions()
                              ? std::optional(commandLine.readScenarioOptions(ClockMode::Real))
                              : std::nullopt;

    if (scenario)
        spoolTraceStreams(*scenario);

    int argc = 1;
    std::array<char*, 2> argv{const_cast<char*>("poolscope"),
                              nullptr}; // NOLINT(cppcoreguidelines-pro-type-const-cast)
    const QtMessageHandler previousHandler = qInstallMessageHandler(reportMissingDisplay);
    const QApplication application(argc, argv.data());
    qInstallMessageHandler(previousHandler);

    const GuiApplication guiApplication(scenario, file);
    return QApplication::exec();
}

} // namespace

Command createWindowCommand()
{
    return {"",
            "Open the window, to watch a bounded consumer pool at work and change it as it runs.",
            {getTargetOption()},
            true,
            openWindow};
}

} // namespace poolscope
