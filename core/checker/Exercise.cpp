#include "core/checker/Exercise.h"

#include "core/base/Tr.h"

#include <QStringList>

namespace poolscope::checker {
namespace {

SchemeProgram replaceArticleLine(int lineIndex, const QString& text)
{
    QStringList lines = SchemeProgram().getLines();
    lines[lineIndex] = text;
    return SchemeProgram::parse(lines.join('\n'));
}

} // namespace

bool Exercise::isSetUpIn(const Stepper& stepper) const
{
    return stepper.getLimits() == limits && (!goal || stepper.getProgram() == program);
}

bool Exercise::isSolvedBy(const Stepper& stepper) const
{
    return goal && isSetUpIn(stepper) && stepper.getState().hasViolation(*goal);
}

bool Exercise::isSolvedBy(const CheckOptions& options, const CheckResult& result) const
{
    return !goal && options.limits == limits && options.preempt && result.hasPassed();
}

const std::vector<Exercise>& getExercises()
{
    static const std::vector<Exercise> exercises{
        {QT_TRANSLATE_NOOP("Tr", "Starve the pool"),
         QT_TRANSLATE_NOOP("Tr",
                           "Line 7 is switched off. Move the consumers until none of them can move again."),
         replaceArticleLine(6, "# work.release()"),
         {1, 2},
         Violation::Deadlock},
        {QT_TRANSLATE_NOOP("Tr", "Leave a permit idle"),
         QT_TRANSLATE_NOOP("Tr",
                           "Get two consumers working while the third work permit is free and nobody waits. "
                           "Line 3 borrows a permit: what does another consumer see meanwhile?"),
         {},
         {1, 3},
         Violation::IdlePermit},
        {QT_TRANSLATE_NOOP("Tr", "Exceed the bound"),
         QT_TRANSLATE_NOOP("Tr",
                           "The article allows 3 consumers between steps 1 and 5. Get 4 there. Count the "
                           "waiting consumers after each finished item."),
         {},
         {3, 2},
         Violation::OverBound},
        {QT_TRANSLATE_NOOP("Tr", "Overfill the pool"),
         QT_TRANSLATE_NOOP("Tr",
                           "Line 2 no longer blocks, and ignores its result. Get 3 consumers working with 2 "
                           "work permits."),
         replaceArticleLine(1, "work.tryAcquire()  # step 2"),
         {2, 2},
         Violation::ExcessWorkers},
        {QT_TRANSLATE_NOOP("Tr", "Fix the races"),
         QT_TRANSLATE_NOOP("Tr", "Edit the scheme until every property holds with preemption. No other "
                                 "consumer runs during an atomic block."),
         {},
         {1, 3},
         {}},
        {QT_TRANSLATE_NOOP("Tr", "Restore the bound"),
         QT_TRANSLATE_NOOP(
             "Tr", "With MAX_WAIT 3, atomic blocks are not enough. Make every property hold. When does "
                   "step 5 really need to invite a consumer?"),
         {},
         {3, 2},
         {}},
    };
    return exercises;
}

} // namespace poolscope::checker
