#pragma once

#include "core/report/PropertyResults.h"

#include <QWidget>

class QCheckBox;
class QPushButton;
class QScrollArea;

namespace poolscope {

class JobProgressBar;

/// Runs the model checker and lists the result for each property.
class CheckPanel : public QWidget {
    Q_OBJECT

public:
    CheckPanel();

    /// Discards the results. A short search follows while the panel is active.
    void setScheme(const checker::SchemeProgram& program, checker::PermitLimits limits);
    /// While the view is hidden, a change of the scheme starts no search.
    void setActive(bool isActive);
    void setPreemption(bool preempt);

    const checker::CheckOptions& getOptions() const { return options_; }
    /// Empty until the search for getOptions() has finished.
    const std::optional<checker::CheckResult>& getResult() const { return result_; }

signals:
    void traceSelected(const poolscope::checker::ExecutionTrace& trace);
    void resultChanged();

private:
    void restartSearch();
    void startSearch(std::size_t maxStateCount);
    void showResults(std::vector<checker::PropertyResult> propertyResults);
    void showMessage(const QString& text);

    checker::CheckOptions options_;
    std::optional<checker::CheckResult> result_;
    bool isActive_ = false;
    QCheckBox* preemptCheckBox_;
    JobProgressBar* progressBar_;
    QPushButton* searchButton_ = nullptr;
    QScrollArea* resultsArea_;
};

} // namespace poolscope
