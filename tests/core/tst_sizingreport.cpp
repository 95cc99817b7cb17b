#include "core/report/EvaluationCsv.h"
#include "core/report/SizingReport.h"
#include "core/report/TraceReport.h"
#include "tests/support/Assertions.h"
#include "tests/support/Scenarios.h"

using namespace poolscope;

/// The results are constructed, so that each remark is tested without a search.
class SizingReportTest : public QObject {
    Q_OBJECT

    SizingRequest request_;
    SizingResult result_;

    Evaluation& addEvaluation(double value, ConfidenceInterval wait)
    {
        Evaluation& evaluation = result_.evaluations[value];
        evaluation = {.method = Evaluation::Method::SteadyState,
                      .isRandom = true,
                      .replicationCount = 8,
                      .itemCount = 250'000,
                      .warmup = 5s,
                      .runLength = 90s};
        evaluation[getMetric("wait.p99")] = wait;
        evaluation[getMetric("loss")] = ConfidenceInterval::createExact(0);
        evaluation.verdict = evaluation.getVerdict(result_.targets);
        return evaluation;
    }

    QString formatReport() const
    {
        const SizingReport report(request_, result_);
        return (QStringList(report.headline) + report.remarks + report.method).join('\n');
    }

private slots:
    void init()
    {
        request_ = {parseScenario("rate=32 work=exp:250ms max-work=9"), {Target::parse("wait.p99<=100ms")}};
        result_ = {.targets = addImpliedTargets(request_.scenario, request_.targets),
                   .answer = 14,
                   .currentValue = 9};
        addEvaluation(9, {1.0, 0.9, 1.1});
        addEvaluation(14, {0.05, 0.04, 0.06});
    }

    void statesCurrentSizeHeadroomAndMethod()
    {
        result_.headroom = 1.25;
        const QString text = formatReport();
        VERIFY_CONTAINS(text, "MAX_WORK 14 is the smallest that meets the targets.");
        VERIFY_CONTAINS(text, "Targets: wait.p99<=100ms, loss<=0.1% (implied)");
        VERIFY_CONTAINS(text, "Answer: MAX_WORK 14, with wait.p99 50 ms, loss 0%.");
        VERIFY_CONTAINS(text, "Current: MAX_WORK 9 (fails), with wait.p99 1 s, loss 0%.");
        VERIFY_CONTAINS(text, "1.25 times the traffic, or 40 items/s");
        VERIFY_CONTAINS(text, "Replications: 8, with 250,000 items");
        VERIFY_CONTAINS(text, "measures 90 s after a warm-up of 5 s");
        VERIFY_CONTAINS(text, "99.8% confidence interval");
    }

    void callsSizeEstimateIfFitIsInconsistent()
    {
        const auto trace = std::make_shared<Trace>();
        trace->requests = {{0s, 1s}, {1s, 1s}};
        trace->summary << "2 requests";
        trace->recordedWorkerCount = 4;
        trace->fit =
            LatencyFit{{}, {.mean = 3s, .p50 = 2s, .p90 = 5s, .p95 = 6s, .p99 = 7s, .p999 = 8s, .max = 9s}};
        request_.scenario.trace = trace;
        result_.evaluations.at(14).isRandom = false;
        VERIFY_CONTAINS(formatReport(), "is the smallest that meets");
        VERIFY_CONTAINS(formatReport(), "exact");
        QCOMPARE(TraceReport(*trace).rows.front(),
                 (QStringList{"logged", "3 s", "2 s", "5 s", "7 s", "9 s"}));

        trace->fit->isConsistent = false;
        const QString text = formatReport();
        VERIFY_CONTAINS(text, "MAX_WORK 14 is only an estimate.");
        VERIFY_CONTAINS(text, "The model does not fit this log with 4 workers");
        QVERIFY2(!text.contains("exact") && !text.contains("2 requests"), qPrintable(text));
        QCOMPARE(SizingReport(request_, result_).traceSummary, trace->summary);
    }

    void includesDistantCurrentSizeInRows()
    {
        for (const double size : {11, 12, 13})
            addEvaluation(size, {0.2, 0.19, 0.21});
        const SizingReport report(request_, result_);
        QCOMPARE(report.sizes, (std::vector<double>{9, 12, 13, 14}));
        QCOMPARE(report.rows.front().front(), "9 (current)");
        QCOMPARE(report.rows.back().front(), "14 (answer)");
    }

    void statesUndecidedRange()
    {
        result_.undecidedRange = {12, 13};
        result_.isBudgetExhausted = true;
        request_.timeBudget = 3s;
        const QString text = formatReport();
        VERIFY_CONTAINS(text, "the smallest that is shown to meet");
        VERIFY_CONTAINS(text, "Undecided: MAX_WORK 12 to 13");
        VERIFY_CONTAINS(text, "time budget of 3 s");
    }

    void statesMetastability()
    {
        result_.isMetastable = true;
        result_.recoveringMaxWork = 33;
        result_.evaluations[14].secondsToCollapse = {toSeconds(90 * 24h), toSeconds(45 * 24h), INFINITY};
        VERIFY_CONTAINS(formatReport(), "at least 45 days. The smallest MAX_WORK that recovers is 33.");
    }

    void statesExtrapolationAndZeroLimit()
    {
        result_.targets.back().limit = 0;
        result_.evaluations[14].isLossExtrapolated = true;
        VERIFY_CONTAINS(formatReport(), "extrapolated along its geometric tail");
        VERIFY_CONTAINS(formatReport(), "a limit of 0 stands for 0.0001%");
    }

    void explainsUnmetTarget()
    {
        result_.answer.reset();
        addEvaluation(14, {0.2, 0.19, 0.21});
        VERIFY_CONTAINS(formatReport(), "No value of MAX_WORK meets the targets.");
        VERIFY_CONTAINS(formatReport(), "wait.p99<=100ms is not met at any size: the best is 200 ms");
    }

    void claimsNothingAfterUnfinishedSearch()
    {
        result_.answer.reset();
        result_.isBudgetExhausted = true;
        result_.evaluations.erase(14);
        QCOMPARE(formatReport().count("at any size"), 0);
        result_.evaluations.clear();
        VERIFY_CONTAINS(formatReport(), "No value of MAX_WORK was shown to meet the targets.");
        VERIFY_CONTAINS(formatReport(), "MAX_WORK 9, which was not evaluated");
        QCOMPARE(SizingReport(request_, result_).rows.size(), 0);
    }

    void leavesUnboundedCsvValuesEmpty()
    {
        Evaluation& evaluation = addEvaluation(13, {0.05, 0.04, INFINITY});
        evaluation[getMetric("wait.mean")] = ConfidenceInterval::createExact(INFINITY);
        const QByteArrayList header = formatCsvHeader({"max-work"}).trimmed().split(',');
        const QByteArrayList row = formatCsvRow({"13"}, evaluation, result_.targets).trimmed().split(',');
        QCOMPARE(row.size(), header.size());
        QCOMPARE(row.mid(header.indexOf("wait.p99_s"), 3), (QByteArrayList{"0.05", "0.04", ""}));
        QCOMPARE(row.mid(header.indexOf("wait.mean_s"), 3), (QByteArrayList{"", "", ""}));
        QCOMPARE(row.at(header.indexOf("verdict")), "too-close");
    }
};

REGISTER_TEST(SizingReportTest)
#include "tst_sizingreport.moc"
