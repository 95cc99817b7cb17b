#pragma once

#include "core/experiment/Sizing.h"
#include "ui/session/Session.h"
#include "ui/widgets/ExportableView.h"

#include <QTimer>

class QComboBox;
class QDoubleSpinBox;
class QGridLayout;
class QLabel;
class QPushButton;
class QTableWidget;

namespace poolscope {

class ChartWidget;
class JobProgressBar;
class TargetsEditor;

/// Shows the value of a parameter that meets the targets, and searches again when its inputs change.
class SizePanel : public ExportableView {
    Q_OBJECT

public:
    SizePanel(Session& session, const TargetsEditor& targets);

    /// Searches start by themselves only while it is active.
    void setActive(bool isActive);

    void copyState(const ExportableView& source) override;
    ExportPage createExportPage() const override;
    std::function<QByteArray()> createCsvWriter() const override;

signals:
    void searchFinished(const poolscope::Parameter& parameter, const poolscope::SizingResult& result);

private:
    /// Throws InputError.
    SizingRequest createRequest() const;
    /// Whether `request_` still describes the controls. A new current value is adopted if it was evaluated.
    bool updateRequest();
    /// Offers the parameters that the scenario uses, and the cost only for a pair.
    void updateChoices();
    void applyResult();
    void handleInputChange();
    void startSearch(std::optional<Duration> timeBudget);
    void showResult();
    void showCharts(const std::vector<ChartData>& charts);
    void showMessage(const QString& message);
    void setStale(bool isStale);

    Session& session_;
    const TargetsEditor& targets_;
    bool isActive_ = false;
    QTimer debounceTimer_;
    /// Of the running or the last search; empty once the inputs have changed.
    std::optional<SizingRequest> request_;
    /// The result of `request_`.
    std::optional<SizingResult> result_;

    QComboBox* parameterComboBox_;
    QComboBox* secondComboBox_;
    QLabel* secondLabel_;
    QDoubleSpinBox* costSpinBox_;
    QLabel* costLabel_;
    JobProgressBar* job_;
    QPushButton* apply_;
    QWidget* content_;
    QLabel* headline_;
    QLabel* remarks_;
    QLabel* configuration_;
    QGridLayout* chartGrid_;
    std::vector<ChartWidget*> charts_;
    QTableWidget* table_;
    QLabel* method_;
};

} // namespace poolscope
