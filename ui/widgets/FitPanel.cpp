#include "ui/widgets/FitPanel.h"

#include "core/base/Tr.h"
#include "core/report/TraceReport.h"
#include "ui/render/TraceCharts.h"
#include "ui/widgets/ChartWidget.h"
#include "ui/widgets/Tables.h"
#include "ui/widgets/Widgets.h"

#include <QHeaderView>

#include <cmath>

namespace poolscope {

FitPanel::FitPanel()
    : chart_(new ChartWidget), table_(createTable(Tr::tr("Logged and replayed latency"))),
      conclusionLabel_(createParagraph({}, TextStyle::Bold))
{
    table_->setObjectName("fit-table");
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    conclusionLabel_->setObjectName("fit-conclusion");
    connectTimeCrosshair(*chart_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(chart_, 1);
    column->addWidget(table_);
    column->addWidget(conclusionLabel_);
    hide();
}

void FitPanel::showTrace(const Trace* trace)
{
    setVisible(trace && trace->fit);
    if (!trace || !trace->fit)
        return;
    const TraceReport report(*trace);
    chart_->setChart(createFitChart(*trace));
    fillTable(*table_, report.header, report.rows);
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() +
                           table_->verticalHeader()->length() + 2 * table_->frameWidth());
    conclusionLabel_->setText(report.conclusion);
}

void connectTimeCrosshair(ChartWidget& chart)
{
    QObject::connect(&chart, &ChartWidget::hovered, &chart, [&chart](std::optional<double> position) {
        if (!position)
            return chart.setCrosshair({});
        const Axis& axis = chart.getRenderer().getChart().x;
        const double seconds = std::lerp(axis.low, axis.high, *position);
        chart.setCrosshair(seconds, formatElapsedTime(fromSeconds(seconds), axis.high < 10 ? 3 : 1));
    });
}

} // namespace poolscope
