#pragma once

#include "core/base/EventQueue.h"
#include "core/config/Settings.h"
#include "core/model/ActivityRecorder.h"
#include "core/model/ConnectionQueue.h"
#include "core/model/WorkClock.h"
#include "core/stats/Statistics.h"

namespace poolscope {

/// Identifies a suspended consumer to its engine.
enum class ConsumerTicket : std::uint64_t {};

/// Work that shares cores and connections, so that its end is not known at its start.
///
/// All items that progress have the same speed. A progress clock that runs at that speed thus fixes the order
/// of their ends, and only the conversion to run time changes.
class SharedResources {
public:
    /// What an operation reads and records. It is passed to each call, so that a run can be copied.
    struct Context {
        const Settings& settings;
        const WorkClock& workClock;
        Statistics& statistics;
        /// Null unless activity is recorded.
        ActivityRecorder* activityRecorder;
        TimePoint now;
    };

    struct WorkEnd {
        Item item;
        ConsumerTicket ticket;
        /// Whether it has waited `connection-timeout` for a connection.
        bool hasTimedOut;
    };

    explicit SharedResources(std::uint64_t seed) : random_(seed, RandomStreamId::Barging) {}

    void startWork(const Item& item, ConsumerTicket ticket, const Context& context);
    /// Call after a change of the settings or a stall.
    void applySettings(const Context& context);

    /// Must follow the other operations before the clock advances. One call serves all those of one instant.
    void updateTimersAndGauges(const Context& context);

    TimePoint getNextTimerTime() const { return std::min({progressEventTime_, timeoutTime_, grantTime_}); }
    /// `hasQueuedItem` is whether a worker that finishes now would take another item at once.
    std::optional<WorkEnd> fireTimer(bool hasQueuedItem, const Context& context);

    /// The items in here that were created after the warm-up.
    std::int64_t getMeasuredItemCount() const
    {
        return static_cast<std::int64_t>(progressingJobs_.getSize()) + connectionQueue_.getSize() -
               warmupItemCount_;
    }
    int getProgressingCount() const { return static_cast<int>(progressingJobs_.getSize()); }
    int getConnectionWaiterCount() const { return connectionQueue_.getSize(); }
    void reseed(std::uint64_t seed) { random_ = RandomEngine(seed, RandomStreamId::Barging); }

private:
    enum class JobPhase : std::uint64_t { WithoutConnection, BeforeConnection, WithConnection };
    /// All members are words, because a wide copy of narrower stores defeats store forwarding.
    struct Job {
        Item item;
        ConsumerTicket ticket{};
        JobPhase phase{};
        /// The part of the work that needs a connection.
        Duration connectionWork{};
    };

    void advanceProgress(const Context& context);
    void scheduleJob(const Job& job, Duration work, const Context& context);
    bool hasFreeConnection(const Settings& settings) const
    {
        return !settings.connections || usedConnectionCount_ < *settings.connections;
    }
    void requestConnection(const Job& job, const Context& context);
    void grantConnection(Job job, TimePoint requestTime, const Context& context);
    void grantFreeConnections(const Context& context);
    void releaseConnection(bool hasQueuedItem, const Context& context);

    /// Keyed by the progress clock.
    EventQueue<Job> progressingJobs_;
    /// As of the work clock's `progressUpdateTime_`.
    TimePoint progress_{};
    /// The fraction of a nanosecond that `progress_` lacks.
    double progressRemainder_ = 0;
    TimePoint progressUpdateTime_{};
    double slowdown_ = 1;
    /// The number of items for which `slowdown_` was computed.
    int slowdownItemCount_ = 0;

    ConnectionQueue<Job> connectionQueue_;
    int usedConnectionCount_ = 0;
    RandomEngine random_;

    TimePoint progressEventTime_ = infiniteTime;
    TimePoint timeoutTime_ = infiniteTime;
    /// When a connection that was left free for a barging worker goes to a waiter instead.
    TimePoint grantTime_ = infiniteTime;
    /// Of the items in here, those created during the warm-up.
    std::int64_t warmupItemCount_ = 0;
};

} // namespace poolscope
