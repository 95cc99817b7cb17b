#include "app/Commands.h"
#include "app/Console.h"
#include "app/Help.h"
#include "core/base/Error.h"

using namespace poolscope;

namespace {

enum ExitStatus { Success = 0, JobFailed = 1, InvalidInput = 2 };

int dispatchCommand(QStringList arguments)
{
    const std::vector<Command> subcommands{createRunCommand(), createSizeCommand(), createSweepCommand(),
                                           createCheckCommand()};
    const auto match = std::ranges::find(subcommands, arguments.value(0), &Command::name);
    Command command = match != subcommands.end() ? *match : createWindowCommand();
    if (match != subcommands.end()) {
        arguments.removeFirst();
    } else {
        command.summary += "\n\nThese commands need no display, and each has its own --help:";
        for (const Command& subcommand : subcommands)
            command.summary += "\n  " + subcommand.name.leftJustified(8) + subcommand.summary;
    }

    const CommandLine commandLine(command, arguments);
    if (!commandLine.hasOption("help") && !commandLine.hasOption("version"))
        return command.execute(commandLine);
    printOutput(commandLine.hasOption("help") ? formatHelp(command) : "poolscope " POOLSCOPE_VERSION "\n");
    return Success;
}

} // namespace

int main(int argc, char* argv[])
{
    try {
        QStringList arguments;
        for (int i = 1; i < argc; ++i)
            arguments << QString::fromLocal8Bit(argv[i]);
        return dispatchCommand(arguments);
    } catch (const CancelledError&) {
        printNote("poolscope: cancelled");
        return JobFailed;
    } catch (const std::exception& error) {
        printNote("poolscope: " + QString::fromUtf8(error.what()));
        return dynamic_cast<const InputError*>(&error) ? InvalidInput : JobFailed;
    }
}
