#include "core/report/RunReport.h"

#include "core/analysis/AnalyticModels.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/experiment/Evaluation.h"
#include "core/report/TextTable.h"

#include <QJsonArray>

namespace poolscope {
namespace {

std::optional<AnalyticResult> findAnalyticResult(const Scenario& scenario)
{
    return scenario.timeline.isEmpty() ? solveAnalytically(scenario.settings) : std::nullopt;
}

QJsonValue toJsonValue(std::int64_t count)
{
    return static_cast<qint64>(count);
}

QJsonValue toJsonValue(std::optional<double> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

std::vector<std::pair<const char*, Duration>> listNamedDurations(const Report::DurationSummary& summary)
{
    std::vector<std::pair<const char*, Duration>> durations{{"mean", summary.mean}};
    for (const Percentile& percentile : reportedPercentiles)
        durations.emplace_back(percentile.name, summary.*percentile.member);
    durations.emplace_back("max", summary.max);
    return durations;
}

QJsonValue toJsonValue(const std::optional<Report::DurationSummary>& summary)
{
    if (!summary)
        return {};
    QJsonObject object;
    for (const auto& [name, duration] : listNamedDurations(*summary))
        object[name] = toSeconds(duration);
    return object;
}

QJsonValue toJsonValue(const std::optional<AnalyticResult>& analytic)
{
    if (!analytic)
        return {};
    return QJsonObject{{"model", analytic->model},
                       {"working_mean", analytic->working},
                       {"buffer_mean", analytic->buffer},
                       {"wait_mean_s", toJsonValue(analytic->waitMeanSeconds)},
                       {"wait_p99_s", toJsonValue(analytic->waitP99Seconds)},
                       {"dropped_share", analytic->dropped},
                       {"expired_share", analytic->expired},
                       {"throttled_share", analytic->throttled}};
}

QJsonObject toJsonValue(const Report::GaugeSummary& gauge)
{
    return {{"mean", gauge.mean}, {"max", gauge.max}};
}

QJsonObject toJsonValue(const ItemCounts& counts, std::int64_t inFlightCount)
{
    QJsonObject items{{"produced", toJsonValue(counts.produced)}, {"in_flight", toJsonValue(inFlightCount)}};
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>())
        items[getName(outcome)] = toJsonValue(counts.outcomes[outcome]);
    return items;
}

bool hasUsedConnections(const Report& report)
{
    return report.gauges[GaugeId::Connections].max > 0;
}

/// The keys of pools, connections and classes. Each is null in a run that does not have that part.
void addOptionalKeys(QJsonObject& object, const Settings& settings, const Report& report)
{
    QJsonObject workers = toJsonValue(report.gauges[GaugeId::Workers]);
    workers["started"] = toJsonValue(report.startedWorkerCount);
    workers["hours"] = report.getWorkerHours();
    object["workers"] = settings.hasWorkerPool() ? workers : QJsonValue();
    const bool hasConnections = settings.connections || hasUsedConnections(report);
    object["connections"] = hasConnections ? toJsonValue(report.gauges[GaugeId::Connections]) : QJsonValue();
    object["connection_wait_s"] = toJsonValue(report.connectionWait);
    object["connection_timeouts"] = hasConnections ? toJsonValue(report.connectionTimeouts) : QJsonValue();
    QJsonObject classes;
    for (const auto& [name, counts, wait, latency] : report.classes)
        classes[name] = QJsonObject{{"items", toJsonValue(counts, counts.getUnfinishedCount())},
                                    {"wait_s", toJsonValue(wait)},
                                    {"latency_s", toJsonValue(latency)}};
    object["classes"] = classes.isEmpty() ? QJsonValue() : classes;
}

double getOutcomeFraction(const Report& report, ItemOutcome outcome)
{
    return static_cast<double>(report.counts.outcomes[outcome]) /
           static_cast<double>(std::max<std::int64_t>(report.counts.produced, 1));
}

QString formatItemTable(const Report& report)
{
    QList<QStringList> rows{{"Items", "count", "per second", "share"},
                            {"  produced", formatInteger(report.counts.produced),
                             formatValue(report.computeRate(report.counts.produced))}};
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>()) {
        const auto count = report.counts.outcomes[outcome];
        rows.append({QString("  ") + getName(outcome), formatInteger(count),
                     formatValue(report.computeRate(count)),
                     formatPercent(getOutcomeFraction(report, outcome))});
    }
    rows.append({"  in flight", formatInteger(report.inFlight)});
    return formatTable(rows);
}

QString formatGaugeTable(const Settings& settings, const Report& report)
{
    QList<QStringList> rows{{"Counts", "mean", "max"}};
    const auto addRowIf = [&](bool condition, const QString& label, GaugeId gaugeId) {
        if (condition)
            rows.append({"  " + label, formatValue(report.gauges[gaugeId].mean),
                         formatInteger(report.gauges[gaugeId].max)});
    };
    const bool hasPool = settings.hasWorkerPool();
    addRowIf(hasPool, "workers", GaugeId::Workers);
    addRowIf(report.gauges[GaugeId::Starting].max > 0, "workers starting", GaugeId::Starting);
    addRowIf(true, hasPool ? "workers idle" : "consumers waiting", GaugeId::Waiting);
    addRowIf(!hasPool, "consumers blocked", GaugeId::Blocked);
    addRowIf(true, hasPool ? "workers busy" : "consumers working", GaugeId::Working);
    addRowIf(hasUsedConnections(report), "of those, without a connection", GaugeId::ConnectionWaiters);
    addRowIf(hasUsedConnections(report), "connections in use", GaugeId::Connections);
    addRowIf(true, "items in the buffer", GaugeId::Buffer);
    return formatTable(rows);
}

QString formatClassTable(const Report& report)
{
    QList<QStringList> rows{{"Classes", "items", "loss", "mean wait", "wait p99", "latency p99"}};
    for (const auto& [name, counts, wait, latency] : report.classes)
        rows.append({"  " + replaceControlCharacters(name), formatInteger(counts.produced),
                     formatPercent(counts.getLoss()), wait ? formatValue(wait->mean) : "-",
                     wait ? formatValue(wait->p99) : "-", latency ? formatValue(latency->p99) : "-"});
    return formatTable(rows);
}

QString formatDurationTable(const Report& report)
{
    QList<QStringList> rows{{"Times"}};
    for (const auto& [name, duration] : listNamedDurations({}))
        rows.front() << QString(name).replace("p999", "p99.9");
    std::vector summaries{std::pair("  wait", report.wait), std::pair("  latency", report.latency)};
    if (report.connectionWait)
        summaries.emplace_back("  connection wait", report.connectionWait);
    for (const auto& [label, summary] : summaries) {
        rows.append(QStringList(label));
        for (const auto& [name, duration] : listNamedDurations(summary.value_or(Report::DurationSummary{})))
            rows.back() << (summary ? formatValue(duration) : "-");
    }
    return formatTable(rows);
}

QString formatAnalyticTable(const AnalyticResult& analytic, const Report& report)
{
    QList<QStringList> rows{
        {"Theory: " + analytic.model, "long run", "measured"},
        {"  mean working", formatValue(analytic.working), formatValue(report.gauges[GaugeId::Working].mean)},
        {"  mean buffer", formatValue(analytic.buffer), formatValue(report.gauges[GaugeId::Buffer].mean)}};
    if (analytic.waitMeanSeconds && report.wait)
        rows.append({"  mean wait", formatValue(fromSeconds(*analytic.waitMeanSeconds)),
                     formatValue(report.wait->mean)});
    if (analytic.waitP99Seconds && report.wait)
        rows.append({"  wait p99", formatValue(fromSeconds(*analytic.waitP99Seconds)),
                     formatValue(report.wait->p99)});
    if (analytic.dropped > 0)
        rows.append({"  dropped", formatPercent(analytic.dropped),
                     formatPercent(getOutcomeFraction(report, ItemOutcome::Dropped))});
    if (analytic.expired > 0)
        rows.append({"  expired", formatPercent(analytic.expired),
                     formatPercent(getOutcomeFraction(report, ItemOutcome::Expired))});
    if (analytic.throttled > 0)
        rows.append({"  throttled", formatPercent(analytic.throttled),
                     formatPercent(computeRatio(report.throttled, report.measured))});
    return formatTable(rows);
}

const char* getVerdictName(bool hasPassed)
{
    return getName(hasPassed ? Verdict::Pass : Verdict::Fail);
}

QString describeDefect(RunVerdict::Defect defect, const Snapshot& snapshot)
{
    using enum RunVerdict::Defect;
    const QString queuedCount = formatInteger(snapshot.delayedItemCount);
    switch (defect) {
    case UnsoundScheme:
        return "The checker cannot show that the edited scheme serves every item with MAX_WORK consumers; "
               "see poolscope check.";
    case Interrupted: return "The run was interrupted.";
    case ProducerLagged:
        return "The producer fell behind its schedule, so the pool received too little traffic.";
    case Overloaded:
        return QString("The pool ends overloaded, and its backlog (%1 items) would keep growing or overflow.")
            .arg(queuedCount);
    case UnfinishedBacklog:
        return QString("The run ends with a backlog (%1 items) that no metric includes; raise --duration.")
            .arg(queuedCount);
    }
    std::unreachable();
}

QStringList listVerdictRemarks(const RunVerdict& verdict, const Snapshot& snapshot)
{
    QStringList remarks;
    if (verdict.defect)
        remarks << describeDefect(*verdict.defect, snapshot);
    const Report& report = snapshot.report;
    for (const RunVerdict::TargetResult& result : verdict.targetResults) {
        const Target& target = result.target;
        const Metric& metric = *target.metric;
        const double tailFraction =
            metric.basis == Metric::Basis::Outcomes ? target.limit : 1 - metric.quantile;
        if (!result.isMetInRun())
            continue;
        std::int64_t itemCount = report.counts.getFinishedCount();
        for (const Report::ClassReport& classReport : report.classes) {
            if (classReport.name == metric.className)
                itemCount = classReport.counts.getFinishedCount();
            if (metric.overallMetric || !metric.isPerClass() || target.isLowerBound)
                continue;
            if (const double value = metric.getValue(createClassReport(report, classReport));
                value > target.limit)
                remarks << QString("%1 holds over all items, but the class %2 has %3.")
                               .arg(target.toString(), quoteForMessage(classReport.name),
                                    formatValue(value, metric.unit));
        }
        if (metric.name.startsWith("wait.") && snapshot.settings.hasSharedResources() && report.latency)
            remarks << QString("%1 leaves out the wait for a connection and the slowdown; latency.p99 is %2.")
                           .arg(target.toString(), formatValue(report.latency->p99));
        if (!result.isMet())
            remarks << QString("%1 holds in this run but not in the long run.").arg(target.toString());
        else if (tailFraction > 0 && tailFraction * static_cast<double>(itemCount) < 1)
            remarks << QString("%1 finished items are too few to resolve %2.")
                           .arg(formatInteger(itemCount), target.toString());
    }
    return remarks
           << "The verdict is about this one run. 'poolscope size' replicates it and covers the long run.";
}

QJsonObject formatVerdictJson(const RunVerdict& verdict, const Snapshot& snapshot)
{
    QJsonArray targets;
    for (const RunVerdict::TargetResult& result : verdict.targetResults)
        targets << QJsonObject{
            {"target", result.target.toString()},
            {"implied", result.isImplied},
            {"measured", std::isnan(result.measuredValue) ? QJsonValue() : result.measuredValue},
            {"long_run", toJsonValue(result.longRunValue)},
            {"verdict", getVerdictName(result.isMet())}};
    return {{"verdict", getVerdictName(verdict.hasPassed())},
            {"targets", targets},
            {"remarks", QJsonArray::fromStringList(listVerdictRemarks(verdict, snapshot))}};
}

QString formatVerdictText(const RunVerdict& verdict, const Snapshot& snapshot)
{
    QList<QStringList> rows{{"Targets", "verdict", "measured"}};
    if (std::ranges::any_of(verdict.targetResults,
                            [](const auto& result) { return result.longRunValue.has_value(); }))
        rows.front() << "long run";
    for (const RunVerdict::TargetResult& result : verdict.targetResults) {
        const Unit unit = result.target.metric->unit;
        rows.append(
            {"  " + result.target.toString() + (result.isImplied ? " (implied)" : ""),
             getVerdictName(result.isMet()),
             std::isnan(result.measuredValue) ? "no value" : formatValue(result.measuredValue, unit)});
        if (result.longRunValue)
            rows.back() << formatValue(*result.longRunValue, unit);
    }
    return formatTable(rows) + (verdict.hasPassed() ? "\nPASSED\n" : "\nFAILED\n") +
           listVerdictRemarks(verdict, snapshot).join('\n') + "\n";
}

} // namespace

