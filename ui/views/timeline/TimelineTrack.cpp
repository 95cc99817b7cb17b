#include "ui/views/timeline/TimelineTrack.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "core/config/System.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <span>
#include <utility>

namespace poolscope {
namespace {

constexpr double trackMargin = 10;
constexpr double handleRadius = 6;

Duration getBarLength(const TimelineEvent& event)
{
    return event.length + event.getStallDuration();
}

bool isResizable(const TimelineEvent& event)
{
    return event.isStall() || supportsRamp(event.name);
}

ColorRole getEventColorRole(const TimelineEvent& event)
{
    return event.isStall()                         ? ColorRole::Dropped
           : getParameter(event.name).isWorkload() ? ColorRole::Produced
                                                   : ColorRole::Working;
}

/// Covers the run and every entry, with room to drag the last entry further.
Duration computeTrackSpan(const Scenario& scenario)
{
    Duration span = scenario.settings.duration || scenario.trace ? scenario.getExpectedLength() : 1min;
    for (const TimelineEvent& event : scenario.timeline)
        span = std::max(span, scaleDuration(event.time + getBarLength(event), 1.25));
    const Duration step = roundUpSpan(span / 12);
    return std::max<Duration>((span + step - 1ns) / step * step, 1ms);
}

} // namespace

QString getEventLabel(const QString& name, const Settings& settings)
{
    return name == "stall" ? Tr::tr("Stall") : getParameterLabel(getParameter(name), settings);
}

TimelineTrack::TimelineTrack()
{
    setAccessibleName(Tr::tr("Timeline track"));
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumHeight(fontMetrics().lineSpacing() * 9);
}

void TimelineTrack::setScenario(const Scenario& scenario)
{
    drag_.reset();
    scenario_ = scenario;
    span_ = computeTrackSpan(scenario);
    laneNames_.clear();
    for (const TimelineEvent& event : scenario.timeline)
        laneNames_ << event.name;
    laneNames_.sort();
    laneNames_.removeDuplicates();
    laneLabelWidth_ = 0;
    for (const QString& name : std::as_const(laneNames_))
        laneLabelWidth_ =
            std::max(laneLabelWidth_,
                     trackMargin + fontMetrics().horizontalAdvance(getEventLabel(name, scenario.settings)));
    updateCurve();
}

void TimelineTrack::setSelectedIndices(const QList<int>& indices)
{
    selectedIndices_ = indices;
    update();
}

void TimelineTrack::setCurrentTime(TimePoint now)
{
    const auto toColumn = [this](TimePoint time) { return std::lround(toX(std::min(time, span_))); };
    if (toColumn(std::exchange(now_, now)) != toColumn(now))
        update();
}

double TimelineTrack::getLaneHeight() const
{
    return std::min(fontMetrics().lineSpacing() * 1.8,
                    0.45 * height() / static_cast<double>(std::max<qsizetype>(1, laneNames_.size())));
}

QRectF TimelineTrack::getLaneRect(qsizetype lane) const
{
    const double left = trackMargin + std::max(fontMetrics().lineSpacing() * 5.5, laneLabelWidth_);
    return {left, trackMargin + static_cast<double>(lane) * getLaneHeight(), width() - left - 3 * trackMargin,
            getLaneHeight()};
}

QRectF TimelineTrack::getPlotRect() const
{
    const double lineSpacing = fontMetrics().lineSpacing();
    QRectF plot = getLaneRect(std::max<qsizetype>(1, laneNames_.size())).translated(0, 1.6 * lineSpacing);
    plot.setBottom(height() - 1.7 * lineSpacing);
    return plot;
}

QRectF TimelineTrack::getEventRect(int index) const
{
    const TimelineEvent& event = scenario_.timeline.at(index);
    QRectF bar = getLaneRect(laneNames_.indexOf(event.name)).adjusted(0, 3, 0, -3);
    bar.setLeft(toX(event.time));
    bar.setRight(toX(event.time + getBarLength(event)));
    return bar;
}

TimePoint TimelineTrack::getEffectiveEndTime(int index) const
{
    const TimelineEvent& event = scenario_.timeline.at(index);
    TimePoint end = event.time + getBarLength(event);
    for (int otherIndex = 0; otherIndex < scenario_.timeline.size(); ++otherIndex) {
        const TimelineEvent& other = scenario_.timeline.at(otherIndex);
        if (!event.isStall() && other.name == event.name &&
            std::pair(other.time, otherIndex) > std::pair(event.time, index))
            end = std::min(end, other.time);
    }
    return end;
}

double TimelineTrack::toX(TimePoint time) const
{
    const QRectF lane = getLaneRect(0);
    return lane.left() + lane.width() * computeRatio(time, span_);
}

TimePoint TimelineTrack::toSnappedTime(double x) const
{
    const QRectF lane = getLaneRect(0);
    const Duration step = roundUpSpan(span_ / 120);
    const Duration time = scaleDuration(span_, std::clamp((x - lane.left()) / lane.width(), 0.0, 1.0));
    return (time + step / 2) / step * step;
}

void TimelineTrack::updateCurve()
{
    Scenario sorted = scenario_;
    std::ranges::stable_sort(sorted.timeline, {}, &TimelineEvent::time);
    // A trace is counted over longer intervals, which reduces its noise.
    curve_ = TrafficCurve::compute(sorted, span_, scenario_.trace ? 120 : 1200);
    const double peakRate = std::ranges::max(curve_.offeredRates);
    double maxValue = peakRate;
    // A capacity far above the traffic would flatten the curve.
    for (const double capacity : curve_.capacities) {
        if (std::isfinite(capacity) && (peakRate == 0 || capacity <= 4 * peakRate))
            maxValue = std::max(maxValue, capacity);
    }
    rateAxis_ = Axis::createFromZero(1.2 * maxValue, Unit::Number);
    update();
}

void TimelineTrack::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const RenderStyle style = RenderStyle::fromWidget(*this);
    style.drawCard(painter, rect());
    drawAxes(painter, style);
    painter.setRenderHint(QPainter::Antialiasing);
    drawCurves(painter, style);
    if (now_ < span_) {
        const QRectF plot = getPlotRect();
        const double x = toX(now_);
        painter.setPen(QPen(style.accent, 1.5));
        painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        drawLabel(painter, {x + 4, plot.top(), 60, 1.0 * fontMetrics().lineSpacing()}, Qt::AlignLeft,
                  Tr::tr("now"), style.small, style.accent);
    }
    for (int index = 0; index < scenario_.timeline.size(); ++index)
        drawEvent(painter, style, index);
}

