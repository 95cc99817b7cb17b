#include "core/experiment/Sweep.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/ParameterEffect.h"
#include "core/experiment/JobEstimate.h"
#include "core/experiment/MetricScope.h"

#include <QRegularExpression>

#include <bit>
#include <numeric>

namespace poolscope {
namespace {

[[noreturn]] void throwGridTooLarge(double cellCount)
{
    throw InputError(
        Tr::tr("the grid has %1 cells, and the limit is %2; a range such as 1..1000:20 takes 20 values")
            .arg(formatValue(cellCount), formatInteger(Sweep::maxCellCount)));
}

/// Returns `count` evenly spaced values. The default is every integer for an integer parameter, otherwise 10.
QStringList expandRange(const Parameter& parameter, const QString& from, const QString& to,
                        std::optional<double> count)
{
    const Parameter::NumericRange& numericRange = *parameter.codec.range;
    const auto parseValue = [&](const QString& text) {
        Settings settings;
        parameter.assign(settings, text);
        return numericRange.getNumber(settings);
    };
    const double low = parseValue(from);
    const double high = parseValue(to);
    const double valueCount =
        count.value_or(parameter.codec.kind == Parameter::Kind::Integer ? high - low + 1 : 10);
    if (high <= low || valueCount < 2)
        throw InputError(Tr::tr("invalid range for %1: start (%2) must be less than end (%3), and the step "
                                "count must be at least 2")
                             .arg(parameter.name, from, to));
    if (valueCount > Sweep::maxCellCount)
        throwGridTooLarge(valueCount);
    Settings defaultSettings;
    defaultSettings.work = {};
    const double step = (high - low) / (valueCount - 1);
    // Enough significant digits to distinguish adjacent values of a narrow range.
    const int digitCount = std::clamp(static_cast<int>(std::log10(high / step)) + 3,
                                      parameter.codec.kind == Parameter::Kind::Integer ? 9 : 5, 15);
    QStringList values;
    for (int i = 0; i < valueCount; ++i)
        values << numericRange.formatNumber(
            defaultSettings, roundToDigits(low + step * i, i == 0 || i + 1 == valueCount ? 12 : digitCount));
    return values;
}

} // namespace

QString findIneffectiveReason(const Settings& settings, const Parameter& parameter)
{
    if (parameter.hasEffect(settings))
        return {};
    const QString otherName =
        parameter.appliesTo(settings.pool) ? parameter.prerequisite->parameterName : "pool";
    return Tr::tr("%1 has no effect with %2=%3")
        .arg(parameter.name, otherName, getParameter(otherName).serialize(settings));
}

SweepAxis SweepAxis::parse(const QString& text)
{
    static const QRegularExpression rangePattern(R"(^([^:,]+)\.\.([^:,]+)(?::\s*(\d+))?\s*$)");
    if (!text.contains('='))
        throw InputError(Tr::tr("%1 is not valid; it should look like max-work=4..16 or buffer=0,8,64")
                             .arg(quoteForMessage(text)));
    const Parameter& parameter = poolscope::getParameter(text.section('=', 0, 0).trimmed());
    if (parameter.scope != Parameter::Scope::Runtime)
        throw InputError(Tr::tr("%1 cannot be varied").arg(parameter.name));
    const QString valueList = text.section('=', 1);
    const auto match = rangePattern.match(valueList);
    SweepAxis axis{&parameter, {}};
    for (const QString& value :
         match.hasMatch() && parameter.codec.range
             ? expandRange(parameter, match.captured(1), match.captured(2), parseNumber(match.captured(3)))
             : valueList.split(',')) {
        Settings settings;
        parameter.assign(settings, value);
        // A duration without a prefix inherits the distribution family of the scenario, so an explicit
        // "fixed:" is preserved.
        axis.values << (value.trimmed().startsWith("fixed:") ? "fixed:" : "") + parameter.serialize(settings);
    }
    axis.values.removeDuplicates();
    return axis;
}

Sweep::Sweep(Scenario scenario, std::vector<SweepAxis> axes, Targets targets, int itemsPerCell)
    : scenario_(std::move(scenario)), axes_(std::move(axes)), targets_(std::move(targets)),
      itemsPerCell_(itemsPerCell)
{
    double count = 1;
    for (SweepAxis& axis : axes_) {
        const Parameter& parameter = *axis.parameter;
        if (std::ranges::count(axes_, &parameter, &SweepAxis::parameter) > 1)
            throw InputError(Tr::tr("%1 is varied twice").arg(parameter.name));
        if (scenario_.isSuppliedByTrace(parameter.name))
            throw InputError(
                Tr::tr("%1 comes from the trace; vary scale for more or less traffic").arg(parameter.name));
        scenario_.removeEvents(parameter.name);
        for (QString& value : axis.values) {
            if (const auto mean = parseDuration(value);
                mean && parameter.codec.kind == Parameter::Kind::Distribution)
                value = parameter.codec.range->formatNumber(scenario_.settings, toSeconds(*mean));
        }
        count *= static_cast<double>(axis.values.size());
    }
    if (count > maxCellCount)
        throwGridTooLarge(count);
    cells_.resize(static_cast<std::size_t>(count));
    std::vector<SweepAxis> ineffectiveAxes = axes_;
    for (int cell = 0; cell < count; ++cell) {
        const Scenario cellScenario = createScenario(cell);
        runWithErrorContext(formatCellSettings(cell), [&] { cellScenario.validate(); });
        validateTargets(cellScenario, targets_);
        std::erase_if(ineffectiveAxes, [&](const SweepAxis& axis) {
            return hasEffectInScenario(*axis.parameter, cellScenario);
        });
        expectedItemCount_ += std::max<double>(itemsPerCell_, estimateMinItemCount(cellScenario));
    }
    if (!ineffectiveAxes.empty())
        throw InputError(
            findIneffectiveReason(createScenario(0).settings, *ineffectiveAxes.front().parameter));
    rejectIfOverOneDay(expectedItemCount_, 0);
}

void Sweep::run(int threadCount, JobControl& jobControl)
{
    std::vector<std::pair<int, int>> order;
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
        const std::vector<int> indices = getGridIndices(cell);
        order.emplace_back(
            -std::countr_zero(std::accumulate(indices.begin(), indices.end(), 0U, std::bit_or())), cell);
    }
    std::ranges::sort(order);

