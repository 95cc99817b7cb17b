#pragma once

#include "ui/session/Session.h"
#include "ui/views/live/ActivityHistory.h"
#include "ui/views/live/DiagramWidget.h"
#include "ui/widgets/ExportableView.h"
#include "ui/widgets/TimeCharts.h"

class QComboBox;
class QPushButton;
class QSplitter;
class QTabBar;
class QTableWidget;

namespace poolscope {

class DiagnosisBar;

/// Displays the active run: its diagnosis, its diagram, and its charts, lanes or classes.
class LiveView : public ExportableView {
    Q_OBJECT

public:
    explicit LiveView(Session& session);

    void copyState(const ExportableView& source) override;
    ExportPage createExportPage() const override;
    std::function<QByteArray()> createCsvWriter() const override;

protected:
    void showEvent(QShowEvent* event) override;

    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* object, QEvent* event) override;

private:
    void retranslate();
    void updateFrame();
    void updateFigures();
    void updatePanels();
    void updateRangeControls();
    void fitSpanToSpeed();
    /// Shows `panel` alone, or all panels if it is null.
    void setMaximizedPanel(QWidget* panel);
    void handleLaneInput(QEvent& event);

    Session& session_;
    ActivityHistory activityHistory_;
    DiagnosisBar* diagnosisBar_;
    DiagramWidget* diagram_;
    QWidget* lanesCanvas_ = nullptr;
    TimeCharts* charts_;
    QTableWidget* classTable_;
    QTabBar* tabs_;
    QSplitter* splitter_;
    QComboBox* spanComboBox_;
    QPushButton* followButton_;
    /// The widgets that can be maximized.
    QList<QWidget*> panels_;
    QWidget* maximizedPanel_ = nullptr;
    double laneDragPosition_ = 0;
    double speed_ = 1;
    QElapsedTimer figureTimer_;
};

} // namespace poolscope
