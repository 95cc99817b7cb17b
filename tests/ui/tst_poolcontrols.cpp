#include "core/base/Files.h"
#include "tests/support/WindowFixture.h"
#include "ui/session/Preferences.h"
#include "ui/widgets/ParameterSlider.h"
#include "ui/window/ImportedScenario.h"

#include <QLabel>
#include <QScrollArea>
#include <QTableWidget>

using namespace poolscope;

/// Tests the controls of pools, systems, shared resources and traffic.
class PoolControlsTest : public QObject, WindowFixture {
    Q_OBJECT

    QScrollArea& getPanel() { return *findWidget<QScrollArea>("controls"); }

    /// The parameters that have a visible input, in the order of the panel.
    QString listVisibleControls()
    {
        QStringList names;
        for (const QWidget* widget : getPanel().widget()->findChildren<QWidget*>()) {
            if (widget->isVisible() && !widget->objectName().isEmpty() && !widget->accessibleName().isEmpty())
                names << widget->objectName();
        }
        names.removeDuplicates();
        return names.join(' ');
    }

    QString getPanelText()
    {
        QStringList texts;
        for (const QLabel* label : getPanel().findChildren<QLabel*>()) {
            if (label->isVisible())
                texts << label->text();
        }
        return texts.join('\n');
    }

    void selectChoice(const QString& name, const QString& value)
    {
        const auto& choices = getParameter(name).codec.choices;
        selectComboItem(name, static_cast<int>(std::ranges::find(choices, value,
                                                                 [](const Parameter::Choice& choice) {
                                                                     return QString(choice.value);
                                                                 }) -
                                               choices.begin()));
    }

    QString getOptions() { return getSession().getScenarioWithOverrides().getOptions().join(' '); }

private slots:
    void init() { QTest::failOnWarning(getUnexpectedWarningPattern()); }
    void cleanup()
    {
        closeWindow();
        QSettings().clear();
    }

    void showsOnlyApplicableControls()
    {
        openWindow("");
        QCOMPARE(listVisibleControls(), "rate max-wait max-work work buffer overflow ttl");
        getSession().open(parseScenario("pool=autoscale arrivals=closed:5 cores=2"));
        QCOMPARE(
            listVisibleControls(),
            "clients think max-work min-workers work buffer overflow ttl system pool idle-order spawn-time "
            "autoscale-target autoscale-interval autoscale-window connections cores cpu-fraction contention "
            "coherency");
        typeText("cores", "unlimited");
        VERIFY_CONTAINS(listVisibleControls(), "connections cores contention");
    }

    void hasControlForEveryRuntimeParameter()
    {
        openWindow("");
        for (const Parameter& parameter : getParameters()) {
            if (parameter.scope == Parameter::Scope::Runtime)
                QVERIFY2(getPanel().findChild<QWidget*>(parameter.name), qPrintable(parameter.name));
        }
    }

    void changesSystemInOneUndoStep()
    {
        openWindow("rate=30 max-wait=3 5s:fetch=1ms 6s:rate=40");
        const QString initialOptions = getOptions();
        selectChoice("system", "hikaricp");
        QCOMPARE(getOptions(), "--rate 30 --system hikaricp --at 6s:rate=40");
        VERIFY_CONTAINS(getPanelText(), "maximumPoolSize");
        QCOMPARE(findWidget<QComboBox>("entryParameter")->findData("fetch"), -1);
        triggerAction("Undo");
        QCOMPARE(getOptions(), initialOptions);
        VERIFY_CONTAINS(getPanelText(), "MAX_WORK");
        triggerAction("Redo");
        selectChoice("system", "tomcat");
        QCOMPARE(getOptions(), "--rate 30 --system tomcat --at 6s:rate=40");
        selectChoice("pool", "fixed");
        QCOMPARE(getOptions(), "--rate 30 --max-work 200 --buffer 10000000 --pool fixed --at 6s:rate=40");
    }

    void resolvesConflictsInOneUndoStep()
    {
        openWindow("pool=grow-first retries=2 connections=4 connection-barging=50%");
        const auto verifyChange = [this](const QString& name, const QString& value, const QString& otherName,
                                         const QString& expectedValue) {
            const Settings previous = getSession().getSettings();
            getSession().setParameter(getParameter(name), value);
            triggerAction("Undo");
            QCOMPARE(getSession().getSettings(), previous);
            triggerAction("Redo");
            QCOMPARE(getParameter(name).serialize(getSession().getSettings()), value);
            QCOMPARE(getParameter(otherName).serialize(getSession().getSettings()), expectedValue);
        };
        verifyChange("overflow", "caller-runs", "retries", "0");
        verifyChange("arrivals", "closed:9", "overflow", "drop-newest");
        verifyChange("connection-fraction", "40%", "connection-barging", "0%");
        verifyChange("min-workers", "16", "max-work", "16");
        selectChoice("overflow", "block");
        VERIFY_CONTAINS(getPanelText(), "has no producer to hold back");
        QCOMPARE(findWidget<QComboBox>("overflow")->currentIndex(), 0);
    }

    /// Undo cannot restore the rate in a run whose burst has since multiplied it beyond the limit.
    void restartsIfUndoneValueIsInvalid()
    {
        openWindow("rate=10000000 scale=10 duration=1us");
        typeText("rate", "1");
        getSession().injectBurst(3, 5s);
        triggerAction("Undo");
        QCOMPARE(getSession().getSettings().rate, 1e7);
        QCOMPARE(getSession().getSettings().scale, 10.0);
    }