    parallelFor(static_cast<int>(order.size()), threadCount, [&](int index) {
        const int cell = order[index].second;
        try {
            runCell(cell, jobControl);
        } catch (const CancelledError&) {
            throw;
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex_);
            cellErrors_[cell] = formatCellSettings(cell) + ": " + QString::fromUtf8(error.what());
        }
    });
    if (const QStringList errors = getCellErrors(); !errors.isEmpty())
        throw JobError(
            Tr::tr("%1 of %2 cells failed; the first is %3")
                .arg(formatInteger(errors.size()), formatInteger(std::ssize(order)), errors.front()));
}

void Sweep::runCell(int cell, JobControl& jobControl)
{
    constexpr std::int64_t maxEffortFactor = 16;
    const Scenario scenario = createScenario(cell);
    // Progress counts the items that the cell was expected to take, whether it needs more or fewer.
    double remainingItemCount = std::max<double>(itemsPerCell_, estimateMinItemCount(scenario));
    const EvaluationOptions options{.maxItemCount = maxEffortFactor * itemsPerCell_,
                                    .minItemCount = itemsPerCell_,
                                    .needsAllMetrics = true,
                                    .threadCount = 1,
                                    .reportItems = [&](std::int64_t itemCount) {
                                        jobControl.throwIfCancelled();
                                        const double counted =
                                            std::min(static_cast<double>(itemCount), remainingItemCount);
                                        remainingItemCount -= counted;
                                        addProgress(counted, jobControl);
                                    }};
    jobControl.throwIfCancelled();
    auto evaluation = std::make_shared<const Evaluation>(evaluateScenario(
        scenario, targets_.empty() ? targets_ : addImpliedTargets(scenario, targets_), options));
    const std::scoped_lock lock(mutex_);
    cells_[cell] = std::move(evaluation);
    addProgress(remainingItemCount, jobControl);
}

void Sweep::addProgress(double itemCount, JobControl& jobControl)
{
    jobControl.reportProgress((processedItemCount_ += itemCount) / expectedItemCount_);
}

QStringList Sweep::getCellErrors() const
{
    const std::scoped_lock lock(mutex_);
    return cellErrors_.values();
}

QString Sweep::formatCellSettings(int cell) const
{
    QStringList assignments;
    for (const QString& value : getCellValues(cell))
        assignments << axes_[assignments.size()].parameter->name + "=" + value;
    return assignments.join(", ");
}

std::vector<const Metric*> Sweep::getClassMetrics() const
{
    return selectClassMetrics(addImpliedTargets(scenario_, targets_));
}

Sweep::Cells Sweep::getCells() const
{
    const std::scoped_lock lock(mutex_);
    return cells_;
}

QStringList Sweep::getCellValues(int cell) const
{
    QStringList values;
    for (const int index : getGridIndices(cell))
        values << axes_[values.size()].values[index];
    return values;
}

QStringList Sweep::getNames() const
{
    QStringList names;
    for (const SweepAxis& axis : axes_)
        names << axis.parameter->name;
    return names;
}

std::vector<int> Sweep::getGridIndices(int cell) const
{
    std::vector<int> indices(axes_.size());
    for (std::size_t i = indices.size(); i-- > 0;) {
        const auto count = static_cast<int>(axes_[i].values.size());
        indices[i] = std::exchange(cell, cell / count) % count;
    }
    return indices;
}

Scenario Sweep::createScenario(int cell) const
{
    Scenario scenario = scenario_;
    const QStringList values = getCellValues(cell);
    for (std::size_t i = 0; i < axes_.size(); ++i)
        axes_[i].parameter->assign(scenario.settings, values[static_cast<qsizetype>(i)]);
    scenario.settings.clock = ClockMode::Virtual;
    return scenario;
}

} // namespace poolscope
