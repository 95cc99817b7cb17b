#pragma once

#include "core/config/Scenario.h"

#include <QCommandLineParser>

#include <vector>

namespace poolscope {

class CommandLine;

/// A subcommand, or the window.
struct Command {
    struct Option {
        QString name;
        /// Empty for a flag.
        QString valueName;
        QString help;
        /// Its heading in --help.
        QString section = "Options";
    };

    QString name;
    QString summary;
    std::vector<Option> options;
    /// Whether it takes a scenario file, the parameters and --at. If so, its options must include --target.
    bool takesScenario;
    int (*execute)(const CommandLine&);
};

/// The arguments of one command. Throws InputError.
class CommandLine {
public:
    CommandLine(const Command& command, const QStringList& arguments);

    bool hasOption(const QString& option) const { return parser_.isSet(option); }
    /// The last value of a repeated option.
    QString getValue(const QString& option) const { return parser_.value(option); }
    QStringList getValues(const QString& option) const { return parser_.values(option); }
    int getInteger(const QString& option, int minValue, int maxValue, int defaultValue) const;
    /// The path that an option names, checked to be writable and not to be an input. Empty if there is none.
    QString getOutputPath(const QString& option, const Scenario& scenario) const;
    /// Prints to standard output, or to standard error if --csv or --snapshot writes to standard output.
    void printTextReport(const QString& text) const;

    int getThreads() const { return hasOption("threads") ? getInteger("threads", 1, 1024, 1) : 0; }

    QString getScenarioPath() const { return parser_.positionalArguments().value(0); }
    bool hasScenarioOptions() const;
    /// The validated scenario file with the options applied as overrides. The trace is not loaded.
    Scenario readScenarioOptions(ClockMode defaultClock) const;

private:
    /// The value of `option`, with "-" replaced by the path of standard output.
    QString getPathValue(const QString& option) const;

    /// Overrides the parameters that have an option, and gives those that remain unstated their defaults.
    void applyParameterOptions(Scenario& scenario) const;
    /// Lets an explicit --work override the durations of a trace.
    void applyWorkOption(Scenario& scenario) const;

    /// The parameters to which `size` or `sweep` assigns its own values.
    QStringList getSearchedParameters() const;
    /// Throws an InputError that names an option with no effect on `scenario`.
    void rejectIgnoredOptions(const Scenario& scenario) const;

    QString commandName_;
    QCommandLineParser parser_;
};

/// Copies the trace files that are streams, so that they can be read more than once.
void spoolTraceStreams(const Scenario& scenario);

/// Reads the scenario's trace, if it has one, and prints its summary to standard error.
void loadTrace(Scenario& scenario);

} // namespace poolscope
