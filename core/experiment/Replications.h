#pragma once

#include "core/engine/Simulation.h"
#include "core/experiment/Evaluation.h"
#include "core/stats/PooledStatistics.h"

/// What the simulated evaluation methods share.
namespace poolscope {

/// Whether anything in the run is drawn at random.
bool isRandom(const Scenario& scenario);

/// Replication n has the same seed at every size, so that sizes differ by their settings and not by sampling
/// error.
std::uint64_t getReplicationSeed(std::uint64_t seed, std::uint64_t index);

/// Runs until `time` or the simulation's end, in slices between which it calls `options.reportItems`.
void advanceSimulation(Simulation& simulation, TimePoint time, const EvaluationOptions& options);

struct ReplicationPlan {
    /// The first batch, and the fewest with which the verdict can be Pass.
    int initialCount = 8;
    int minPassingCount = 8;
    /// Runs the replication with this index to its end.
    std::function<Simulation(int)> runReplication;
    /// What the sample can miss.
    std::function<SamplingRisk(const PooledStatistics&)> assessRisk = [](const PooledStatistics&) {
        return SamplingRisk();
    };
    /// Corrects the report of a replication, and then the pooled evaluation, for the method that ran it.
    /// adjustReport() may continue the simulation, whose histograms are read after it.
    std::function<void(Simulation&, Report&)> adjustReport;
    std::function<void(const PooledStatistics&, Evaluation&)> adjustEvaluation;
};

/// Doubles the replications until `evaluation` is decided or the item limit is reached.
void runReplications(const Scenario& scenario, const ReplicationPlan& plan, const Targets& targets,
                     const EvaluationOptions& options, Evaluation& evaluation);

} // namespace poolscope
