#pragma once

#include "core/base/JobControl.h"
#include "core/base/ProgressEstimator.h"
#include "ui/widgets/JobRunner.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <functional>
#include <memory>
#include <optional>

class QProgressBar;

namespace poolscope {

/// Runs one job at a time in the background, and shows its progress, its remaining time and a Cancel button.
/// A job must own its data: after cancellation it stops asynchronously, and its result is discarded.
class JobProgressBar : public QWidget {
    Q_OBJECT

public:
    JobProgressBar();
    /// Cancels its jobs and waits for them.
    ~JobProgressBar() override;
    Q_DISABLE_COPY_MOVE(JobProgressBar)

    /// Calls `handleResult` on the UI thread with the return value of `job`.
    template <class Job, class ResultHandler>
    void start(const Job& job, const ResultHandler& handleResult)
    {
        const auto result = std::make_shared<std::optional<std::invoke_result_t<Job, JobControl&>>>();
        startJob([=](JobControl& jobControl) { result->emplace(job(jobControl)); },
                 [=] { handleResult(std::move(**result)); });
    }

    void cancel();
    bool isBusy() const { return currentJobControl_ != nullptr; }

signals:
    void failed(const QString& message);
    void cancelled();
    /// Emitted every 50 ms while a job runs.
    void ticked();

private:
    void startJob(const std::function<void(JobControl&)>& job, const std::function<void()>& handleResult);
    void updateProgress();
    void clearCurrentJob();

    std::shared_ptr<JobControl> currentJobControl_;
    QProgressBar* progressBar_;
    QTimer progressTimer_;
    QElapsedTimer elapsedTimer_;
    ProgressEstimator estimator_;
    JobRunner runner_{this};
};

} // namespace poolscope
