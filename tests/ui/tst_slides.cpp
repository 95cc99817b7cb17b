#include "tests/support/WindowFixture.h"
#include "ui/views/compare/CompareView.h"
#include "ui/window/ExportDialog.h"

#include <QCheckBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QXmlStreamReader>

using namespace poolscope;

class SlidesTest : public QObject, WindowFixture {
    Q_OBJECT

    struct SvgText {
        QString text;
        QString family;
        int weight = 0;
        /// In layout coordinates.
        QRectF bounds;
    };

    static QList<SvgText> renderSvgTexts(const ExportPage& page, const ExportOptions& options = {slideSize})
    {
        QXmlStreamReader svg(RenderedImage(page, ImageFormat::Svg, options).getBytes());
        QList<SvgText> texts;
        while (!svg.atEnd()) {
            if (svg.readNext() != QXmlStreamReader::StartElement || svg.name() != u"text")
                continue;
            const QXmlStreamAttributes attributes = svg.attributes();
            const int weight = attributes.value("font-weight").toInt();
            QFont font;
            font.setHintingPreference(QFont::PreferNoHinting);
            font.setPixelSize(attributes.value("font-size").toInt());
            font.setWeight(static_cast<QFont::Weight>(weight));
            const QString text = svg.readElementText();
            texts << SvgText{text, attributes.value("font-family").toString(), weight,
                             QRectF(attributes.value("x").toDouble(),
                                    attributes.value("y").toDouble() - font.pixelSize(),
                                    QFontMetricsF(font).horizontalAdvance(text), 1.2 * font.pixelSize())};
        }
        return svg.hasError() ? QList<SvgText>() : texts;
    }

    static QStringList listTexts(const QList<SvgText>& texts)
    {
        QStringList result;
        for (const SvgText& svgText : texts)
            result << svgText.text;
        return result;
    }

    /// A panel that only stores its area, in layout coordinates.
    static ExportPanel createRecordingPanel(QRectF& recordedArea)
    {
        return {"panel",
                [&recordedArea](QPainter&, const QRectF& area, const RenderStyle&) { recordedArea = area; }};
    }

private slots:
    void cleanup()
    {
        closeWindow();
        QSettings().clear();
    }

    void keepsMarkupAsText()
    {
        const QStringList lines{"<b>Fish & chips</b> %1", R"(<img src="a.png"> font-family="Sans Serif")",
                                "&amp; ]]>", "</text>"};
        QCOMPARE(listTexts(renderSvgTexts({.title = lines[0] + "\x01",
                                           .footnotes = {lines[3]},
                                           .panels = {},
                                           .caption = lines[1],
                                           .table = {{lines[2]}}})),
                 lines);
    }

    void writesResolvedFontFamilyAndWeight()
    {
        const QList<SvgText> texts = renderSvgTexts({"title", {"footnote"}, {}});
        QCOMPARE(texts.size(), 2);
        QCOMPARE(texts[0].weight, 700);
        QCOMPARE(texts[1].weight, 400);
        for (const SvgText& svgText : texts) {
            VERIFY_CONTAINS(svgText.family, "', sans-serif");
            QCOMPARE(svgText.family.count("Sans Serif"), 0);
        }
    }

