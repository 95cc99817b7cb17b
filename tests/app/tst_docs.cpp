#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

#include <QDir>

using namespace poolscope;

/// Runs each command that the manual shows after "$ ". The lines under it must be among those that it prints.
class DocsTest : public QObject, CliRunner {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QVERIFY(QFile::link(qEnvironmentVariable("SOURCES") + "/docs", directory.filePath("docs")));
    }

    void matchesDocumentedOutput_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QStringList>("expectedLines");
        const QDir root(qEnvironmentVariable("SOURCES"));
        const QRegularExpression examplePattern(R"(^\$ poolscope ((?:.*\\\n)*.*)\n((?:(?!```|\$ ).*\n)*))",
                                                QRegularExpression::MultilineOption);
        for (const QFileInfo& page :
             root.entryInfoList({"*.md"}) + QDir(root.filePath("docs")).entryInfoList({"*.md"})) {
            QFile file(page.filePath());
            QVERIFY2(file.open(QIODevice::ReadOnly), qPrintable(file.fileName()));
            for (const auto& match : examplePattern.globalMatch(QString(file.readAll()))) {
                const QString arguments = match.captured(1).remove("\\\n").replace('\'', '"').simplified();
                QTest::newRow(qPrintable(page.fileName() + ": " + arguments))
                    << arguments << match.captured(2).split('\n', Qt::SkipEmptyParts);
            }
        }
    }

    void matchesDocumentedOutput()
    {
        QFETCH(QString, arguments);
        QFETCH(QStringList, expectedLines);
        const Result result = runCommand(arguments);
        QVERIFY2(result.status == (expectedLines.contains("FAILED") ? 1 : 0), qPrintable(result.err));
        const QStringList outputLines = (result.err + result.out).split('\n');
        for (const QString& line : expectedLines)
            QVERIFY2(line == "..." || outputLines.contains(line),
                     qPrintable(line + "\nis not in\n" + outputLines.join('\n')));
    }

    void documentsEveryOption()
    {
        const auto readSource = [](const QString& path) {
            QFile file(qEnvironmentVariable("SOURCES") + "/" + path);
            return file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString();
        };
        const QString reference = readSource("docs/command-line.md");
        const QString manPage = readSource("resources/packaging/poolscope.1").replace("\\-", "-");
        for (const QString command : {"run", "size", "sweep", "check"}) {
            const QString help = runCommand(command + " --help").out;
            VERIFY_CONTAINS(help, "--json");
            for (const auto& option : QRegularExpression(R"(\n  (--[\w-]+))").globalMatch(help)) {
                const QRegularExpression namePattern(option.captured(1) + R"((?![\w-]))");
                QVERIFY2(reference.contains(namePattern),
                         qPrintable(option.captured(1) + " in command-line.md"));
                QVERIFY2(manPage.contains(namePattern), qPrintable(option.captured(1) + " in the man page"));
            }
        }
    }
};

REGISTER_TEST(DocsTest)
#include "tst_docs.moc"
