#pragma once

#include "core/stats/Metric.h"
#include "ui/session/Session.h"
#include "ui/widgets/Widgets.h"

class QComboBox;
class QGridLayout;
class QLineEdit;

namespace poolscope {

/// Edits the scenario's targets, and shows defaults if it has none. A target with an empty limit is ignored,
/// and there is always one such row for a further target.
class TargetsEditor : public Card {
    Q_OBJECT

public:
    explicit TargetsEditor(Session& session);

    /// Throws InputError.
    Targets getTargets() const;

signals:
    void changed();

private:
    struct Row {
        QWidget* container;
        QComboBox* trafficClass;
        QComboBox* metric;
        QComboBox* relation;
        QLineEdit* limit;
    };

    /// Empty if a limit is invalid.
    std::optional<Targets> tryGetTargets() const;
    void loadTargets();
    void storeTargets();
    void appendRow();
    /// Offers the classes and the metrics that the scenario has.
    void updateChoices();

    Session& session_;
    QGridLayout* grid_;
    std::vector<Row> rows_;
};

/// A combo box of all metrics. The item data is the metric name.
QComboBox* createMetricComboBox(const QString& selectedName);

/// Leaves in the list only the items whose data satisfies `isOffered`. Indices and the current item stay.
void filterComboBox(QComboBox& comboBox, const std::function<bool(const QString&)>& isOffered);

} // namespace poolscope
