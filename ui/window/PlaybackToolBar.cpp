#include "ui/window/PlaybackToolBar.h"

#include "core/base/Error.h"
#include "core/base/Formatting.h"
#include "core/base/StringUtils.h"
#include "core/base/Tr.h"
#include "ui/widgets/Dialogs.h"
#include "ui/window/ActionIcon.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QProgressBar>
#include <QRegularExpression>

namespace poolscope {
namespace {

/// Chinese labels append the mnemonic in parentheses. The menu item shows it and the tool button does not.
void setLabel(QAction& action, const QString& text)
{
    static const QRegularExpression mnemonicPattern(R"(\(&.\)|&)");
    action.setText(text);
    action.setIconText(QString(text).remove(mnemonicPattern));
}

constexpr std::array speeds{
    0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 1000.0, 10000.0, Engine::fullSpeed};

} // namespace

PlaybackToolBar::PlaybackToolBar(Session& session, QMenu& menu)
    : session_(session), menu_(menu),
      pauseAction_(addPlaybackAction("pause", Tr::tr("&Pause"), Qt::CTRL | Qt::Key_P,
                                     Tr::tr("Freeze time, work in progress included."),
                                     [this] { session_.setPaused(session_.isRunning()); })),
      clockComboBox_(new QComboBox), speedComboBox_(new QComboBox), skipDurationComboBox_(new QComboBox),
      skipProgressBar_(new QProgressBar)
{
    setObjectName("transport");
    setWindowTitle(Tr::tr("Run controls"));
    setMovable(false);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({16, 16});
    toggleViewAction()->setVisible(false);

    widgetForAction(pauseAction_)->setMinimumWidth(fontInfo().pixelSize() * 7);
    addPlaybackAction("reset", Tr::tr("&Reset"), Qt::CTRL | Qt::Key_R,
                      Tr::tr("Start again with the controls as they stand."), [this] { session_.reset(); });
    removeAction(addPlaybackAction("resume", Tr::tr("Rep&lay"), Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                                   Tr::tr("Start again, and repeat every change at its time."),
                                   [this] { session_.replay(); }));
    addSeparator();
    addClockControls();
    addSkipControls();
    addSeparator();
    menu.addSeparator();
    addPlaybackAction("burst", Tr::tr("&Burst"), Qt::CTRL | Qt::Key_B,
                      Tr::tr("Triple the traffic for five seconds."),
                      [this] { session_.injectBurst(3, 5s); });
    addPlaybackAction("stall", Tr::tr("S&tall"), Qt::CTRL | Qt::Key_T,
                      Tr::tr("Stop all work for five seconds."), [this] { session_.injectStall(5s); });

    connect(&session, &Session::stateChanged, this, &PlaybackToolBar::updateRunState);
    connect(&session, &Session::started, this, &PlaybackToolBar::updateRunState);
    connect(&session, &Session::frameReady, this, &PlaybackToolBar::updateSkipProgress);
    updateRunState();
}

QAction* PlaybackToolBar::addPlaybackAction(const QString& iconName, const QString& text,
                                            const QKeySequence& shortcut, const QString& toolTip,
                                            const std::function<void()>& action)
{
    QAction* playbackAction = addAction(getActionIcon(iconName), text, this,
                                        [this, action] { runAndReportErrors(window(), action); });
    setLabel(*playbackAction, text);
    playbackAction->setShortcut(shortcut);
    playbackAction->setToolTip(toolTip + " (" + shortcut.toString(QKeySequence::NativeText) + ")");
    menu_.addAction(playbackAction);
    return playbackAction;
}

void PlaybackToolBar::addClockControls()
{
    const Parameter& clock = getParameter("clock");
    for (const Parameter::Choice& choice : clock.codec.choices)
        clockComboBox_->addItem(Tr::tr(choice.label));
    clockComboBox_->setObjectName("clock");
    clockComboBox_->setAccessibleName(Tr::tr(clock.label));
    clockComboBox_->setToolTip(Tr::tr(clock.help));
    connect(clockComboBox_, &QComboBox::activated, this, [this, &clock](int index) {
        runAndReportErrors(window(),
                           [&] { session_.setParameter(clock, clock.codec.choices.at(index).value); });
        updateRunState();
    });
    addWidget(clockComboBox_);

    for (const double speed : speeds)
        speedComboBox_->addItem(speed == Engine::fullSpeed ? Tr::tr("As fast as possible")
                                                           : Tr::tr("Speed %1×").arg(formatValue(speed)));
    speedComboBox_->setObjectName("speed");
    speedComboBox_->setAccessibleName(Tr::tr("Speed"));
    speedComboBox_->setToolTip(Tr::tr("How fast virtual time runs."));
    connect(speedComboBox_, &QComboBox::activated, this,
            [this](int index) { session_.setSpeed(speeds.at(index)); });
    addWidget(speedComboBox_);
}

void PlaybackToolBar::addSkipControls()
{
    skipAction_ =
        addPlaybackAction("skip", Tr::tr("S&kip ahead"), Qt::CTRL | Qt::Key_K,
                          Tr::tr("Run this much virtual time at full speed."), [this] { skipAhead(); });
    skipDurationComboBox_->setEditable(true);
    skipDurationComboBox_->setInsertPolicy(QComboBox::NoInsert);
    skipDurationComboBox_->addItems({"10 s", "1 min", "10 min", "1 h", "24 h"});
    skipDurationComboBox_->setCurrentIndex(1);
    skipDurationComboBox_->setObjectName("skipLength");
    skipDurationComboBox_->setAccessibleName(Tr::tr("Time to skip"));
    connect(skipDurationComboBox_->lineEdit(), &QLineEdit::returnPressed, skipAction_, &QAction::trigger);
    addWidget(skipDurationComboBox_);
    skipProgressBar_->setFixedWidth(90);
    skipProgressBar_->setAccessibleName(Tr::tr("Progress"));
    skipProgressAction_ = addWidget(skipProgressBar_);
    skipProgressAction_->setVisible(false);
}

void PlaybackToolBar::skipAhead()
{
    const auto duration =
        session_.getSnapshot().skipProgress ? 0ns : parseDuration(skipDurationComboBox_->currentText());
    if (!duration)
        throw InputError(Tr::tr("%1 is not a time such as 90 s or 2 h")
                             .arg(quoteForMessage(skipDurationComboBox_->currentText())));
    session_.skip(*duration);
}

void PlaybackToolBar::updateRunState()
{
    const bool isVirtual = session_.getSettings().clock == ClockMode::Virtual;
    setLabel(*pauseAction_, session_.isRunning() ? Tr::tr("&Pause") : Tr::tr("Res&ume"));
    pauseAction_->setIcon(getActionIcon(session_.isRunning() ? "pause" : "resume"));
    pauseAction_->setEnabled(session_.getSnapshot().state != Snapshot::State::Failed);
    clockComboBox_->setCurrentIndex(static_cast<int>(session_.getSettings().clock));
    speedComboBox_->setCurrentIndex(
        static_cast<int>(std::ranges::find(speeds, isVirtual ? session_.getSpeed() : 1.0) - speeds.begin()));
    speedComboBox_->setEnabled(isVirtual);
    skipAction_->setEnabled(isVirtual);
    skipDurationComboBox_->setEnabled(isVirtual);
}

void PlaybackToolBar::updateSkipProgress()
{
    const std::optional<double> fraction = session_.getSnapshot().skipProgress;
    setLabel(*skipAction_, fraction ? Tr::tr("Stop s&kipping") : Tr::tr("S&kip ahead"));
    skipProgressAction_->setVisible(fraction.has_value());
    skipProgressBar_->setValue(static_cast<int>(100 * fraction.value_or(0)));
}

} // namespace poolscope
