#pragma once

#include "core/stats/Metric.h"
#include "ui/session/Session.h"

#include <QWidget>

namespace poolscope {

class TargetsEditor;

/// Visible while the scenario or the targets differ from the inputs of the displayed result.
class StaleResultLabel : public QWidget {
public:
    struct ResultInputs {
        Scenario scenario;
        Targets targets;
        /// Parameters that the job varies. Changing them does not invalidate the result.
        std::vector<const Parameter*> varied;
    };

    StaleResultLabel(const Session& session, const TargetsEditor& targets);

    const std::optional<ResultInputs>& getInputs() const { return inputs_; }
    void setInputs(std::optional<ResultInputs> inputs);

private:
    bool isStale() const;

    const Session& session_;
    const TargetsEditor& targets_;
    std::optional<ResultInputs> inputs_;
};

} // namespace poolscope
