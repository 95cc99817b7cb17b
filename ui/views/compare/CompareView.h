#pragma once

#include "core/experiment/Comparison.h"
#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

class QComboBox;
class QLabel;
class QPushButton;
class QTableWidget;

namespace poolscope {

class JobProgressBar;
class TimeCharts;

/// Compares a pinned scenario with the current one, or variants of the current one. Reruns when a parameter
/// changes.
class CompareView : public ExportableView {
    Q_OBJECT

public:
    explicit CompareView(Session& session);

    void pinScenario();
    void compareRemedies();

    void copyState(const ExportableView& source) override;
    ExportPage createExportPage() const override;
    std::function<QByteArray()> createCsvWriter() const override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The variants that are compared while no run is pinned, in the order of `subjectComboBox_`.
    enum class Subject { Remedies, Pools, Starvation };

    Subject getSubject() const;
    void selectSubject(Subject subject);
    void updateSubjects(const Scenario& scenario);
    void scheduleUpdate();
    void startComparison();
    void updateDisplay(std::vector<ComparisonCase> cases, const QString& trafficNote);

    Session& session_;
    /// If empty, the view compares getSubject().
    std::optional<Scenario> pinnedScenario_;
    bool isStale_ = true;
    std::vector<ComparisonCase> cases_;
    /// Delays the comparison until a slider stops moving.
    QTimer debounceTimer_;

    JobProgressBar* progressBar_;
    QPushButton* remediesButton_;
    QComboBox* subjectComboBox_;
    QLabel* hintLabel_;
    QTableWidget* table_;
    TimeCharts* charts_;
};

} // namespace poolscope