void TimelineTrack::drawAxes(QPainter& painter, const RenderStyle& style) const
{
    const QRectF plot = getPlotRect();
    const double lineSpacing = fontMetrics().lineSpacing();
    const auto drawRowLabel = [&](double y, const QString& text, const QColor& color) {
        drawLabel(painter, {trackMargin, y - lineSpacing / 2, plot.left() - 2 * trackMargin, lineSpacing},
                  Qt::AlignRight | Qt::AlignVCenter, text, style.small, color);
    };
    for (qsizetype lane = 0; lane < std::max<qsizetype>(1, laneNames_.size()); ++lane) {
        const QRectF area = getLaneRect(lane).adjusted(0, 1, 0, -1);
        painter.fillRect(area, blendColors(style.background, style.gridLine, 0.45));
        if (laneNames_.isEmpty())
            drawLabel(painter, area, Qt::AlignCenter,
                      Tr::tr("No entries yet. Double-click the chart to change the traffic at that time."),
                      style.font, style.secondaryText);
        else
            drawRowLabel(area.center().y(), getEventLabel(laneNames_[lane], scenario_.settings), style.text);
    }
    for (const Axis::Tick& tick : rateAxis_.ticks) {
        const double y = plot.bottom() - plot.height() * rateAxis_.toFraction(tick.value);
        painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), style.gridLine);
        drawRowLabel(y, tick.label, style.secondaryText);
    }
    drawRowLabel(plot.top() - lineSpacing, Tr::tr("items/s"), style.secondaryText);
    const Axis timeAxis = TimeRange{0ns, span_}.getAxis();
    for (const Axis::Tick& tick : timeAxis.ticks)
        drawLabel(painter, {toX(fromSeconds(tick.value)) - 40, plot.bottom() + 3, 80, lineSpacing},
                  Qt::AlignCenter, tick.label, style.small, style.secondaryText);
}

