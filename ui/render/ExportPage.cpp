#include "ui/render/ExportPage.h"

#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "core/config/Parameter.h"
#include "ui/render/ChartRenderer.h"
#include "ui/render/TextLayout.h"

#include <QFileInfo>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

constexpr double pageMargin = 24;
constexpr double pageSpacing = 10;
constexpr QSizeF minGridCellSize(300, 150);
constexpr double minSinglePanelHeight = 270;

QFont scaleFont(QFont font, double factor)
{
    font.setPixelSize(qRound(font.pixelSize() * factor));
    return font;
}

double addPageSpacing(double height)
{
    return height > 0 ? height + pageSpacing : 0;
}

/// The text of a page, wrapped to its width, and the dimensions of its grid of panels.
struct PageLayout {
    PageLayout(const ExportPage& page, double pageWidth, const RenderStyle& style)
        : width(pageWidth - 2 * pageMargin), title(page.title, scaleFont(style.bold, 1.75), width),
          caption(page.caption, scaleFont(style.font, 1.1), width), table(page.table, style, width),
          footnotes(page.footnotes.join('\n'), scaleFont(style.font, 0.85), width),
          panelCount(static_cast<int>(page.panels.size())),
          columnCount(panelCount == 4 ? 2 : std::clamp(panelCount, 1, 3)),
          rowCount((panelCount + columnCount - 1) / columnCount)
    {
    }

    /// The height of everything but the panels.
    double computeFixedHeight() const
    {
        return 2 * pageMargin + addPageSpacing(title.getHeight()) + addPageSpacing(caption.getHeight()) +
               addPageSpacing(table.getHeight()) + addPageSpacing(footnotes.getHeight());
    }

    double computeMinGridHeight() const
    {
        return panelCount == 1 ? minSinglePanelHeight : rowCount * minGridCellSize.height();
    }

    double width;
    TextBlock title;
    TextBlock caption;
    TableBlock table;
    TextBlock footnotes;
    int panelCount;
    int columnCount;
    int rowCount;
};

} // namespace

ExportPage ExportPage::copyWithPanel(const ExportPanel& panel) const
{
    return {title, footnotes, {panel}, {}, caption, table};
}

double ExportPage::computePreferredHeight(double width, const RenderStyle& style) const
{
    const PageLayout layout(*this, width, style);
    const double aspectRatio = panels.size() == 1     ? panels.front().aspectRatio
                               : layout.rowCount == 1 ? 0.35
                                                      : 0.25 * layout.rowCount;
    return std::ceil(layout.computeFixedHeight() +
                     std::max(aspectRatio * width, layout.computeMinGridHeight()));
}

bool ExportPage::fitsIn(const QSizeF& size, const RenderStyle& style) const
{
    const PageLayout layout(*this, size.width(), style);
    return layout.width >= layout.columnCount * minGridCellSize.width() &&
           size.height() >= layout.computeFixedHeight() + layout.computeMinGridHeight();
}

void ExportPage::paint(QPainter& painter, const QSizeF& size, const RenderStyle& style) const
{
    const PageLayout layout(*this, size.width(), style);
    painter.fillRect(QRectF({}, size), style.background);
    QPointF position(pageMargin, pageMargin);
    for (const TextBlock* block : {&layout.title, &layout.caption}) {
        block->paint(painter, position, style.text);
        position.ry() += addPageSpacing(block->getHeight());
    }
    layout.table.paint(painter, position, style);
    position.ry() += addPageSpacing(layout.table.getHeight());
    layout.footnotes.paint(painter, {pageMargin, size.height() - pageMargin - layout.footnotes.getHeight()},
                           style.secondaryText);

    const double gridHeight = size.height() - layout.computeFixedHeight();
    for (int i = 0; i < layout.panelCount; ++i) {
        const int row = i / layout.columnCount;
        // The panels of an incomplete last row share its full width.
        const int cellCount = std::min(layout.columnCount, layout.panelCount - row * layout.columnCount);
        const QSizeF pitch((layout.width + pageSpacing) / cellCount,
                           (gridHeight + pageSpacing) / layout.rowCount);
        const QRectF cell(position + QPointF(pitch.width() * (i % layout.columnCount), pitch.height() * row),
                          pitch - QSizeF(pageSpacing, pageSpacing));
        painter.save();
        panels[i].paint(painter, cell.toRect(), style);
        painter.restore();
    }
}

std::vector<ExportPanel> createPanels(const std::vector<ChartData>& charts)
{
    std::vector<ExportPanel> panels;
    panels.reserve(charts.size());
    for (const ChartData& chart : charts) {
        panels.push_back(
            {chart.title, [chart](QPainter& painter, const QRectF& area, const RenderStyle& style) {
                 ChartRenderer renderer;
                 renderer.setChart(chart, area, style);
                 renderer.paint(painter, area);
             }});
    }
    return panels;
}

QString getPageTitle(const Scenario& scenario)
{
    return scenario.title.isEmpty() ? Tr::tr("A bounded consumer pool")
                                    : replaceControlCharacters(scenario.title);
}

QStringList describeScenario(const Scenario& scenario, const QStringList& omittedNames)
{
    static const QStringList requiredNames{"rate",     "max-wait", "max-work", "work",  "buffer",
                                           "overflow", "ttl",      "arrivals", "clock", "seed"};
    constexpr qsizetype maxEventCount = 40;

    Settings settings = scenario.settings;
    settings.trace.path = QFileInfo(settings.trace.path).fileName();
    QStringList values;
    for (const Parameter& parameter : getParameters()) {
        if (!omittedNames.contains(parameter.name) && parameter.appliesTo(settings.pool) &&
            !scenario.isSuppliedByTrace(parameter.name) &&
            (requiredNames.contains(parameter.name) ||
             parameter.serialize(settings) != parameter.serialize({})))
            values << parameter.name + "=" + replaceControlCharacters(parameter.summarize(settings)).left(80);
    }
    QStringList lines{Tr::tr("Parameters: %1").arg(values.join(",  "))};

    QStringList events;
    const qsizetype omittedEventCount = std::max<qsizetype>(0, scenario.timeline.size() - maxEventCount);
    if (omittedEventCount > 0)
        events << Tr::tr("%1 earlier ones").arg(formatInteger(omittedEventCount));
    for (const TimelineEvent& event : scenario.timeline.mid(omittedEventCount))
        events << formatElapsedTime(event.time, 1) +
                      (event.length > 0ns ? ".." + formatElapsedTime(event.getEndTime(), 1) : "") +
                      QChar(QChar::Nbsp) + event.name + "=" + event.value;
    if (!events.isEmpty())
        lines << Tr::tr("Changes: %1").arg(events.join(",  "));
    return lines;
}

QStringList describeScenarios(const std::vector<ComparisonCase>& cases)
{
    const Scenario& first = cases.front().scenario;
    QStringList differingNames;
    bool hasCommonTimeline = true;
    for (const ComparisonCase& other : cases) {
        hasCommonTimeline = hasCommonTimeline && other.scenario.timeline == first.timeline;
        for (const Parameter& parameter : getParameters()) {
            if (parameter.serialize(other.scenario.settings) != parameter.serialize(first.settings))
                differingNames << parameter.name;
        }
    }
    QStringList lines = describeScenario(first, differingNames);
    if (hasCommonTimeline)
        return lines;
    lines.resize(1);
    for (const ComparisonCase& other : cases) {
        for (const QString& changes : describeScenario(other.scenario).mid(1))
            lines << other.name + " — " + changes;
    }
    return lines;
}

} // namespace poolscope
