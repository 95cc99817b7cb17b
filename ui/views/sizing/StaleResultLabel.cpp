#include "ui/views/sizing/StaleResultLabel.h"

#include "core/base/Error.h"
#include "core/base/Tr.h"
#include "ui/views/sizing/TargetsEditor.h"

namespace poolscope {

StaleResultLabel::StaleResultLabel(const Session& session, const TargetsEditor& targets)
    : session_(session), targets_(targets)
{
    setObjectName("outdated");
    setLayout(createRow(
        {createLabel(Tr::tr("Out of date: the settings or targets have changed."), TextStyle::Bold)}));
    layout()->setContentsMargins({});
    hide();
    const auto updateVisibility = [this] { setVisible(isStale()); };
    connect(&session, &Session::edited, this, updateVisibility);
    connect(&session, &Session::started, this, updateVisibility);
    connect(&session, &Session::settingsChanged, this, updateVisibility);
    connect(&targets, &TargetsEditor::changed, this, updateVisibility);
}

void StaleResultLabel::setInputs(std::optional<ResultInputs> inputs)
{
    inputs_ = std::move(inputs);
    setVisible(isStale());
}

bool StaleResultLabel::isStale() const
{
    if (!inputs_)
        return false;
    Scenario resultScenario = inputs_->scenario;
    Scenario currentScenario = session_.getEffectiveScenario();
    currentScenario.settings.clock = resultScenario.settings.clock;
    for (const Parameter* parameter : inputs_->varied) {
        parameter->assign(currentScenario.settings, parameter->serialize(resultScenario.settings));
        currentScenario.removeEvents(parameter->name);
        resultScenario.removeEvents(parameter->name);
    }
    try {
        return currentScenario.settings != resultScenario.settings ||
               currentScenario.timeline != resultScenario.timeline ||
               !std::ranges::equal(targets_.getTargets(), inputs_->targets, {}, &Target::toString,
                                   &Target::toString);
    } catch (const InputError&) {
        return true;
    }
}

} // namespace poolscope
