#include "ui/views/live/DiagramLayout.h"

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

// In em.
constexpr double producerWidth = 7;
constexpr double exitColumnWidth = 8;
constexpr double minGapWidth = 2.2;
/// The first gap also holds the back-pressure arrow.
constexpr double extraInletWidth = 2.4;
constexpr double titleHeight = 2.2;
constexpr double footerHeight = 3.3;
constexpr double classKeyHeight = 1.4;
double getMinStageWidth(GaugeId stage, const DiagramStructure& structure)
{
    switch (stage) {
    case GaugeId::Waiting: return 7;
    case GaugeId::Blocked: return 5.5;
    case GaugeId::Working: return structure.hasWorkerPool ? 18 : 9;
    case GaugeId::Connections: return 11;
    default: return 14;
    }
}

/// In em. It is never below that of the two-semaphore scheme with all its stages, so that the font keeps its
/// size.
double computeMinDiagramWidth(const DiagramStructure& structure)
{
    double width = 2 + producerWidth + extraInletWidth + exitColumnWidth + minGapWidth;
    for (const GaugeId stage : diagramStages)
        width += structure.hasStage[stage] ? getMinStageWidth(stage, structure) + minGapWidth : 0;
    return std::max(width + 1, 67.0);
}

/// Sizes a stage at the origin. Its slots are `pitch` apart, or less if that fills `maxHeight` better.
DiagramLayout::Stage measureStage(GaugeId stage, const DiagramStructure& structure, double pitch,
                                  double maxHeight, double em)
{
    const int slotCount = structure.slotCounts[stage];
    const double minWidth = getMinStageWidth(stage, structure) * em;
    if (slotCount == 0)
        return {{0, 0, minWidth, 0}, {0, 0, minWidth, std::min(maxHeight, 4 * em)}};
    const bool isCompact = stage == GaugeId::Buffer || stage == GaugeId::Connections;
    const double padding = isCompact ? 0.5 * em : 0;
    const double height = maxHeight - padding;
    pitch = std::min(isCompact ? pitch * std::clamp(3.6 / std::sqrt(slotCount), 0.25, 0.7) : pitch, height);
    const int rowCount = std::max(
        1, static_cast<int>(std::min(std::round(std::sqrt(slotCount / 2.0)), std::floor(height / pitch))));
    const int columnCount = (slotCount + rowCount - 1) / rowCount;
    const QRectF box(0, 0, columnCount * pitch + padding, rowCount * pitch + padding);
    return {{0, 0, std::max(minWidth, box.width()), 0}, box, pitch, rowCount};
}

} // namespace

