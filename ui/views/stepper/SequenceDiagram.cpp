#include "ui/views/stepper/SequenceDiagram.h"

#include "core/base/Tr.h"
#include "core/config/SchemeCompiler.h"
#include "core/report/PropertyResults.h"

#include <QPainter>

#include <algorithm>

namespace poolscope {
namespace {

constexpr int maxDiagramStepCount = 60;
constexpr double messageHeight = 22;
constexpr double lifelineHeaderHeight = 32;
constexpr double minLifelinePitch = 92;
constexpr double stepNumberWidth = 30;
/// The lifelines of the semaphores come first, in the order of SemaphoreId.
constexpr int firstConsumerLifeline = 2;

void paintArrow(QPainter& painter, QPointF from, QPointF to, const QColor& color, Qt::PenStyle penStyle)
{
    painter.setPen(QPen(color, 1.2, penStyle));
    painter.drawLine(from, to);
    const double headLength = to.x() > from.x() ? -7 : 7;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({to, to + QPointF(headLength, -3), to + QPointF(headLength, 3)}));
}

} // namespace

SequenceDiagram::SequenceDiagram(const checker::Stepper& stepper) : lifelineNames_{"wait", "work"}
{
    const auto& steps = stepper.getSteps();
    for (int index = std::max(0, stepper.getLength() - maxDiagramStepCount); index < stepper.getLength();
         ++index)
        addStep(steps[index], index + 1, stepper.getState());
    if (steps.empty()) {
        findOrAddLifeline(1);
        return;
    }
    for (const checker::Violation violation : steps.back().violations)
        violations_ << describeViolation(violation, stepper.getLimits());
}

QSizeF SequenceDiagram::getMinSize() const
{
    return {stepNumberWidth + minLifelinePitch * static_cast<double>(lifelineNames_.size()),
            lifelineHeaderHeight +
                messageHeight * static_cast<double>(std::ssize(messages_) + violations_.size() + 1)};
}

int SequenceDiagram::getStepBottom(int position) const
{
    const auto rowCount =
        std::ranges::upper_bound(messages_, position, {}, &Message::position) - messages_.begin();
    return static_cast<int>(lifelineHeaderHeight + messageHeight * static_cast<double>(rowCount));
}

void SequenceDiagram::paint(QPainter& painter, const QRectF& area, const RenderStyle& style,
                            int position) const
{
    style.drawCard(painter, area);
    const double pitch = (area.width() - stepNumberWidth) / static_cast<double>(lifelineNames_.size());
    const auto getX = [&](int lifeline) { return area.left() + stepNumberWidth + pitch * (lifeline + 0.5); };
    const auto getRow = [&](qsizetype index) {
        return QRectF(area.left() + 1,
                      area.top() + lifelineHeaderHeight + messageHeight * static_cast<double>(index),
                      area.width() - 2, messageHeight);
    };
    const auto getColor = [&](int lifeline) {
        return lifeline >= firstConsumerLifeline
                   ? style.text
                   : style.getColor(lifeline == 0 ? ColorRole::Waiting : ColorRole::Working);
    };
    const qsizetype rowCount = std::ssize(messages_);
    for (int lifeline = 0; lifeline < lifelineNames_.size(); ++lifeline) {
        drawLabel(painter, {getX(lifeline) - pitch / 2, area.top() + 4, pitch, lifelineHeaderHeight - 6},
                  Qt::AlignHCenter, lifelineNames_[lifeline], style.bold, getColor(lifeline));
        painter.setPen(QPen(style.gridLine, 2));
        painter.drawLine(QPointF(getX(lifeline), getRow(0).top()),
                         QPointF(getX(lifeline), getRow(rowCount).top() + 6));
    }
    for (qsizetype index = 0; index < rowCount; ++index) {
        const Message& message = messages_[index];
        const QRectF row = getRow(index);
        if (message.position == position)
            painter.fillRect(row, QColor(style.accent.red(), style.accent.green(), style.accent.blue(), 36));
        if (index == 0 || messages_[index - 1].position != message.position)
            drawLabel(painter, {row.topLeft(), QSizeF(stepNumberWidth, messageHeight)}, Qt::AlignRight,
                      QString::number(message.position), style.small, style.secondaryText);
        const QPointF from(getX(message.fromLifeline), row.bottom() - 4);
        const QPointF to(getX(message.toLifeline), from.y());
        if (message.fromLifeline == message.toLifeline) {
            const QRectF note(from.x() - minLifelinePitch / 2 + 3, row.top() + 2, minLifelinePitch - 6,
                              messageHeight - 4);
            painter.setPen(
                QPen(message.hasFailed ? style.getColor(ColorRole::Dropped) : style.secondaryText, 1));
            painter.setBrush(style.window);
            painter.drawRoundedRect(note, 4, 4);
            drawLabel(painter, note, Qt::AlignHCenter, message.label, style.small, style.text);
            continue;
        }
        paintArrow(painter, from, to, getColor(message.toLifeline),
                   message.hasFailed ? Qt::DashLine : Qt::SolidLine);
        drawLabel(
            painter,
            {(from.x() + to.x()) / 2 - minLifelinePitch, row.top(), 2 * minLifelinePitch, messageHeight - 5},
            Qt::AlignHCenter, message.label, style.small, style.text);
    }
    for (qsizetype index = 0; index < violations_.size(); ++index)
        drawLabel(painter, getRow(rowCount + index).translated(0, 10), Qt::AlignHCenter,
                  "✗ " + violations_[index], style.bold, style.getColor(ColorRole::Dropped));
}

/// `state` supplies only the program.
void SequenceDiagram::addStep(const checker::Stepper::Step& step, int position, const checker::State& state)
{
    using checker::Operation;
    const int lifeline = findOrAddLifeline(step.consumerNumber);
    const auto addNote = [&](const QString& label, bool hasFailed = false) {
        messages_.push_back({position, lifeline, lifeline, label, hasFailed});
    };
    if (step.from == checker::waiting)
        addNote(Tr::tr("gets an item"));
    for (int spawnedNumber = step.firstSpawnedNumber;
         const auto& [instruction, hasSucceeded] : step.instructions) {
        const QString call = scheme::formatStatement(instruction).section('.', -1);
        if (instruction.operation == Operation::ProcessItem)
            addNote(Tr::tr("finishes work"));
        else if (instruction.operation == Operation::BeginWait)
            messages_.push_back({position, lifeline, findOrAddLifeline(spawnedNumber++), call});
        else
            messages_.push_back({position, lifeline, std::to_underlying(instruction.semaphore),
                                 hasSucceeded ? call : Tr::tr("%1 fails").arg(call), !hasSucceeded});
    }
    if (scheme::hasEnded(step.to))
        addNote(Tr::tr("ends"), step.to == scheme::endedUnserved);
    else if (state.isOperationAt(step.to, Operation::ProcessItem))
        addNote(Tr::tr("starts work"));
    else if (step.isBlocked)
        addNote(Tr::tr("is blocked"), true);
}

/// Adds the lifeline on first use.
int SequenceDiagram::findOrAddLifeline(int number)
{
    const QString name = Tr::tr("Consumer %1").arg(number);
    if (!lifelineNames_.contains(name))
        lifelineNames_ << name;
    return static_cast<int>(lifelineNames_.indexOf(name));
}

} // namespace poolscope
