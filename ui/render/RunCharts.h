#pragma once

#include "core/config/Scenario.h"
#include "core/model/Snapshot.h"
#include "ui/render/ExportPage.h"

namespace poolscope {

/// The samples in `range`, merged into about `columnCount` intervals.
std::vector<Sample> resampleRange(const TimeSeries& timeSeries, const TimeRange& range, int columnCount);
ChartData::Series createSeries(const std::vector<Sample>& samples, const TimeRange& range, SeriesId seriesId,
                               const QString& name, ColorRole colorRole);

/// The mean wait of one class.
ChartData::Series createClassSeries(const std::vector<Sample>& samples, const TimeRange& range,
                                    int classIndex, const QString& name, ColorRole colorRole);

/// The charts of consumers, buffer, throughput and wait time, then those of the connections and the slowdown
/// if the settings have them. `pinnedSeries` is drawn faintly.
std::vector<ChartData> createRunCharts(const Snapshot& snapshot, const TimeSeries& timeSeries,
                                       const TimeRange& range, int columnCount,
                                       const TimeSeries& pinnedSeries = {});

/// A header row, then the figures of each class over the whole run. Empty if `report` has no classes.
QList<QStringList> createClassTable(const Report& report);

/// The totals of a run, then the parameters and timeline that reproduce it.
ExportPage createRunPage(const Scenario& scenario, const Snapshot& snapshot, std::vector<ExportPanel> panels);
ExportPage createRunPage(const Scenario& scenario, const Snapshot& snapshot, const TimeSeries& timeSeries,
                         const TimeRange& range);

} // namespace poolscope