void TimelineTrack::drawCurves(QPainter& painter, const RenderStyle& style) const
{
    const QRectF plot = getPlotRect();
    const auto createPolyline = [&](const std::vector<double>& values) {
        QPolygonF points;
        const double intervalWidth = plot.width() / static_cast<double>(values.size());
        for (double x = plot.left() + intervalWidth / 2; const double value : values) {
            points << QPointF(x, plot.bottom() - plot.height() * std::min(rateAxis_.toFraction(value), 2.0));
            x += intervalWidth;
        }
        return points;
    };
    const QPolygonF traffic = createPolyline(curve_.offeredRates);
    if (traffic.isEmpty())
        return;
    const double zeroY = plot.bottom() - plot.height() * rateAxis_.toFraction(0);
    painter.save();
    painter.setClipRect(plot);
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.getColor(ColorRole::Produced, 0.15));
    painter.drawPolygon(QPolygonF(traffic)
                        << QPointF(traffic.back().x(), zeroY) << QPointF(traffic.front().x(), zeroY));
    const QPen trafficPen(style.getColor(ColorRole::Produced), 2);
    const QPen capacityPen(style.getColor(ColorRole::Working), 2, Qt::DashLine);
    painter.setPen(trafficPen);
    painter.drawPolyline(traffic);
    painter.setPen(capacityPen);
    painter.drawPolyline(createPolyline(curve_.capacities));
    painter.restore();

    const double lineSpacing = fontMetrics().lineSpacing();
    const double y = plot.top() - 0.8 * lineSpacing;
    double right = plot.right();
    const QString trafficLabel =
        scenario_.settings.isSaturated() ? Tr::tr("Endless backlog") : Tr::tr("offered traffic");
    for (const auto& [label, pen] :
         {std::pair{Tr::tr("pool capacity"), capacityPen}, {trafficLabel, trafficPen}}) {
        const double labelWidth = QFontMetricsF(style.small).horizontalAdvance(label) + 4;
        right -= labelWidth;
        drawLabel(painter, {right, y - lineSpacing / 2, labelWidth, lineSpacing}, Qt::AlignVCenter, label,
                  style.small, style.text);
        painter.setPen(pen);
        painter.drawLine(QPointF(right - 26, y), QPointF(right - 6, y));
        right -= 42;
    }
}

void TimelineTrack::drawEvent(QPainter& painter, const RenderStyle& style, int index) const
{
    const TimelineEvent& event = scenario_.timeline.at(index);
    const QRectF plannedBar = getEventRect(index);
    QRectF bar = plannedBar;
    bar.setRight(toX(getEffectiveEndTime(index)));
    const bool isInterrupted = bar.right() < plannedBar.right();
    const QRectF plot = getPlotRect();
    const ColorRole colorRole = getEventColorRole(event);
    const bool isSelected = selectedIndices_.contains(index);
    if (isSelected || event.isStall())
        painter.fillRect(QRectF(bar.left() - 0.5, plot.top(), bar.width() + 1, plot.height()),
                         style.getColor(colorRole, bar.width() > 2 ? 0.14 : 0.7));
    painter.fillRect(bar, style.getColor(colorRole, 0.28));
    if (isInterrupted) {
        // The part that never runs is outlined, because its end can still be dragged.
        painter.setPen(QPen(style.getColor(colorRole, 0.6), 1, Qt::DotLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(bar.topRight(), plannedBar.bottomRight()));
    }
    painter.setPen(isSelected ? QPen(style.accent, 2) : QPen(style.background, 1));
    painter.setBrush(style.getColor(colorRole));
    const double halfWidth = plannedBar.width() > 0 ? handleRadius / 2 : handleRadius - 1;
    for (const double x : {bar.left(), isInterrupted ? bar.left() : bar.right()})
        painter.drawRoundedRect(QRectF(x - halfWidth, bar.top(), 2 * halfWidth, bar.height()), 3, 3);

    QString text = (event.length > 0ns ? "→ " : "") + event.value;
    const bool isDragged = drag_ && drag_->hasMoved && drag_->index == index;
    if (isDragged)
        text += " (" + event.serializeTimes() + ")";
    const QFont& font = isSelected ? style.bold : style.font;
    const double textWidth = QFontMetricsF(font).horizontalAdvance(text);
    QRectF area = bar.adjusted(handleRadius, -3, -handleRadius, 3);
    if (area.width() < textWidth + 2) {
        // The label goes beside the bar, in the space before the next entry of its lane.
        const auto later = std::span(scenario_.timeline).subspan(index + 1);
        const auto next = std::ranges::find(later, event.name, &TimelineEvent::name);
        area.setLeft(bar.right() + handleRadius + 3);
        area.setRight(next == later.end() || isDragged ? width() : toX(next->time) - handleRadius);
    }
    if (area.width() > 12)
        drawLabel(painter, area, Qt::AlignLeft | Qt::AlignVCenter, text, font, style.text);
}

std::optional<TimelineTrack::Drag> TimelineTrack::findDragTarget(const QMouseEvent& event) const
{
    const double x = event.position().x();
    // Later entries are drawn on top.
    for (int index = static_cast<int>(scenario_.timeline.size()) - 1; index >= 0; --index) {
        const QRectF bar = getEventRect(index);
        if (!bar.adjusted(-handleRadius, -3, handleRadius, 3).contains(event.position()))
            continue;
        const TimelineEvent& entry = scenario_.timeline.at(index);
        // The middle third of a short bar still moves it.
        const double handleWidth = std::min(handleRadius, bar.width() / 3);
        Part part = Part::Body;
        if (isResizable(entry) && event.modifiers().testFlag(Qt::ShiftModifier))
            part = Part::End;
        else if (isResizable(entry) && bar.width() > handleRadius)
            part = x >= bar.right() - handleWidth  ? Part::End
                   : x <= bar.left() + handleWidth ? Part::Start
                                                   : Part::Body;
        return Drag{index, part, x, entry};
    }
    return {};
}

TimelineEvent TimelineTrack::computeDraggedEvent(double x) const
{
    TimelineEvent event = drag_->original;
    const auto shiftTime = [&](TimePoint time) { return toSnappedTime(toX(time) + x - drag_->pressX); };
    if (drag_->part == Part::Body) {
        event.time = shiftTime(event.time);
        return event;
    }
    TimePoint end = event.time + getBarLength(event);
    if (drag_->part == Part::Start)
        event.time = std::min(shiftTime(event.time), end);
    else
        end = std::max(shiftTime(end), event.time);
    event.waypoints.clear();
    if (event.isStall())
        event.value = serializeValue(std::max(end - event.time, roundUpSpan(span_ / 120)));
    else
        event.length = end - event.time;
    return event;
}

void TimelineTrack::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    drag_ = findDragTarget(*event);
    emit eventClicked(drag_ ? drag_->index : -1);
}

