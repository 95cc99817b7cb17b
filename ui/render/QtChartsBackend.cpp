#include "ui/render/QtChartsBackend.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QPainter>

namespace poolscope {
namespace {

void configureAxis(QCategoryAxis& categoryAxis, const Axis& axis)
{
    for (const QString& label : categoryAxis.categoriesLabels())
        categoryAxis.remove(label);
    categoryAxis.setRange(axis.low, axis.high);
    categoryAxis.setStartValue(axis.low - (axis.high - axis.low));
    // Qt Charts reads labels as HTML.
    for (const auto& [value, label] : axis.ticks)
        categoryAxis.append(label.toHtmlEscaped(), value);
}

} // namespace

QtChartsBackend::QtChartsBackend() : chart_(new QChart), xAxis_(new QCategoryAxis), yAxis_(new QCategoryAxis)
{
    scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
    // A scene without a view accumulates dirty rectangles unless `changed` is connected.
    QObject::connect(&scene_, &QGraphicsScene::changed, &scene_, [] {});
    scene_.addItem(chart_);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->addAxis(xAxis_, Qt::AlignBottom);
    chart_->addAxis(yAxis_, Qt::AlignLeft);
    xAxis_->setVisible(false);
    yAxis_->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    yAxis_->setTruncateLabels(false);
    yAxis_->setLineVisible(false);
}

bool QtChartsBackend::updateLayout(const QRectF& area, const QRectF& plotArea, const Axis& y,
                                   const RenderStyle& style)
{
    if (area == area_ && plotArea == plotArea_ && y == y_ && style == style_)
        return false;
    if (style != style_) {
        yAxis_->setLabelsFont(style.small);
        yAxis_->setLabelsColor(style.secondaryText);
        yAxis_->setGridLinePen(QPen(style.gridLine, 1));
    }
    if (y != y_)
        configureAxis(*yAxis_, y);
    chart_->setGeometry(area);
    chart_->setPlotArea(plotArea.translated(-area.topLeft()));
    chart_->layout()->invalidate();
    chart_->layout()->activate();
    std::tie(area_, plotArea_, y_, style_) = std::tie(area, plotArea, y, style);
    return true;
}

void QtChartsBackend::setPolylines(const std::vector<Polyline>& polylines)
{
    while (series_.size() < polylines.size()) {
        auto* lineSeries = series_.emplace_back(new QLineSeries);
        chart_->addSeries(lineSeries);
        lineSeries->attachAxis(xAxis_);
        lineSeries->attachAxis(yAxis_);
        xAxis_->setRange(0, 1);
        yAxis_->setRange(y_.low, y_.high);
        chart_->layout()->activate();
    }
    for (std::size_t i = 0; i < series_.size(); ++i) {
        const bool isUsed = i < polylines.size();
        if (isUsed)
            series_[i]->setPen(polylines[i].pen);
        if (isUsed ? series_[i]->points() != polylines[i].points : series_[i]->count() > 0)
            series_[i]->replace(isUsed ? polylines[i].points : QList<QPointF>());
    }
}

void QtChartsBackend::paint(QPainter& painter, const QRectF& exposed)
{
    painter.setRenderHint(QPainter::Antialiasing);
    // Qt Charts fills a dashed line with the painter's current brush.
    painter.setBrush(Qt::NoBrush);
    // The labels' margins overlap the plot area, which would trigger their layout in every frame.
    for (QGraphicsItem* item : scene_.items()) {
        if (item->type() == QGraphicsTextItem::Type)
            item->setFlag(QGraphicsItem::ItemHasNoContents, exposed.left() > plotArea_.left() - 4);
    }
    scene_.render(&painter, exposed, exposed);
}

QList<QList<QPointF>> QtChartsBackend::getSeries() const
{
    QList<QList<QPointF>> pointLists;
    for (const QLineSeries* lineSeries : series_) {
        if (lineSeries->count() > 0)
            pointLists << lineSeries->points();
    }
    return pointLists;
}

} // namespace poolscope
