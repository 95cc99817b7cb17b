#include "ui/views/trace/TraceView.h"

#include "core/report/TraceReport.h"
#include "ui/render/TraceCharts.h"
#include "ui/widgets/ChartWidget.h"
#include "ui/widgets/FitPanel.h"
#include "ui/widgets/Widgets.h"

namespace poolscope {

TraceView::TraceView(const Session& session)
    : session_(session), summaryLabel_(createParagraph()), rateChart_(new ChartWidget),
      fitPanel_(new FitPanel)
{
    // A long word must not widen the window.
    summaryLabel_->setMinimumWidth(1);
    connectTimeCrosshair(*rateChart_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 8);
    column->addWidget(summaryLabel_);
    auto* row = new QHBoxLayout;
    row->addWidget(rateChart_, 2);
    row->addWidget(fitPanel_, 3);
    column->addLayout(row, 1);
    for (const auto signal : {&Session::started, &Session::metadataChanged})
        connect(&session, signal, this, &TraceView::updateDisplay);
    updateDisplay();
}

ExportPage TraceView::createExportPage() const
{
    return session_.getScenario().trace ? createTracePage(session_.getScenario()) : ExportPage();
}

std::function<QByteArray()> TraceView::createCsvWriter() const
{
    const Trace* trace = session_.getScenario().trace.get();
    if (!trace || !trace->fit)
        return {};
    return [fit = *trace->fit] { return toCsv(fit); };
}

void TraceView::updateDisplay()
{
    const Trace* trace = session_.getScenario().trace.get();
    summaryLabel_->setText(trace ? trace->summary.join('\n') : QString());
    fitPanel_->showTrace(trace);
    if (trace)
        rateChart_->setChart(createRateChart(*trace));
}

} // namespace poolscope
