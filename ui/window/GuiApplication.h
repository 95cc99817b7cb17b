#pragma once

#include "ui/window/MainWindow.h"
#include "ui/window/TranslationManager.h"

namespace poolscope {

/// Owns the session and the main window, and applies the user's preferences.
class GuiApplication {
public:
    /// If `scenario` is empty, restores the settings of the previous launch.
    explicit GuiApplication(const std::optional<Scenario>& scenario = {}, const FileVersion& file = {});
    ~GuiApplication();
    Q_DISABLE_COPY_MOVE(GuiApplication)

    Session& getSession() { return *session_; }
    MainWindow& getWindow() { return *window_; }

private:
    void buildWindow();

    TranslationManager translationManager_;
    /// Above 1 in presentation mode.
    double fontScale_ = 1;
    std::unique_ptr<Session> session_;
    std::unique_ptr<MainWindow> window_;
};

} // namespace poolscope
