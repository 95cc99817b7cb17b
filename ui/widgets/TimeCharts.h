#pragma once

#include "ui/widgets/ChartWidget.h"

#include <QTimer>

#include <functional>

namespace poolscope {

/// Two rows of charts on one time axis, with one crosshair, zoomed and panned together.
class TimeCharts : public QWidget {
    Q_OBJECT

public:
    /// Returns four to six charts for a range, resampled to about `columnCount` intervals.
    using ChartProvider = std::function<std::vector<ChartData>(const TimeRange&, int columnCount)>;

    /// The spans that the user can select. std::nullopt selects the whole run.
    static constexpr std::array<std::optional<Duration>, 8> spans{10s,   30s, 1min, 5min,
                                                                  30min, 2h,  24h,  std::nullopt};
    static QString formatSpan(std::optional<Duration> span);

    explicit TimeCharts(ChartProvider chartProvider, QWidget* parent = nullptr);

    /// Updates the charts for the run time `now`.
    void refresh(TimePoint now);
    /// Like refresh(), but defers an update that would move the lines by less than half a pixel.
    void advanceTo(TimePoint now);
    /// Follows the current time with a span longer than `duration`, until the run restarts.
    void widenSpan(Duration duration);
    /// Anchors the range to the current time. An empty `span` selects the whole run.
    void followEnd(std::optional<Duration> span);
    std::optional<Duration> getSpan() const { return span_; }
    bool isFollowing() const { return !fixedEnd_; }
    // `position` and `distance` are fractions of the range.
    void zoom(double factor, double position);
    void pan(double distance);

    const QList<ChartWidget*>& getChartWidgets() const { return widgets_; }
    TimeRange getRange() const;
    /// The displayed charts at a higher resolution, with absolute times.
    std::vector<ChartData> getChartsForExport() const;

signals:
    void rangeChanged();
    /// A chart widget was added or removed.
    void chartCountChanged();

private:
    void setChartCount(int count);
    void setVisibleRange(Duration span, TimePoint end);
    void updateCrosshair();
    void addRangeActions(QMenu* menu);
    int getChartWidth() const;

    ChartProvider chartProvider_;
    QList<ChartWidget*> widgets_;
    TimePoint now_{};
    std::optional<Duration> span_;
    /// The end of the range after panning into the past. Empty while following the current time.
    std::optional<Duration> fixedEnd_;
    std::optional<double> hoverPosition_;
    /// The span that widenSpan() replaced.
    std::optional<Duration> spanBeforeWidening_;
    /// The argument of the last advanceTo() or refresh().
    TimePoint latestTime_{};
    /// Bounds the delay of a deferred update, so that the legends stay current.
    QTimer deferredUpdateTimer_;
};

} // namespace poolscope
