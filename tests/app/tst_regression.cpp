#include "tests/support/Assertions.h"
#include "tests/support/CliRunner.h"

#include <QCryptographicHash>

using namespace poolscope;

/// tests/data/format-1-reports.jsonl holds the output of release 1.0.0. It must never be edited: a format 1
/// scenario without a trace replays to the same metrics in every later version.
class RegressionTest : public QObject, CliRunner {
    Q_OBJECT

    /// Later versions may add keys, so only those of `expected` are compared.
    static void compareRecordedKeys(const QJsonValue& actual, const QJsonValue& expected, const QString& path)
    {
        if (!expected.isObject())
            QVERIFY2(actual == expected, qPrintable(path + " is " + actual.toVariant().toString() +
                                                    ", expected " + expected.toVariant().toString()));
        for (const QString& key : expected.toObject().keys())
            compareRecordedKeys(actual[key], expected[key], path + "." + key);
    }

private slots:
    void reproducesRecordedReports_data()
    {
        QTest::addColumn<QJsonObject>("record");
        QFile file(qEnvironmentVariable("SOURCES") + "/tests/data/format-1-reports.jsonl");
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (int lineNumber = 1; !file.atEnd(); ++lineNumber)
            QTest::addRow("line %d", lineNumber) << QJsonDocument::fromJson(file.readLine()).object();
    }

    void reproducesRecordedReports()
    {
        QFETCH(const QJsonObject, record);
        QFile scenario(directory.filePath("a.toml"));
        QVERIFY(scenario.open(QIODevice::WriteOnly));
        scenario.write(record["scenario"].toString().toUtf8());
        scenario.close();

        // A run without time series takes a specialised event loop, so both are checked.
        for (const QString options : {"", "--csv a.csv"}) {
            const Result result = runCommand("run a.toml --json " + options);
            QCOMPARE(result.status, 0);
            compareRecordedKeys(QJsonDocument::fromJson(result.out.toUtf8()).object(), record["report"],
                                "report");
        }
        QFile csv(directory.filePath("a.csv"));
        QVERIFY(csv.open(QIODevice::ReadOnly));
        QCOMPARE(QCryptographicHash::hash(csv.readAll(), QCryptographicHash::Sha1).toHex(),
                 record["csv_sha1"].toString().toUtf8());
    }
};

REGISTER_TEST(RegressionTest)
#include "tst_regression.moc"
