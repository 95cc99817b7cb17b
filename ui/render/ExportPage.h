#pragma once

#include "core/config/Scenario.h"
#include "core/experiment/Comparison.h"
#include "ui/render/ChartData.h"

#include <QRectF>
#include <QStringList>

#include <functional>

namespace poolscope {

/// A drawing that can be painted at any size. `paint` owns a copy of its data.
struct ExportPanel {
    QString name;
    std::function<void(QPainter&, const QRectF&, const RenderStyle&)> paint;
    /// Preferred height / width when it is the only panel of a page.
    double aspectRatio = 0.45;
};

/// A self-contained image. From the top: title, caption, table, panels and footnotes. An empty part takes no
/// space, and all text is plain.
struct ExportPage {
    QString title;
    /// Lines that describe the inputs and the method.
    QStringList footnotes;
    std::vector<ExportPanel> panels;
    /// Panels that can only be exported individually.
    std::vector<ExportPanel> extraPanels{};
    QString caption{};
    /// The first row is the header.
    QList<QStringList> table{};

    /// A copy of this page that contains only `panel`.
    ExportPage copyWithPanel(const ExportPanel& panel) const;
    double computePreferredHeight(double width, const RenderStyle& style) const;
    /// Whether the text leaves every panel a readable area on a page of `size`.
    bool fitsIn(const QSizeF& size, const RenderStyle& style) const;
    void paint(QPainter& painter, const QSizeF& size, const RenderStyle& style) const;
};

std::vector<ExportPanel> createPanels(const std::vector<ChartData>& charts);
QString getPageTitle(const Scenario& scenario);
/// Footnotes: the parameters and seed, except `omittedNames`, then the timeline.
QStringList describeScenario(const Scenario& scenario, const QStringList& omittedNames = {});
/// Footnotes: the parameters common to all `cases`, then their timelines. `cases` must not be empty.
QStringList describeScenarios(const std::vector<ComparisonCase>& cases);

} // namespace poolscope
