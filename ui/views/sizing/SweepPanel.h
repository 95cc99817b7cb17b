#pragma once

#include "core/experiment/Sizing.h"
#include "core/experiment/Sweep.h"
#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QStackedLayout;

namespace poolscope {

class ChartWidget;
class HeatMapWidget;
class JobProgressBar;
class StaleResultLabel;
class TargetsEditor;

/// A curve over one parameter or a heat map over two, updated as cells complete.
class SweepPanel : public ExportableView {
public:
    SweepPanel(Session& session, const TargetsEditor& targets);

    /// Replaces the suggested range of `parameter`, unless the user has edited it.
    void centerRangeOnAnswer(const Parameter& parameter, const SizingResult& result);

    void copyState(const ExportableView& source) override;
    ExportPage createExportPage() const override;
    std::function<QByteArray()> createCsvWriter() const override;

private:
    struct AxisControls {
        QComboBox* parameter;
        QLineEdit* values;
    };

    AxisControls createAxisControls(const QString& selectedName, bool isOptional);
    QWidget* createEmptyPage();
    void updateSuggestion(const AxisControls& controls);
    void startSweep();
    /// Offers the parameters and the metrics that the scenario has.
    void updateChoices();
    void updateDisplay();
    void showCellDetails(int cell);
    void applyCell(int cell);
    const Metric& getSelectedMetric() const;

    Session& session_;
    const TargetsEditor& targets_;
    std::shared_ptr<Sweep> sweep_;
    /// The range around the latest answer, by the name of its parameter.
    QHash<QString, QString> answerRanges_;

    std::array<AxisControls, 2> axisControls_;
    QComboBox* metricComboBox_;
    JobProgressBar* progressBar_;
    StaleResultLabel* staleLabel_;
    QLabel* readoutLabel_;
    QStackedLayout* pages_;
    ChartWidget* curveWidget_;
    HeatMapWidget* heatMapWidget_;
};

} // namespace poolscope
