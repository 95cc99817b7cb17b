#pragma once

#include "core/analysis/Remedy.h"
#include "ui/session/Session.h"
#include "ui/widgets/Widgets.h"

namespace poolscope {

/// Displays the diagnosis, a button for each of its remedies, and the metrics of the recent time window.
class DiagnosisBar : public Card {
public:
    explicit DiagnosisBar(Session& session);

    /// Shows the present snapshot until the next call.
    void updateDisplay();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct MetricTile {
        QLabel* valueLabel = nullptr;
        QLabel* captionLabel = nullptr;
    };

    void retranslate();
    void updateSizes();
    void updateRemedyButtons();
    void updateMetrics(const Diagnosis& diagnosis);
    void applyRemedy(std::size_t index);

    Session& session_;
    QLabel* diagnosisLabel_;
    std::array<QPushButton*, 3> remedyButtons_{};
    std::vector<Remedy> remedies_;
    std::array<MetricTile, 5> metricTiles_{};
    int healthIndex_ = 0;
    /// The width that the metric tiles leave for the diagnosis and the buttons.
    int textWidth_ = 0;
};

} // namespace poolscope
