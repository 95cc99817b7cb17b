#include "core/checker/Exercise.h"
#include "core/report/PropertyResults.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScenarioGenerator.h"

using namespace poolscope;
using namespace poolscope::checker;

namespace {

CheckResult runSearch(const CheckOptions& options)
{
    JobControl jobControl;
    return searchStates(options, jobControl);
}

State replayTrace(const CheckOptions& options, const ExecutionTrace& steps)
{
    Stepper stepper(options.limits, options.program);
    if (!stepper.loadTrace(steps))
        qFatal("a counterexample does not replay");
    stepper.seekTo(stepper.getLength());
    return stepper.getState();
}

/// The cells of `state` as a list, which QCOMPARE can print.
QList<int> listStateCounts(const State& state)
{
    return {state.getCells().begin(), state.getCells().end()};
}

SchemeProgram replaceLine(const SchemeProgram& program, int lineNumber, const QString& text)
{
    QStringList lines = program.getLines();
    lines[lineNumber - 1] = text;
    return SchemeProgram::parse(lines.join('\n'));
}

/// The names of the violations that the search finds, each after checking that its trace leads to it.
QString listViolations(const CheckOptions& options)
{
    constexpr EnumArray<Violation, const char*> names{
        {"bound", "waiting", "deadlock", "idle", "leak", "duplicate", "workers", "unserved"}};
    const CheckResult result = runSearch(options);
    QStringList foundNames;
    for (const Violation violation : getEnumValues<Violation>()) {
        if (const auto& trace = result.counterexamples[violation])
            foundNames << (replayTrace(options, *trace).hasViolation(violation) ? names[violation]
                                                                                : "invalid-trace");
    }
    return foundNames.join(' ');
}

constexpr ProgramCounter articleWork = scheme::articleAfterWork - 1;

} // namespace

class CheckerTest : public QObject {
    Q_OBJECT

private slots:
    void findsPeakConsumerCount()
    {
        for (int maxWait = 1; maxWait <= 7; ++maxWait) {
            for (int maxWork = 1; maxWork <= 7; ++maxWork) {
                const CheckOptions options{{maxWait, maxWork}};
                const CheckResult result = runSearch(options);
                QCOMPARE(result.peakConsumerCount, maxWork == 1 ? 1 : maxWork + maxWait - 1);
                QCOMPARE(replayTrace(options, result.peakTrace).getConsumerCount(), result.peakConsumerCount);
                QCOMPARE(result.counterexamples[Violation::OverBound].has_value(),
                         maxWait > maxWork && maxWork >= 2);
                QCOMPARE(result.counterexamples[Violation::ExtraWaiting].has_value(),
                         maxWait > maxWork && maxWork >= 2);
                QVERIFY(!result.isCapped());
                QVERIFY(!result.counterexamples[Violation::Deadlock]);
                QVERIFY(!result.counterexamples[Violation::IdlePermit]);
            }
        }
    }

    void returnsShortestReplayableCounterexamples()
    {
        const CheckOptions boundOptions{{3, 2}};
        const ExecutionTrace steps = *runSearch(boundOptions).counterexamples[Violation::OverBound];
        QCOMPARE(std::ranges::count(steps, waiting), 6);
        QCOMPARE(std::ranges::count(steps, articleWork), 2);
        QCOMPARE(replayTrace(boundOptions, steps).getConsumerCount(), 4);

        const CheckOptions preemptOptions{{1, 3}, true};
        const CheckResult result = runSearch(preemptOptions);
        const State idle = replayTrace(preemptOptions, *result.counterexamples[Violation::IdlePermit]);
        QCOMPARE(idle.getAvailableCount(SemaphoreId::Work), 1);
        QCOMPARE(idle.getCountAt(waiting), 0);
        QCOMPARE(idle.getWorkingCount(), 2);
        QCOMPARE(idle.getConsumerCount(), 2);
        QCOMPARE(
            replayTrace(preemptOptions, *result.counterexamples[Violation::OverBound]).getConsumerCount(), 4);
        QVERIFY(!runSearch({{1, 2}, true}).counterexamples[Violation::IdlePermit]);
    }

    void catchesDeletedArticleLine_data()
    {
        QTest::addColumn<int>("lineNumber");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("expectedViolation");
        QTest::newRow("wait.release") << 1 << "" << "leak";
        QTest::newRow("work.acquire") << 2 << "" << "workers";
        QTest::newRow("work.tryAcquire") << 3 << "# if work.tryAcquire():" << "duplicate";
        QTest::newRow("first invitation") << 4 << "" << "idle";
        QTest::newRow("extra work.release") << 5 << "" << "leak";
        QTest::newRow("processItem") << 6 << "" << "unserved";
        QTest::newRow("work.release") << 7 << "" << "deadlock";
        QTest::newRow("last invitation") << 8 << "" << "deadlock";
    }

    void catchesDeletedArticleLine()
    {
        QFETCH(int, lineNumber);
        QFETCH(QString, replacement);
        QFETCH(QString, expectedViolation);
        for (const bool preempt : {false, true}) {
            QVERIFY(!listViolations({{2, 2}, preempt}).contains(expectedViolation));
            const QString violations =
                listViolations({{2, 2}, preempt, replaceLine({}, lineNumber, replacement)});
            VERIFY_CONTAINS(violations, expectedViolation);
            QVERIFY2(!violations.contains("invalid"), qPrintable(violations));
        }
    }

