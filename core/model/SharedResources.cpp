#include "core/model/SharedResources.h"

#include "core/config/Slowdown.h"

namespace poolscope {
namespace {

/// Long enough for a real thread to begin its next item.
constexpr Duration bargingGrace = 1ms;

} // namespace

[[gnu::flatten]] void SharedResources::startWork(const Item& item, ConsumerTicket ticket,
                                                 const Context& context)
{
    advanceProgress(context);
    warmupItemCount_ += context.statistics.isInWarmup(item.creationTime) ? 1 : 0;
    const double fraction = context.settings.connections ? context.settings.connectionFraction : 0;
    const Job job{item, ticket, fraction > 0 ? JobPhase::BeforeConnection : JobPhase::WithoutConnection,
                  scaleDuration(item.work, fraction)};
    if (fraction == 1)
        requestConnection(job, context);
    else
        scheduleJob(job, std::max(item.work - job.connectionWork, 0ns), context);
}

void SharedResources::applySettings(const Context& context)
{
    advanceProgress(context);
    slowdownItemCount_ = -1;
    grantFreeConnections(context);
}

[[gnu::flatten]] std::optional<SharedResources::WorkEnd> SharedResources::fireTimer(bool hasQueuedItem,
                                                                                    const Context& context)
{
    std::optional<WorkEnd> workEnd;
    const TimePoint dueTime = getNextTimerTime();
    if (dueTime == progressEventTime_) {
        // Setting the clock to the job's end is exact, and faster than advancing it.
        progress_ = std::max(progress_, progressingJobs_.getNextTime());
        progressRemainder_ = 0;
        progressUpdateTime_ = std::max(progressUpdateTime_, context.workClock.toWorkTime(dueTime));
        advanceProgress(context);
        const Job job = progressingJobs_.pop();
        if (job.phase == JobPhase::BeforeConnection)
            requestConnection(job, context);
        else
            workEnd = {job.item, job.ticket, false};
        if (job.phase == JobPhase::WithConnection)
            releaseConnection(hasQueuedItem, context);
    } else if (dueTime == grantTime_) {
        advanceProgress(context);
        grantFreeConnections(context);
    } else {
        const Job job = connectionQueue_.popOldest().job;
        ++context.statistics.getItemStatistics(job.item.creationTime).connectionTimeouts;
        workEnd = {job.item, job.ticket, true};
    }
    warmupItemCount_ -= workEnd && context.statistics.isInWarmup(workEnd->item.creationTime) ? 1 : 0;
    return workEnd;
}

void SharedResources::advanceProgress(const Context& context)
{
    const TimePoint workTime = context.workClock.toWorkTime(context.now);
    const Duration elapsed = workTime - std::exchange(progressUpdateTime_, workTime);
    if (slowdown_ == 1 || elapsed == 0ns) {
        progress_ += elapsed;
        return;
    }
    const double nanoseconds = static_cast<double>(elapsed.count()) / slowdown_ + progressRemainder_;
    const Duration wholeNanoseconds(static_cast<Duration::rep>(nanoseconds));
    progress_ += wholeNanoseconds;
    progressRemainder_ = nanoseconds - static_cast<double>(wholeNanoseconds.count());
}

void SharedResources::scheduleJob(const Job& job, Duration work, const Context& context)
{
    progressingJobs_.push(progress_ + work, job);
    if (!context.activityRecorder)
        return;
    // The recorded end is an estimate, at the present speed and with no wait for a connection.
    const Duration remainingTime =
        scaleDuration(job.phase == JobPhase::WithConnection ? work : job.item.work, slowdown_);
    context.activityRecorder->recordTransition(ConsumerState::Working, job.item, context.now,
                                               progressUpdateTime_ + remainingTime);
}

void SharedResources::requestConnection(const Job& job, const Context& context)
{
    if (hasFreeConnection(context.settings))
        return grantConnection(job, context.now, context);
    connectionQueue_.push(job, context.now);
    if (context.activityRecorder)
        context.activityRecorder->recordTransition(ConsumerState::ConnectionWait, job.item, context.now);
}

void SharedResources::grantConnection(Job job, TimePoint requestTime, const Context& context)
{
    ++usedConnectionCount_;
    context.statistics.getItemStatistics(job.item.creationTime).connectionWait.add(context.now - requestTime);
    job.phase = JobPhase::WithConnection;
    scheduleJob(job, job.connectionWork, context);
}

void SharedResources::grantFreeConnections(const Context& context)
{
    while (connectionQueue_.getSize() > 0 && hasFreeConnection(context.settings)) {
        const auto waiter = connectionQueue_.popNext();
        grantConnection(waiter.job, waiter.requestTime, context);
    }
}

void SharedResources::releaseConnection(bool hasQueuedItem, const Context& context)
{
    --usedConnectionCount_;
    const double probability = context.settings.connectionBarging;
    if (probability > 0 && hasQueuedItem && connectionQueue_.getSize() > 0 &&
        random_.drawUniform() < probability) {
        connectionQueue_.moveNextToTail();
        grantTime_ = std::min(grantTime_, context.now + bargingGrace);
    } else if (connectionQueue_.getSize() > 0 && hasFreeConnection(context.settings)) {
        const auto waiter = connectionQueue_.popNext();
        grantConnection(waiter.job, waiter.requestTime, context);
    }
}

[[gnu::flatten]] void SharedResources::updateTimersAndGauges(const Context& context)
{
    if (const auto count = static_cast<int>(progressingJobs_.getSize()); count != slowdownItemCount_) {
        slowdownItemCount_ = count;
        slowdown_ = context.settings.hasSlowdown() ? computeSlowdown(context.settings, count) : 1;
    }
    progressEventTime_ = progressingJobs_.getNextTime();
    if (progressEventTime_ != infiniteTime) {
        const Duration remaining = std::max(progressEventTime_ - progress_, 0ns);
        progressEventTime_ = context.workClock.toRunTime(
            progressUpdateTime_ + (slowdown_ == 1 ? remaining : scaleDuration(remaining, slowdown_)));
    }
    timeoutTime_ = addSaturating(connectionQueue_.getOldestRequestTime(), context.settings.connectionTimeout);
    if (connectionQueue_.getSize() == 0 || !hasFreeConnection(context.settings))
        grantTime_ = infiniteTime;

    context.statistics.slowdown = slowdown_;
    context.statistics.gauges[GaugeId::Connections].setValue(usedConnectionCount_, context.now);
    context.statistics.gauges[GaugeId::ConnectionWaiters].setValue(connectionQueue_.getSize(), context.now);
}

} // namespace poolscope
