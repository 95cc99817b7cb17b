#include "core/base/Files.h"
#include "tests/support/WindowFixture.h"
#include "ui/views/live/LiveView.h"
#include "ui/window/ExportDialog.h"

#include <QClipboard>
#include <QSpinBox>
#include <QXmlStreamReader>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace poolscope;

class ExportTest : public QObject, WindowFixture {
    Q_OBJECT

    ExportPage createExportPage() { return findWidget<LiveView>()->createExportPage(); }

private slots:
    void initTestCase()
    {
        Scenario scenario = parseScenario("seed=42 10s:rate=40");
        scenario.title = "<b>Fish & chips</b>\x01";
        openWindow(scenario);
        QVERIFY(advanceTime(25s));
    }

    void cleanupTestCase() { closeWindow(); }

    void exportsPngAtSelectedSize()
    {
        handleNextDialog<ExportDialog>([](ExportDialog& dialog) {
            dialog.findChildren<QSpinBox*>().at(0)->setValue(2400);
            dialog.findChildren<QSpinBox*>().at(1)->setValue(1500);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        acceptNextSaveDialog("picture");
        const Snapshot snapshotBeforeExport = getSession().getSnapshot();
        triggerAction("Export a picture");
        QVERIFY(waitUntil([&] { return QFile::exists(getPath("picture.png")); }));
        const QImage image(getPath("picture.png"));
        QCOMPARE(image.size(), QSize(2400, 1500));
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        for (const ColorRole colorRole :
             {ColorRole::Working, ColorRole::Buffer, ColorRole::Dropped, ColorRole::P99})
            QCOMPARE_GT(std::count(pixels, pixels + 2400 * 1500,
                                   RenderStyle(RenderStyle::ColorScheme::Light).getColor(colorRole).rgb()),
                        500);
        QCOMPARE(listMetricValues(getSession().getSnapshot().report),
                 listMetricValues(snapshotBeforeExport.report));
        QCOMPARE(getSession().getSnapshot().report, snapshotBeforeExport.report);
    }

    void exportsSelfContainedSvg()
    {
        QXmlStreamReader svg(RenderedImage(createExportPage(), ImageFormat::Svg).getBytes());
        QString text;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::Characters)
                text += svg.text();
            QCOMPARE_NE(svg.name().toString(), "image");
            QCOMPARE_NE(svg.name().toString(), "b");
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        for (const char* expectedText : {"<b>Fish & chips</b>", "seed=42", "max-work=6", "rate=40",
                                         "Items in the buffer", "dropped", "time since the start", "20 s"})
            VERIFY_CONTAINS(text, expectedText);
    }

    void exportsSinglePageVectorPdf()
    {
        const QByteArray pdf =
            RenderedImage(createExportPage().copyWithPanel(createExportPage().panels[1]), ImageFormat::Pdf)
                .getBytes();
        QCOMPARE(pdf.left(5), "%PDF-");
        QCOMPARE(pdf.count("/Count 1\n"), 1);
        QCOMPARE(pdf.count("/Subtype /Image"), 0);
    }

    void exportsSelectedFormat_data()
    {
        QTest::addColumn<QString>("displayName");
        QTest::addColumn<QByteArray>("signature");
        QTest::newRow("png") << "PNG" << QByteArray("\x89PNG");
        QTest::newRow("svg") << "SVG" << QByteArray("<?xml");
        QTest::newRow("pdf") << "PDF" << QByteArray("%PDF-");
    }

    void exportsSelectedFormat()
    {
        QFETCH(QString, displayName);
        QFETCH(QByteArray, signature);
        handleNextDialog<ExportDialog>([&](ExportDialog& dialog) {
            // Only the format combo box has this item.
            for (QComboBox* comboBox : dialog.findChildren<QComboBox*>())
                comboBox->setCurrentText(displayName);
            dialog.accept();
        });
        acceptNextSaveDialog("selected");
        triggerAction("Export a picture");
        const QString path = getPath("selected." + displayName.toLower());
        QVERIFY(waitUntil([&] { return QFile::exists(path); }));
        QCOMPARE(readFileContents(path).left(signature.size()), signature);
    }

    void selectsFormatBySuffix()
    {
        QCOMPARE(getImageFormat("a.png.PDF"), ImageFormat::Pdf);
        VERIFY_CONTAINS(captureErrorMessage([] { getImageFormat("a.gif"); }),
                        "must end in .png, .svg or .pdf");
    }

    void copiesImageToClipboard()
    {
        preferences::setExportPreferences({});
        triggerAction("Copy the picture");
        QCOMPARE(QGuiApplication::clipboard()->image().size(), slideSize);
    }

    void exportsEverySampleAsCsv()
    {
        acceptNextSaveDialog("series.csv");
        triggerAction("Export the data");
        QVERIFY(waitUntil([&] { return QFile::exists(getPath("series.csv")); }));
        QCOMPARE(readFileContents(getPath("series.csv")).count('\n'),
                 std::ssize(getSession().getTimeSeries().getSamples()) + 1);
    }

    void preservesFileOnWriteFailure()
    {
        VERIFY_CONTAINS(captureErrorMessage([&] { writeFile(getPath("missing/a.png"), "x"); }),
                        "missing/a.png: No such file");
#ifdef Q_OS_UNIX
        // RLIMIT_FSIZE simulates a full disk. The sizes are below and above that of Qt's write buffer.
        writeFile(getPath("kept.csv"), "old");
        rlimit originalLimit{};
        getrlimit(RLIMIT_FSIZE, &originalLimit);
        const rlimit loweredLimit{100, originalLimit.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        for (const int size : {1000, 1'000'000}) {
            setrlimit(RLIMIT_FSIZE, &loweredLimit);
            const QString error =
                captureErrorMessage([&] { writeFile(getPath("kept.csv"), QByteArray(size, 'x')); });
            setrlimit(RLIMIT_FSIZE, &originalLimit);
            VERIFY_CONTAINS(error, "kept.csv: File too large");
            QCOMPARE(readFileContents(getPath("kept.csv")), "old");
            QCOMPARE(QDir(getPath("")).entryList({"kept*"}).size(), 1);
        }
#endif
    }
};

REGISTER_TEST(ExportTest)
#include "tst_export.moc"
