#include "ui/window/NotesCard.h"

#include "core/base/Formatting.h"
#include "core/base/Tr.h"
#include "core/io/Presets.h"
#include "core/report/TraceReport.h"

namespace poolscope {
namespace {

/// What qualifies every result for `trace`. The Trace view has the full summary.
QString describeTrace(const Trace& trace)
{
    QStringList lines{trace.summary.value(0)};
    if (trace.skippedRowCount > 0)
        lines << Tr::tr("Skipped rows: %1.").arg(formatInteger(trace.skippedRowCount));
    if (hasInconsistentFit(&trace))
        lines << TraceReport(trace).conclusion;
    lines << Tr::tr("The Trace view has the details.");
    return lines.join('\n');
}

} // namespace

NotesCard::NotesCard(const Session& session)
{
    QLabel* presetNumber = createLabel({}, TextStyle::Secondary);
    QLabel* title = createParagraph({}, TextStyle::Bold);
    QLabel* notes = createParagraph();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 10);
    for (QLabel* label : {presetNumber, title, notes}) {
        // A long word must not widen the panel.
        label->setMinimumWidth(1);
        layout->addWidget(label);
    }
    const auto updateDisplay = [=, this, &session] {
        const Scenario& scenario = session.getScenario();
        const QString summary = scenario.trace ? describeTrace(*scenario.trace) : "";
        const std::optional<int> presetIndex = session.getPresetIndex();
        if (presetIndex)
            presetNumber->setText(
                Tr::tr("Preset %1 of %2").arg(*presetIndex + 1).arg(getPresetPaths().size()));
        presetNumber->setVisible(presetIndex.has_value());
        title->setText(scenario.title.left(200));
        notes->setText((scenario.notes.left(4000) + "\n" + summary).trimmed());
        title->setHidden(title->text().isEmpty());
        if (notes->text().isEmpty() || parentWidget())
            setHidden(notes->text().isEmpty());
    };
    for (const auto signal :
         {&Session::started, &Session::edited, &Session::saved, &Session::metadataChanged})
        connect(&session, signal, this, updateDisplay);
    updateDisplay();
}

} // namespace poolscope
