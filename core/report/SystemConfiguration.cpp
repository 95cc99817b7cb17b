#include "core/report/SystemConfiguration.h"

#include "core/base/Formatting.h"
#include "core/config/System.h"

#include <limits>

namespace poolscope {
namespace {

/// Collects the lines of a configuration, and the parameters whose values they do not reproduce.
class ConfigurationWriter {
public:
    explicit ConfigurationWriter(const Settings& settings)
        : settings_(settings),
          minWorkers_(settings.hasElasticPool() ? std::min(settings.minWorkers, settings.maxWork)
                                                : settings.maxWork)
    {
    }

    QStringList formatLines()
    {
        // Each system is a fixed pool if its minimum equals its maximum.
        checkExpressible("pool", settings_.pool == getSystem(settings_.system).pool ||
                                     settings_.pool == PoolKind::Fixed);
        switch (settings_.system) {
        case SystemKind::None: return {};
        case SystemKind::JavaExecutor: return appendComment(formatJavaExecutor(), "// %1");
        case SystemKind::Tomcat: return appendComment(formatTomcat(), "<!-- %1 -->");
        case SystemKind::QThreadPool: return appendComment(formatQThreadPool(), "// %1");
        case SystemKind::HikariCp: return appendComment(formatHikariCp(), "# %1");
        case SystemKind::Kubernetes: return appendComment(formatKubernetes(), "# %1");
        }
        return {};
    }

private:
    static constexpr Duration maxIntMilliseconds = std::numeric_limits<int>::max() * 1ms;

    bool isElastic() const { return minWorkers_ < settings_.maxWork; }
    bool isQueueBounded() const { return settings_.buffer < maxBufferCapacity; }

    /// Records the parameter as not expressible, unless `isExpressible`.
    void checkExpressible(const QString& parameterName, bool isExpressible)
    {
        if (!isExpressible)
            unsupportedValues_ << parameterName + "=" + getParameter(parameterName).serialize(settings_);
    }

    /// The nearest whole number of `unit` within the system's limits.
    QString formatTime(const QString& parameterName, Duration time, Duration unit, Duration min, Duration max)
    {
        const Duration::rep count = (std::clamp(time, min, max) + unit / 2) / unit;
        checkExpressible(parameterName, count * unit == time);
        return QString::number(count);
    }

    QString formatIdleMilliseconds(Duration min = 1ms)
    {
        return formatTime("idle-timeout", settings_.idleTimeout, 1ms, min, maxIntMilliseconds);
    }

    void checkIdleOrder(IdleOrder order)
    {
        checkExpressible("idle-order", !isElastic() || settings_.idleOrder == order);
    }
    void checkNoTtl() { checkExpressible("ttl", !settings_.ttl || settings_.stale == ExpiryPolicy::Work); }

    QStringList appendComment(QStringList lines, const QString& commentFormat)
    {
        checkExpressible("order", settings_.order == QueueDiscipline::Fifo);
        if (std::ranges::any_of(settings_.classes, [](const TrafficClass& trafficClass) {
                return trafficClass.priority != 0 || trafficClass.maxWork;
            }))
            unsupportedValues_ << "the priority and max-work of classes";
        if (!unsupportedValues_.isEmpty())
            lines << commentFormat.arg("Not expressed by these settings: " + unsupportedValues_.join(", "));
        return lines;
    }

    QStringList formatJavaExecutor()
    {
        const bool isFifo = settings_.idleOrder == IdleOrder::Fifo;
        const QString queue = settings_.buffer == 0
                                  ? QString("SynchronousQueue<>(%1)").arg(isFifo ? "true" : "")
                              : isQueueBounded() ? QString("ArrayBlockingQueue<>(%1)").arg(settings_.buffer)
                                                 : "LinkedBlockingQueue<>()";
        // With a SynchronousQueue, DiscardOldestPolicy has nothing to discard and recurses without end.
        const bool discardsOldest = settings_.overflow == OverflowPolicy::DropOldest && settings_.buffer > 0;
        const QString handler = settings_.overflow == OverflowPolicy::CallerRuns ? "CallerRuns"
                                : discardsOldest                                 ? "DiscardOldest"
                                                                                 : "Abort";
        checkExpressible("overflow", settings_.overflow != OverflowPolicy::Block || !isQueueBounded());
        checkIdleOrder(settings_.buffer == 0 ? settings_.idleOrder : IdleOrder::Fifo);
        checkNoTtl();
        return {
            QString("ThreadPoolExecutor executor = new ThreadPoolExecutor(%1, %2, %3, TimeUnit.MILLISECONDS,")
                .arg(minWorkers_)
                .arg(settings_.maxWork)
                .arg(formatIdleMilliseconds(0ms)),
            QString("    new %1, new ThreadPoolExecutor.%2Policy());").arg(queue, handler),
            "executor.prestartAllCoreThreads();"};
    }

