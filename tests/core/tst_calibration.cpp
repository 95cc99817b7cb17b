#include "core/base/Parallel.h"
#include "core/experiment/Sizing.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

#include <ranges>

using namespace poolscope;

struct CalibrationProblem {
    const char* family;
    QString specification;
    QString target;
    const char* parameter;
};

/// A problem for which a formula is exact. `maxUtilization` bounds the load of the buffer problems.
static CalibrationProblem generateProblem(int index, double maxUtilization)
{
    RandomEngine random(index, RandomStreamId::Replications);
    const auto drawLogUniform = [&](double min, double max) {
        return roundToDigits(min * std::pow(max / min, random.drawUniform()), 3);
    };
    const auto drawLognormal = [&](double minSigma, double maxSigma) {
        const double sigma = std::lerp(minSigma, maxSigma, random.drawUniform());
        return Distribution{Distribution::Family::Lognormal, 1s, fromSeconds(std::exp(2.326 * sigma))}
            .copyWithMean(1);
    };
    // The mean work is 1 s throughout, so the rate is the offered load.
    const double utilization = 1 - drawLogUniform(1 - maxUtilization, 0.3);
    const QString lossTarget = "loss<=" + serializeValue(drawLogUniform(0.001, 1)) + "%";
    const QString rate = "rate=" + serializeValue(drawLogUniform(1, 2000));
    const QString waitLimit = "<=" + serializeValue(fromSeconds(drawLogUniform(0.02, 20)));
    const auto describeLoad = [&](int consumerCount, const Distribution& work) {
        return QString("max-work=%1 work=%2 rate=%3")
            .arg(QString::number(consumerCount), work.toString(),
                 serializeValue(roundToDigits(utilization * consumerCount / work.getMeanSeconds(), 6)));
    };

    switch (index % 7) {
    case 0: {
        const QString metric = std::array{"wait.p99", "wait.p90", "wait.mean", "wait.p999"}.at(random() % 4);
        return {"Erlang C", rate + " work=exp:1s buffer=1000000", metric + waitLimit, "max-work"};
    }
    case 1:
        return {"M/M/c/K, workers",
                rate + " work=exp:1s buffer=" + QString::number(std::lround(drawLogUniform(1, 1000))),
                lossTarget, "max-work"};
    case 2:
        return {"M/M/c/K, buffer",
                describeLoad(static_cast<int>(drawLogUniform(1, 100)), Distribution::createExponential(1s)),
                lossTarget, "buffer"};
    case 3:
        return {"M/G/1/K, light tail",
                describeLoad(1, *Distribution::parse(random() % 2 == 0 ? "1s" : "uniform:0s..2s")),
                lossTarget, "buffer"};
    case 4: return {"M/G/1/K, lognormal", describeLoad(1, drawLognormal(0.5, 1.3)), lossTarget, "buffer"};
    case 5:
        return {"Erlang B, lognormal", rate + " buffer=0 work=" + drawLognormal(1, 3).toString(), lossTarget,
                "max-work"};
    default:
        return {"M/M/c+D",
                rate +
                    " work=exp:1s buffer=1000000 ttl=" + serializeValue(fromSeconds(drawLogUniform(14, 30))),
                lossTarget, "max-work"};
    }
}

struct CalibrationOutcome {
    CalibrationProblem problem;
    double exactSize = 0;
    /// Infinite if no size was shown to pass.
    double simulatedSize = 0;

    double getExcess() const { return simulatedSize / std::max(exactSize, 1.0) - 1; }
    bool isTooSmall() const { return simulatedSize < exactSize; }
    bool isAccurate() const
    {
        return !isTooSmall() && (simulatedSize <= exactSize + 1 || getExcess() <= 0.03);
    }
};

static void printSummary(const char* name, std::vector<CalibrationOutcome> outcomes)
{
    std::ranges::sort(outcomes, {}, &CalibrationOutcome::getExcess);
    qInfo("%s: %zu problems, %td too small, %td within 3%% or one unit, %td without an answer, median excess "
          "%.1f%%",
          name, outcomes.size(), std::ranges::count_if(outcomes, &CalibrationOutcome::isTooSmall),
          std::ranges::count_if(outcomes, &CalibrationOutcome::isAccurate),
          std::ranges::count(outcomes, INFINITY, &CalibrationOutcome::simulatedSize),
          100 * outcomes[outcomes.size() / 2].getExcess());
}

/// Sizes random problems by simulation alone, and compares the answers with those of the formulas.
/// CALIBRATION_PROBLEMS selects the long form, which has harder problems and simulates more.
class CalibrationTest : public QObject {
    Q_OBJECT

private slots:
    void simulatedSizesAreSafeAndTight()
    {
#ifdef __SANITIZE_THREAD__
        QSKIP("It would take minutes, and the sizing tests cover the same threads.");
#endif
        const bool isLongForm = qEnvironmentVariableIsSet("CALIBRATION_PROBLEMS");
        std::vector<CalibrationOutcome> outcomes(
            isLongForm ? qEnvironmentVariableIntValue("CALIBRATION_PROBLEMS") : 21);
        parallelFor(static_cast<int>(outcomes.size()), 0, [&](int index) {
            // A buffer can exceed the formulas' limit. Such a problem is replaced by another of its family.
            for (int seed = index;; seed += 7000) {
                const CalibrationProblem problem = generateProblem(seed, isLongForm ? 0.998 : 0.95);
                SizingRequest request{
                    .scenario = parseScenario(problem.specification + " seed=" + QString::number(seed)),
                    .targets = {Target::parse(problem.target)},
                    .parameter = &getParameter(problem.parameter),
                    .threadCount = 1,
                    .maxItemsPerValue = isLongForm ? 16'000'000 : 1'000'000,
                    .needsContext = false};
                JobControl jobControl;
                const SizingResult exact = findSize(request, jobControl);
                if (!exact.answer || exact.undecidedRange ||
                    exact.evaluations.at(*exact.answer).method != Evaluation::Method::Formula)
                    continue;
                request.allowsFormulas = false;
                outcomes[index] = {problem, *exact.answer,
                                   findSize(request, jobControl).answer.value_or(INFINITY)};
                return;
            }
        });

        QMap<QByteArray, std::vector<CalibrationOutcome>> families;
        for (const CalibrationOutcome& outcome : outcomes) {
            const QByteArray description =
                (outcome.problem.specification + " " + outcome.problem.target).toUtf8();

            families[outcome.problem.family].push_back(outcome);
            if (!outcome.isAccurate())
                qInfo("%s: %g, exactly %g", description.constData(), outcome.simulatedSize,
                      outcome.exactSize);
        }
        for (const auto& [name, members] : families.asKeyValueRange())
            printSummary(name.constData(), members);
        printSummary("All", outcomes);
        QCOMPARE_LE(std::ranges::count_if(outcomes, &CalibrationOutcome::isTooSmall),
                    std::ssize(outcomes) / 50);
        QCOMPARE_GT(std::ranges::count_if(outcomes, &CalibrationOutcome::isAccurate),
                    std::ssize(outcomes) / 2);
    }
};

REGISTER_TEST(CalibrationTest)
#include "tst_calibration.moc"
