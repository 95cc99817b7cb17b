#include "ui/views/sizing/SizeView.h"

#include "core/base/Tr.h"
#include "ui/views/sizing/SizePanel.h"
#include "ui/views/sizing/SweepPanel.h"
#include "ui/views/sizing/TargetsEditor.h"

#include <QTabBar>
#include <QTabWidget>

namespace poolscope {

SizeView::SizeView(Session& session)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    auto* targets = new TargetsEditor(session);
    column->addWidget(targets);
    panels_ = new QTabWidget;
    column->addWidget(panels_, 1);
    panels_->setObjectName("sizePanels");
    panels_->setDocumentMode(true);
    panels_->tabBar()->setAccessibleName(Tr::tr("Answer or sweep"));
    sizePanel_ = new SizePanel(session, *targets);
    auto* sweepPanel = new SweepPanel(session, *targets);
    panels_->addTab(sizePanel_, Tr::tr("Answer"));
    panels_->addTab(sweepPanel, Tr::tr("Sweep"));
    connect(sizePanel_, &SizePanel::searchFinished, sweepPanel, &SweepPanel::centerRangeOnAnswer);
}

void SizeView::copyState(const ExportableView& source)
{
    const QTabWidget& sourcePanels = *static_cast<const SizeView&>(source).panels_;
    for (int i = 0; i < panels_->count(); ++i)
        static_cast<ExportableView*>(panels_->widget(i))
            ->copyState(*static_cast<const ExportableView*>(sourcePanels.widget(i)));
    panels_->setCurrentIndex(sourcePanels.currentIndex());
}

void SizeView::showEvent(QShowEvent* /*event*/)
{
    sizePanel_->setActive(true);
}

void SizeView::hideEvent(QHideEvent* /*event*/)
{
    sizePanel_->setActive(false);
}

const ExportableView& SizeView::getCurrentPanel() const
{
    return *static_cast<ExportableView*>(panels_->currentWidget());
}

} // namespace poolscope
