#include "core/config/System.h"

#include "core/base/Tr.h"

#include <utility>

namespace poolscope {

const System::Property* System::findProperty(const QString& parameterName) const
{
    const auto match = std::ranges::find(properties, parameterName, &Property::parameterName);
    return match == properties.end() ? nullptr : &*match;
}

const std::vector<System>& getSystems()
{
    static const std::vector<System> table{
        {{"none", QT_TRANSLATE_NOOP("Tr", "None")}, PoolKind::TwoSemaphore},
        // The constructor has no defaults, so the core size and the queue are those of newFixedThreadPool().
        {{"java-executor", "Java ThreadPoolExecutor"},
         PoolKind::QueueFirst,
         {{"max-work", "maximumPoolSize"},
          {"min-workers", "corePoolSize", "all"},
          {"idle-timeout", "keepAliveTime", "60s"},
          {"buffer", "workQueue", "unlimited"},
          {"overflow", "handler", "drop-newest"}}},
        // The defaults of a Connector. An Executor element has minSpareThreads 25.
        {{"tomcat", "Tomcat"},
         PoolKind::GrowFirst,
         {{"max-work", "maxThreads", "200"},
          {"min-workers", "minSpareThreads", "10"},
          {"idle-timeout", "maxIdleTime", "60s"},
          {"buffer", "maxQueueSize", "unlimited"}}},
        // maxThreadCount defaults to the machine's core count, on which a result must not depend.
        {{"qthreadpool", "QThreadPool"},
         PoolKind::GrowFirst,
         {{"max-work", "maxThreadCount"},
          {"min-workers", "", "0"},
          {"idle-timeout", "expiryTimeout", "30s"},
          {"buffer", "", "unlimited"}}},
        // A worker is a connection, and an item is one use of it. A single thread opens the connections.
        {{"hikaricp", "HikariCP"},
         PoolKind::GrowFirst,
         {{"max-work", "maximumPoolSize", "10"},
          {"min-workers", "minimumIdle", "all"},
          {"idle-timeout", "idleTimeout", "10m"},
          {"idle-order", "", "lifo"},
          {"spawn-concurrency", "", "1"},
          {"buffer", "", "unlimited"},
          {"ttl", "connectionTimeout", "30s"}}},
        // A HorizontalPodAutoscaler has no default for maxReplicas or averageValue, so these are KEDA's.
        {{"kubernetes", QT_TRANSLATE_NOOP("Tr", "Kubernetes autoscaler")},
         PoolKind::Autoscale,
         {{"max-work", "maxReplicas", "100"},
          {"min-workers", "minReplicas", "1"},
          {"autoscale-target", "averageValue", "5"},
          {"autoscale-interval", "sync-period", "15s"},
          {"autoscale-window", "stabilizationWindow", "5m"},
          {"buffer", "", "unlimited"}}},
    };
    return table;
}

const System& getSystem(SystemKind kind)
{
    return getSystems().at(std::to_underlying(kind));
}

QString getParameterLabel(const Parameter& parameter, const Settings& settings)
{
    const System::Property* property = getSystem(settings.system).findProperty(parameter.name);
    return property && !property->systemName.isEmpty() ? property->systemName : Tr::tr(parameter.label);
}

int getMaxWorkLowerBound(const Settings& settings)
{
    const bool followsMaxWork = settings.minWorkers == maxSimulatedConsumerCount ||
                                settings.minWorkers == settings.getDefaults().minWorkers;
    return followsMaxWork ? 1 : std::max(settings.minWorkers, 1);
}

} // namespace poolscope
