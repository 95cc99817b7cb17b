#include "core/stats/Metric.h"

#include "core/base/Error.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

#include <map>
#include <mutex>
#include <ranges>

namespace poolscope {
namespace {

/// The labels of the mean and then of each of `reportedPercentiles`.
using DurationLabels = std::array<const char*, reportedPercentiles.size() + 1>;

std::vector<Metric> createDurationMetrics(const QString& prefix,
                                          std::optional<Report::DurationSummary> Report::* summary,
                                          const DurationLabels& labels)
{
    const auto createGetter = [summary](Duration Report::DurationSummary::* member) {
        return [=](const Report& report) {
            return report.*summary ? toSeconds(*(report.*summary).*member) : NAN;
        };
    };
    const auto basis = summary == &Report::wait ? Metric::Basis::Waits : Metric::Basis::Latencies;
    std::vector<Metric> metrics{{prefix + ".mean", labels.front(), Unit::Seconds, basis,
                                 createGetter(&Report::DurationSummary::mean)}};
    for (const auto& [percentile, label] : std::views::zip(reportedPercentiles, labels | std::views::drop(1)))
        metrics.push_back({prefix + "." + percentile.name, label, Unit::Seconds, basis,
                           createGetter(percentile.member), percentile.quantile});
    return metrics;
}

/// False for the two-semaphore scheme, whose consumers are not counted as workers.
bool hasWorkers(const Report& report)
{
    return report.gauges[GaugeId::Workers].max + report.gauges[GaugeId::Starting].max > 0 ||
           report.gauges[GaugeId::Waiting].max + report.gauges[GaugeId::Working].max == 0;
}

double getWorstClassLoss(const Report& report)
{
    double loss = NAN;
    for (const Report::ClassReport& classReport : report.classes)
        loss = std::fmax(loss, classReport.counts.getLoss());
    return loss;
}

std::vector<Metric> createMetrics()
{
    std::vector<Metric> metrics{
        {"loss", QT_TRANSLATE_NOOP("Tr", "Loss"), Unit::Fraction, Metric::Basis::Outcomes,
         [](const Report& report) {
             return report.counts.getFinishedCount() > 0 ? report.counts.getLoss() : NAN;
         }},
        {"goodput", QT_TRANSLATE_NOOP("Tr", "Goodput, items/s"), Unit::Number, Metric::Basis::Time,
         [](const Report& report) {
             return report.computeRate(report.counts.outcomes[ItemOutcome::Completed]);
         }}};
    metrics.append_range(
        createDurationMetrics("wait", &Report::wait,
                              {QT_TRANSLATE_NOOP("Tr", "Mean wait"), QT_TRANSLATE_NOOP("Tr", "Wait p50"),
                               QT_TRANSLATE_NOOP("Tr", "Wait p90"), QT_TRANSLATE_NOOP("Tr", "Wait p95"),
                               QT_TRANSLATE_NOOP("Tr", "Wait p99"), QT_TRANSLATE_NOOP("Tr", "Wait p99.9")}));
    metrics.append_range(createDurationMetrics(
        "latency", &Report::latency,
        {QT_TRANSLATE_NOOP("Tr", "Mean latency"), QT_TRANSLATE_NOOP("Tr", "Latency p50"),
         QT_TRANSLATE_NOOP("Tr", "Latency p90"), QT_TRANSLATE_NOOP("Tr", "Latency p95"),
         QT_TRANSLATE_NOOP("Tr", "Latency p99"), QT_TRANSLATE_NOOP("Tr", "Latency p99.9")}));
    metrics.append_range(std::vector<Metric>{
        {"working.mean", QT_TRANSLATE_NOOP("Tr", "Mean consumers working"), Unit::Number, Metric::Basis::Time,
         [](const Report& report) { return report.gauges[GaugeId::Working].mean; }},
        {"buffer.mean", QT_TRANSLATE_NOOP("Tr", "Mean buffer depth"), Unit::Number, Metric::Basis::Time,
         [](const Report& report) { return report.gauges[GaugeId::Buffer].mean; }},
        {"throttled", QT_TRANSLATE_NOOP("Tr", "Time throttled"), Unit::Fraction, Metric::Basis::Time,
         [](const Report& report) { return computeRatio(report.throttled, report.measured); }},
        {"unrecovered", QT_TRANSLATE_NOOP("Tr", "Runs that never recover"), Unit::Fraction,
         Metric::Basis::Runs,
         [](const Report& report) { return report.recovery == Report::Recovery::NotRecovered ? 1.0 : 0.0; }},
        {"recovery", QT_TRANSLATE_NOOP("Tr", "Recovery time"), Unit::Seconds, Metric::Basis::RunMaximum,
         [](const Report& report) {
             return report.recovery == Report::Recovery::Recovered ? toSeconds(report.recoveryTime) : NAN;
         }},
        {"wait.max", QT_TRANSLATE_NOOP("Tr", "Maximum wait"), Unit::Seconds, Metric::Basis::RunMaximum,
         [](const Report& report) { return report.wait ? toSeconds(report.wait->max) : NAN; }},
        {"buffer.max", QT_TRANSLATE_NOOP("Tr", "Maximum buffer depth"), Unit::Number,
         Metric::Basis::RunMaximum, [](const Report& report) { return report.gauges[GaugeId::Buffer].max; }},
        {"workers.mean", QT_TRANSLATE_NOOP("Tr", "Mean workers"), Unit::Number, Metric::Basis::Time,
         [](const Report& report) {
             return hasWorkers(report) ? report.gauges[GaugeId::Workers].mean : NAN;
         }},
        {"workers.hours", QT_TRANSLATE_NOOP("Tr", "Worker-hours"), Unit::Number, Metric::Basis::RunTotal,
         [](const Report& report) { return hasWorkers(report) ? report.getWorkerHours() : NAN; }},
        {"loss.worst", QT_TRANSLATE_NOOP("Tr", "Loss of the worst class"), Unit::Fraction,
         Metric::Basis::WorstClass, getWorstClassLoss},
    });
    return metrics;
}

std::optional<double> parseLimit(const QString& text, Unit unit)
{
    if (unit == Unit::Seconds)
        return parseDuration(text).transform(toSeconds);
    const auto number = parseNumber(text.endsWith('%') && unit == Unit::Fraction ? text.chopped(1) : text);
    if (unit != Unit::Fraction || !number || *number == 0)
        return number >= 0 ? number : std::nullopt;
    // A bare "1" is ambiguous between 1% and 100%, so the percent sign is required.
    return text.endsWith('%') && *number > 0 && *number <= 100 ? std::optional(*number / 100) : std::nullopt;
}

} // namespace

const std::vector<Metric>& getMetrics()
{
    static const std::vector<Metric> table = createMetrics();
    return table;
}

std::size_t Metric::getIndex() const
{
    return static_cast<std::size_t>(&getOverallMetric() - getMetrics().data());
}

bool Metric::isPerClass() const
{
    const QString& overallName = getOverallMetric().name;
    return overallName == "loss" || overallName == "goodput" || isDelay();
}

bool Metric::isDelay() const
{
    const QString& overallName = getOverallMetric().name;
    return overallName.startsWith("wait.") || overallName.startsWith("latency.");
}

QString Metric::getLabel() const
{
    return overallMetric ? Tr::tr(label) + " (" + className + ")" : Tr::tr(label);
}

const Metric& getMetric(const QString& name)
{
    // A class name may contain colons, and a metric name does not.
    const qsizetype colonIndex = name.lastIndexOf(':');
    const QString className = name.left(std::max<qsizetype>(colonIndex, 0)).trimmed();
    const QString metricName = name.mid(colonIndex + 1).trimmed();
    const QString normalizedName = QString(metricName).replace("p99.9", "p999");
    QStringList names;
    for (const Metric& metric : getMetrics()) {
        if (!className.isEmpty() && !metric.isPerClass())
            continue;
        if (metric.name == normalizedName)
            return className.isEmpty() ? metric : getClassMetric(className, metric);
        names << metric.name;
    }
    throw InputError((className.isEmpty() ? Tr::tr("%1 is not a metric; the metrics are %2")
                                          : Tr::tr("%1 is not a metric of a class; those are %2"))
                         .arg(quoteForMessage(metricName), names.join(", ")));
}

const Metric& getClassMetric(const QString& className, const Metric& metric)
{
    // Metrics are compared by address, so each is created once.
    static std::mutex mutex;
    static std::map<QString, Metric> metricsByName;
    const QString name = className + ":" + metric.name;
    const std::scoped_lock lock(mutex);
    const auto getValue = [className, &metric](const Report& report) -> double {
        const auto match = std::ranges::find(report.classes, className, &Report::ClassReport::name);
        return match != report.classes.end() ? metric.getValue(createClassReport(report, *match)) : NAN;
    };
    return metricsByName
        .try_emplace(name, Metric{name, metric.label, metric.unit, metric.basis, getValue, metric.quantile,
                                  className, &metric})
        .first->second;
}

Report createClassReport(const Report& report, const Report::ClassReport& classReport)
{
    Report result;
    result.measured = report.measured;
    result.counts = classReport.counts;
    result.wait = classReport.wait;
    result.latency = classReport.latency;
    return result;
}

Target Target::parse(const QString& text)
{
    static const QRegularExpression pattern(R"(^\s*((?:.+:)?\s*[\w.]+)\s*([<>])=?\s*([^:]*?)\s*$)");
    const auto match = pattern.match(text);
    if (!match.hasMatch())
        throw InputError(Tr::tr("%1 is not valid; a target looks like 'wait.p99<=50ms' or 'loss<=0.1%'")
                             .arg(quoteForMessage(text)));
    const Metric& metric = poolscope::getMetric(match.captured(1));
    const auto limit = parseLimit(match.captured(3), metric.unit);
    if (!limit) {
        const char* example = metric.unit == Unit::Seconds    ? "50ms"
                              : metric.unit == Unit::Fraction ? "0.1%"
                                                              : "20";
        throw InputError(Tr::tr("%1 is not valid; %2 takes a limit such as %3")
                             .arg(quoteForMessage(match.captured(3)), metric.name, example));
    }
    return {&metric, *limit, match.captured(2) == ">"};
}

QString Target::toString() const
{
    const QString limitText = metric->unit == Unit::Seconds ? serializeValue(fromSeconds(limit))
                              : metric->unit == Unit::Fraction
                                  ? serializeValue(roundToDigits(100 * limit, 12)) + "%"
                                  : serializeValue(limit);
    return metric->name + (isLowerBound ? ">=" : "<=") + limitText;
}

} // namespace poolscope
