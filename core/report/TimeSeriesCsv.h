#pragma once

#include "core/stats/TimeSeries.h"

#include <QByteArray>

namespace poolscope {

/// One row for each sample. A cell is empty where the series has no value. The columns of worker pools,
/// shared resources and classes come last, and only in a run that has them.
QByteArray toCsv(const TimeSeries& timeSeries);

/// The header cell `class.CLASSNAME.SUFFIX`, quoted if necessary. The prefix keeps a spreadsheet from
/// evaluating a name as a formula.
QByteArray formatClassColumnName(const QString& className, const QByteArray& suffix);

} // namespace poolscope
