#include "app/Console.h"

#include "core/base/Duration.h"
#include "core/base/Error.h"
#include "core/base/ProgressEstimator.h"

#include <QJsonDocument>

#include <csignal>
#include <cstdio>
#include <future>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace poolscope {
namespace {

/// Global, because a signal handler takes no context argument.
JobControl consoleJobControl; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

bool isStderrTerminal()
{
#ifdef Q_OS_UNIX
    return isatty(STDERR_FILENO) != 0;
#else
    return false;
#endif
}

/// Sets the handler of SIGTERM and SIGHUP. An ignored signal stays ignored, as nohup requires.
void setTerminationHandler(void (*handler)(int))
{
#ifdef Q_OS_UNIX
    for (const int signalNumber : {SIGTERM, SIGHUP}) {
        struct sigaction current{};
        sigaction(signalNumber, nullptr, &current);
        if (current.sa_handler != SIG_IGN)
            std::signal(signalNumber, handler);
    }
#else
    std::signal(SIGTERM, handler);
#endif
}

} // namespace

void printOutput(const QString& text)
{
    if (std::fputs(qUtf8Printable(text), stdout) < 0 || std::fflush(stdout) != 0)
        throw JobError("cannot write to standard output: " + qt_error_string());
}

void printOutput(const QJsonObject& json)
{
    printOutput(QString::fromUtf8(QJsonDocument(json).toJson()));
}

void printNote(const QString& text)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(text));
}

void writeOutputs(std::initializer_list<std::function<void()>> writers)
{
    QStringList errors;
    for (const auto& write : writers) {
        try {
            write();
        } catch (const Error& error) {
            errors << error.getMessage();
        }
    }
    if (!errors.isEmpty())
        throw JobError(errors.join("; "));
}

void runWithProgress(const QString& description, const std::function<void(JobControl&)>& job)
{
    // A second Ctrl-C terminates the process immediately.
    std::signal(SIGINT, [](int) {
        consoleJobControl.cancel();
        std::signal(SIGINT, SIG_DFL);
    });
    setTerminationHandler([](int) { consoleJobControl.cancel(); });
    consoleJobControl.reportProgress(0);
    auto jobFuture = std::async(std::launch::async, job, std::ref(consoleJobControl));
    const auto startTime = std::chrono::steady_clock::now();
    ProgressEstimator estimator;
    bool isProgressShown = false;
    while (isStderrTerminal() && jobFuture.wait_for(200ms) == std::future_status::timeout) {
        isProgressShown = true;
        estimator.addSample(std::chrono::steady_clock::now() - startTime, consoleJobControl.getProgress());
        std::fprintf(stderr, "\r%s: %s (Ctrl-C stops)\033[K", qUtf8Printable(description),
                     qUtf8Printable(estimator.formatStatus(consoleJobControl.getProgressBasis())));
    }
    jobFuture.wait();
    if (isProgressShown)
        std::fputs("\r\033[K", stderr);
    std::signal(SIGINT, SIG_DFL);
    // timeout(1) and a closing terminal send their signal twice, so the handler of a cancelled job stays
    // installed while its partial results are written.
    if (!consoleJobControl.isCancelled())
        setTerminationHandler(SIG_DFL);
    jobFuture.get();
}

} // namespace poolscope