    void acceptsPercentagesAndKeywords()
    {
        openWindow("pool=grow-first cores=4 arrivals=closed:5");
        typeText("cpu-fraction", "25");
        QCOMPARE(findWidget<QLineEdit>("cpu-fraction")->text(), "25%");
        auto* slider = findWidget<QSlider>("cpu-fraction");
        slider->setValue(slider->maximum() * 7 / 10);
        QCOMPARE(getSession().getSettings().cpuFraction, 0.7);
        findWidget<QSlider>("cores")->setValue(0);
        QCOMPARE(findWidget<QLineEdit>("cores")->text(), "unlimited");
        findWidget<QSlider>("coherency")->setValue(1);
        QCOMPARE(getSession().getSettings().coherency, 0.0001);
        findWidget<QSlider>("clients")->setValue(8);
        QCOMPARE(getSession().getSettings().arrivals.clientCount, 8);
        typeText("buffer", "unlimited");
        QCOMPARE(getSession().getSettings().buffer, maxBufferCapacity);
        typeText("min-workers", "all");
        typeText("max-work", "9");
        QCOMPARE(static_cast<ParameterSlider*>(findWidget<QSlider>("min-workers"))->getNumber(), 9.0);
    }

    void editsClasses()
    {
        openWindow("class=page:weight=9");
        findButton("Add a class")->click();
        typeText("class2-name", "/items/:id");
        typeText("class2-work", "exp:1s");
        typeText("class2-priority", "-1");
        typeText("class2-max-work", "3");
        const QString secondClass = "--class /items/:id:work=exp:1s,priority=-1,max-work=3";
        QCOMPARE(getOptions(), "--class page:weight=9 " + secondClass);
        typeText("class1-weight", "0");
        VERIFY_CONTAINS(getPanelText(), "'0' is not valid; weight takes");
        typeText("class2-name", "page");
        VERIFY_CONTAINS(getPanelText(), "another class has the name 'page'");
        findWidget<QPushButton>("class1-remove")->click();
        QCOMPARE(getOptions(), secondClass);
        triggerAction("Undo");
        QCOMPARE(findWidget<QLineEdit>("class1-weight")->text(), "9");
    }

    void editsClassesOfTrace()
    {
        writeFile(getPath("trace.csv"), "time,duration_ms,label\n1700000000.125,40,a\n1700000001.125,40,b\n");
        openWindow(
            parseScenario("trace=" + getPath("trace.csv") + " work-column=duration_ms class-column=label"));
        QVERIFY(waitUntil([&] { return getSession().getScenario().trace != nullptr; }));
        QVERIFY(!findWidget<QLineEdit>("class2-weight")->isVisible());
        QVERIFY(!findButton("Add a class"));
        typeText("class2-priority", "4");
        QCOMPARE(getSession().getScenario().getClasses().at(1).priority, 4);
        QCOMPARE(getSession().getScenario().getClasses().at(0).priority, 0);
    }

    void restoresPoolFromPreferences()
    {
        openWindow("class=a:weight=2\nb cores=2");
        selectChoice("system", "hikaricp");
        const Settings settings = getSession().getSettings();
        closeWindow();
        QCOMPARE(preferences::getLastSettings(), settings);
    }

    void usesSystemNamesInEveryView()
    {
        openWindow("clock=virtual 10s:max-work=12");
        selectChoice("system", "tomcat");
        triggerAction("Timeline");
        QCOMPARE(findWidget<QTableWidget>("timeline")->item(0, 1)->text(), "maxThreads");
        QCOMPARE(findWidget<QComboBox>("find")->currentText(), "maxThreads");
        QCOMPARE(findWidget<QComboBox>("vary1")->currentText(), "maxThreads");
        QVERIFY(!findWidget<QLabel>("poolNote")->isHidden());
    }

    void suggestsBoundedSweepRanges()
    {
        openWindow("clock=virtual");
        selectChoice("system", "hikaricp");
        QCOMPARE(findWidget<QLineEdit>("vary2")->text(), "0,10,30,100,300,1000,3000,10000");
        selectComboItem("vary2", findWidget<QComboBox>("vary2")->findData("min-workers"));
        QCOMPARE(findWidget<QLineEdit>("vary2")->text(), "0..10");
    }

    void hidesWorkThatEveryClassOverrides()
    {
        openWindow("class=a:work=1s\nb");
        QVERIFY(listVisibleControls().split(' ').contains("work"));
        openWindow("class=a:work=1s\nb:work=2s");
        QVERIFY(!listVisibleControls().split(' ').contains("work"));
    }

    void showsWorkerHoursOfElasticPool()
    {
        openWindow("clock=virtual pool=autoscale min-workers=3 rate=0 duration=2h");
        QVERIFY(advanceTime(2h));
        VERIFY_CONTAINS(findWidget<QLabel>("runStatus")->text(), "At most 0 queued, 6 worker-hours");
        triggerAction("Pin this run");
        triggerAction("Compare");
        auto* table = findWidget<QTableWidget>("differences");
        QVERIFY(waitUntil([&] { return table->rowCount() == 2; }));
        QCOMPARE(table->horizontalHeaderItem(5)->text(), "Worker-hours");
        QCOMPARE(table->item(0, 5)->text(), "6");
    }

    void keepsPoolOnImport()
    {
        TraceOptions options;
        options.path = "a.csv";
        for (const auto& [system, pool] : {std::pair{"hikaricp", "grow-first"}, {"none", "autoscale"}}) {
            openWindow("");
            selectChoice("system", system);
            selectChoice("pool", pool);
            typeText("min-workers", "3");
            Settings expected = getSession().getSettings();
            const Scenario imported = createImportedScenario(
                Scenario{expected}, options, std::make_shared<Trace>(), findCustomPoolValues(expected));
            expected.trace = options;
            expected.buffer = maxBufferCapacity;
            QCOMPARE(imported.settings, expected);
        }
    }
};

REGISTER_TEST(PoolControlsTest)
#include "tst_poolcontrols.moc"
