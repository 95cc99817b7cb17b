#pragma once

#include "ui/render/Axis.h"
#include "ui/render/RenderStyle.h"
#include "ui/views/live/ActivityHistory.h"

#include <QRectF>

namespace poolscope {

/// The part of `area` that the time axis spans. `em` is the font size in pixels.
QRectF getLanePlotArea(const QRectF& area, double em);
/// Paints one lane per consumer over `range`, and shades the part of it that precedes `history`.
void paintLanes(QPainter& painter, const QRectF& area, const RenderStyle& style,
                const ActivityHistory& history, const TimeRange& range, const Snapshot& snapshot);

} // namespace poolscope
