#pragma once

#include "core/experiment/Sweep.h"

namespace poolscope {

/// `names` and `values` are those of the parameters that tell the rows apart.
/// The columns of `classMetrics` come last.
QByteArray formatCsvHeader(const QStringList& names, const std::vector<const Metric*>& classMetrics = {});
/// The verdict is left empty without targets, and so is the unbounded end of an interval.
QByteArray formatCsvRow(const QStringList& values, const Evaluation& evaluation, const Targets& targets,
                        const std::vector<const Metric*>& classMetrics = {});

/// One row for each finished cell.
QByteArray toCsv(const Sweep& sweep);

} // namespace poolscope