    void wrapsLongTextWithoutOverlap_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::newRow("slide") << slideSize;
        QTest::newRow("preferred height") << QSize(1800, 0);
        QTest::newRow("portrait") << QSize(minImageSize, maxImageSize);
        QTest::newRow("landscape") << QSize(maxImageSize, minImageSize);
    }

    void wrapsLongTextWithoutOverlap()
    {
        QFETCH(QSize, size);
        const QString text = QString("several words ").repeated(20) + QString(200, 'W');
        QRectF panelArea;
        const QList<SvgText> texts = renderSvgTexts(
            {text, {text}, {createRecordingPanel(panelArea)}, {}, text, {{"a", "b", "c"}, {text, "1", text}}},
            {size, RenderStyle::ColorScheme::Light, TextSize::ExtraLarge});
        QCOMPARE(listTexts(texts).join("").count('W'), 5 * 200);
        QCOMPARE_GE(panelArea.height(), 260);
        for (qsizetype i = 0; i < texts.size(); ++i) {
            QCOMPARE_LE(texts[i].bounds.right(), panelArea.right() + 2);
            QCOMPARE(texts[i].bounds & panelArea, QRectF());
            for (const SvgText& other : texts.first(i))
                QCOMPARE(texts[i].bounds & other.bounds, QRectF());
        }
    }

    void scalesLayoutByTextSize()
    {
        double scale = 0;
        const ExportPanel panel{"panel", [&](QPainter& painter, const QRectF&, const RenderStyle&) {
                                    scale = painter.transform().m11();
                                }};
        for (const auto& [textSize, expectedScale] :
             {std::pair{TextSize::Normal, 1.6}, {TextSize::Large, 2.0}, {TextSize::ExtraLarge, 2.4}}) {
            const RenderedImage image({"title", {}, {panel}}, ImageFormat::Png,
                                      {slideSize, RenderStyle::ColorScheme::Light, textSize});
            QCOMPARE(image.getImage().size(), slideSize);
            QCOMPARE(scale, expectedScale);
        }
    }

    void exportsComparisonAsTable()
    {
        openWindow("seed=42 rate=40");
        triggerAction("The three remedies");
        auto* view = findWidget<CompareView>();
        QVERIFY(waitUntil([&] { return !view->createExportPage().panels.empty(); }));
        const ExportPage page = view->createExportPage();
        QCOMPARE(page.table.size(), 4);
        const QStringList texts = listTexts(renderSvgTexts(page));
        for (const QStringList& row : page.table)
            QCOMPARE_GE(texts.indexOf(row.at(1)), 0);
        // The footnotes apply to every run, so they omit the parameters that differ.
        VERIFY_CONTAINS(page.footnotes.front(), "seed=42");
        QCOMPARE(page.footnotes.front().count("max-work"), 0);
    }

    void restoresDialogChoices()
    {
        openWindow("seed=42");
        QVERIFY(advanceTime(5s));
        handleNextDialog<ExportDialog>([](ExportDialog& dialog) {
            dialog.findChild<QLineEdit*>("title")->setText("Overload");
            dialog.findChild<QPlainTextEdit*>()->setPlainText("P exceeds capacity");
            dialog.findChild<QComboBox*>("content")->setCurrentIndex(2);
            dialog.findChild<QComboBox*>("textSize")->setCurrentText("Large");
            QTest::keyClick(dialog.findChild<QComboBox*>("sizePreset"), Qt::Key_Down);
            dialog.findChild<QCheckBox*>("footnotes")->click();
            dialog.done(ExportDialog::Copy);
        });
        triggerAction("Export a picture");

        ExportPage page;
        ExportOptions options;
        handleNextDialog<ExportDialog>([&](ExportDialog& dialog) {
            page = dialog.createExportPage();
            options = dialog.getExportOptions();
            dialog.reject();
        });
        triggerAction("Export a picture");
        QCOMPARE(page.title, "Overload");
        QCOMPARE(page.caption, "P exceeds capacity");
        QCOMPARE(page.panels.size(), 1U);
        QCOMPARE(page.footnotes, QStringList());
        QCOMPARE(options.size, QSize(1600, 1200));
        QCOMPARE(options.textSize, TextSize::Large);
    }

    void ignoresInvalidStoredChoices()
    {
        QSettings().setValue("export/size", QSize(0, 100'000));
        QSettings().setValue("export/textSize", 7);
        QCOMPARE(preferences::getExportPreferences().options.size, slideSize);
        QCOMPARE(preferences::getExportPreferences().options.textSize, TextSize::Normal);
    }
};

REGISTER_TEST(SlidesTest)
#include "tst_slides.moc"
