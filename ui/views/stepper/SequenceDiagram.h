#pragma once

#include "core/checker/Stepper.h"
#include "ui/render/RenderStyle.h"

#include <QRectF>

namespace poolscope {

/// The steps of a stepper as a sequence diagram, with a lifeline for each consumer and each
/// semaphore. It ends with the violations of the last state, and omits the beginning of a long trace.
class SequenceDiagram {
public:
    explicit SequenceDiagram(const checker::Stepper& stepper);

    /// The smallest size at which every label is readable.
    QSizeF getMinSize() const;
    /// The y coordinate at which the step that leads to `position` ends.
    int getStepBottom(int position) const;
    /// Highlights the step that leads to `position`, unless that is 0.
    void paint(QPainter& painter, const QRectF& area, const RenderStyle& style, int position = 0) const;

private:
    /// One row. A message from a lifeline to itself is drawn as a note.
    struct Message {
        int position;
        int fromLifeline;
        int toLifeline;
        QString label;
        bool hasFailed = false;
    };

    void addStep(const checker::Stepper::Step& step, int position, const checker::State& state);
    int findOrAddLifeline(int number);

    QStringList lifelineNames_;
    std::vector<Message> messages_;
    QStringList violations_;
};

} // namespace poolscope
