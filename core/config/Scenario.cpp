#include "core/config/Scenario.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "core/config/ParameterEffect.h"
#include "core/config/SettingsValidation.h"
#include "core/config/Slowdown.h"

#include <QRegularExpression>

#include <ranges>

namespace poolscope {
namespace {

QString quoteForShell(QString word)
{
    static const QRegularExpression safeWordPattern(R"(\A[\w@%+=:,./-]+\z)");
    return safeWordPattern.match(word).hasMatch() ? word : "'" + word.replace("'", R"('\'')") + "'";
}

} // namespace

Scenario Scenario::getFinalScenario() const
{
    Scenario finalScenario = copyWithSettings(settings);
    for (const TimelineEvent& event : timeline)
        event.applyTo(finalScenario.settings);
    return finalScenario;
}

bool Scenario::removeEvents(const QString& parameter)
{
    return timeline.removeIf([&](const TimelineEvent& event) { return event.name == parameter; }) > 0;
}

void Scenario::applyDefaults()
{
    if (!statedParameters.contains("pool"))
        settings.pool = settings.getDefaults().pool;
    const Settings defaults = settings.getDefaults();
    for (const Parameter& parameter : getParameters()) {
        if (parameter.scope == Parameter::Scope::Runtime && !statedParameters.contains(parameter.name))
            parameter.copyValue(settings, defaults);
    }
}

void Scenario::resetInapplicableParameters()
{
    for (const Parameter& parameter : getParameters()) {
        if (parameter.appliesTo(settings.pool))
            continue;
        parameter.copyValue(settings, {});
        removeEvents(parameter.name);
    }
}

bool Scenario::isSuppliedByTrace(const QString& parameter) const
{
    if (!trace)
        return false;
    const auto match = std::ranges::find(getParameters(), parameter, &Parameter::name);
    return match != getParameters().end() && (match->group == Parameter::Group::Arrivals ||
                                              (match->group == Parameter::Group::WorkTime && trace->hasWork));
}

bool Scenario::needsWorkParameter() const
{
    return !settings.hasTrace() || settings.trace.workColumn == noWorkColumn || (trace && !trace->hasWork);
}

void Scenario::setTrace(std::shared_ptr<const Trace> loadedTrace)
{
    if (isWorkUnset && !loadedTrace->hasWork)
        throw InputError(
            Tr::tr("the trace supplies no durations; set the work time with --work, such as --work "
                   "exp:100ms (in a scenario file, the key work), or name a column with --work-column"));
    validateTraceClasses(settings, *loadedTrace);
    trace = std::move(loadedTrace);
}

std::vector<TrafficClass> Scenario::getClasses() const
{
    if (!trace || trace->classNames.isEmpty())
        return settings.classes;
    std::vector<TrafficClass> classes;
    for (const auto& [name, totals] : std::views::zip(trace->classNames, trace->classTotals)) {
        const auto match = std::ranges::find(settings.classes, name, &TrafficClass::name);
        classes.push_back(match != settings.classes.end() ? *match : TrafficClass{name});
        classes.back().weight = static_cast<double>(totals.requestCount);
    }
    return classes;
}

double Scenario::getRate() const
{
    if (settings.isClosedLoop())
        return settings.arrivals.clientCount /
               std::max(settings.think.getMeanSeconds() / settings.scale + getMeanWorkSeconds(), 1e-9);
    if (settings.isSaturated())
        return 0;
    return settings.scale * (trace ? trace->getMeanRate() : settings.rate);
}

double Scenario::getMeanWorkSeconds(const TrafficClass& trafficClass, int classIndex) const
{
    if (trafficClass.work || !trace || !trace->hasWork)
        return trafficClass.work.value_or(settings.work).getMeanSeconds();
    return trace->classTotals.empty() ? trace->meanWorkSeconds
                                      : trace->classTotals.at(classIndex).workSeconds / trafficClass.weight;
}

double Scenario::getMeanWorkSeconds() const
{
    if (settings.classes.empty())
        return trace && trace->hasWork ? trace->meanWorkSeconds : settings.work.getMeanSeconds();
    double weightSum = 0;
    double weightedSeconds = 0;
    for (int classIndex = 0; const TrafficClass& trafficClass : getClasses()) {
        weightSum += trafficClass.weight;
        weightedSeconds += trafficClass.weight * getMeanWorkSeconds(trafficClass, classIndex++);
    }
    return weightedSeconds / weightSum;
}

double Scenario::getMaxConcurrency() const
{
    double concurrency = settings.maxWork;
    // The autoscaler counts only queued and running items, so the buffer limits its recommendation.
    if (settings.pool == PoolKind::Autoscale && settings.autoscaleTarget > 1 && !settings.isSaturated())
        concurrency = std::min(concurrency,
                               std::max<double>(settings.minWorkers,
                                                std::ceil(settings.buffer / (settings.autoscaleTarget - 1))));
    if (settings.overflow == OverflowPolicy::CallerRuns && !settings.isSaturated())
        ++concurrency;
    if (settings.connections && settings.connectionFraction > 0)
        concurrency = std::min(concurrency, *settings.connections / settings.connectionFraction);
    if (settings.classes.empty())
        return concurrency;
    const std::vector<TrafficClass> classes = getClasses();
    const double totalWeight =
        std::ranges::fold_left(classes | std::views::transform(&TrafficClass::weight), 0.0, std::plus());
    const double totalWork = totalWeight * getMeanWorkSeconds();
    for (const auto& [classIndex, trafficClass] : std::views::enumerate(classes)) {
        // A class's fraction of the progressing items equals its fraction of the work.
        const double work =
            trafficClass.weight * getMeanWorkSeconds(trafficClass, static_cast<int>(classIndex));
        if (trafficClass.maxWork && work > 0)
            concurrency = std::min(concurrency, *trafficClass.maxWork * totalWork / work);
    }
    return concurrency;
}

double Scenario::getMeanConcurrency() const
{
    const double maxConcurrency = getMaxConcurrency();
    if (settings.isSaturated())
        return maxConcurrency;
    // Little's law, solved by fixed-point iteration.
    const double load = getLoad();
    double concurrency = 0;
    for (int i = 0; i < 100; ++i)
        concurrency = std::min(load * computeSlowdown(settings, concurrency), maxConcurrency);
    return concurrency;
}

double Scenario::getPeakConcurrency() const
{
    const double maxConcurrency = getMaxConcurrency();
    if (!settings.hasSlowdown())
        return maxConcurrency;
    // The speedup has one peak.
    const auto computeSpeedup = [this](double count) { return count / computeSlowdown(settings, count); };
    const auto counts = std::views::iota(1, maxSimulatedConsumerCount + 2);
    const auto peak = std::ranges::partition_point(counts, [&](int count) {
        return count < maxConcurrency && computeSpeedup(count + 1) > (1 + 1e-12) * computeSpeedup(count);
    });
    return std::min<double>(*peak, maxConcurrency);
}

double Scenario::getThroughput(double concurrency) const
{
    return concurrency > 0 ? concurrency / (getMeanWorkSeconds() * computeSlowdown(settings, concurrency))
                           : 0;
}

Utilization Scenario::getUtilization(double rate) const
{
    const double load = rate * getMeanWorkSeconds();
    const auto computeUtilization = [&](double concurrency) {
        return load > 0 ? load * computeSlowdown(settings, concurrency) / concurrency : 0;
    };
    return {.work = computeUtilization(getMaxConcurrency()),
            .fetch = rate * settings.fetch.getMeanSeconds() / settings.getMaxWaiterCount(),
            .workAtPeak = computeUtilization(getPeakConcurrency())};
}

Utilization Scenario::getUtilization() const
{
    const auto [work, fetch, workAtPeak] = getUtilization(getRate());
    const double maxValue = settings.isClosedLoop() ? 1 : INFINITY;
    return {std::min(work, maxValue), std::min(fetch, maxValue), std::min(workAtPeak, maxValue)};
}

bool Scenario::isOverloaded(double threshold) const
{
    return !settings.isClosedLoop() && getUtilization().getMaxAtPeak() > threshold;
}

double Scenario::getPeakLoad() const
{
    double peakLoad = getLoad();
    for (Scenario current = copyWithSettings(settings); const TimelineEvent& event : getSteps()) {
        event.applyTo(current.settings);
        peakLoad = std::max(peakLoad, current.getLoad());
    }
    return peakLoad;
}

Duration Scenario::getExpectedLength() const
{
    return settings.duration.value_or(trace ? scaleDuration(trace->getSpan(), 1 / settings.scale) + 1s
                                            : maxDuration);
}

void Scenario::validate() const
{
    if (settings.duration && settings.warmup >= *settings.duration)
        throw InputError(Tr::tr("warmup (%1) must be shorter than the duration (%2), which includes it")
                             .arg(serializeValue(settings.warmup), serializeValue(*settings.duration)));
    if (trace)
        validateTraceClasses(settings, *trace);
    Settings current = settings;
    validateSettings(current);
    for (const TimelineEvent& event : getSteps()) {
        event.applyTo(current);
        runWithErrorContext(event.toString(), [&] { validateSettings(current); });
    }
}

QStringList Scenario::getOptions() const
{
    QStringList arguments;
    const Settings defaults = settings.getDefaults();
    // The command line rejects options that have no effect, and a min-workers above max-work.
    Settings stated = settings;
    if (settings.minWorkers != defaults.minWorkers && hasUnreachableMinWorkers(*this))
        stated.minWorkers = maxSimulatedConsumerCount;
    for (const Parameter& parameter : getParameters()) {
        const bool isStated = parameter.name == "work" && settings.hasTrace()
                                  ? needsWorkParameter()
                                  : parameter.serialize(stated) != parameter.serialize(defaults) &&
                                        hasEffectInScenario(parameter, *this);
        for (const QString& value : isStated ? parameter.serializeValues(stated) : QStringList())
            arguments << "--" + parameter.name << value;
    }
    for (const TimelineEvent& event : timeline) {
        if (event.isStall() || hasEffectInScenario(getParameter(event.name), *this))
            arguments << "--at" << event.toString();
    }
    for (const Target& target : targets)
        arguments << "--target" << target.toString();
    return arguments;
}

QString Scenario::getCommandLine() const
{
    QString line = "poolscope run";
    for (const QString& word : getOptions())
        line += " " + quoteForShell(word);
    return line;
}

} // namespace poolscope
