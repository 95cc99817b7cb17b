#include "ui/window/TraceSelectionPanel.h"

#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "ui/render/TraceCharts.h"
#include "ui/widgets/FitPanel.h"
#include "ui/widgets/RangeChart.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>

namespace poolscope {

TraceSelectionPanel::TraceSelectionPanel(TraceOptions& options)
    : options_(options), chart_(new RangeChart), fromField_(createField("from", Tr::tr("the first request"))),
      toField_(createField("to", Tr::tr("the last request"))),
      filterField_(createField("filter", Tr::tr("such as %1").arg("status<500 && path~/api/")))
{
    const auto createFieldLabel = [](QLineEdit* field) {
        return createBuddyLabel(field, Tr::tr(getParameter(field->objectName()).label));
    };
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(chart_, 0, 0, 1, 4);
    grid->addWidget(
        createParagraph(Tr::tr("Drag on the chart to select a range. Click it to select the whole log."),
                        TextStyle::Secondary),
        1, 0, 1, 4);
    grid->addWidget(createFieldLabel(fromField_), 2, 0);
    grid->addWidget(fromField_, 2, 1);
    grid->addWidget(createFieldLabel(toField_), 2, 2);
    grid->addWidget(toField_, 2, 3);
    grid->addWidget(createFieldLabel(filterField_), 3, 0);
    grid->addWidget(filterField_, 3, 1, 1, 3);
    grid->setRowStretch(0, 1);

    connectTimeCrosshair(*chart_);
    connect(chart_, &RangeChart::rangeSelected, this, [this](RangeChart::Limit from, RangeChart::Limit to) {
        fromField_->setText(from ? serializeValue(*from) : QString());
        toField_->setText(to ? serializeValue(*to) : QString());
        applyFields();
    });
}

void TraceSelectionPanel::showWholeLog(const Trace& trace)
{
    chart_->setChart(createRateChart(trace));
    updateChartRange();
}

QLineEdit* TraceSelectionPanel::createField(const QString& parameterName, const QString& placeholder) const
{
    auto* field = new QLineEdit;
    field->setObjectName(parameterName);
    field->setPlaceholderText(placeholder);
    field->setToolTip("<p>" + Tr::tr(getParameter(parameterName).help).toHtmlEscaped() + "</p>");
    connect(field, &QLineEdit::editingFinished, this, &TraceSelectionPanel::applyFields);
    return field;
}

void TraceSelectionPanel::applyFields()
{
    QStringList conditions;
    for (const QString& condition : filterField_->text().split("&&"))
        conditions << condition.trimmed();
    conditions.removeAll(QString());

    const TraceOptions previousOptions = options_;
    options_.from = fromField_->text().trimmed();
    options_.to = toField_->text().trimmed();
    options_.filter = conditions.join('\n');
    updateChartRange();
    if (options_ != previousOptions)
        emit changed();
}

/// The chart's axis has offsets only, so a range with a date is not outlined.
void TraceSelectionPanel::updateChartRange()
{
    const RangeChart::Limit from = parseDuration(options_.from);
    const RangeChart::Limit to = parseDuration(options_.to);
    if ((from || options_.from.isEmpty()) && (to || options_.to.isEmpty()))
        chart_->showRange(from, to);
    else
        chart_->showRange({}, {});
}

} // namespace poolscope
