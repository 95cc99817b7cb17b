#pragma once

#include "ui/session/Session.h"
#include "ui/views/live/DiagramScene.h"

#include <QElapsedTimer>
#include <QPixmap>
#include <QWidget>

namespace poolscope {

/// Animates the pool diagram of a session, over a cached background.
class DiagramWidget : public QWidget {
    Q_OBJECT

public:
    explicit DiagramWidget(const Session& session);

    const DiagramScene& getScene() const { return scene_; }
    /// Shows the rates and fractions of the present snapshot until the next call.
    void updateFigures();
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void updateScene();

    const Session& session_;
    DiagramScene scene_;
    QElapsedTimer frameTimer_;
    /// The layout of `background_`. Empty if the cache is invalid.
    std::optional<DiagramLayout> cachedLayout_;
    QPixmap background_;
};

} // namespace poolscope
