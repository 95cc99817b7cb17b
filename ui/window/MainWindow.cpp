#include "ui/window/MainWindow.h"

#include "core/base/Tr.h"
#include "ui/session/Preferences.h"
#include "ui/views/compare/CompareView.h"
#include "ui/views/live/LiveView.h"
#include "ui/views/sizing/SizeView.h"
#include "ui/views/stepper/StepperView.h"
#include "ui/views/timeline/TimelineView.h"
#include "ui/views/trace/TraceView.h"
#include "ui/widgets/ChartWidget.h"
#include "ui/widgets/Dialogs.h"
#include "ui/window/ActionIcon.h"
#include "ui/window/ControlPanel.h"
#include "ui/window/DocumentController.h"
#include "ui/window/Exporter.h"
#include "ui/window/PausedBadge.h"
#include "ui/window/PlaybackToolBar.h"
#include "ui/window/PresetMenu.h"
#include "ui/window/RunStatusLabel.h"
#include "ui/window/ShortcutOverrideFilter.h"
#include "ui/window/Theme.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QHBoxLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace poolscope {
namespace {

/// Adds a submenu with one exclusive action for each value of `Enum`. `labels` is in the order of the values.
template <class Enum>
void addPreferenceMenu(QMenu& menu, const QString& title, const QStringList& labels, Enum (*getValue)(),
                       const std::function<void(Enum)>& handleChange)
{
    QMenu* submenu = menu.addMenu(title);
    auto* group = new QActionGroup(submenu);
    for (int i = 0; i < labels.size(); ++i) {
        const auto value = static_cast<Enum>(i);
        QAction* action = submenu->addAction(labels[i], submenu, [=] {
            if (value != getValue())
                handleChange(value);
        });
        action->setCheckable(true);
        action->setChecked(value == getValue());
        group->addAction(action);
    }
}

void addMenuButton(QToolBar& toolBar, const QString& text, QMenu* menu, const QIcon& icon = {})
{
    auto* button = new QToolButton;
    button->setIcon(icon);
    button->setToolButtonStyle(icon.isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    button->setText(text + " ");
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    toolBar.addWidget(button);
}

void addIconButton(QToolBar& toolBar, QAction* action)
{
    action->setPriority(QAction::LowPriority);
    toolBar.addAction(action);
}

} // namespace

MainWindow::MainWindow(Session& session, bool isPresenting)
    : session_(session), controlPanel_(new ControlPanel(session)), views_(new QTabWidget),
      exporter_(new Exporter(session, this)), document_(new DocumentController(session, *this))
{
    new ShortcutOverrideFilter(*this);
    auto* centralWidget = new QWidget;
    auto* row = new QHBoxLayout(centralWidget);
    row->setContentsMargins(0, 0, 8, 0);
    row->setSpacing(6);
    row->addWidget(controlPanel_);
    row->addWidget(views_, 1);
    setCentralWidget(centralWidget);
    views_->setDocumentMode(true);
    views_->setCornerWidget(new PausedBadge(session, views_));
    views_->tabBar()->setAccessibleName(Tr::tr("Views"));
    views_->addTab(new LiveView(session), Tr::tr("Live"));
    views_->addTab(new TimelineView(session), Tr::tr("Timeline"));
    views_->addTab(new StepperView(session), Tr::tr("Step through"));
    views_->addTab(new SizeView(session), Tr::tr("Size"));
    auto* compareView = new CompareView(session);
    views_->addTab(compareView, Tr::tr("Compare"));
    views_->addTab(new TraceView(session), Tr::tr("Trace"));

    QMenu* fileMenu = menuBar()->addMenu(Tr::tr("&File"));
    document_->addFileActions(*fileMenu);
    fileMenu->addSeparator();
    auto* exportMenu = new QMenu(this);
    addExportActions(*exportMenu);
    fileMenu->addActions(exportMenu->actions());
    fileMenu->addSeparator();
    fileMenu->addAction(Tr::tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu* editMenu = menuBar()->addMenu(Tr::tr("&Edit"));
    document_->addEditActions(*editMenu);

    QMenu* runMenu = menuBar()->addMenu(Tr::tr("&Run"));
    auto* playbackToolBar = new PlaybackToolBar(session, *runMenu);
    addCompareActions(*runMenu, *compareView);
    addToolBar(playbackToolBar);
    playbackToolBar->addSeparator();
    auto* presetMenu = new PresetMenu(session, *document_, this);
    menuBar()->addMenu(presetMenu);
    addIconButton(*playbackToolBar, presetMenu->getPreviousAction());
    addMenuButton(*playbackToolBar, Tr::tr("Presets"), presetMenu);
    addIconButton(*playbackToolBar, presetMenu->getNextAction());
    playbackToolBar->addSeparator();
    for (QAction* action : editMenu->actions())
        addIconButton(*playbackToolBar, action);
    playbackToolBar->addSeparator();
    addMenuButton(*playbackToolBar, Tr::tr("Export"), exportMenu, getActionIcon("export"));
    addViewMenu(isPresenting);
    addIconButton(*playbackToolBar, presentationAction_);
    // With presentation text, the last buttons would move into the overflow menu.
    playbackToolBar->setFont(getScaledFont(1));
    addHelpMenu();
    statusBar()->addWidget(new RunStatusLabel(session), 1);
    statusBar()->setSizeGripEnabled(false);

    connect(&session, &Session::stateChanged, this, [this] {
        if (session_.getSnapshot().state == Snapshot::State::Failed)
            showError(this, session_.getSnapshot().errorMessage);
    });
    // The size of the window frame is unknown until the window is shown.
    constexpr QSize estimatedFrameSize(8, 40);
    if (!restoreGeometry(preferences::getWindowGeometry()))
        resize(QSize(1400, 900).boundedTo(screen()->availableSize() - estimatedFrameSize));
    setAcceptDrops(true);
    views_->setFocus();
}

void MainWindow::copyViewStates(const MainWindow& source)
{
    for (int i = 0; i < views_->count(); ++i)
        static_cast<ExportableView*>(views_->widget(i))
            ->copyState(*static_cast<const ExportableView*>(source.views_->widget(i)));
    views_->setCurrentIndex(source.views_->currentIndex());
}

bool MainWindow::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        session_.setObserved(event->type() == QEvent::Show);
    if (event->type() == ChartExportEvent::eventType)
        exporter_->exportChart(static_cast<const ChartExportEvent&>(*event),
                               getCurrentView().createExportPage());
    return QMainWindow::event(event);
}

/// Space is not a QShortcut, which would intercept the key before the focused button or list.
void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space)
        session_.setPaused(session_.isRunning());
    else if (event->key() == Qt::Key_Escape)
        controlPanel_->clearErrors();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    preferences::setWindowGeometry(saveGeometry());
    event->setAccepted(document_->confirmClose());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        paths << url.toLocalFile();
    // Deferred: a modal dialog inside the drop event would block the drag source application.
    QTimer::singleShot(0, this, [this, paths] { document_->openDroppedFiles(paths); });
    event->acceptProposedAction();
}

