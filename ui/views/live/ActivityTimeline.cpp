#include "ui/views/live/ActivityTimeline.h"

#include "core/base/Tr.h"
#include "ui/views/live/ClassViews.h"

#include <QPainter>

namespace poolscope {
namespace {

struct IntervalStyle {
    ColorRole colorRole;
    /// Fraction of the lane height. Distinguishes the states without color.
    double thickness;
};

IntervalStyle getIntervalStyle(ConsumerState consumerState)
{
    switch (consumerState) {
    case ConsumerState::Working: return {ColorRole::Working, 0.78};
    case ConsumerState::Blocked: return {ColorRole::Blocked, 0.48};
    case ConsumerState::ConnectionWait: return {ColorRole::ConnectionWait, 0.36};
    case ConsumerState::Starting: return {ColorRole::Starting, 0.26};
    case ConsumerState::Fetching: return {ColorRole::Waiting, 0.26};
    default: return {ColorRole::Waiting, 0.03};
    }
}

void paintInterval(QPainter& painter, const QRectF& cell, const RenderStyle& style,
                   IntervalStyle intervalStyle)
{
    const auto [colorRole, thickness] = intervalStyle;
    const double height = std::max(1.0, std::round(cell.height() * thickness));
    // The last pixel stays empty to separate consecutive items.
    const double left = std::round(cell.left());
    painter.fillRect(QRectF(left, std::round(cell.center().y() - height / 2),
                            std::max(1.0, std::round(cell.right()) - left - 1), height),
                     style.getColor(colorRole));
}

std::vector<std::pair<ConsumerState, QString>> listLaneStates(const Snapshot& snapshot)
{
    const Settings& settings = snapshot.settings;
    std::vector<std::pair<ConsumerState, QString>> states;
    if (settings.hasElasticPool())
        states.emplace_back(ConsumerState::Starting, getLabel(GaugeId::Starting));
    states.emplace_back(ConsumerState::Waiting, getLabel(GaugeId::Waiting, settings.hasWorkerPool()));
    if (!settings.hasWorkerPool()) {
        states.emplace_back(ConsumerState::Fetching, Tr::tr("fetching"));
        states.emplace_back(ConsumerState::Blocked, getLabel(GaugeId::Blocked));
    }
    if (settings.connections)
        states.emplace_back(ConsumerState::ConnectionWait, Tr::tr("waiting for a connection"));
    // With classes, work has the color of its class.
    if (snapshot.recent.classes.empty())
        states.emplace_back(ConsumerState::Working, getLabel(GaugeId::Working));
    return states;
}

void paintLegend(QPainter& painter, QRectF row, const RenderStyle& style, const Snapshot& snapshot,
                 std::uint32_t laneCount)
{
    const bool hasWorkerPool = snapshot.settings.hasWorkerPool();
    const QString title =
        laneCount == ActivityRecorder::laneCount
            ? (hasWorkerPool ? Tr::tr("The first %1 workers") : Tr::tr("The first %1 consumers"))
                  .arg(laneCount)
        : hasWorkerPool ? Tr::tr("Workers, one to a lane")
                        : Tr::tr("Consumers, one to a lane");
    drawLabel(painter, row, Qt::AlignLeft, title, style.bold, style.text);
    row.setLeft(row.left() + measureText(title, style.bold) + 24);
    for (const auto& [consumerState, name] : listLaneStates(snapshot)) {
        paintInterval(painter, {row.left(), row.top() + 2, 18, row.height() - 4}, style,
                      getIntervalStyle(consumerState));
        drawLabel(painter, row.adjusted(22, 0, 0, 0), Qt::AlignLeft, name, style.small, style.text);
        row.setLeft(row.left() + measureText(name, style.small) + 38);
    }
    paintClassKey(painter, row, style, listClassNames(snapshot));
}

} // namespace

QRectF getLanePlotArea(const QRectF& area, double em)
{
    return area.adjusted(3 * em, 3 * em, -2 * em, -2.2 * em);
}

void paintLanes(QPainter& painter, const QRectF& area, const RenderStyle& style,
                const ActivityHistory& history, const TimeRange& range, const Snapshot& snapshot)
{
    const Axis axis = range.getAxis();
    const std::ranges::subrange intervals(
        std::ranges::upper_bound(history.getIntervals(), range.from, {}, &ActivityInterval::end),
        history.getIntervals().end());
    // An elastic pool may never come near its maximum.
    const int minLaneCount = snapshot.settings.hasElasticPool() ? 1 : snapshot.settings.maxWork;
    std::uint32_t laneCount = std::min<std::uint32_t>(minLaneCount, ActivityRecorder::laneCount);
    for (const ActivityInterval& interval : intervals)
        laneCount = std::max<std::uint32_t>(laneCount, interval.item.tags.lane + 1);

    const double em = style.font.pixelSize();
    style.drawCard(painter, area);
    painter.setRenderHint(QPainter::Antialiasing, false);
    paintLegend(painter, {area.left() + 10, area.top() + 6, area.width() - 20, 1.6 * em}, style, snapshot,
                laneCount);
    const QRectF plotArea = getLanePlotArea(area, em);
    const auto toPixelX = [&](double x) {
        return plotArea.left() + plotArea.width() * std::clamp(axis.toFraction(x), 0.0, 1.0);
    };
    for (const auto& [x, label] : axis.ticks) {
        painter.fillRect(QRectF(std::round(toPixelX(x)), plotArea.top(), 1, plotArea.height()),
                         style.gridLine);
        drawLabel(painter, {toPixelX(x) - 50, plotArea.bottom(), 100, 2 * em}, Qt::AlignHCenter, label,
                  style.small, style.secondaryText);
    }
    const double height = plotArea.height() / laneCount;
    const auto labelInterval = static_cast<std::uint32_t>(std::ceil(1.1 * em / height));
    for (std::uint32_t lane = 0; lane < laneCount; lane += labelInterval)
        drawLabel(painter, {area.left(), plotArea.top() + lane * height, 2.4 * em, height}, Qt::AlignRight,
                  QString::number(lane + 1), style.small, style.secondaryText);
    const double thickness = std::min(height, 3 * em);
    if (history.getStartTime() > std::max(range.from, 0ns)) {
        QRectF missingArea = plotArea;
        missingArea.setRight(toPixelX(range.toAxisValue(history.getStartTime())));
        painter.fillRect(missingArea, style.window);
        drawLabel(painter, missingArea, Qt::AlignHCenter,
                  Tr::tr("Earlier activity is not retained. Scroll to zoom in."), style.font,
                  style.secondaryText);
    }
    const TimePoint endTime = std::min(range.to, history.getEndTime());
    for (const ActivityInterval& interval : intervals) {
        if (interval.begin >= endTime)
            continue;
        const double left = toPixelX(range.toAxisValue(std::max(interval.begin, history.getStartTime())));
        const double top = plotArea.top() + (interval.item.tags.lane + 0.5) * height - thickness / 2;
        IntervalStyle intervalStyle = getIntervalStyle(interval.state);
        if (interval.state == ConsumerState::Working && !snapshot.recent.classes.empty())
            intervalStyle.colorRole = getClassColorRole(interval.item.tags.classIndex);
        // A state that lasts microseconds would otherwise fill a whole pixel between items.
        if (const double width = toPixelX(range.toAxisValue(std::min(interval.end, endTime))) - left;
            width > 0.2 || interval.state == ConsumerState::Working)
            paintInterval(painter, {left, top, width, thickness}, style, intervalStyle);
    }
}

} // namespace poolscope
