#pragma once

#include "core/base/JobControl.h"
#include "core/config/Parameter.h"
#include "core/experiment/Evaluation.h"

#include <QMap>

#include <mutex>

namespace poolscope {

/// Why the parameter cannot change a run with these settings; empty if it can.
QString findIneffectiveReason(const Settings& settings, const Parameter& parameter);

/// A parameter and the values to try.
struct SweepAxis {
    const Parameter* parameter;
    QStringList values;

    /// "max-work=4..16", "rate=10..100:7" (seven values) or "buffer=0,8,64". Throws InputError.
    static SweepAxis parse(const QString& text);
};

/// A grid of evaluations. It can be read from any thread while it runs.
class Sweep {
public:
    static constexpr int maxCellCount = 10'000;

    static constexpr int defaultItemCount = 100'000;

    /// A cell is null until it has been evaluated. The last axis changes fastest.
    using Cells = std::vector<std::shared_ptr<const Evaluation>>;

    /// Each cell simulates about `itemsPerCell` items, and more if its verdict or its relaxation time needs
    /// them. Throws an InputError if the grid is too large, would take over a day, or has an invalid cell.
    Sweep(Scenario scenario, std::vector<SweepAxis> axes, Targets targets,
          int itemsPerCell = defaultItemCount);

    /// Runs the cells from coarse to fine, so that partial results cover the grid. Throws CancelledError.
    /// A cell that fails does not stop the others: a JobError is thrown after the last cell.
    void run(int threadCount, JobControl& jobControl);

    const Scenario& getScenario() const { return scenario_; }
    const std::vector<SweepAxis>& getAxes() const { return axes_; }
    /// Each cell is also judged against its implied targets, unless this is empty.
    const Targets& getTargets() const { return targets_; }
    /// The metrics of the targets on classes, implied ones included.
    std::vector<const Metric*> getClassMetrics() const;
    Cells getCells() const;
    /// One message for each failed cell, with its parameter values, in grid order.
    QStringList getCellErrors() const;
    /// The parameter name of each axis.
    QStringList getNames() const;
    QStringList getCellValues(int cell) const;

private:
    void runCell(int cell, JobControl& jobControl);
    void addProgress(double itemCount, JobControl& jobControl);
    QString formatCellSettings(int cell) const;
    std::vector<int> getGridIndices(int cell) const;
    Scenario createScenario(int cell) const;

    Scenario scenario_;
    std::vector<SweepAxis> axes_;
    Targets targets_;
    int itemsPerCell_;
    double expectedItemCount_ = 0;
    std::atomic<double> processedItemCount_ = 0;
    mutable std::mutex mutex_;
    Cells cells_;
    QMap<int, QString> cellErrors_;
};

} // namespace poolscope
