#include "ui/widgets/JobProgressBar.h"

#include "core/base/Tr.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Widgets.h"

#include <QProgressBar>

namespace poolscope {

JobProgressBar::JobProgressBar() : progressBar_(new QProgressBar)
{
    progressBar_->setAccessibleName(Tr::tr("Progress"));
    progressBar_->setMaximumWidth(180);
    QHBoxLayout* row = createRow({progressBar_, createButton(Tr::tr("Cancel"), this, [this] {
                                      cancel();
                                      emit cancelled();
                                  })});
    row->setContentsMargins({});
    setLayout(row);
    hide();
    progressTimer_.setInterval(50);
    connect(&progressTimer_, &QTimer::timeout, this, &JobProgressBar::updateProgress);
}

JobProgressBar::~JobProgressBar()
{
    cancel();
}

void JobProgressBar::cancel()
{
    if (currentJobControl_)
        currentJobControl_->cancel();
    clearCurrentJob();
}

void JobProgressBar::startJob(const std::function<void(JobControl&)>& job,
                              const std::function<void()>& handleResult)
{
    cancel();
    const auto jobControl = currentJobControl_ = std::make_shared<JobControl>();
    runner_.startJob([job, jobControl] { job(*jobControl); },
                     [this, jobControl, handleResult](const JobRunner::Result& result) {
                         if (jobControl != currentJobControl_)
                             return;
                         clearCurrentJob();
                         if (result)
                             handleResult();
                         else
                             emit failed(capitalizeMessage(result.error()));
                     });
    estimator_ = {};
    elapsedTimer_.start();
    progressTimer_.start();
}

void JobProgressBar::updateProgress()
{
    const double fraction = currentJobControl_->getProgress();
    estimator_.addSample(Duration(elapsedTimer_.nsecsElapsed()), fraction);
    const QString status = estimator_.formatStatus(currentJobControl_->getProgressBasis());
    progressBar_->setValue(static_cast<int>(100 * fraction));
    progressBar_->setFormat(status);
    // The width only grows, so that the Cancel button does not move back and forth.
    progressBar_->setMinimumWidth(
        std::max(progressBar_->minimumWidth(), fontMetrics().horizontalAdvance(status + "00")));
    // Shown on the first tick, so that short jobs cause no flicker.
    show();
    emit ticked();
}

void JobProgressBar::clearCurrentJob()
{
    currentJobControl_.reset();
    progressTimer_.stop();
    hide();
}

} // namespace poolscope
