#include "ui/views/live/LiveView.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/report/TimeSeriesCsv.h"
#include "ui/render/RunCharts.h"
#include "ui/session/Preferences.h"
#include "ui/views/live/ActivityTimeline.h"
#include "ui/views/live/ClassViews.h"
#include "ui/views/live/DiagnosisBar.h"
#include "ui/views/live/PoolDiagram.h"
#include "ui/widgets/Canvas.h"
#include "ui/widgets/Tables.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QSplitter>
#include <QStackedLayout>
#include <QTabBar>

namespace poolscope {
namespace {

constexpr const auto& spans = TimeCharts::spans;
constexpr int classTabIndex = 2;

std::optional<Duration> getPreferredSpan()
{
    return spans.at(preferences::getChartSpanIndex(spans.size()));
}

} // namespace

LiveView::LiveView(Session& session)
    : session_(session), diagnosisBar_(new DiagnosisBar(session)), diagram_(new DiagramWidget(session)),
      charts_(new TimeCharts([&session](const TimeRange& range, int columns) {
          return createRunCharts(session.getSnapshot(), session.getTimeSeries(), range, columns,
                                 session.getPinnedRun().getTimeSeries());
      })),
      classTable_(createTable({})), tabs_(new QTabBar), splitter_(new QSplitter(Qt::Vertical)),
      spanComboBox_(new QComboBox),
      followButton_(createButton({}, this, [this] { charts_->followEnd(charts_->getSpan()); }))
{
    for (std::size_t i = 0; i < spans.size(); ++i)
        spanComboBox_->addItem({});
    spanComboBox_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(spanComboBox_, &QComboBox::activated, this, [this](int index) {
        preferences::setChartSpanIndex(index);
        charts_->followEnd(spans.at(index));
    });

    lanesCanvas_ = new Canvas({}, [this](QPainter& painter, const QRectF& area, const RenderStyle& style) {
        paintLanes(painter, area, style, activityHistory_, charts_->getRange(), session_.getSnapshot());
    });
    lanesCanvas_->setObjectName("lanes");
    auto* pages = new QStackedLayout;
    classTable_->setObjectName("classFigures");
    tabs_->addTab({});
    tabs_->addTab({});
    retranslate();
    connect(tabs_, &QTabBar::currentChanged, this, [this, pages](int index) {
        setMaximizedPanel(nullptr);
        pages->setCurrentIndex(index);
        updateFrame();
        updateFigures();
    });

    auto* historyPane = new QWidget;
    auto* historyColumn = new QVBoxLayout(historyPane);
    historyColumn->setContentsMargins({});
    historyColumn->setSpacing(4);
    historyColumn->addLayout(createRow({tabs_, nullptr, followButton_, spanComboBox_}));
    historyColumn->addLayout(pages, 1);
    pages->addWidget(charts_);
    pages->addWidget(lanesCanvas_);
    pages->addWidget(classTable_);

    splitter_->addWidget(diagram_);
    splitter_->addWidget(historyPane);
    splitter_->setChildrenCollapsible(false);
    splitter_->setHandleWidth(7);
    // Sizes above the available height are scaled in proportion.
    const int diagramPercent = preferences::getDiagramHeightPercent();
    splitter_->setSizes({100 * diagramPercent, 100 * (100 - diagramPercent)});
    connect(splitter_, &QSplitter::splitterMoved, this, [this](int position) {
        preferences::setDiagramHeightPercent(100 * position / splitter_->height());
    });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 6, 0, 0);
    column->setSpacing(6);
    column->addWidget(diagnosisBar_);
    column->addWidget(splitter_, 1);

    updatePanels();

