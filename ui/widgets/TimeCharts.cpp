#include "ui/widgets/TimeCharts.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"

#include <QGridLayout>
#include <QMenu>

#include <ranges>

namespace poolscope {

TimeCharts::TimeCharts(ChartProvider chartProvider, QWidget* parent)
    : QWidget(parent), chartProvider_(std::move(chartProvider))
{
    deferredUpdateTimer_.setSingleShot(true);
    deferredUpdateTimer_.setInterval(100ms);
    connect(&deferredUpdateTimer_, &QTimer::timeout, this, [this] { refresh(latestTime_); });
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(8);
    setChartCount(4);
}

void TimeCharts::setChartCount(int count)
{
    if (count == widgets_.size())
        return;
    while (widgets_.size() > count) {
        // The widget may be handling the event that caused this call.
        widgets_.back()->setParent(nullptr);
        widgets_.takeLast()->deleteLater();
    }
    while (widgets_.size() < count) {
        auto* widget = widgets_.emplaceBack(new ChartWidget);
        connect(widget, &ChartWidget::zoomed, this, &TimeCharts::zoom);
        connect(widget, &ChartWidget::contextMenuCreated, this, &TimeCharts::addRangeActions);
        connect(widget, &ChartWidget::panned, this, &TimeCharts::pan);
        connect(widget, &ChartWidget::hovered, this, [this](std::optional<double> position) {
            hoverPosition_ = position;
            updateCrosshair();
        });
    }
    auto* grid = static_cast<QGridLayout*>(layout());
    const int columnCount = (count + 1) / 2;
    for (int i = 0; i < count; ++i) {
        grid->removeWidget(widgets_[i]);
        grid->addWidget(widgets_[i], i / columnCount, i % columnCount, 1, i + 1 < count ? 1 : 1 + count % 2);
    }
    emit chartCountChanged();
}

QString TimeCharts::formatSpan(std::optional<Duration> span)
{
    return span ? Tr::tr("Last %1").arg(formatValue(*span)) : Tr::tr("Whole run");
}

void TimeCharts::advanceTo(TimePoint now)
{
    const bool isAdvancing = now > std::exchange(latestTime_, now);
    if (!isAdvancing || now - now_ >= getRange().getSpan() / (2 * getChartWidth()))
        refresh(now);
    else if (!deferredUpdateTimer_.isActive())
        deferredUpdateTimer_.start();
}

void TimeCharts::widenSpan(Duration duration)
{
    const std::optional<Duration> originalSpan = spanBeforeWidening_ ? spanBeforeWidening_ : span_;
    followEnd(!span_ || *span_ > duration ? span_
                                          : *std::ranges::find_if(spans, [duration](const auto& span) {
                                                return !span || *span > duration;
                                            }));
    spanBeforeWidening_ = originalSpan;
}

void TimeCharts::refresh(TimePoint now)
{
    deferredUpdateTimer_.stop();
    latestTime_ = now;
    const bool hasRestarted = now < std::exchange(now_, now);
    if (hasRestarted && (fixedEnd_ || spanBeforeWidening_))
        return followEnd(spanBeforeWidening_ ? spanBeforeWidening_ : span_);
    // The min-max band preserves peaks within a column, so columns can be several pixels wide.
    const int columnCount = std::clamp(getChartWidth() / 5, 60, 240);
    std::vector<ChartData> charts = chartProvider_(getRange(), columnCount);
    setChartCount(static_cast<int>(charts.size()));
    for (auto [chart, widget] : std::views::zip(charts, widgets_)) {
        chart.x.title.clear();
        widget->setChart(std::move(chart));
    }
    updateCrosshair();
}

void TimeCharts::followEnd(std::optional<Duration> span)
{
    span_ = span;
    spanBeforeWidening_.reset();
    fixedEnd_.reset();
    refresh(latestTime_);
    emit rangeChanged();
}

TimeRange TimeCharts::getRange() const
{
    // A run shorter than the span is stretched to fill the width.
    const Duration runLength = std::max<Duration>(now_, 1s);
    if (!span_)
        return {0ns, runLength};
    const TimePoint end = fixedEnd_.value_or(now_);
    return {end - std::min(*span_, runLength), end, !fixedEnd_};
}

std::vector<ChartData> TimeCharts::getChartsForExport() const
{
    std::vector<ChartData> charts =
        chartProvider_({std::max(getRange().from, 0ns), std::min(getRange().to, now_)}, 300);
    for (auto [chart, widget] : std::views::zip(charts, widgets_))
        chart = widget->applyHiddenSeries(chart);
    return charts;
}

void TimeCharts::zoom(double factor, double position)
{
    const TimeRange previousRange = getRange();
    const Duration span = std::max<Duration>(scaleDuration(previousRange.getSpan(), factor), 10ms);
    if (factor > 1 && span > now_)
        return followEnd({});
    // Zooming out, or near the right edge, keeps the range anchored to the current time.
    const bool keepsFollowing = previousRange.relative && (factor > 1 || position > 0.9);
    setVisibleRange(span, keepsFollowing
                              ? now_
                              : previousRange.from + scaleDuration(previousRange.getSpan(), position) +
                                    scaleDuration(span, 1 - position));
}

void TimeCharts::pan(double distance)
{
    const TimeRange previousRange = getRange();
    const Duration shift = scaleDuration(previousRange.getSpan(), std::abs(distance));
    if (span_)
        setVisibleRange(*span_, distance < 0 ? previousRange.to - shift : previousRange.to + shift);
}

void TimeCharts::setVisibleRange(Duration span, TimePoint end)
{
    span_ = span;
    spanBeforeWidening_.reset();
    fixedEnd_ = std::max(end, span) < now_ ? std::optional(std::max(end, span)) : std::nullopt;
    refresh(latestTime_);
    emit rangeChanged();
}

void TimeCharts::updateCrosshair()
{
    const TimeRange range = getRange();
    const Duration time = range.from + scaleDuration(range.getSpan(), hoverPosition_.value_or(0));
    const bool isWithinRun = hoverPosition_ && time >= 0ns && time <= now_;
    for (ChartWidget* widget : widgets_) {
        if (isWithinRun)
            widget->setCrosshair(range.toAxisValue(time),
                                 formatElapsedTime(time, range.getSpan() < 10s ? 3 : 1));
        else
            widget->setCrosshair({});
    }
}

void TimeCharts::addRangeActions(QMenu* menu)
{
    if (!isFollowing())
        menu->addAction(Tr::tr("Back to now"), this, [this] { followEnd(span_); });
    QMenu* rangeMenu = menu->addMenu(Tr::tr("Time shown"));
    for (const std::optional<Duration>& span : spans) {
        QAction* action = rangeMenu->addAction(formatSpan(span), this, [this, span] { followEnd(span); });
        action->setCheckable(true);
        action->setChecked(span == span_);
    }
}

/// The charts differ in width while one is maximized.
int TimeCharts::getChartWidth() const
{
    int width = 1;
    for (const ChartWidget* widget : widgets_) {
        if (widget->isVisibleTo(this))
            width = std::max(width, widget->width());
    }
    return width;
}

} // namespace poolscope
