#pragma once

#include "ui/render/RenderStyle.h"
#include "ui/views/live/DiagramScene.h"

namespace poolscope {

/// Paints the parts of the pool diagram that depend only on `layout`, which a caller can cache.
void paintDiagramBackground(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style);
/// Paints the figures, items, consumers and permits over the background.
void paintDiagramForeground(QPainter& painter, const DiagramLayout& layout, const RenderStyle& style,
                            const DiagramScene& scene, const Snapshot& snapshot);
/// Paints both.
void paintDiagram(QPainter& painter, const QRectF& area, const RenderStyle& style, const DiagramScene& scene,
                  const Snapshot& snapshot);

} // namespace poolscope
