#pragma once

#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

class QTabWidget;

namespace poolscope {

class SizePanel;

/// The targets editor, above the size search and the sweep that use it.
class SizeView : public ExportableView {
public:
    explicit SizeView(Session& session);

    void copyState(const ExportableView& source) override;
    ExportPage createExportPage() const override { return getCurrentPanel().createExportPage(); }
    std::function<QByteArray()> createCsvWriter() const override
    {
        return getCurrentPanel().createCsvWriter();
    }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    const ExportableView& getCurrentPanel() const;

    QTabWidget* panels_;
    SizePanel* sizePanel_;
};

} // namespace poolscope
