#include "core/engine/ThreadedEngine.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <QFile>

#include <thread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

using namespace poolscope;

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void shrinksSemaphoreOnRelease()
    {
        ResizableSemaphore semaphore(3);
        QVERIFY(semaphore.tryAcquire() && semaphore.tryAcquire());
        semaphore.resizeBy(-2);
        QVERIFY(!semaphore.tryAcquire());
        semaphore.release();
        QVERIFY(!semaphore.tryAcquire());
        semaphore.release();
        QCOMPARE(semaphore.getAvailableCount(), 1);
        semaphore.resizeBy(-1);
        semaphore.resizeBy(3);
        QCOMPARE(semaphore.getAvailableCount(), 3);
    }

    void conservesPermitsWhileResizedUnderContention()
    {
        constexpr int maxLimit = 4;
        ResizableSemaphore semaphore(maxLimit);
        std::atomic<int> holderCount = 0;
        std::atomic<int> peakHolderCount = 0;
        std::atomic<int> acquisitionCount = 0;
        const auto contend = [&](const std::stop_token& stopToken) {
            while (!stopToken.stop_requested()) {
                if (!semaphore.tryAcquire())
                    semaphore.acquire();
                const int count = ++holderCount;
                for (int peak = peakHolderCount;
                     peak < count && !peakHolderCount.compare_exchange_weak(peak, count);) {
                }
                std::this_thread::sleep_for(20us);
                ++acquisitionCount;
                --holderCount;
                semaphore.release();
            }
        };
        const auto runThreads = [&](const std::function<void()>& actionWhileRunning) {
            peakHolderCount = acquisitionCount = 0;
            std::array<std::jthread, 8> threads;
            std::ranges::generate(threads, [&] { return std::jthread(contend); });
            while (acquisitionCount < 1000) {
                actionWhileRunning();
                std::this_thread::sleep_for(50us);
            }
        };

        int limit = maxLimit;
        RandomEngine random(1, RandomStreamId::Work);
        runThreads([&] {
            const int newLimit = 1 + static_cast<int>(random() % maxLimit);
            semaphore.resizeBy(newLimit - std::exchange(limit, newLimit));
        });
        QCOMPARE(semaphore.getAvailableCount(), limit);

        semaphore.resizeBy(2 - limit);
        runThreads([] {});
        QCOMPARE_LE(peakHolderCount.load(), 2);
        QCOMPARE(semaphore.getAvailableCount(), 2);
    }

    void failsRunWhenThreadCreationFails()
    {
#if defined(Q_OS_LINUX) && !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
        // Address space for three stacks, and room to spare for all else.
        constexpr unsigned stack = 1U << 30;
        QFile usage("/proc/self/statm");
        QVERIFY(usage.open(QIODevice::ReadOnly));
        rlimit before{};
        getrlimit(RLIMIT_AS, &before);
        const rlimit loweredLimit{usage.readAll().split(' ').front().toULongLong() * getpagesize() +
                                      3ULL * stack + 900'000'000,
                                  before.rlim_max};
        QCOMPARE(setrlimit(RLIMIT_AS, &loweredLimit), 0);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_AS, &before); });

        ThreadedEngine engine(parseScenario("clock=real arrivals=backlog work=1h max-work=16"),
                              RecordingLevel::MetricsOnly, false, stack);
        QVERIFY(waitUntil([&] { return engine.getSnapshot().state == Snapshot::State::Failed; }));
        VERIFY_CONTAINS(engine.getSnapshot().errorMessage, "refused");
#else
        QSKIP("It needs a limit on address space, which sanitizers do not survive.");
#endif
    }
};

REGISTER_TEST(ThreadsTest)
#include "tst_threads.moc"
