#pragma once

#include "core/config/Trace.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace poolscope {

class ChartWidget;

/// The chart, table and conclusion that compare logged with replayed latency.
class FitPanel : public QWidget {
public:
    FitPanel();

    /// Hides the panel if `trace` is null or has no fit.
    void showTrace(const Trace* trace);

private:
    ChartWidget* chart_;
    QTableWidget* table_;
    QLabel* conclusionLabel_;
};

/// Makes the crosshair of a chart over time follow the pointer.
void connectTimeCrosshair(ChartWidget& chart);

} // namespace poolscope
