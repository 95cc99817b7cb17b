#pragma once

#include "ui/session/Session.h"

#include <QWidget>

#include <array>

class QLabel;
class QLineEdit;
class QPushButton;

namespace poolscope {

/// Edits the request classes of the session. A trace's classes keep their names and have no weight.
class ClassEditor : public QWidget {
public:
    explicit ClassEditor(Session& session);

    void clearError();

private:
    static constexpr std::size_t fieldCount = 4;

    struct Row {
        QWidget* container;
        QLineEdit* name;
        QPushButton* removeButton;
        std::array<QLineEdit*, fieldCount> fields;
    };

    bool hasTraceClasses() const;
    void appendRow();
    void addClass();
    void removeClass(std::size_t index);
    /// Throws an InputError that names the invalid field.
    TrafficClass readRow(const Row& row) const;
    void storeRow(std::size_t index);
    /// Applies `edit` to the session's classes, or shows the InputError that it or the session throws.
    void editClasses(const std::function<void(std::vector<TrafficClass>&)>& edit);
    void updateDisplay();

    Session& session_;
    QPushButton* addButton_;
    QLabel* errorLabel_;
    /// Surplus rows are hidden and not deleted, because a row's own signal can make it surplus.
    std::vector<Row> rows_;
};

} // namespace poolscope