QJsonValue formatTraceJson(const Scenario& scenario)
{
    if (!scenario.trace)
        return {};
    const Trace& trace = *scenario.trace;
    return QJsonObject{
        {"format", trace.format},
        {"request_count", toJsonValue(std::ssize(trace.requests))},
        {"skipped_row_count", toJsonValue(trace.skippedRowCount)},
        {"span_s", toSeconds(trace.getSpan())},
        {"duration_mean_s", toJsonValue(trace.meanDurationSeconds)},
        {"work_mean_s", scenario.getMeanWorkSeconds()},
        {"recorded_workers", trace.recordedWorkerCount ? *trace.recordedWorkerCount : QJsonValue()}};
}

QJsonObject formatRunJson(const Scenario& scenario, const Snapshot& finalSnapshot,
                          const std::optional<RunVerdict>& verdict)
{
    const Report& report = finalSnapshot.report;
    QJsonObject object{{"measured_s", toSeconds(report.measured)},
                       {"throttled_s", toSeconds(report.throttled)},
                       {"interrupted", finalSnapshot.state != Snapshot::State::Finished},
                       {"items", toJsonValue(report.counts, report.inFlight)},
                       {"wait_s", toJsonValue(report.wait)},
                       {"latency_s", toJsonValue(report.latency)},
                       {"theory", toJsonValue(findAnalyticResult(scenario))}};
    for (const GaugeId gaugeId : stageGaugeIds)
        object[getName(gaugeId)] = toJsonValue(report.gauges[gaugeId]);
    addOptionalKeys(object, scenario.settings, report);
    object["requests"] = QJsonObject{{"made", toJsonValue(report.counts.produced - report.retries)},
                                     {"retries", toJsonValue(report.retries)},
                                     {"succeeded", toJsonValue(report.succeededRequests)},
                                     {"failed", toJsonValue(report.failedRequests)}};
    const bool hasRecovered = report.recovery == Report::Recovery::Recovered;
    object["recovered"] = report.recovery == Report::Recovery::NoIncident ? QJsonValue() : hasRecovered;
    object["recovery_s"] = hasRecovered ? toSeconds(report.recoveryTime) : QJsonValue();
    object["trace"] = formatTraceJson(scenario);
    object["gate"] = verdict ? formatVerdictJson(*verdict, finalSnapshot) : QJsonValue();
    return object;
}