void TimelineTrack::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (!drag_) {
        const std::optional<Drag> target = findDragTarget(*event);
        setCursor(!target                      ? Qt::ArrowCursor
                  : target->part == Part::Body ? Qt::OpenHandCursor
                                               : Qt::SizeHorCursor);
    } else if (drag_->hasMoved || std::abs(x - drag_->pressX) >= QApplication::startDragDistance() / 2.0) {
        drag_->hasMoved = true;
        scenario_.timeline[drag_->index] = computeDraggedEvent(x);
        updateCurve();
    }
}

void TimelineTrack::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !drag_)
        return;
    const Drag drag = *std::exchange(drag_, {});
    // The receiver may reject the edit, so the entry is restored until it calls setScenario().
    const TimelineEvent dragged = std::exchange(scenario_.timeline[drag.index], drag.original);
    updateCurve();
    if (dragged != drag.original)
        emit eventDragged(drag.index, dragged);
}

void TimelineTrack::mouseDoubleClickEvent(QMouseEvent* event)
{
    const QRectF plot = getPlotRect();
    const QPointF position = event->position();
    if (event->button() != Qt::LeftButton || !plot.contains(position))
        return mousePressEvent(event);
    const TimePoint time = toSnappedTime(position.x());
    const double rate = std::max(
        0.0, std::lerp(rateAxis_.low, rateAxis_.high, (plot.bottom() - position.y()) / plot.height()));
    Settings settings = scenario_.settings;
    for (const TimelineEvent& step : scenario_.getSteps()) {
        if (step.time <= time)
            step.applyTo(settings);
    }
    // A trace has no rate parameter, so its mean rate is scaled.
    const double meanRate = scenario_.trace ? scenario_.trace->getMeanRate() : 0;
    const double value = !scenario_.trace ? rate / settings.scale
                         : meanRate > 0   ? std::max(rate / meanRate, 0.01)
                                          : 1;
    emit eventCreated({time, scenario_.trace ? "scale" : "rate", serializeValue(roundToDigits(value, 2))});
}

void TimelineTrack::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape || !drag_)
        return QWidget::keyPressEvent(event);
    scenario_.timeline[drag_->index] = drag_->original;
    drag_.reset();
    updateCurve();
}

} // namespace poolscope
