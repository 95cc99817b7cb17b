#include "app/Commands.h"
#include "app/Console.h"
#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/checker/Stepper.h"
#include "core/io/SchemeFile.h"
#include "core/report/PropertyResults.h"

#include <QJsonArray>

namespace poolscope {
namespace {

using namespace checker;

constexpr EnumArray<Violation, const char*> violationKeys{
    {"over_bound", "extra_waiting", "deadlock", "idle_permit", "leaked_permit", "duplicated_permit",
     "excess_workers", "unserved_item"}};

/// With preemption, one sentence per step. Otherwise only the external events: arrive and finish.
QStringList formatTrace(const CheckOptions& options, const ExecutionTrace& steps)
{
    QStringList sequence;
    Stepper stepper(options.limits, options.program);
    if (options.preempt) {
        stepper.loadTrace(steps);
        for (const Stepper::Step& step : stepper.getSteps())
            sequence << step.sentence;
        return sequence;
    }
    for (const ProgramCounter programCounter : steps) {
        if (programCounter == waiting)
            sequence << "arrive";
        else if (stepper.getState().isOperationAt(programCounter, Operation::ProcessItem))
            sequence << "finish";
    }
    return sequence;
}

QJsonObject formatCheckJson(const CheckOptions& options, const CheckResult& result)
{
    const auto formatSequence = [&](const std::optional<ExecutionTrace>& steps) {
        return steps ? QJsonValue(QJsonArray::fromStringList(formatTrace(options, *steps))) : QJsonValue();
    };
    const bool isOverBound = result.counterexamples[Violation::OverBound].has_value();
    QJsonObject json{{"scheme", options.program.getName()},
                     {"peak_consumers", result.peakConsumerCount},
                     {"claimed_bound", options.limits.getClaimedBound()},
                     {"claim_holds", result.isCapped() && !isOverBound ? QJsonValue() : !isOverBound},
                     {"capped", result.isCapped()},
                     {"memory_limit_reached", result.hitStateLimit},
                     {"states", static_cast<qint64>(result.stateCount)}};
    QJsonObject sequences{{"peak", formatSequence(result.peakTrace)}};
    for (const Violation violation : getEnumValues<Violation>()) {
        sequences[violationKeys[violation]] = formatSequence(result.counterexamples[violation]);
        if (violation != Violation::OverBound)
            json[violationKeys[violation]] = result.counterexamples[violation].has_value();
    }
    json["sequences"] = sequences;
    return json;
}

QString formatCheckText(const CheckOptions& options, const CheckResult& result)
{
    QString text = QString("MAX_WAIT %1, MAX_WORK %2, %3.\n")
                       .arg(formatInteger(options.limits.maxWait), formatInteger(options.limits.maxWork),
                            options.preempt ? "over every interleaving" : "as in virtual time");
    for (const PropertyResult& propertyResult : getPropertyResults(options, result)) {
        text += propertyResult.text + "\n";
        // The trace to the consumer cap is long, and redundant with the trace that exceeds the bound.
        if (!propertyResult.trace ||
            (propertyResult.verdict == PropertyResult::Verdict::Info && result.isCapped()))
            continue;
        const QStringList sequence = formatTrace(options, *propertyResult.trace);
        if (!options.preempt)
            text += "    " + sequence.join(", ") + "\n";
        for (int i = 0; options.preempt && i < sequence.size(); ++i)
            text += QString("%1. %2\n").arg(i + 1, 6).arg(sequence[i]);
    }
    return text;
}

int executeCheck(const CommandLine& commandLine)
{
    const Settings defaults;
    const CheckOptions options{
        {commandLine.getInteger("max-wait", 1, maxPermitCount, defaults.maxWait),
         commandLine.getInteger("max-work", 1, maxPermitCount, defaults.maxWork)},
        commandLine.hasOption("preempt"),
        commandLine.hasOption("scheme")
            ? runWithErrorContext("--scheme", [&] { return readScheme(commandLine.getValue("scheme")); })
            : defaults.scheme};
    CheckResult result;
    runWithProgress("Searching", [&](JobControl& jobControl) { result = searchStates(options, jobControl); });
    if (commandLine.hasOption("json"))
        printOutput(formatCheckJson(options, result));
    else
        printOutput(formatCheckText(options, result));
    return 0;
}

} // namespace

Command createCheckCommand()
{
    return {"check",
            "Search all reachable states of the scheme, and test the claims made for it.",
            {{"max-wait", "N", "Wait permits, 1 to 16,384. Default: 1."},
             {"max-work", "N", "Work permits, 1 to 16,384. Default: 6."},
             {"scheme", "article|repaired|FILE",
              "The program that consumers run: article, repaired or a file. Default: article."},
             {"preempt", "", "Search every interleaving of semaphore operations, as real threads allow."},
             getJsonOption()},
            false,
            executeCheck};
}

} // namespace poolscope
