#pragma once

#include <QObject>

#include <expected>
#include <functional>

namespace poolscope {

/// Runs jobs in the background, each on its own thread. In a bounded thread pool, long jobs would starve
/// later ones, and in the global pool also Qt's painting.
class JobRunner : public QObject {
public:
    /// The error is the message of the exception that the job threw.
    using Result = std::expected<void, QString>;

    explicit JobRunner(QObject* parent = nullptr) : QObject(parent) {}
    /// Waits for running jobs, and does not call their handlers.
    ~JobRunner() override;
    Q_DISABLE_COPY_MOVE(JobRunner)

    /// `handleResult` is called on this object's thread after `job` has ended.
    void startJob(std::function<void()> job, std::function<void(const Result&)> handleResult);
};

} // namespace poolscope