    // Values that change in every frame are unreadable.
    connect(&session, &Session::frameReady, this, [this] {
        if (figureTimer_.hasExpired(400) || !session_.isRunning())
            updateFigures();
    });
    for (const auto signal : {&Session::settingsChanged, &Session::started})
        connect(&session, signal, this, &LiveView::updateFigures);
    connect(charts_, &TimeCharts::chartCountChanged, this, &LiveView::updatePanels);
    connect(charts_, &TimeCharts::rangeChanged, this, &LiveView::updateRangeControls);
    connect(&session, &Session::frameReady, this, &LiveView::updateFrame);
    connect(&session, &Session::skipStarted, charts_, &TimeCharts::widenSpan);
    connect(&session.getPinnedRun(), &PinnedRun::changed, this, &LiveView::updateFrame);
    connect(&session, &Session::stateChanged, this, &LiveView::fitSpanToSpeed);
    connect(&session, &Session::started, this, &LiveView::fitSpanToSpeed);
    charts_->followEnd(getPreferredSpan());
    fitSpanToSpeed();
    updateFigures();
}

void LiveView::copyState(const ExportableView& source)
{
    const auto& view = static_cast<const LiveView&>(source);
    activityHistory_ = view.activityHistory_;
    tabs_->setCurrentIndex(view.tabs_->currentIndex());
    charts_->followEnd(view.charts_->getSpan());
    setMaximizedPanel(panels_.value(view.panels_.indexOf(view.maximizedPanel_)));
}

ExportPage LiveView::createExportPage() const
{
    const Scenario& scenario = session_.getScenario();
    const Snapshot& snapshot = session_.getSnapshot();
    const ExportPanel diagram{diagram_->accessibleName(),
                              [scene = diagram_->getScene(), snapshot](QPainter& painter, const QRectF& area,
                                                                       const RenderStyle& style) {
                                  paintDiagram(painter, area, style, scene, snapshot);
                              },
                              0.22};
    const ExportPanel lanes{lanesCanvas_->accessibleName(),
                            [history = activityHistory_, range = charts_->getRange(),
                             snapshot](QPainter& painter, const QRectF& area, const RenderStyle& style) {
                                paintLanes(painter, area, style, history, range, snapshot);
                            }};
    const bool showsLanes = lanesCanvas_->isVisible();
    ExportPage page = createRunPage(
        scenario, snapshot, showsLanes ? std::vector{lanes} : createPanels(charts_->getChartsForExport()));
    page.extraPanels = showsLanes ? std::vector{diagram} : std::vector{diagram, lanes};
    return page;
}

std::function<QByteArray()> LiveView::createCsvWriter() const
{
    return [timeSeries = session_.getTimeSeries()] { return toCsv(timeSeries); };
}

void LiveView::showEvent(QShowEvent* /*event*/)
{
    updateFrame();
}

void LiveView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::LanguageChange) {
        retranslate();
        updateFrame();
        updateFigures();
    }
}

bool LiveView::eventFilter(QObject* object, QEvent* event)
{
    if (event->type() == QEvent::MouseButtonDblClick) {
        const auto* mouseEvent = static_cast<QMouseEvent*>(event);
        const auto* chart = qobject_cast<ChartWidget*>(object);
        // Two clicks on a legend entry toggle its series twice.
        const bool isOnLegend =
            chart && chart->getRenderer().getLegend().findSeriesAt(mouseEvent->position());
        if (mouseEvent->button() == Qt::LeftButton && !isOnLegend) {
            setMaximizedPanel(maximizedPanel_ ? nullptr : static_cast<QWidget*>(object));
            updateFrame();
            return true;
        }
    }
    if (object == lanesCanvas_)
        handleLaneInput(*event);
    return false;
}

void LiveView::retranslate()
{
    for (int i = 0; const auto& span : spans)
        spanComboBox_->setItemText(i++, TimeCharts::formatSpan(span));
    spanComboBox_->setPlaceholderText(Tr::tr("Zoomed"));
    spanComboBox_->setAccessibleName(Tr::tr("Time shown"));
    spanComboBox_->setToolTip(Tr::tr("Scroll over a chart to zoom, and drag it to look back."));
    followButton_->setText(Tr::tr("Back to now"));
    diagram_->setAccessibleName(Tr::tr("Diagram"));
    lanesCanvas_->setAccessibleName(Tr::tr("Lanes"));
    tabs_->setAccessibleName(Tr::tr("Charts or lanes"));
    tabs_->setTabText(0, Tr::tr("Charts"));
    tabs_->setTabText(1, lanesCanvas_->accessibleName());
    classTable_->setAccessibleName(Tr::tr("Classes"));
    tabs_->setTabText(classTabIndex, classTable_->accessibleName());
    tabs_->setToolTip(Tr::tr("Double-click the diagram or a chart to maximise it, and again to restore it."));
}

