#pragma once

#include "core/base/RandomEngine.h"
#include "core/config/TimelineEvent.h"

namespace poolscope {

/// Seeded random input for property tests.
class ScenarioGenerator {
public:
    explicit ScenarioGenerator(std::uint64_t seed) : random_(seed, RandomStreamId::Replications) {}

    int drawIndex(qsizetype count) { return static_cast<int>(random_() % count); }
    template <class List>
    auto drawElement(const List& list)
    {
        return list[drawIndex(std::ssize(list))];
    }

    /// A random runtime parameter with a value suitable for a run of a few hundred milliseconds.
    TimelineEvent generateEvent()
    {
        const QStringList choices = drawElement(getValueTable()).split(' ');
        return {0ns, choices.front(), drawElement(choices.mid(1))};
    }

    /// Random values for all runtime parameters.
    Settings generateSettings()
    {
        Settings result;
        for (const QString& row : getValueTable())
            TimelineEvent{0ns, row.section(' ', 0, 0), drawElement(row.split(' ').mid(1))}.applyTo(result);
        result.seed = random_() >> 1;
        return result;
    }

private:
    static const QStringList& getValueTable()
    {
        static const QStringList rows{"rate 0 300 2000 2000 9000",
                                      "max-wait 1 1 2 7",
                                      "max-work 1 2 5 20",
                                      "work 2ms exp:3ms uniform:0s..4ms lognormal:1ms..12ms",
                                      "buffer 0 1 8 300",
                                      "overflow drop-newest drop-oldest block",
                                      "ttl off off 1ms 10ms",
                                      "arrivals poisson poisson steady burst:7 backlog",
                                      "fetch 0s 0s 1ms exp:500us",
                                      "stale discard work",
                                      "order fifo lifo adaptive",
                                      "adaptive-after 0s 5ms",
                                      "retries 0 0 2",
                                      "backoff 0s 3ms",
                                      "scale 1 1 0.5",
                                      "stall 4ms"};
        return rows;
    }

    RandomEngine random_;
};

} // namespace poolscope
