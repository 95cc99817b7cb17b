#pragma once

#include "core/model/Snapshot.h"

#include <QRectF>
#include <QStringList>

namespace poolscope {

/// From left to right.
inline constexpr std::array diagramStages{GaugeId::Buffer, GaugeId::Waiting, GaugeId::Blocked,
                                          GaugeId::Working, GaugeId::Connections};

/// What determines the diagram's geometry, apart from its area. It changes with the settings, not with each
/// item.
struct DiagramStructure {
    /// Zero if a stage is shown as a bar.
    EnumArray<GaugeId, int> slotCounts;
    /// In a worker pool, the working stage holds the workers in every state.
    EnumArray<GaugeId, bool> hasStage;
    EnumArray<ItemOutcome, bool> hasExit;
    bool hasWorkerPool = false;
    bool canThrottle = false;
    bool dropsAtHead = false;
    /// Otherwise only connection timeouts make items expire.
    bool expiresInBuffer = false;
    /// Of a closed loop; otherwise 0.
    int clientCount = 0;
    QStringList classNames;

    bool hasPermits(GaugeId stage) const
    {
        return !hasWorkerPool && (stage == GaugeId::Waiting || stage == GaugeId::Working);
    }
    bool operator==(const DiagramStructure&) const = default;
};

/// The geometry of the pool diagram: stages on one horizontal axis, with titles above them, and permits and
/// losses below.
struct DiagramLayout {
    struct Stage {
        /// The column of the stage, over the height that all stages share.
        QRectF column;
        /// The bounds of its slots, or of its bar.
        QRectF box;
        double pitch = 0;
        int rowCount = 1;
    };

    /// `fontSize` is in pixels. The diagram scales it with `bounds`.
    DiagramLayout(const QRectF& bounds, const DiagramStructure& diagramStructure, double fontSize);

    /// Buffer slots start at the head of the queue, on the right. Consecutive ones are adjacent.
    QPointF getSlotCenter(GaugeId stage, int index) const;
    /// The position of a free permit.
    QPointF getPermitCenter(GaugeId stage, int index) const;
    double getPermitPitch(GaugeId stage) const;
    /// The point at which items with `outcome` leave their stage.
    QPointF getExitOrigin(ItemOutcome outcome) const;
    /// A line of text that is as wide as `column` and the gaps beside it. Line -1 is the title, and lines 0
    /// and 1 are below the stages.
    QRectF getTextRect(const QRectF& column, int lineIndex) const;

    QRectF area;
    DiagramStructure structure;
    /// The scaled font size, in which all distances are measured.
    double em;
    double gapWidth = 0;
    QRectF producer;
    /// The row of the class names. Its height is zero without classes.
    QRectF classKey;
    EnumArray<GaugeId, Stage> stages;
    /// The center of each outcome's marker.
    EnumArray<ItemOutcome, QPointF> exits;
};

} // namespace poolscope
