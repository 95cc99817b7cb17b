#include "tests/support/Assertions.h"
#include "ui/widgets/JobProgressBar.h"
#include "ui/widgets/JobRunner.h"

#include <QProgressBar>
#include <QThread>
#include <QThreadPool>

#include <atomic>
#include <latch>

using namespace poolscope;

class JobRunnerTest : public QObject {
    Q_OBJECT

private slots:
    void reportsErrorOnOwnerThread()
    {
        QThread* handlerThread = nullptr;
        QString errorMessage;
        JobRunner runner;
        runner.startJob([] { throw JobError("disk full"); },
                        [&](const JobRunner::Result& result) {
                            errorMessage = result.error_or("no error");
                            handlerThread = QThread::currentThread();
                        });
        QVERIFY(waitUntil([&] { return handlerThread != nullptr; }));
        QCOMPARE(handlerThread, QThread::currentThread());
        QCOMPARE(errorMessage, "disk full");
    }

    /// No job ends until all have started, so a queued job would deadlock the test.
    void runsMoreJobsThanCoresConcurrently()
    {
        const int jobCount = QThreadPool::globalInstance()->maxThreadCount() + 2;
        std::latch allStarted(jobCount);
        int successCount = 0;
        JobRunner runner;
        for (int i = 0; i < jobCount; ++i)
            runner.startJob([&] { allStarted.arrive_and_wait(); },
                            [&](const JobRunner::Result& result) { successCount += result ? 1 : 0; });
        QTRY_COMPARE_WITH_TIMEOUT(successCount, jobCount, 60'000);
    }

    void showsRemainingTime()
    {
        JobProgressBar progressBar;
        progressBar.start(
            [](JobControl& jobControl) {
                jobControl.reportProgress(0.25, ProgressBasis::Limit);
                while (!jobControl.isCancelled())
                    QThread::msleep(1);
                return 0;
            },
            [](int) {});
        const auto getText = [&] { return progressBar.findChild<QProgressBar*>()->text(); };
        QVERIFY(waitUntil([&] { return getText().contains("left"); }));
        VERIFY_CONTAINS(getText(), "25.0% of the limit, up to ");
    }

    void waitsForJobsAndSkipsHandlersOnDestruction()
    {
        std::atomic<bool> hasJobEnded = false;
        bool wasHandlerCalled = false;
        JobRunner().startJob(
            [&] {
                QThread::msleep(20);
                hasJobEnded = true;
            },
            [&](const JobRunner::Result&) { wasHandlerCalled = true; });
        QVERIFY(hasJobEnded);
        QCoreApplication::processEvents();
        QVERIFY(!wasHandlerCalled);
    }
};

REGISTER_TEST(JobRunnerTest)
#include "tst_jobrunner.moc"
