#include "ui/window/GuiApplication.h"

#include "ui/session/Preferences.h"
#include "ui/window/DocumentController.h"
#include "ui/window/Theme.h"

#include <QApplication>
#include <QScreen>

#include <algorithm>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace poolscope {
namespace {

/// glibc retains up to 64 MB of freed memory in each thread's arena, and every run and job starts new
/// threads. Without trimming, resident memory grows without bound.
void configureAllocator([[maybe_unused]] Session& session)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    QObject::connect(&session, &Session::started, &session, [] { malloc_trim(0); });
#endif
}

/// The largest font scale at which `window`, which has the normal font, fits its screen.
double computePresentationScale(const QWidget& window)
{
    const QSizeF screenSize = window.screen()->availableSize();
    const QSizeF minimumSize = window.minimumSizeHint();
    return std::clamp(
        std::min(screenSize.width() / minimumSize.width(), screenSize.height() / minimumSize.height()), 1.15,
        1.6);
}

} // namespace

GuiApplication::GuiApplication(const std::optional<Scenario>& scenario, const FileVersion& file)
{
    QApplication::setOrganizationName("poolscope");
    QApplication::setApplicationName("poolscope");
    QApplication::setApplicationDisplayName("Poolscope");
    QApplication::setDesktopFileName("poolscope");
    QApplication::setWindowIcon(getApplicationIcon());
    applyTheme(preferences::getTheme());

    session_ = std::make_unique<Session>(Scenario{preferences::getLastSettings()});
    configureAllocator(*session_);
    buildWindow();
    if (scenario)
        window_->getDocument().startScenario(*scenario, file);
    session_->getHistory().clear();
}

void GuiApplication::buildWindow()
{
    translationManager_.setLanguage(preferences::getLanguage());
    session_->translatePreset();
    if (window_)
        preferences::setWindowGeometry(window_->saveGeometry());
    // Widgets derive fixed sizes from the font when they are constructed.
    QApplication::setFont(getScaledFont(fontScale_));
    // Destroy the old window after showing the new one: the application quits when its last window closes.
    const auto oldWindow = std::exchange(window_, std::make_unique<MainWindow>(*session_, fontScale_ > 1));
    if (oldWindow)
        window_->copyViewStates(*oldWindow);
    window_->show();
    // Queued, with the session as context object, because the handlers destroy the sender.
    QObject::connect(
        window_.get(), &MainWindow::languageChanged, session_.get(),
        [this] {
            buildWindow();
            window_->getDocument().translateTraceSummary();
        },
        Qt::QueuedConnection);
    QObject::connect(
        window_.get(), &MainWindow::presentationModeToggled, session_.get(),
        [this](bool isPresenting) {
            fontScale_ = isPresenting ? computePresentationScale(*window_) : 1;
            buildWindow();
        },
        Qt::QueuedConnection);
}

GuiApplication::~GuiApplication()
{
    preferences::setLastSettings(session_->getEffectiveScenario().settings);
}

} // namespace poolscope
