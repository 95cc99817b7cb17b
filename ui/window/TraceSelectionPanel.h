#pragma once

#include "core/config/Trace.h"
#include "core/config/TraceOptions.h"

#include <QWidget>

class QLineEdit;

namespace poolscope {

class RangeChart;

/// Selects the requests to import: by a time range on a chart of the whole log, and by a filter.
class TraceSelectionPanel : public QWidget {
    Q_OBJECT

public:
    /// Edits `from`, `to` and `filter`. `options` must outlive the panel.
    explicit TraceSelectionPanel(TraceOptions& options);

    /// `trace` must have been read without `from` and `to`.
    void showWholeLog(const Trace& trace);

signals:
    void changed();

private:
    QLineEdit* createField(const QString& parameterName, const QString& placeholder) const;
    void applyFields();
    void updateChartRange();

    TraceOptions& options_;
    RangeChart* chart_;
    QLineEdit* fromField_;
    QLineEdit* toField_;
    QLineEdit* filterField_;
};

} // namespace poolscope
