#pragma once

#include "ui/render/ChartRenderer.h"

#include <QEvent>
#include <QSet>
#include <QWidget>

class QMenu;

namespace poolscope {

/// A chart's request to its window, which has the export dialog and the caption of the current view.
struct ChartExportEvent : QEvent {
    enum class Destination { Clipboard, Dialog };
    static inline const auto eventType = static_cast<Type>(registerEventType());

    ChartExportEvent(ChartData chartData, Destination exportDestination)
        : QEvent(eventType), chart(std::move(chartData)), destination(exportDestination)
    {
    }

    ChartData chart;
    Destination destination;
};

/// Displays one chart and toggles its series. The owner handles zoom, pan and the crosshair, so that several
/// charts can share them.
class ChartWidget : public QWidget {
    Q_OBJECT

public:
    explicit ChartWidget(QWidget* parent = nullptr);

    void setChart(ChartData chart);
    void setCrosshair(std::optional<double> x, const QString& heading = {});
    const ChartRenderer& getRenderer() const { return renderer_; }
    /// Returns `chart` with this widget's series visibility applied.
    ChartData applyHiddenSeries(ChartData chart) const;

    QSize minimumSizeHint() const override { return {260, 140}; }

signals:
    // `position` and `distance` are fractions of the plot area's width.
    void hovered(std::optional<double> position);
    void zoomed(double factor, double position);
    void panned(double distance);
    void clicked(double position);
    /// Lets the owner append actions to the context menu.
    void contextMenuCreated(QMenu* menu);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    double toPlotFraction(QPointF point) const;
    void toggleSeries(std::size_t seriesIndex);
    void requestExport(ChartExportEvent::Destination destination);

    ChartRenderer renderer_;
    QSet<QString> hiddenSeriesNames_;
    std::optional<double> crosshairX_;
    QString crosshairHeading_;
    std::optional<double> dragPosition_;
};

} // namespace poolscope
