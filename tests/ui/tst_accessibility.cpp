#include "core/io/Presets.h"
#include "core/io/ScenarioFile.h"
#include "tests/support/WindowFixture.h"

#include <QCheckBox>
#include <QLabel>
#include <QMenuBar>
#include <QSlider>
#include <QXmlStreamReader>

using namespace poolscope;

/// Tests keyboard access, accessible names, small screens and translations.
class AccessibilityTest : public QObject, WindowFixture {
    Q_OBJECT

    void switchLanguage(const QString& language)
    {
        triggerAction(language);
        QApplication::processEvents();
    }

private slots:
    void init() { openWindow("rate=32"); }
    void cleanup()
    {
        closeWindow();
        QSettings().clear();
    }

    void namesEveryControlAndAcceptsFocus()
    {
        int controlCount = 0;
        for (QWidget* widget : getWindow().findChildren<QWidget*>()) {
            const bool isInternal = qobject_cast<QComboBox*>(widget->parentWidget()) ||
                                    widget->window() != &getWindow() ||
                                    widget->objectName().startsWith("qt_");
            const bool isInput = widget->inherits("QPushButton") || widget->inherits("QSlider") ||
                                 widget->inherits("QLineEdit") || widget->inherits("QComboBox") ||
                                 widget->inherits("QCheckBox") || widget->inherits("QTableWidget") ||
                                 widget->inherits("poolscope::ChartWidget");
            if (isInternal || !isInput)
                continue;
            ++controlCount;
            const QString name = widget->accessibleName() + widget->property("text").toString().left(
                                                                widget->inherits("QAbstractButton") ? -1 : 0);
            QVERIFY2(!name.isEmpty(), widget->metaObject()->className());
            QVERIFY2(widget->focusPolicy() & Qt::TabFocus, qPrintable(name));
        }
        QCOMPARE_GT(controlCount, 60);
    }

    void pausesOnUnhandledSpaceKey()
    {
        triggerAction("Step through");
        auto* preempt = findWidget<QCheckBox>();
        preempt->setFocus();
        QTest::keyClick(getWindow().windowHandle(), Qt::Key_Space);
        QVERIFY(preempt->isChecked());
        QVERIFY(getSession().isRunning());
        findWidget<QSlider>("rate")->setFocus();
        QTest::keyClick(getWindow().windowHandle(), Qt::Key_Space);
        QVERIFY(!getSession().isRunning());
    }

    void prioritizesShortcutsOverFieldKeys()
    {
        // Fields consume Ctrl+A on every platform, as they consume Ctrl+E on X11.
        auto* field = findWidget<QLineEdit>("rate");
        field->setFocus();
        field->deselect();
        QTest::keyClick(getWindow().windowHandle(), Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(field->selectedText(), "32");
        int triggerCount = 0;
        getWindow().addAction("Count", Qt::CTRL | Qt::Key_A, &getWindow(), [&] { ++triggerCount; });
        QTest::keyClick(getWindow().windowHandle(), Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(triggerCount, 1);
    }

    void fitsSmallScreenInBothLanguages()
    {
        for (const QString language : {"简体中文", "English"}) {
            switchLanguage(language);
            // The limit leaves a margin for a title bar and a taller font.
            QCOMPARE(getWindow().minimumSizeHint().expandedTo({1280, 640}), QSize(1280, 640));
        }
    }

    void translatesWindowButNotFiles()
    {
        const QByteArray englishFile =
            serializeScenario(getSession().getRecordedScenario(), getPath("a.toml"));
        switchLanguage("简体中文");
        QCOMPARE(getWindow().menuBar()->actions().front()->text(), "文件(&F)");
        VERIFY_CONTAINS(findWidget<QLabel>("diagnosis")->text(), "过载");
        QCOMPARE(serializeScenario(getSession().getRecordedScenario(), getPath("a.toml")), englishFile);
        for (const QString& preset : getPresetPaths()) {
            const Scenario original = readScenario(preset, ClockMode::Real);
            QCOMPARE_NE(readPreset(preset).title, original.title);
            QCOMPARE_NE(readPreset(preset).notes, original.notes);
        }
    }

    void preservesPlaceholdersInTranslations()
    {
        QFile file(qEnvironmentVariable("SOURCES") + "/resources/translations/poolscope_zh_CN.ts");
        QVERIFY(file.open(QIODevice::ReadOnly));
        QString source;
        for (QXmlStreamReader xml(&file); !xml.atEnd(); xml.readNext()) {
            if (xml.isStartElement() && xml.name() == u"source")
                source = xml.readElementText();
            if (!xml.isStartElement() || xml.name() != u"translation")
                continue;
            const QString translation = xml.readElementText();
            QVERIFY2(!translation.isEmpty(), qPrintable(source));
            for (const char* placeholder : {"%1", "%2", "%3", "%4", "&", "<p>"})
                QVERIFY2(translation.count(placeholder) == source.count(placeholder),
                         qPrintable(QString("count of %1 differs: \"%2\", \"%3\"")
                                        .arg(placeholder, source, translation)));
        }
        QVERIFY(!source.isEmpty());
    }
};

REGISTER_TEST(AccessibilityTest)
#include "tst_accessibility.moc"
