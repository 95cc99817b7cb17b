#include "ui/views/live/PoolDiagram.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "ui/views/live/ClassViews.h"

#include <QPainter>

namespace poolscope {
namespace {

/// Of a consumer, as a fraction of the slot pitch.
constexpr double consumerRadiusFraction = 0.42;

RenderStyle scaleStyle(RenderStyle style, const DiagramLayout& layout)
{
    const int size = static_cast<int>(layout.em);
    style.font.setPixelSize(size);
    style.bold.setPixelSize(size);
    style.small.setPixelSize(size - 1);
    return style;
}

void setFill(QPainter& painter, const QColor& color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
}

void setOutline(QPainter& painter, const QColor& color, double width)
{
    painter.setPen(QPen(color, width));
    painter.setBrush(Qt::NoBrush);
}

QPointF interpolatePoints(QPointF from, QPointF to, double fraction)
{
    return from + (to - from) * fraction;
}

QRectF createSquare(QPointF center, double radius)
{
    return {center.x() - radius, center.y() - radius, 2 * radius, 2 * radius};
}

void drawDiamond(QPainter& painter, QPointF center, double radius)
{
    const std::array points{center + QPointF(0, -radius), center + QPointF(radius, 0),
                            center + QPointF(0, radius), center + QPointF(-radius, 0)};
    painter.drawConvexPolygon(points.data(), points.size());
}

void drawHexagon(QPainter& painter, QPointF center, double radius)
{
    std::array<QPointF, 6> points{{{0, -1}, {0.87, -0.5}, {0.87, 0.5}, {0, 1}, {-0.87, 0.5}, {-0.87, -0.5}}};
    for (QPointF& point : points)
        point = center + point * radius;
    painter.drawConvexPolygon(points.data(), points.size());
}

/// A horizontal arrow, in either direction.
void paintArrow(QPainter& painter, QPointF tail, double tipX, double thickness, const QColor& color)
{
    const double half = thickness / 2;
    const double headHalf = half + std::min(thickness * 1.1, half + 4);
    const double length = tipX - tail.x();
    const double shaft = length - std::copysign(std::min(1.5 * headHalf, std::abs(length)), length);
    setFill(painter, color);
    painter.drawPolygon(QPolygonF({{0, -half},
                                   {shaft, -half},
                                   {shaft, -headHalf},
                                   {length, 0},
                                   {shaft, headHalf},
                                   {shaft, half},
                                   {0, half}})
                            .translated(tail));
}

QRectF getProducerBox(const DiagramLayout& layout)
{
    QRectF box = layout.producer;
    box.setHeight(std::min(box.height(), 5 * layout.em));
    box.moveCenter(layout.producer.center());
    return box;
}

/// The forward arrow moves up to make room for the back-pressure arrow.
double getInletOffset(const DiagramLayout& layout)
{
    return layout.structure.canThrottle ? getProducerBox(layout).height() * 0.22 : 0;
}

double getPermitRadius(const DiagramLayout& layout, GaugeId stage)
{
    return 0.44 * layout.getPermitPitch(stage);
}

QString formatRecentRate(const WindowStatistics& recent, std::int64_t count)
{
    return recent.hasEnoughData() ? formatValue(recent.computeRate(count)) + "/s" : "–";
}

QRect getConnectionRect(const DiagramLayout& layout, int index)
{
    return createSquare(layout.getSlotCenter(GaugeId::Connections, index),
                        0.34 * layout.stages[GaugeId::Connections].pitch)
        .toRect();
}

void paintVacantSlots(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style, GaugeId stage)
{
    const DiagramLayout::Stage& geometry = layout.stages[stage];
    const int slotCount = layout.structure.slotCounts[stage];
    const QColor color = style.getColor(getColorRole(stage));
    if (stage == GaugeId::Buffer || stage == GaugeId::Connections || slotCount == 0) {
        painter.setPen(blendColors(style.background, color, 0.4));
        painter.setBrush(blendColors(style.background, color, 0.07));
        painter.drawRoundedRect(geometry.box, 0.4 * layout.em, 0.4 * layout.em);
    }
    for (int i = 0; i < slotCount; ++i) {
        const QPointF center = layout.getSlotCenter(stage, i);
        const double radius = geometry.pitch * consumerRadiusFraction * 0.92;
        if (stage == GaugeId::Buffer) {
            setFill(painter, blendColors(style.background, color, 0.2));
            drawDiamond(painter, center, geometry.pitch * 0.16);
            continue;
        }
        if (stage == GaugeId::Connections) {
            painter.fillRect(getConnectionRect(layout, i), blendColors(style.background, color, 0.2));
            continue;
        }
        painter.setPen(QPen(blendColors(style.background, color, 0.45), 0.09 * layout.em, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        if (stage == GaugeId::Blocked) {
            painter.drawRoundedRect(createSquare(center, radius * 0.9), radius / 4, radius / 4);
            continue;
        }
        painter.drawEllipse(center, radius, radius);
        if (!layout.structure.hasPermits(stage))
            continue;
        setOutline(painter, blendColors(style.background, color, 0.45), 1);
        drawHexagon(painter, layout.getPermitCenter(stage, i), getPermitRadius(layout, stage) * 0.9);
    }
}

void paintProducer(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                   const Snapshot& snapshot, const WindowStatistics& recent)
{
    const double em = layout.em;
    const Settings& settings = snapshot.settings;
    const QRectF box = getProducerBox(layout);
    const QColor throttleColor = style.getColor(ColorRole::Blocked);
    const double fraction = recent.hasEnoughData() ? recent.throttledFraction : 0;
    const bool isThrottling = layout.structure.canThrottle && (snapshot.throttled || fraction > 0.005);
    const bool isCallerRunning = settings.overflow == OverflowPolicy::CallerRuns;
    const bool showsOfferedRate =
        isThrottling && !isCallerRunning && !settings.hasTrace() && !settings.isSaturated();

    if (isThrottling) {
        const double inletX = layout.stages[GaugeId::Buffer].box.left();
        const QColor color = blendColors(style.background, throttleColor, snapshot.throttled ? 1 : 0.75);
        paintArrow(painter, {inletX - 0.4 * em, box.center().y() + getInletOffset(layout)},
                   box.right() + 0.3 * em, (0.45 + 0.6 * fraction) * em, color);
        setOutline(painter, color, 0.16 * em);
        painter.drawRoundedRect(box, 0.5 * em, 0.5 * em);
        // The meter's filled part is the fraction of time.
        const QRectF meter(box.left(), layout.getTextRect(layout.producer, 0).center().y() - 0.2 * em,
                           box.width(), 0.4 * em);
        painter.fillRect(meter, style.gridLine);
        painter.fillRect(meter.adjusted(0, 0, (fraction - 1) * meter.width(), 0), throttleColor);
        QRectF line = layout.getTextRect(layout.producer, 1);
        line.setLeft(box.left());
        line.setRight(layout.structure.hasExit[ItemOutcome::Dropped]
                          ? layout.exits[ItemOutcome::Dropped].x() - em
                          : layout.exits[ItemOutcome::Expired].x() - em);
        drawLabel(painter, line, Qt::AlignLeft,
                  !recent.hasEnoughData() ? Tr::tr("held back")
                                          : (isCallerRunning ? Tr::tr("works %1 of the time")
                                                             : Tr::tr("held back %1 of the time"))
                                                .arg(formatPercent(fraction)),
                  style.bold, style.text);
    }

    QFont rateFont = style.bold;
    rateFont.setPixelSize(static_cast<int>(1.3 * em));
    const double shift = showsOfferedRate ? 0.6 * em : 0;
    drawLabel(painter, box.translated(0, -shift), Qt::AlignHCenter,
              formatRecentRate(recent, recent.counts.produced), rateFont, style.text);
    if (showsOfferedRate)
        drawLabel(painter, box.translated(0, 0.85 * em), Qt::AlignHCenter,
                  Tr::tr("of %1/s").arg(formatValue(settings.rate * settings.scale)), style.small,
                  style.secondaryText);
}

/// The bar of the working stage has a segment for each state of its consumers.
void paintWorkerBar(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                    const Snapshot& snapshot)
{
    using enum GaugeId;
    EnumArray<GaugeId, int> counts = getPoolGauges(snapshot);
    const int busyCount = counts[Working];
    counts[Working] -= counts[ConnectionWaiters];
    counts[Waiting] = layout.structure.hasWorkerPool ? counts[Waiting] : 0;
    const double capacity =
        std::max({snapshot.settings.maxWork, busyCount, counts[Workers] + counts[Starting]});
    const QRectF box = layout.stages[Working].box.adjusted(3, 3, -3, -3);
    QRectF segment(box.topLeft(), QSizeF(0, box.height()));
    for (const GaugeId gaugeId : {Working, ConnectionWaiters, Waiting, Starting}) {
        segment.moveLeft(segment.right());
        segment.setWidth(counts[gaugeId] > 0 ? std::max(2.0, box.width() * counts[gaugeId] / capacity) : 0);
        painter.fillRect((segment & box).toRect(),
                         blendColors(style.background, style.getColor(getColorRole(gaugeId)), 0.5));
    }
    drawLabel(painter, box, Qt::AlignHCenter, formatPercent(busyCount / capacity), style.font, style.text);
}

void paintBar(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
              const Snapshot& snapshot, GaugeId stage)
{
    const Settings& settings = snapshot.settings;
    const int count = snapshot.gauges[stage];
    const int capacity = stage == GaugeId::Buffer    ? settings.buffer
                         : stage == GaugeId::Waiting ? settings.maxWait
                         : stage == GaugeId::Blocked ? std::max(settings.maxWait - 1, count)
                                                     : settings.connections.value_or(count);
    const QRectF box = layout.stages[stage].box.adjusted(3, 3, -3, -3);
    QRectF bar = box;
    // On a linear scale, any realistic queue in the largest buffer would be invisible.
    const bool isUnbounded = capacity == maxBufferCapacity;
    const double fraction =
        isUnbounded ? std::log1p(count) / std::log1p(capacity) : 1.0 * count / std::max({count, capacity, 1});
    bar.setWidth(count > 0 ? std::max(2.0, box.width() * fraction) : 0);
    if (stage == GaugeId::Buffer)
        bar.moveRight(box.right());
    painter.fillRect(bar.toRect(), blendColors(style.background, style.getColor(getColorRole(stage)), 0.5));
    drawLabel(painter, box, Qt::AlignHCenter,
              isUnbounded    ? formatInteger(count)
              : capacity > 0 ? formatPercent(fraction)
                             : Tr::tr("no buffer"),
              style.font, style.text);
}

/// Such as "12 working, 4 idle, 3 starting".
QString describeWorkerStates(const Snapshot& snapshot)
{
    const EnumArray<GaugeId, int> gauges = getPoolGauges(snapshot);
    const QString text =
        (snapshot.stalled ? Tr::tr("%1 stalled, %2 idle") : Tr::tr("%1 working, %2 idle"))
            .arg(formatInteger(gauges[GaugeId::Working]), formatInteger(gauges[GaugeId::Waiting]));
    return gauges[GaugeId::Starting] > 0
               ? Tr::tr("%1, %2 starting").arg(text, formatInteger(gauges[GaugeId::Starting]))
               : text;
}

void paintStageLabels(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                      const Snapshot& snapshot)
{
    const auto paintTitle = [&](GaugeId stage, const QString& pattern, const auto&... arguments) {
        drawLabel(painter, layout.getTextRect(layout.stages[stage].column, -1), Qt::AlignHCenter,
                  pattern.arg(formatInteger(getPoolGauges(snapshot)[stage]), arguments...), style.bold,
                  style.text);
    };
    const auto paintFooter = [&](GaugeId stage, int lineIndex, const QString& text) {
        drawLabel(painter, layout.getTextRect(layout.stages[stage].column, lineIndex), Qt::AlignHCenter, text,
                  style.small, style.secondaryText);
    };
    paintTitle(GaugeId::Buffer, Tr::tr("Buffer: %1 of %2"), formatInteger(snapshot.settings.buffer));
    if (!snapshot.queuedItems.empty())
        paintFooter(
            GaugeId::Buffer, 0,
            Tr::tr("oldest %1").arg(formatValue(snapshot.now - snapshot.queuedItems.front().creationTime)));
    const Settings& settings = snapshot.settings;
    if (settings.connections) {
        paintTitle(GaugeId::Connections, Tr::tr("Connections: %1 of %2"),
                   formatInteger(*settings.connections));
        paintFooter(
            GaugeId::Connections, 0,
            Tr::tr("%1 waiting for one").arg(formatInteger(snapshot.gauges[GaugeId::ConnectionWaiters])));
    }
    const QString slowdown = Tr::tr("slowdown %1×").arg(formatValue(snapshot.slowdown));
    if (layout.structure.hasWorkerPool) {
        drawLabel(painter, layout.getTextRect(layout.stages[GaugeId::Working].column, -1), Qt::AlignHCenter,
                  Tr::tr("Workers: %1 of %2")
                      .arg(formatInteger(snapshot.gauges[GaugeId::Workers]), formatInteger(settings.maxWork)),
                  style.bold, style.text);
        paintFooter(GaugeId::Working, 0, describeWorkerStates(snapshot));
        if (settings.hasSlowdown())
            paintFooter(GaugeId::Working, 1, slowdown);
        return;
    }
    paintTitle(GaugeId::Waiting, Tr::tr("Waiting: %1"));
    if (layout.structure.hasStage[GaugeId::Blocked])
        paintTitle(GaugeId::Blocked, Tr::tr("Blocked: %1"));
    paintTitle(GaugeId::Working, snapshot.stalled ? Tr::tr("Stalled: %1") : Tr::tr("Working: %1"));
    paintFooter(GaugeId::Waiting, 1,
                Tr::tr("wait permits: %1 free").arg(formatInteger(snapshot.freeWaitPermits)));
    paintFooter(GaugeId::Working, 1,
                Tr::tr("work permits: %1 free").arg(formatInteger(snapshot.freeWorkPermits)));
    // The row of permits takes line 0, so the slowdown is above the exits.
    if (settings.hasSlowdown()) {
        QRectF line = layout.getTextRect(layout.producer, -1);
        line.moveRight(layout.area.right() - 0.6 * layout.em);
        drawLabel(painter, line, Qt::AlignRight, slowdown, style.small, style.secondaryText);
    }
}

void paintExitLabels(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                     const WindowStatistics& recent)
{
    const double em = layout.em;
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>()) {
        if (!layout.structure.hasExit[outcome])
            continue;
        const std::int64_t count = recent.counts.outcomes[outcome];
        const QString rate = formatRecentRate(recent, count);
        const QColor& color = count > 0 ? style.text : style.secondaryText;
        const QPointF marker = layout.exits[outcome];
        painter.setOpacity(count > 0 ? 1 : 0.35);
        style.drawMarker(painter, getColorRole(outcome), marker, 0.42 * em);
        painter.setOpacity(1);
        const QRectF line(marker.x() + 0.8 * em, marker.y() - em, 7 * em, 2 * em);
        if (outcome == ItemOutcome::Dropped || outcome == ItemOutcome::Expired) {
            drawLabel(painter, line.adjusted(0, 0, 3 * em, 0), Qt::AlignLeft, getLabel(outcome) + " " + rate,
                      style.small, color);
        } else {
            drawLabel(painter, line.translated(0, -0.62 * em), Qt::AlignLeft, getLabel(outcome), style.small,
                      style.secondaryText);
            drawLabel(painter, line.translated(0, 0.62 * em), Qt::AlignLeft, rate, style.bold, color);
        }
    }
}

/// A consumer is a frame around its item. The frame of a working one fills as the work progresses.
void paintConsumer(QPainter& painter, QPointF center, double radius, const RenderStyle& style,
                   const DiagramScene::ConsumerSlot& slot)
{
    double innerRadius = 0.68 * radius;
    switch (const ConsumerState state = slot.consumer->state) {
    case ConsumerState::Starting: return style.drawMarker(painter, ColorRole::Starting, center, 0.5 * radius);
    case ConsumerState::Blocked:
    case ConsumerState::ConnectionWait:
        setFill(painter, style.getColor(state == ConsumerState::Blocked ? ColorRole::Blocked
                                                                        : ColorRole::ConnectionWait));
        painter.drawRoundedRect(createSquare(center, radius * 0.92), radius / 4, radius / 4);
        break;
    case ConsumerState::Working:
        setFill(painter, blendColors(style.background, style.getColor(ColorRole::Working), 0.35));
        painter.drawEllipse(center, radius, radius);
        painter.setBrush(style.getColor(ColorRole::Working));
        painter.drawPie(createSquare(center, radius), 90 * 16,
                        static_cast<int>(-slot.workProgress * 360 * 16));
        break;
    default:
        setFill(painter, style.getColor(ColorRole::Waiting));
        painter.drawEllipse(center, radius, radius);
        innerRadius = 0.8 * radius;
    }
    painter.setBrush(style.background);
    painter.drawEllipse(center, innerRadius, innerRadius);
}

void paintConsumers(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                    const DiagramScene& scene, GaugeId stage)
{
    const double radius = layout.stages[stage].pitch * consumerRadiusFraction;
    const auto& stageSlots = scene.getConsumerSlots(stage);
    for (int i = 0; i < std::ssize(stageSlots); ++i) {
        if (stageSlots[i].consumer)
            paintConsumer(painter, layout.getSlotCenter(stage, i), radius, style, stageSlots[i]);
    }
    for (int i = 0; i < std::ssize(stageSlots); ++i) {
        if (!stageSlots[i].hasPermit)
            continue;
        const double position = stageSlots[i].permitPosition;
        const QPointF center =
            interpolatePoints(layout.getPermitCenter(stage, i),
                              layout.getSlotCenter(stage, i) + QPointF(0.75, 0.75) * radius, position);
        const double permitRadius =
            std::lerp(getPermitRadius(layout, stage), std::min(0.55 * layout.em, 0.36 * radius), position);
        setFill(painter, style.background);
        drawHexagon(painter, center, permitRadius * (1 + 0.3 * position));
        painter.setBrush(style.getColor(getColorRole(stage)));
        drawHexagon(painter, center, permitRadius);
    }
}

void paintConnections(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style, int usedCount)
{
    for (int i = 0; i < usedCount; ++i)
        painter.fillRect(getConnectionRect(layout, i), style.getColor(ColorRole::Connection));
}

/// An item that ages shrinks inside its original extent. Unless it has a class, it blends to the expiry
/// color.
void paintItems(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                const DiagramScene& scene)
{
    const auto getOrigin = [&](const std::optional<DiagramScene::Slot>& slot) {
        if (!slot)
            return QPointF(layout.producer.right(), layout.producer.center().y() - getInletOffset(layout));
        const QRectF& box = layout.stages[slot->stage].box;
        return slot->index < layout.structure.slotCounts[slot->stage]
                   ? layout.getSlotCenter(slot->stage, slot->index)
                   : QPointF(box.right(), box.center().y());
    };
    painter.setPen(Qt::NoPen);
    for (const auto& [key, item] : scene.getItems()) {
        const QPointF center =
            interpolatePoints(layout.getSlotCenter(item.slot.stage, item.slot.index),
                              getOrigin(item.motion.origin), item.motion.remainingFraction);
        const double radius =
            layout.stages[item.slot.stage].pitch * (item.slot.stage == GaugeId::Buffer ? 0.44 : 0.22);
        const QColor color = layout.structure.classNames.isEmpty()
                                 ? blendColors(style.getColor(ColorRole::Buffer),
                                               style.getColor(ColorRole::Expired), item.ageFraction)
                                 : style.getColor(getClassColorRole(item.classIndex));
        if (item.ageFraction > 0) {
            painter.setBrush(blendColors(style.background, color, 0.3));
            drawDiamond(painter, center, radius);
        }
        painter.setBrush(color);
        drawDiamond(painter, center, radius * (1 - 0.45 * item.ageFraction));
    }
}

void paintExits(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                const DiagramScene& scene)
{
    for (const auto& [outcome, progress] : scene.getExits()) {
        if (progress < 0 || !layout.structure.hasExit[outcome])
            continue;
        const QPointF from = layout.getExitOrigin(outcome);
        const QPointF to = layout.exits[outcome];
        // The quadratic vertical term makes a lost item accelerate downwards.
        style.drawMarker(
            painter, getColorRole(outcome),
            {std::lerp(from.x(), to.x(), progress), std::lerp(from.y(), to.y(), progress * progress)},
            0.42 * layout.em);
    }
}

} // namespace

void paintDiagramBackground(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style)
{
    const double em = layout.em;
    style.drawCard(painter, layout.area);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(blendColors(style.background, style.getColor(ColorRole::Produced), 0.4));
    painter.setBrush(style.window);
    painter.drawRoundedRect(getProducerBox(layout), 0.5 * em, 0.5 * em);
    drawLabel(painter, layout.getTextRect(layout.producer, -1), Qt::AlignHCenter,
              layout.structure.clientCount > 0
                  ? Tr::tr("Clients: %1").arg(formatInteger(layout.structure.clientCount))
                  : Tr::tr("Producer"),
              scaleStyle(style, layout).bold, style.text);
    paintClassKey(painter, layout.classKey, scaleStyle(style, layout), layout.structure.classNames);

    const QColor arrowColor = blendColors(style.background, style.getColor(ColorRole::Produced), 0.4);
    const double axisY = layout.producer.center().y();
    QPointF tail(layout.producer.right() + 0.4 * em, axisY - getInletOffset(layout));
    for (const GaugeId stage : diagramStages) {
        if (!layout.structure.hasStage[stage])
            continue;
        const QRectF& box = layout.stages[stage].box;
        paintArrow(painter, tail, box.left() - 0.4 * em, 0.25 * em, arrowColor);
        paintVacantSlots(painter, layout, style, stage);
        tail = {box.right() + 0.4 * em, axisY};
    }
    paintArrow(painter, tail, layout.exits[ItemOutcome::Completed].x() - 0.9 * em, 0.25 * em, arrowColor);
}

void paintDiagramForeground(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                            const DiagramScene& scene, const Snapshot& snapshot)
{
    const RenderStyle scaledStyle = scaleStyle(style, layout);
    painter.setRenderHint(QPainter::Antialiasing);
    paintProducer(painter, layout, scaledStyle, snapshot, scene.getRecentStatistics());
    paintStageLabels(painter, layout, scaledStyle, snapshot);
    paintExitLabels(painter, layout, scaledStyle, scene.getRecentStatistics());
    for (const GaugeId stage : diagramStages) {
        if (!layout.structure.hasStage[stage])
            continue;
        const bool hasSlots = layout.structure.slotCounts[stage] > 0;
        if (hasSlots && stage == GaugeId::Connections)
            paintConnections(painter, layout, scaledStyle, snapshot.gauges[stage]);
        else if (hasSlots)
            paintConsumers(painter, layout, scaledStyle, scene, stage);
        else if (stage == GaugeId::Working)
            paintWorkerBar(painter, layout, scaledStyle, snapshot);
        else
            paintBar(painter, layout, scaledStyle, snapshot, stage);
    }
    paintItems(painter, layout, scaledStyle, scene);
    paintExits(painter, layout, scaledStyle, scene);
}

void paintDiagram(QPainter& painter, const QRectF& area, const RenderStyle& style, const DiagramScene& scene,
                  const Snapshot& snapshot)
{
    const DiagramLayout layout(area, scene.getStructure(), style.font.pixelSize());
    paintDiagramBackground(painter, layout, style);
    paintDiagramForeground(painter, layout, style, scene, snapshot);
}

} // namespace poolscope
