#include "core/report/EvaluationMethodText.h"

#include "core/base/Tr.h"
#include "core/report/TraceReport.h"

#include <algorithm>

namespace poolscope {
namespace {

QString describeReplications(const Scenario& scenario, const Evaluation& evaluation)
{
    const QString warmup = formatValue(evaluation.warmup);
    const Duration runLength = evaluation.runLength.value_or(0ns);
    if (evaluation.method == Evaluation::Method::SteadyState) {
        QString text = Tr::tr("Each starts near the stationary state, and measures %1 after a warm-up of %2.")
                           .arg(formatValue(runLength), warmup);
        if (scenario.settings.duration || scenario.settings.warmup > 0s)
            text += " " + Tr::tr("The given duration and warm-up are lower bounds for steady traffic.");
        return text;
    }
    QString text = !scenario.trace        ? Tr::tr("Each plays the whole timeline, over %1.")
                                                .arg(formatValue(evaluation.warmup + runLength))
                   : evaluation.runLength ? Tr::tr("Each replays the trace up to the duration of %1.")
                                                .arg(formatValue(evaluation.warmup + runLength))
                                          : Tr::tr("Each replays the whole trace.");
    if (evaluation.warmup > 0s)
        text += " " + Tr::tr("The warm-up of %1 is not measured.").arg(warmup);
    return text;
}

} // namespace

QString describeMethod(const Scenario& scenario, const Evaluation& evaluation, const Targets& targets)
{
    QStringList sentences;
    if (evaluation.method == Evaluation::Method::Formula) {
        sentences << Tr::tr("Method: an exact long-run formula (%1).").arg(evaluation.formulaName);
        if (scenario.settings.duration || scenario.settings.warmup > 0s)
            sentences << Tr::tr("It does not depend on the duration or the warm-up.");
    } else {
        sentences << Tr::tr("Method: simulation. Replications: %1, with %2 items in all.")
                         .arg(formatInteger(evaluation.replicationCount), formatInteger(evaluation.itemCount))
                  << describeReplications(scenario, evaluation)
                  << (evaluation.isRandom
                          ? Tr::tr(
                                "Figures are pooled over all items, and a target is met only if its whole %1 "
                                "confidence interval is within the limit.")
                                .arg(formatPercent(confidenceLevel))
                      : hasInconsistentFit(scenario.trace.get())
                          ? Tr::tr("Chance plays no part, so there is one run.")
                          : Tr::tr("Chance plays no part, so one run is exact."));
    }
    if (evaluation.isRandom && std::ranges::any_of(targets, [](const Target& target) {
            return target.metric->basis == Metric::Basis::RunMaximum;
        }))
        sentences << Tr::tr("A maximum or a recovery time is the greatest of all replications; about one "
                            "further run in %1 would exceed it.")
                         .arg(formatInteger(evaluation.replicationCount + 1));
    if (evaluation.persistentWorkerCount)
        sentences << Tr::tr("The pool can stay at %1 workers for over an hour, so its delays are at least "
                            "those of a fixed pool of that size.")
                         .arg(formatInteger(*evaluation.persistentWorkerCount));
    if (evaluation.isLossExtrapolated)
        sentences << Tr::tr("The loss is extrapolated along its geometric tail from a smaller buffer.");
    if (evaluation.isTruncated)
        sentences << Tr::tr(
            "The runs were too short for the relaxation time, so the intervals have no upper end.");
    if (evaluation.isRandom && std::ranges::any_of(targets, [](const Target& target) {
            return target.limit == 0 && !target.isLowerBound && target.metric->unit == Unit::Fraction;
        }))
        sentences << (evaluation.method == Evaluation::Method::Replay
                          ? Tr::tr("A limit of 0 is met if no replication exceeds it.")
                          : Tr::tr("Steady random traffic never reaches 0%, so a limit of 0 stands for %1.")
                                .arg(formatPercent(minResolvedFraction)));
    return sentences.join(' ');
}

} // namespace poolscope
