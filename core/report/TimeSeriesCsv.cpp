#include "core/report/TimeSeriesCsv.h"

#include "core/base/Formatting.h"

#include <QByteArrayList>

#include <ranges>

namespace poolscope {
namespace {

struct SeriesColumn {
    QByteArray name;
    SeriesId seriesId;
    float MinMeanMax::* member = &MinMeanMax::mean;
};

std::vector<SeriesColumn> createGaugeColumns(GaugeId gaugeId)
{
    const QByteArray name = getName(gaugeId);
    const SeriesId seriesId = getSeriesId(gaugeId);
    return {{name + "_min", seriesId, &MinMeanMax::min},
            {name + "_mean", seriesId},
            {name + "_max", seriesId, &MinMeanMax::max}};
}

std::vector<SeriesColumn> createOptionalColumns(const TimeSeries& timeSeries)
{
    std::vector<SeriesColumn> columns;
    for (const GaugeId gaugeId :
         {GaugeId::Workers, GaugeId::Starting, GaugeId::Connections, GaugeId::ConnectionWaiters})
        columns.append_range(createGaugeColumns(gaugeId));
    columns.push_back({"connection_limit", SeriesId::ConnectionLimit});
    columns.push_back({"slowdown", SeriesId::Slowdown});
    std::erase_if(columns,
                  [&](const SeriesColumn& column) { return !timeSeries.hasSeries(column.seriesId); });
    return columns;
}

QByteArrayList listCountNames()
{
    QByteArrayList names{"produced"};
    for (const ItemOutcome outcome : getEnumValues<ItemOutcome>())
        names << getName(outcome);
    return names;
}

void appendCountCells(QByteArrayList& row, const ItemCounts& counts)
{
    row << QByteArray::number(static_cast<qlonglong>(counts.produced));
    for (const std::int64_t count : counts.outcomes.values)
        row << QByteArray::number(static_cast<qlonglong>(count));
}

void appendSeriesCells(QByteArrayList& row, const Sample& sample, const std::vector<SeriesColumn>& columns)
{
    for (const SeriesColumn& column : columns)
        row << formatCsvNumber(sample.series[column.seriesId].*column.member);
}

} // namespace

QByteArray toCsv(const TimeSeries& timeSeries)
{
    std::vector<SeriesColumn> stageColumns;
    for (const GaugeId gaugeId : stageGaugeIds)
        stageColumns.append_range(createGaugeColumns(gaugeId));
    std::vector<SeriesColumn> laterColumns{
        {"wait_p50_s", SeriesId::WaitP50},       {"wait_p99_s", SeriesId::WaitP99},
        {"max_wait", SeriesId::MaxWait},         {"max_work", SeriesId::MaxWork},
        {"buffer_capacity", SeriesId::Capacity}, {"ttl_s", SeriesId::Ttl}};
    laterColumns.append_range(createOptionalColumns(timeSeries));

    QByteArrayList row{"begin_s", "end_s"};
    for (const SeriesColumn& column : stageColumns)
        row << column.name;
    row << listCountNames();
    for (const SeriesColumn& column : laterColumns)
        row << column.name;
    const QByteArrayList classSuffixes = listCountNames() + QByteArrayList{"wait_mean_s"};
    for (const QString& className : timeSeries.classNames) {
        for (const QByteArray& suffix : classSuffixes)
            row << formatClassColumnName(className, suffix);
    }
    QByteArray csv = row.join(',') + '\n';

    ItemCounts previousTotals;
    std::vector<ItemCounts> previousClassTotals(timeSeries.classNames.size());
    for (const Sample& sample : timeSeries.getSamples()) {
        row = {QByteArray::number(toSeconds(sample.begin), 'g', 15),
               QByteArray::number(toSeconds(sample.end), 'g', 15)};
        appendSeriesCells(row, sample, stageColumns);
        appendCountCells(row, sample.totals.subtractCounts(std::exchange(previousTotals, sample.totals)));
        appendSeriesCells(row, sample, laterColumns);
        for (auto [current, previous] : std::views::zip(sample.classes, previousClassTotals)) {
            appendCountCells(row, current.totals.subtractCounts(std::exchange(previous, current.totals)));
            row << formatCsvNumber(current.meanWait.mean);
        }
        csv += row.join(',') + '\n';
    }
    return csv;
}

QByteArray formatClassColumnName(const QString& className, const QByteArray& suffix)
{
    QByteArray name = "class." + className.toUtf8() + "." + suffix;
    const bool needsQuotes =
        std::ranges::any_of(name, [](char byte) { return QByteArrayView(",;\"\t\r\n").contains(byte); });
    return needsQuotes ? '"' + name.replace('"', "\"\"") + '"' : name;
}

} // namespace poolscope