QString formatRunText(const Scenario& scenario, const Snapshot& finalSnapshot,
                      const std::optional<RunVerdict>& verdict)
{
    const Report& report = finalSnapshot.report;
    const Settings& settings = scenario.settings;
    QString text =
        QString("%1 %2 %3, seed %4.\n")
            .arg(finalSnapshot.state == Snapshot::State::Finished ? "Measured" : "Stopped early: measured",
                 formatValue(report.measured),
                 settings.clock == ClockMode::Real ? "on real threads" : "of virtual time",
                 QString::number(settings.seed));
    if (report.throttled > 0ns)
        text += QString("The producer was throttled for %1 (%2).\n")
                    .arg(formatValue(report.throttled),
                         formatPercent(computeRatio(report.throttled, report.measured)));
    if (settings.hasElasticPool())
        text += QString("Workers: %1 started, %2 worker-hours.\n")
                    .arg(formatInteger(report.startedWorkerCount), formatValue(report.getWorkerHours()));
    if (report.connectionTimeouts > 0)
        text += QString("Connection timeouts: %1, which are among the expired items.\n")
                    .arg(formatInteger(report.connectionTimeouts));
    if (report.retries > 0)
        text += QString("Requests: %1 made, %2 succeeded, %3 failed for good; %4 items were retries.\n")
                    .arg(formatInteger(report.counts.produced - report.retries),
                         formatInteger(report.succeededRequests), formatInteger(report.failedRequests),
                         formatInteger(report.retries));
    if (report.recovery == Report::Recovery::Recovered)
        text +=
            QString("It recovered %1 after the last timeline entry.\n").arg(formatValue(report.recoveryTime));
    if (report.recovery == Report::Recovery::NotRecovered)
        text += "It did not recover after the last timeline entry.\n";
    text += "\n" + formatItemTable(report) + "\n" + formatGaugeTable(settings, report) + "\n" +
            formatDurationTable(report);
    if (!report.classes.empty())
        text += "\n" + formatClassTable(report);
    if (const auto analytic = findAnalyticResult(scenario))
        text += "\n" + formatAnalyticTable(*analytic, report);
    if (verdict)
        text += "\n" + formatVerdictText(*verdict, finalSnapshot);
    return text;
}

} // namespace poolscope
