#include "tests/support/WindowFixture.h"
#include "ui/session/Preferences.h"

using namespace poolscope;

class PreferencesTest : public QObject, WindowFixture {
    Q_OBJECT

private slots:
    /// The window sets the application name, which determines the path of the settings file.
    void initTestCase()
    {
        openWindow("");
        closeWindow();
    }

    void init() { QSettings().clear(); }

    /// Settings files of earlier versions use these keys and representations.
    void usesStableKeys()
    {
        preferences::setTheme(Theme::Dark);
        preferences::setLanguage(Language::English);
        preferences::setWindowGeometry("bytes");
        preferences::setMoreSettingsExpanded(true);
        preferences::setChartSpanIndex(3);
        preferences::setLastDirectory("/data");
        preferences::addRecentFile("/data/a.toml");
        preferences::setLastSettings(parseScenario("rate=33").settings);

        const QSettings store;
        QCOMPARE(store.value("theme").toInt(), 2);
        QCOMPARE(store.value("language").toInt(), 1);
        QCOMPARE(store.value("geometry").toByteArray(), "bytes");
        QCOMPARE(store.value("moreSettings").toString(), "true");
        QCOMPARE(store.value("span").toInt(), 3);
        QCOMPARE(store.value("folder").toString(), "/data");
        QCOMPARE(store.value("recent").toStringList(), QStringList{"/data/a.toml"});
        QCOMPARE(store.value("parameters/rate").toString(), "33");
        QCOMPARE(preferences::getTheme(), Theme::Dark);
        QCOMPARE(preferences::getLanguage(), Language::English);
        QCOMPARE(preferences::getChartSpanIndex(8), 3UZ);
        QCOMPARE(preferences::getLastSettings().rate, 33.0);
    }

    void readsInvalidValuesAsDefaults()
    {
        for (const char* value : {"-7", "8", "dark"}) {
            for (const char* key : {"theme", "language", "span"})
                QSettings().setValue(key, value);
            QCOMPARE(preferences::getTheme(), Theme::System);
            QCOMPARE(preferences::getLanguage(), Language::System);
            QCOMPARE(preferences::getChartSpanIndex(8), 1UZ);
        }
    }

    void limitsAndDeduplicatesRecentFiles()
    {
        for (const char* path : {"/1", "/2", "/3", "/4", "/5", "/6", "/7", "/8", "/9", "", "/5"})
            preferences::addRecentFile(path);
        QCOMPARE(preferences::getRecentFiles().join(' '), "/5 /9 /8 /7 /6 /4 /3 /2");
    }
};

REGISTER_TEST(PreferencesTest)
#include "tst_preferences.moc"
