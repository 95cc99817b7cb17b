#pragma once

#include "core/config/Scenario.h"
#include "ui/widgets/JobRunner.h"
#include "ui/widgets/Widgets.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QTabWidget;
class QTableWidget;

namespace poolscope {

class FitPanel;
class JobProgressBar;
class TraceOptionsForm;
class TraceSelectionPanel;

/// Reads log files in the background, again after each change of an option, and shows the result.
class ImportDialog : public QDialog {
public:
    /// Offers to keep the pool parameters of `currentScenario`.
    ImportDialog(const QStringList& paths, Scenario currentScenario, QWidget* parent);

    /// Requires that the dialog was accepted.
    Scenario createScenario() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* createContent();
    QWidget* createWorkRow();
    QWidget* createKeepPoolRow();
    void startPreviewRead();
    void startTraceRead();
    void showTab(int index);
    void showTrace(const std::shared_ptr<const Trace>& trace);
    void showReadError(const QString& message);
    void showSummary(const QString& text, TextStyle textStyle);
    void updateImportButton();

    Scenario currentScenario_;
    /// Only its trace options are used.
    Settings settings_;
    /// Null while reading and after an error.
    std::shared_ptr<const Trace> trace_;
    /// The options with which the rate chart's data was read.
    std::optional<TraceOptions> wholeLogOptions_;

    QLabel* summaryLabel_;
    QTabWidget* tabs_;
    TraceSelectionPanel* selectionPanel_;
    FitPanel* fitPanel_;
    QTableWidget* previewTable_;
    TraceOptionsForm* optionsForm_;
    QLineEdit* workField_;
    QWidget* workRow_;
    QCheckBox* keepPoolCheckBox_;
    JobProgressBar* jobProgressBar_;
    QPushButton* importButton_ = nullptr;
    JobRunner previewRunner_{this};
};

} // namespace poolscope