DiagramLayout::DiagramLayout(const QRectF& bounds, const DiagramStructure& diagramStructure, double fontSize)
    : area(bounds), structure(diagramStructure),
      em(std::max(4.0, std::floor(std::min(bounds.width() / computeMinDiagramWidth(diagramStructure),
                                           std::clamp(bounds.height() / 16, fontSize, 2 * fontSize)))))
{
    const auto gapCount = static_cast<double>(std::ranges::count(structure.hasStage.values, true) + 1);
    classKey = area.adjusted(em, 0, -em, -0.3 * em);
    classKey.setTop(classKey.bottom() - (structure.classNames.isEmpty() ? 0 : classKeyHeight * em));
    const double sharedWidth = area.width() - (2 + producerWidth + extraInletWidth + exitColumnWidth) * em;
    const double maxHeight =
        std::max(area.height() - (titleHeight + footerHeight) * em - classKey.height(), em);
    // Searches for the largest consumer pitch at which the stages fit.
    double pitch = std::min(maxHeight, 6 * em);
    double height = 0;
    do {
        double width = 0;
        height = std::min(maxHeight, 5 * em);
        for (const GaugeId stage : diagramStages) {
            if (!structure.hasStage[stage])
                continue;
            stages[stage] = measureStage(stage, structure, pitch, maxHeight, em);
            width += stages[stage].column.width();
            height = std::max(height, stages[stage].box.height());
        }
        gapWidth = (sharedWidth - width) / gapCount;
        pitch *= 0.97;
    } while (gapWidth < minGapWidth * em && pitch > 3);

    const double top = area.top() + titleHeight * em + (maxHeight - height) / 2;
    const double axisY = top + height / 2;
    producer = {area.left() + em, top, producerWidth * em, height};
    double left = producer.right() + extraInletWidth * em + gapWidth;
    for (const GaugeId stage : diagramStages) {
        if (!structure.hasStage[stage])
            continue;
        QRectF& column = stages[stage].column;
        column = {left, top, column.width(), height};
        stages[stage].box.moveCenter(column.center());
        left = column.right() + gapWidth;
    }

    const double exitOffset = structure.hasExit[ItemOutcome::Late] ? 1.5 * em : 0;
    exits[ItemOutcome::Completed] = {left + 0.6 * em, axisY - exitOffset};
    exits[ItemOutcome::Late] = {left + 0.6 * em, axisY + exitOffset};
    const double lossY = top + height + 2.2 * em;
    const bool canExpire = structure.hasExit[ItemOutcome::Expired];
    const QRectF& buffer = stages[GaugeId::Buffer].column;
    exits[ItemOutcome::Dropped] = {
        canExpire ? buffer.left() - 2.5 * em : getExitOrigin(ItemOutcome::Dropped).x(), lossY};
    exits[ItemOutcome::Expired] = {buffer.right() - 7.5 * em, lossY};
    if (structure.dropsAtHead && !canExpire)
        exits[ItemOutcome::Dropped].rx() =
            std::min(exits[ItemOutcome::Dropped].x(), exits[ItemOutcome::Expired].x());
}

QPointF DiagramLayout::getSlotCenter(GaugeId stage, int index) const
{
    const auto& [column, box, pitch, rowCount] = stages[stage];
    const int columnCount = (structure.slotCounts[stage] + rowCount - 1) / rowCount;
    int columnIndex = index / rowCount;
    int rowIndex = index % rowCount;
    if (stage == GaugeId::Buffer) {
        rowIndex = columnIndex % 2 == 0 ? rowIndex : rowCount - 1 - rowIndex;
        columnIndex = columnCount - 1 - columnIndex;
    }
    return box.center() +
           pitch * QPointF(columnIndex - (columnCount - 1) / 2.0, rowIndex - (rowCount - 1) / 2.0);
}

double DiagramLayout::getPermitPitch(GaugeId stage) const
{
    return std::min(1.25 * em, stages[stage].column.width() / std::max(structure.slotCounts[stage], 1));
}

QPointF DiagramLayout::getPermitCenter(GaugeId stage, int index) const
{
    return getTextRect(stages[stage].column, 0).center() +
           QPointF((index - (structure.slotCounts[stage] - 1) / 2.0) * getPermitPitch(stage), 0);
}

QPointF DiagramLayout::getExitOrigin(ItemOutcome outcome) const
{
    if (outcome == ItemOutcome::Expired && !structure.expiresInBuffer)
        return stages[GaugeId::Working].box.bottomLeft();
    if (outcome == ItemOutcome::Completed || outcome == ItemOutcome::Late) {
        const QRectF& box =
            stages[structure.hasStage[GaugeId::Connections] ? GaugeId::Connections : GaugeId::Working].box;
        return {box.right(), box.center().y()};
    }
    const QRectF& box = stages[GaugeId::Buffer].box;
    if (outcome == ItemOutcome::Dropped && !structure.dropsAtHead)
        return {box.left() - 0.7 * em, box.center().y()};
    return structure.slotCounts[GaugeId::Buffer] > 0 ? getSlotCenter(GaugeId::Buffer, 0)
                                                     : QPointF(box.right(), box.center().y());
}

QRectF DiagramLayout::getTextRect(const QRectF& column, int lineIndex) const
{
    const double top =
        lineIndex < 0 ? column.top() - 1.75 * em : column.bottom() + (0.2 + 1.35 * lineIndex) * em;
    return {column.left() - gapWidth, top, column.width() + 2 * gapWidth, 1.35 * em};
}

} // namespace poolscope