void LiveView::setMaximizedPanel(QWidget* panel)
{
    maximizedPanel_ = panel;
    diagram_->setVisible(!panel || panel == diagram_);
    splitter_->widget(1)->setVisible(panel != diagram_);
    for (ChartWidget* chart : charts_->getChartWidgets())
        chart->setVisible(!panel || panel == chart);
}

/// The lanes share the range of the charts, and zoom and pan it in the same way.
void LiveView::handleLaneInput(QEvent& event)
{
    if (!event.isSinglePointEvent())
        return;
    const auto& pointEvent = static_cast<QSinglePointEvent&>(event);
    const QRectF plotArea = getLanePlotArea(lanesCanvas_->rect(), lanesCanvas_->fontInfo().pixelSize());
    const double position = (pointEvent.position().x() - plotArea.left()) / plotArea.width();
    if (event.type() == QEvent::Wheel) {
        if (const int angle = static_cast<QWheelEvent&>(event).angleDelta().y(); angle != 0)
            charts_->zoom(std::pow(0.8, angle / 120.0), std::clamp(position, 0.0, 1.0));
    } else if (event.type() == QEvent::MouseMove && pointEvent.buttons().testFlag(Qt::LeftButton)) {
        charts_->pan(laneDragPosition_ - position);
    }
    laneDragPosition_ = position;
}

void LiveView::updateFrame()
{
    activityHistory_.append(session_.getSnapshot());
    if (isVisible() && maximizedPanel_ != diagram_)
        charts_->advanceTo(session_.getSnapshot().now);
    lanesCanvas_->update();
}

/// Updates all figures from one snapshot, so that they agree.
void LiveView::updateFigures()
{
    figureTimer_.start();
    diagnosisBar_->updateDisplay();
    diagram_->updateFigures();
    const bool hasClasses = !session_.getSnapshot().recent.classes.empty();
    if (!hasClasses && tabs_->currentIndex() == classTabIndex)
        tabs_->setCurrentIndex(0);
    if (!hasClasses)
        tabs_->removeTab(classTabIndex);
    else if (tabs_->count() == classTabIndex)
        tabs_->addTab(classTable_->accessibleName());
    if (tabs_->currentIndex() == classTabIndex)
        updateClassTable(*classTable_, session_.getSnapshot().report);
}

void LiveView::updatePanels()
{
    panels_ = {diagram_, lanesCanvas_};
    for (ChartWidget* chart : charts_->getChartWidgets())
        panels_ << chart;
    for (QWidget* panel : panels_)
        panel->installEventFilter(this);
    setMaximizedPanel(panels_.contains(maximizedPanel_) ? maximizedPanel_ : nullptr);
}

void LiveView::updateRangeControls()
{
    const auto* const match = std::ranges::find(spans, charts_->getSpan());
    spanComboBox_->setCurrentIndex(match == spans.end() ? -1 : static_cast<int>(match - spans.begin()));
    followButton_->setVisible(!charts_->isFollowing());
    lanesCanvas_->update();
}

/// Widens the span at high speeds, so that it covers at least 3 s of wall-clock time.
void LiveView::fitSpanToSpeed()
{
    const double speed = session_.getSettings().clock == ClockMode::Virtual ? session_.getSpeed() : 1;
    if (std::exchange(speed_, speed) == speed)
        return;
    const std::optional<Duration> preferred = getPreferredSpan();
    charts_->followEnd(*std::ranges::find_if(spans, [&](const std::optional<Duration>& span) {
        return !span || (preferred && span >= preferred && toSeconds(*span) >= 3 * speed);
    }));
}

} // namespace poolscope
