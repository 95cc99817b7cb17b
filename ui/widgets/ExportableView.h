#pragma once

#include "ui/render/ExportPage.h"

#include <QWidget>

namespace poolscope {

/// A tab of the window whose contents can be exported.
class ExportableView : public QWidget {
public:
    /// Adopts the inputs and results of `source`, a view of the same type in the window that is being
    /// replaced.
    virtual void copyState(const ExportableView& /*source*/) {}

    /// The page has no panels if there is no result yet.
    virtual ExportPage createExportPage() const { return {}; }
    /// Returns a function that generates the CSV on any thread, or an empty function if there is no data.
    virtual std::function<QByteArray()> createCsvWriter() const { return {}; }
};

} // namespace poolscope
