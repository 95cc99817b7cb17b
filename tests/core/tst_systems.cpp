#include "core/base/Files.h"
#include "core/config/System.h"
#include "core/io/ScenarioFile.h"
#include "core/report/SystemConfiguration.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace poolscope;

class SystemsTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

    /// Parses "name=value ...", and gives the other parameters the system's defaults.
    static Scenario parseWithDefaults(const QString& specification)
    {
        Scenario scenario;
        for (const QString& token : specification.split(' ')) {
            scenario.statedParameters << token.section('=', 0, 0);
            getParameter(scenario.statedParameters.back()).assign(scenario.settings, token.section('=', 1));
        }
        scenario.applyDefaults();
        scenario.validate();
        return scenario;
    }

    static QString formatConfiguration(const QString& specification)
    {
        return formatSystemConfiguration(parseWithDefaults(specification).settings).join('\n');
    }

private slots:
    void appliesDefaults_data()
    {
        QTest::addColumn<QString>("expectedValues");
        const auto addRow = [](const char* specification, const char* expectedValues) {
            QTest::newRow(specification) << expectedValues;
        };
        addRow("system=none", "");
        addRow("system=java-executor", "pool=queue-first min-workers=all buffer=10000000");
        addRow("system=tomcat",
               "pool=grow-first max-work=200 min-workers=10 idle-timeout=60s buffer=10000000");
        addRow("system=qthreadpool", "pool=grow-first min-workers=0 idle-timeout=30s buffer=10000000");
        addRow("system=hikaricp",
               "pool=grow-first max-work=10 min-workers=all idle-timeout=10m idle-order=lifo "
               "spawn-concurrency=1 ttl=30s buffer=10000000");
        addRow("system=kubernetes", "pool=autoscale max-work=100 min-workers=1 autoscale-target=5 "
                                    "autoscale-interval=15s autoscale-window=5m buffer=10000000");
        addRow("max-work=6 buffer=32 system=tomcat", "pool=grow-first min-workers=10");
        addRow("system=hikaricp pool=fixed", "pool=fixed max-work=10 ttl=30s buffer=10000000");
    }

    void appliesDefaults()
    {
        QFETCH(const QString, expectedValues);
        Settings settings = parseWithDefaults(QTest::currentDataTag()).settings;
        settings.system = SystemKind::None;
        QCOMPARE(Scenario{settings}.getOptions(), parseScenario(expectedValues).getOptions());
        QCOMPARE(settings, parseScenario(expectedValues).settings);
    }

    void namesOnlyParametersOfItsPool()
    {
        for (const System& system : getSystems()) {
            for (const System::Property& property : system.properties)
                QVERIFY2(getParameter(property.parameterName).appliesTo(system.pool), system.choice.value);
        }
    }

    void overridesDefaultsWithFileKeys()
    {
        const QString path = directory_.filePath("a.toml");
        writeFile(path, "format = 2\nmax-work = 6\nsystem = \"hikaricp\"\nttl = \"off\"\n");
        const Scenario scenario = readScenario(path, ClockMode::Virtual);
        QCOMPARE(scenario.getOptions().join(' '), "--max-work 6 --ttl off --system hikaricp");
        QCOMPARE(scenario.settings.idleTimeout, Duration(10min));
        writeFile(path, serializeScenario(scenario, path));
        QCOMPARE(readScenario(path, ClockMode::Virtual).settings, scenario.settings);
    }

    void omitsOptionsThatWouldBeRejected()
    {
        QCOMPARE(parseScenario("rate=5 arrivals=closed:3 cpu-fraction=50% 1s:rate=7").getOptions().join(' '),
                 "--arrivals closed:3");
        QCOMPARE(parseScenario("cpu-fraction=50% 1s:cores=2").getOptions().join(' '),
                 "--cpu-fraction 50% --at 1s:cores=2");
        QCOMPARE(parseScenario("pool=grow-first min-workers=9").getOptions().join(' '),
                 "--pool grow-first --min-workers all");
    }

    void formatsConfiguration_data()
    {
        QTest::addColumn<QString>("expectedText");
        const auto addRow = [](const char* specification, const char* expectedText) {
            QTest::newRow(specification) << expectedText;
        };
        addRow("system=none", "");
        addRow("system=java-executor min-workers=16 max-work=256 buffer=1000 overflow=caller-runs",
               "ThreadPoolExecutor executor = new ThreadPoolExecutor(16, 256, 60000, TimeUnit.MILLISECONDS,\n"
               "    new ArrayBlockingQueue<>(1000), new ThreadPoolExecutor.CallerRunsPolicy());\n"
               "executor.prestartAllCoreThreads();");
        addRow("system=tomcat max-work=4", R"(<Connector port="8080" maxThreads="4" minSpareThreads="4" />)");
        addRow(
            "system=tomcat buffer=9000",
            R"(<Executor name="tomcatThreadPool" maxThreads="200" minSpareThreads="10" maxIdleTime="60000" )"
            "maxQueueSize=\"9000\" />\n"
            R"(<Connector port="8080" executor="tomcatThreadPool" maxConnections="9200" />)");
        addRow("system=qthreadpool max-work=12",
               "pool.setMaxThreadCount(12);\npool.setExpiryTimeout(30000);");
        addRow("system=qthreadpool pool=fixed", "pool.setMaxThreadCount(6);\npool.setExpiryTimeout(-1);");
        addRow("system=hikaricp max-work=14", "maximumPoolSize=14\nconnectionTimeout=30000");
        addRow("system=hikaricp min-workers=2 idle-timeout=5s ttl=100ms",
               "maximumPoolSize=10\nminimumIdle=2\nidleTimeout=10000\nconnectionTimeout=250\n"
               "# Not expressed by these settings: idle-timeout=5s, ttl=100ms");
    }

    void formatsConfiguration()
    {
        QFETCH(const QString, expectedText);
        QCOMPARE(formatConfiguration(QTest::currentDataTag()), expectedText);
    }

    void namesValuesThatSystemCannotExpress()
    {
        VERIFY_CONTAINS(formatConfiguration("system=java-executor buffer=5 overflow=block order=lifo"),
                        "// Not expressed by these settings: overflow=block, order=lifo");
        VERIFY_CONTAINS(formatConfiguration("system=qthreadpool min-workers=2 buffer=8"),
                        "min-workers=2, buffer=8");
        VERIFY_CONTAINS(formatConfiguration("system=tomcat pool=autoscale"), "pool=autoscale");
        const QString manifest = formatConfiguration("system=kubernetes min-workers=0 autoscale-window=2h");
        for (const char* expectedText :
             {"minReplicas: 1\nmaxReplicas: 100\n", "stabilizationWindowSeconds: 3600",
              "min-workers=0, autoscale-window=2h"})
            VERIFY_CONTAINS(manifest, expectedText);
    }

    void formatsWellFormedXmlForTomcat()
    {
        const QString lines = formatConfiguration("system=tomcat buffer=0 ttl=1s class=a--b:priority=1");
        VERIFY_CONTAINS(lines, "<!-- Not expressed by these settings: buffer=0, ttl=1s, the priority");
        QXmlStreamReader xml("<Service>" + lines + "</Service>");
        while (!xml.atEnd())
            xml.readNext();
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
    }
};

REGISTER_TEST(SystemsTest)
#include "tst_systems.moc"