void MainWindow::addExportActions(QMenu& menu)
{
    const auto withExportPage = [this](auto action) {
        return [this, action] {
            if (const ExportPage page = getCurrentView().createExportPage(); !page.panels.empty())
                action(page);
            else
                statusBar()->showMessage(Tr::tr("This view has no picture to export."), 5000);
        };
    };
    menu.addAction(Tr::tr("&Export a picture…"), Qt::CTRL | Qt::Key_E, this,
                   withExportPage([this](const ExportPage& page) { exporter_->exportImage(page); }));
    menu.addAction(Tr::tr("&Copy the picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                   withExportPage([this](const ExportPage& page) { exporter_->copyImage(page); }));
    menu.addAction(Tr::tr("Export the &data as CSV…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this, [this] {
        if (auto csvWriter = getCurrentView().createCsvWriter())
            exporter_->exportCsv(std::move(csvWriter));
        else
            statusBar()->showMessage(Tr::tr("This view has no data to export."), 5000);
    });
}

void MainWindow::addCompareActions(QMenu& menu, CompareView& view)
{
    menu.addSeparator();
    menu.addAction(Tr::tr("P&in this run"), Qt::CTRL | Qt::Key_D, this, [this, &view] {
        view.pinScenario();
        statusBar()->showMessage(Tr::tr("Pinned. Change something: the pinned run stays faint on the charts, "
                                        "and Compare has the figures."),
                                 5000);
    });
    menu.addAction(Tr::tr("The three re&medies"), Qt::CTRL | Qt::Key_M, this, [this, &view] {
        view.compareRemedies();
        views_->setCurrentWidget(&view);
    });
}

void MainWindow::addViewMenu(bool isPresenting)
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&View"));
    for (int i = 0; i < views_->count(); ++i)
        menu->addAction(views_->tabText(i), Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + i), this,
                        [this, i] { views_->setCurrentIndex(i); });
    // The Trace view is the last one, and is offered only while there is a trace.
    const auto updateTraceTab = [this, action = menu->actions().back(), index = views_->count() - 1] {
        const bool hasTrace = session_.getScenario().trace != nullptr;
        if (!hasTrace && views_->currentIndex() == index)
            views_->setCurrentIndex(0);
        views_->setTabVisible(index, hasTrace);
        action->setVisible(hasTrace);
    };
    connect(&session_, &Session::started, this, updateTraceTab);
    updateTraceTab();
    menu->addSeparator();
    addPreferenceMenu<Theme>(*menu, Tr::tr("&Theme"),
                             {Tr::tr("As the system"), Tr::tr("Light"), Tr::tr("Dark")},
                             &preferences::getTheme, [](Theme theme) {
                                 preferences::setTheme(theme);
                                 applyTheme(theme);
                             });
    addPreferenceMenu<Language>(*menu, Tr::tr("&Language"), {Tr::tr("As the system"), "English", "简体中文"},
                                &preferences::getLanguage, [this](Language language) {
                                    preferences::setLanguage(language);
                                    emit languageChanged();
                                });
    presentationAction_ = menu->addAction(getActionIcon("present"), Tr::tr("&Presentation mode"), Qt::Key_F5,
                                          this, &MainWindow::presentationModeToggled);
    presentationAction_->setCheckable(true);
    presentationAction_->setChecked(isPresenting);
    menu->addAction(Tr::tr("&Full screen"), Qt::Key_F11, this,
                    [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(Tr::tr("&Help"));
    menu->addAction(Tr::tr("&How to read the window"), QKeySequence::HelpContents, this, [this] {
        QMessageBox::about(
            this, Tr::tr("How to read the window"),
            Tr::tr("<p>A producer makes P <b>items</b> a second, which queue in the <b>buffer</b>. One "
                   "consumer finishes C a second, so it takes P/C of them to keep up.</p>"
                   "<p>A consumer is <b>waiting</b> for an item, <b>blocked</b> with an item but no work "
                   "permit, or <b>working</b>.</p>"
                   "<p>An item is <b>completed</b> in time, <b>late</b> if its work ends after the TTL, "
                   "<b>expired</b> if it reaches the TTL before work begins, or <b>dropped</b> at a full "
                   "buffer.</p>"
                   "<p>Lines are means and bands are extremes. Click a legend entry to hide its line, "
                   "scroll to zoom and drag to look back. With the focus on a chart, use 1 to 9, + and −, "
                   "the arrow keys, and comma and full stop for the crosshair.</p>"));
    });
    menu->addAction(Tr::tr("&About Poolscope"), this, [this] {
        QMessageBox::about(
            this, Tr::tr("About Poolscope"),
            Tr::tr(
                "<p><b>Poolscope %1</b> shows a bounded consumer pool at work.</p><p>Its sources are under "
                "the MIT licence. It uses Qt Charts, which is under the GPL-3.0 or a commercial licence.</p>")
                .arg(POOLSCOPE_VERSION));
    });
}

ExportableView& MainWindow::getCurrentView() const
{
    return *static_cast<ExportableView*>(views_->currentWidget());
}

} // namespace poolscope