    QStringList formatTomcat()
    {
        constexpr int defaultMaxConnections = 8192;
        // Each queued or running request holds a connection.
        const int connectionCount = settings_.maxWork + (isQueueBounded() ? settings_.buffer : 0);
        const QString connector = R"(<Connector port="8080" )";
        const QString connectorEnd = connectionCount > defaultMaxConnections
                                         ? QString(R"( maxConnections="%1" />)").arg(connectionCount)
                                         : " />";
        QString attributes =
            QString(R"(maxThreads="%1" minSpareThreads="%2")").arg(settings_.maxWork).arg(minWorkers_);
        checkExpressible("buffer", settings_.buffer > 0);
        checkExpressible("overflow", settings_.overflow == OverflowPolicy::DropNewest || !isQueueBounded());
        checkIdleOrder(IdleOrder::Fifo);
        checkNoTtl();
        if (!isQueueBounded() && (!isElastic() || settings_.idleTimeout == 60s))
            return {connector + attributes + connectorEnd};
        attributes += R"( maxIdleTime=")" + formatIdleMilliseconds() + '"';
        if (isQueueBounded())
            attributes += QString(R"( maxQueueSize="%1")").arg(std::max(settings_.buffer, 1));
        return {R"(<Executor name="tomcatThreadPool" )" + attributes + " />",
                connector + R"(executor="tomcatThreadPool")" + connectorEnd};
    }

    QStringList formatQThreadPool()
    {
        checkExpressible("min-workers", minWorkers_ == 0 || !isElastic());
        checkExpressible("buffer", !isQueueBounded());
        checkIdleOrder(IdleOrder::Fifo);
        checkNoTtl();
        return {QString("pool.setMaxThreadCount(%1);").arg(settings_.maxWork),
                QString("pool.setExpiryTimeout(%1);").arg(isElastic() ? formatIdleMilliseconds(0ms) : "-1")};
    }

    QStringList formatHikariCp()
    {
        QStringList lines{QString("maximumPoolSize=%1").arg(settings_.maxWork)};
        if (isElastic())
            lines << QString("minimumIdle=%1").arg(minWorkers_)
                  << "idleTimeout=" + formatIdleMilliseconds(10s);
        // Zero disables the timeout.
        lines << "connectionTimeout=" +
                     (settings_.ttl && settings_.stale == ExpiryPolicy::Discard
                          ? formatTime("ttl", *settings_.ttl, 1ms, 250ms, maxIntMilliseconds)
                          : "0");
        checkExpressible("buffer", !isQueueBounded());
        checkExpressible("spawn-concurrency",
                         !isElastic() || settings_.spawnTime == 0ns || settings_.spawnConcurrency == 1);
        checkIdleOrder(IdleOrder::Lifo);
        return lines;
    }

    /// The queue and its limits belong to the message broker, not to the autoscaler.
    QStringList formatKubernetes()
    {
        checkExpressible("min-workers", minWorkers_ > 0);
        checkExpressible("autoscale-interval", settings_.autoscaleInterval == 15s);
        checkExpressible("buffer", !isQueueBounded());
        checkNoTtl();
        return {("# The spec of a HorizontalPodAutoscaler (autoscaling/v2). The metric counts queued and "
                 "running items."),
                QString("minReplicas: %1").arg(std::max(minWorkers_, 1)),
                QString("maxReplicas: %1").arg(settings_.maxWork),
                QString(R"(metrics: [{type: External, external: {metric: {name: unfinished_items}, )"
                        R"(target: {type: AverageValue, averageValue: "%1"}}}])")
                    .arg(serializeValue(settings_.autoscaleTarget)),
                QString("behavior: {scaleDown: {stabilizationWindowSeconds: %1}}")
                    .arg(formatTime("autoscale-window", settings_.autoscaleWindow, 1s, 0s, 1h))};
    }

    const Settings& settings_;
    int minWorkers_;
    QStringList unsupportedValues_;
};

} // namespace

QStringList formatSystemConfiguration(const Settings& settings)
{
    return ConfigurationWriter(settings).formatLines();
}

} // namespace poolscope
