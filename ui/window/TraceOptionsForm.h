#pragma once

#include "core/config/Parameter.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QToolButton;

namespace poolscope {

/// The options that say how to read a log. Each is hidden until an error names it, it is set, or the user
/// expands the form.
class TraceOptionsForm : public QWidget {
    Q_OBJECT

public:
    /// Edits `settings.trace`. `settings` must outlive the form.
    explicit TraceOptionsForm(Settings& settings);

    /// The choices of the column options. A selected column remains a choice.
    void setColumnNames(const QStringList& columnNames);
    /// Shows the options whose names occur in `message`, instead of those of the previous message.
    void showOptionsNamedIn(const QString& message);

signals:
    void changed();

private:
    QWidget* createControl(const Parameter& parameter);
    QWidget* createColumnComboBox(const Parameter& parameter);
    QWidget* createTextField(const Parameter& parameter);
    void assignOption(const Parameter& parameter, const QString& value);
    void updateLayout();

    Settings& settings_;
    QToolButton* disclosureButton_;
    QGridLayout* grid_;
    std::vector<std::pair<const Parameter*, QWidget*>> controls_;
    QList<QComboBox*> columnComboBoxes_;
    QString message_;
};

} // namespace poolscope
