#pragma once

#include "core/base/Formatting.h"
#include "core/stats/Report.h"

#include <functional>
#include <vector>

namespace poolscope {

/// A scalar result of a run, for targets, sweeps and comparisons.
struct Metric {
    /// What the metric averages over, and so how runs are pooled.
    enum class Basis {
        Outcomes,
        Waits,
        Latencies,
        Time,
        Runs,
        /// The outcomes of the class with the highest value.
        WorstClass,
        /// A sum over one run, which grows with its length.
        RunTotal,
        /// An extreme of one run. Pooled, it is the greatest of all runs.
        RunMaximum
    };

    QString name;
    const char* label;
    Unit unit;
    Basis basis;
    /// NaN if the report has no value. Durations are in seconds.
    std::function<double(const Report&)> getValue;
    /// Of a percentile; 0 for other metrics.
    double quantile = 0;

    /// Of a metric of one class: the class, and the same metric over all items.
    QString className{};
    const Metric* overallMetric = nullptr;

    const Metric& getOverallMetric() const { return overallMetric ? *overallMetric : *this; }
    /// The position of getOverallMetric() in getMetrics().
    std::size_t getIndex() const;
    /// Whether each class has its own value.
    bool isPerClass() const;
    /// Whether it is a statistic of the wait or the latency.
    bool isDelay() const;
    /// Translated, and with the class name.
    QString getLabel() const;
    /// Durations have the suffix "_s".
    QByteArray getCsvColumnName() const { return name.toUtf8() + (unit == Unit::Seconds ? "_s" : ""); }
};

/// The metrics over all items.
const std::vector<Metric>& getMetrics();
/// Takes METRIC or CLASS:METRIC. Equal names give the same object. Throws an InputError that lists the valid
/// names.
const Metric& getMetric(const QString& name);
/// `metric` must be per class.
const Metric& getClassMetric(const QString& className, const Metric& metric);
/// A report of only the items of one class.
Report createClassReport(const Report& report, const Report::ClassReport& classReport);

/// A bound on a metric, such as wait.p99<=50ms or checkout:loss<=1%.
struct Target {
    const Metric* metric;
    double limit;
    bool isLowerBound = false;

    /// Throws InputError.
    static Target parse(const QString& text);
    QString toString() const;

    bool isSatisfiedBy(double value) const { return isLowerBound ? value >= limit : value <= limit; }

    bool operator==(const Target&) const = default;
};

using Targets = std::vector<Target>;

} // namespace poolscope