    void findsItemThatIsBlockedForever()
    {
        const auto program = replaceLine({}, 2, "work.acquire()\nwork.acquire()");
        QCOMPARE(listViolations({{1, 1}, false, program}), "deadlock unserved");
    }

    void passesRepairedSchemeAtAllLimits()
    {
        for (int maxWait = 1; maxWait <= 8; ++maxWait) {
            for (int maxWork = 1; maxWork <= 8; ++maxWork) {
                const CheckResult result =
                    runSearch({{maxWait, maxWork}, true, SchemeProgram::fromString("repaired")});
                QVERIFY2(result.hasPassed(), qPrintable(QString("%1, %2").arg(maxWait).arg(maxWork)));
                QCOMPARE(result.peakConsumerCount, maxWork);
            }
        }
    }

    void needsEveryLineOfRepairedScheme()
    {
        const auto repaired = SchemeProgram::fromString("repaired");
        for (int lineNumber = 1; QString line : repaired.getLines()) {
            line.insert(line.indexOf(line.trimmed()), "# ");
            bool isCaught = true;
            // Without its if, an else does not compile.
            captureErrorMessage([&] {
                isCaught = !listViolations({{3, 3}, true, replaceLine(repaired, lineNumber, line)}).isEmpty();
            });
            QVERIFY2(isCaught, qPrintable(line));
            ++lineNumber;
        }
    }

    void describesStepsFromInstructions()
    {
        Stepper stepper({1, 2}, SchemeProgram::fromString("repaired"));
        QStringList sentences;
        while (stepper.stepConsumer(1))
            sentences << stepper.getLastStep()->sentence;
        QCOMPARE(
            sentences,
            QStringList({"Consumer 1 gets an item.", "Consumer 1 gives back a wait permit.",
                         ("Consumer 1 takes a work permit, takes another work permit, takes a wait permit, "
                          "has consumer 2 begin to wait, gives back a work permit and starts work."),
                         "Consumer 1 finishes its work.",
                         ("Consumer 1 takes another work permit, gives back a work permit, gives back a work "
                          "permit and ends.")}));
    }

    void judgesExercises()
    {
        for (const Exercise& exercise : getExercises()) {
            CheckOptions options{exercise.limits, true, exercise.program};
            const CheckResult result = runSearch(options);
            Stepper stepper(exercise.limits, exercise.program);
            QVERIFY2(!exercise.isSolvedBy(stepper) && !exercise.isSolvedBy(options, result), exercise.title);
            if (exercise.goal) {
                QVERIFY2(result.counterexamples[*exercise.goal], exercise.title);
                stepper.loadTrace(*result.counterexamples[*exercise.goal]);
                stepper.seekTo(stepper.getLength());
                QVERIFY2(exercise.isSolvedBy(stepper), exercise.title);
                continue;
            }
            options.program = SchemeProgram::fromString("repaired");
            QVERIFY2(exercise.isSolvedBy(options, runSearch(options)), exercise.title);
            options.preempt = false;
            QVERIFY2(!exercise.isSolvedBy(options, runSearch(options)), exercise.title);
        }
    }

    void needsOnlyAtomicBlocksWithOneWaitPermit()
    {
        const auto program =
            SchemeProgram::parse("atomic:\n wait.release()\n work.acquire()\n if work.tryAcquire():\n"
                                 "  if wait.tryAcquire(): beginWait()\n  work.release()\nprocessItem()\n"
                                 "atomic:\n work.release()\n if wait.tryAcquire(): beginWait()");
        QVERIFY(runSearch({{1, 3}, true, program}).hasPassed());
        QCOMPARE(listViolations({{3, 2}, true, program}), "bound waiting");
    }

    void reportsInconclusiveWhenCapped()
    {
        for (const CheckOptions& options :
             {CheckOptions{{1, 2}, true}, CheckOptions{{8, 8}, false, {}, 20}}) {
            const CheckResult result = runSearch(options);
            QVERIFY(result.isCapped());
            QCOMPARE_LE(result.stateCount, options.maxStateCount);
            QCOMPARE(std::ranges::count(getPropertyResults(options, result), PropertyResult::Verdict::Pass,
                                        &PropertyResult::verdict),
                     0);
        }
    }

    void supportsCancellation()
    {
        JobControl jobControl;
        jobControl.cancel();
        QVERIFY_THROWS_EXCEPTION(CancelledError, searchStates({{500, 500}, true}, jobControl));
    }

    void restoresStatesWhenSeeking()
    {
        ScenarioGenerator generator(5);
        Stepper stepper({3, 4});
        std::vector<State> states{stepper.getState()};
        while (states.size() < 300) {
            if (stepper.stepConsumer(generator.drawElement(stepper.getConsumers()).number))
                states.push_back(stepper.getState());
            for (const Stepper::Consumer& consumer : stepper.getConsumers())
                QCOMPARE(std::ranges::count(stepper.getConsumers(), consumer.programCounter,
                                            &Stepper::Consumer::programCounter),
                         stepper.getState().getCountAt(consumer.programCounter));
        }
        for (int i = 0; i < 50; ++i) {
            stepper.seekTo(generator.drawIndex(300));
            QCOMPARE(listStateCounts(stepper.getState()), listStateCounts(states[stepper.getPosition()]));
        }
    }
};

REGISTER_TEST(CheckerTest)
#include "tst_checker.moc"
