#include "ui/widgets/JobRunner.h"

#include <QThread>

#include <memory>

namespace poolscope {

JobRunner::~JobRunner()
{
    for (QThread* thread : findChildren<QThread*>())
        thread->wait();
}

void JobRunner::startJob(std::function<void()> job, std::function<void(const Result&)> handleResult)
{
    const auto result = std::make_shared<Result>();
    QThread* thread = QThread::create([result, job = std::move(job)] {
        try {
            job();
        } catch (const std::exception& error) {
            *result = std::unexpected(QString::fromUtf8(error.what()));
        }
    });
    thread->setParent(this);
    connect(thread, &QThread::finished, this, [thread, result, handleResult = std::move(handleResult)] {
        thread->deleteLater();
        handleResult(*result);
    });
    thread->start();
}

} // namespace poolscope
