#pragma once

#include "core/config/Settings.h"

#include <QStringList>

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace poolscope {

/// The single declaration of a parameter, from which its option, scenario key, timeline event and control are
/// derived.
struct Parameter {
    /// Runtime parameters can change during a run; changing any other restarts it.
    enum class Scope { Runtime, Run, Trace };
    /// The part of the modelled system that a parameter describes; `None` if it describes the run or the
    /// trace.
    enum class Group {
        Arrivals,
        TrafficScale,
        WorkTime,
        FetchTime,
        Classes,
        Pool,
        Workers,
        Buffer,
        Retries,
        Resources,
        None
    };
    enum class Kind { Integer, Number, TimeSpan, Distribution, Choice, String };

    struct Choice {
        const char* value;
        const char* label;
    };

    /// A scalar view of the parameter (durations in seconds), for sliders and sweeps.
    struct NumericRange {
        /// The slider's range. Typed values may exceed it.
        double min = 0;
        double max = 0;
        /// Whether the slider has an extra first position for zero or "off".
        bool hasZero = false;
        std::function<double(const Settings&)> getNumber;
        std::function<QString(const Settings&, double)> formatNumber;
    };

    /// Parses and serializes values.
    struct ValueCodec {
        Kind kind = Kind::String;
        std::function<bool(Settings&, const QString&)> parse;
        std::function<QString(const Settings&)> serialize;
        std::function<QString()> describeSyntax;
        std::vector<Choice> choices{};
        std::optional<NumericRange> range{};
        /// Whether the text has one value on each line: a repeatable option, and a list in a scenario file.
        bool isList = false;
    };

    /// A condition on another parameter, without which this one has no effect.
    struct Prerequisite {
        const char* parameterName;
        /// Completes "has no effect ...".
        const char* description;
        bool (*isMet)(const Settings&);
    };

    QString name;
    Scope scope;
    Group group;
    const char* label;
    const char* help;
    ValueCodec codec;
    /// Empty for durations, whose text includes the unit.
    const char* unit = "";
    /// The pools to which it applies; empty for all.
    std::vector<PoolKind> pools{};
    std::optional<Prerequisite> prerequisite{};

    bool appliesTo(PoolKind pool) const { return pools.empty() || std::ranges::contains(pools, pool); }
    bool hasEffect(const Settings& settings) const
    {
        return appliesTo(settings.pool) && (!prerequisite || prerequisite->isMet(settings));
    }

    /// Whether it describes the requests: their arrival times or their work times.
    bool isTraffic() const
    {
        return group == Group::Arrivals || group == Group::TrafficScale || group == Group::WorkTime;
    }
    /// Whether it is an external condition of the pool: the traffic or the fetch time.
    bool isWorkload() const { return isTraffic() || group == Group::FetchTime; }

    QString serialize(const Settings& settings) const { return codec.serialize(settings); }
    /// For captions and tables: like serialize(), but an edited scheme is only named.
    QString summarize(const Settings& settings) const
    {
        return name == "scheme" ? settings.scheme.getName() : serialize(settings);
    }
    /// The values of a list, or else the one value.
    QStringList serializeValues(const Settings& settings) const
    {
        return codec.isList ? serialize(settings).split('\n', Qt::SkipEmptyParts)
                            : QStringList(serialize(settings));
    }
    /// Copies the value from `source`.
    void copyValue(Settings& settings, const Settings& source) const { assign(settings, serialize(source)); }
    /// Assigns all `values` to a list, or else each in turn. Throws InputError.
    void assignValues(Settings& settings, const QStringList& values) const;
    /// Throws an InputError that describes the accepted syntax.
    void assign(Settings& settings, const QString& text) const;
};

const std::vector<Parameter>& getParameters();

/// Throws an InputError that suggests the closest match among the parameter names and `otherNames`.
const Parameter& getParameter(const QString& name, const QStringList& otherNames = {});

} // namespace poolscope
