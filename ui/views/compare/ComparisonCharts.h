#pragma once

#include "core/experiment/Comparison.h"
#include "ui/render/ChartData.h"

namespace poolscope {

/// Four charts with one series per case: the wait of up to two classes, then the quantities in which the
/// cases differ.
std::vector<ChartData> createComparisonCharts(const std::vector<ComparisonCase>& cases,
                                              const TimeRange& range, int columnCount);

/// A header row, then one row per case. Later rows include their difference from the first case.
QList<QStringList> createComparisonTable(const std::vector<ComparisonCase>& cases);
QByteArray formatComparisonCsv(const std::vector<ComparisonCase>& cases);

/// The parameters in which the element `comparisonCase` of `cases` differs from the first element, or, if it
/// is the first, from any other.
QString describeDifferences(const ComparisonCase& comparisonCase, const std::vector<ComparisonCase>& cases);

} // namespace poolscope
