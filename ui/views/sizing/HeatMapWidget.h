#pragma once

#include "ui/render/HeatMap.h"

#include <QWidget>

namespace poolscope {

/// A heat map whose cells can be highlighted and activated by mouse or keyboard.
class HeatMapWidget : public QWidget {
    Q_OBJECT

public:
    HeatMapWidget();

    void setMap(HeatMap heatMap);
    void clearHighlight() { highlightedCell_.reset(); }

signals:
    void cellHovered(int cell);
    void cellActivated(int cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void highlightCell(std::optional<int> cell);

    std::optional<HeatMap> heatMap_;
    std::optional<int> highlightedCell_;
};

} // namespace poolscope
