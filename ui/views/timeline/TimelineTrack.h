#pragma once

#include "ui/render/Axis.h"
#include "ui/render/RenderStyle.h"
#include "ui/views/timeline/TrafficCurve.h"

#include <QWidget>

namespace poolscope {

/// The name of what a timeline entry changes, as its control shows it under `settings`.
QString getEventLabel(const QString& name, const Settings& settings);

/// Draws a timeline as one lane for each parameter above the traffic curve, and reports mouse edits.
class TimelineTrack : public QWidget {
    Q_OBJECT

public:
    TimelineTrack();

    /// Cancels any drag.
    void setScenario(const Scenario& scenario);
    void setSelectedIndices(const QList<int>& indices);
    void setCurrentTime(TimePoint now);

    /// The bar of the entry at `index`, whose ends are at its start and end times.
    QRectF getEventRect(int index) const;
    /// The end of the entry at `index`, or the time of a later entry that interrupts its ramp.
    TimePoint getEffectiveEndTime(int index) const;
    QRectF getPlotRect() const;
    double toX(TimePoint time) const;

signals:
    /// `index` is -1 for a click beside the entries.
    void eventClicked(int index);
    /// Emitted once, when a drag ends.
    void eventDragged(int index, const poolscope::TimelineEvent& event);
    void eventCreated(const poolscope::TimelineEvent& event);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Part { Body, Start, End };

    struct Drag {
        int index;
        Part part;
        double pressX;
        TimelineEvent original;
        bool hasMoved = false;
    };

    std::optional<Drag> findDragTarget(const QMouseEvent& event) const;
    TimelineEvent computeDraggedEvent(double x) const;
    TimePoint toSnappedTime(double x) const;
    double getLaneHeight() const;
    QRectF getLaneRect(qsizetype lane) const;
    void updateCurve();
    void drawAxes(QPainter& painter, const RenderStyle& style) const;
    void drawCurves(QPainter& painter, const RenderStyle& style) const;
    void drawEvent(QPainter& painter, const RenderStyle& style, int index) const;

    /// During a drag it holds the dragged entry at its original index, so its timeline may be unsorted.
    Scenario scenario_;
    QStringList laneNames_;
    double laneLabelWidth_ = 0;
    Duration span_ = 1min;
    TrafficCurve curve_;
    Axis rateAxis_;
    TimePoint now_{};
    QList<int> selectedIndices_;
    std::optional<Drag> drag_;
};

} // namespace poolscope
