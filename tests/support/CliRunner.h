#pragma once

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace poolscope {

/// Runs the built executable without a display, in a temporary directory.
class CliRunner {
public:
    struct Result {
        int status;
        QString out;
        QString err;

        QJsonValue operator[](const char* key) const { return QJsonDocument::fromJson(out.toUtf8())[key]; }
    };

    CliRunner()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(directory.path());
    }

    void startCommand(const QString& arguments)
    {
        process.start(qEnvironmentVariable("POOLSCOPE"), QProcess::splitCommand(arguments));
    }

    Result waitForResult()
    {
        const bool exited = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    Result runCommand(const QString& arguments)
    {
        startCommand(arguments);
        return waitForResult();
    }

    QTemporaryDir directory;
    QProcess process;
};

} // namespace poolscope
