#pragma once

#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

class QLabel;

namespace poolscope {

class ChartWidget;
class FitPanel;

/// The summary and arrival rate of the session's trace, and the evidence that the model fits it.
class TraceView : public ExportableView {
public:
    explicit TraceView(const Session& session);

    ExportPage createExportPage() const override;
    std::function<QByteArray()> createCsvWriter() const override;

private:
    void updateDisplay();

    const Session& session_;
    QLabel* summaryLabel_;
    ChartWidget* rateChart_;
    FitPanel* fitPanel_;
};

} // namespace poolscope
