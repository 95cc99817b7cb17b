#pragma once

#include "ui/session/Session.h"

#include <QMainWindow>

class QTabWidget;

namespace poolscope {

class CompareView;
class ControlPanel;
class DocumentController;
class Exporter;
class ExportableView;

/// The menus, control panel and views. Its geometry is persisted.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Session& session, bool isPresenting);

    /// Adopts the current view, and the inputs and results of each view, from the window that this one
    /// replaces.
    void copyViewStates(const MainWindow& source);

    DocumentController& getDocument() { return *document_; }

signals:
    /// The receiver must rebuild the window to apply the language.
    void languageChanged();
    /// The receiver must rebuild the window with the font of that mode.
    void presentationModeToggled(bool isPresenting);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addExportActions(QMenu& menu);
    void addCompareActions(QMenu& menu, CompareView& view);
    void addViewMenu(bool isPresenting);
    void addHelpMenu();
    ExportableView& getCurrentView() const;

    Session& session_;
    ControlPanel* controlPanel_;
    QTabWidget* views_;
    Exporter* exporter_;
    DocumentController* document_;
    QAction* presentationAction_ = nullptr;
};

} // namespace poolscope
