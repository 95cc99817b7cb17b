#pragma once

#include "ui/session/Session.h"
#include "ui/widgets/ParameterControl.h"

#include <QMap>
#include <QScrollArea>

class QToolButton;

namespace poolscope {

class ClassEditor;

/// Controls for the session's parameters: the primary groups, then a collapsible section with the others.
/// A control is hidden while its parameter has no effect.
class ControlPanel : public QScrollArea {
public:
    explicit ControlPanel(Session& session);
    /// Ends any drag, which would leave its undo group open.
    ~ControlPanel() override;
    Q_DISABLE_COPY_MOVE(ControlPanel)

    void clearErrors();

private:
    struct CollapsibleGroup {
        QWidget* widget;
        /// Whether the scenario uses the group. Null if it is shown only on request.
        bool (*isUsed)(const Scenario&) = nullptr;
        /// Stays set until another scenario opens, so that a group does not vanish while it is being edited.
        bool wasUsed = false;
    };

    QWidget* createGroup(const QString& title, const QStringList& parameterNames);
    QWidget* createClassGroup();
    ParameterControl* createControl(const QString& name);
    void resetCollapsibleGroups();
    void updateCollapsibleGroups(const Scenario& scenario);
    void updateVisibility(const Scenario& scenario);
    void updateUnits(const Settings& settings);
    void fitSliderRanges();
    void updateCapacities(const Scenario& scenario);
    void updateDisplay();
    void updateRateHint();

    Session& session_;
    QLabel* rateHintLabel_;
    QToolButton* moreSettingsButton_;
    ClassEditor* classEditor_;
    std::vector<CollapsibleGroup> collapsibleGroups_;
    SystemKind displayedSystem_ = SystemKind::None;
    QMap<QString, ParameterControl*> controls_;
    /// Each replaces the control of a parameter while the trace supplies its value.
    QMap<QString, QLabel*> traceValueLabels_;
};

} // namespace poolscope
