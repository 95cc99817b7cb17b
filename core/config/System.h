#pragma once

#include "core/config/Parameter.h"

namespace poolscope {

/// A real pool, described by its pool kind, its default values and its own names for the parameters.
struct System {
    struct Property {
        QString parameterName;
        /// Empty if the system has no setting for the parameter.
        QString systemName;
        /// Empty if the parameter's own default applies.
        QString defaultValue{};
    };

    Parameter::Choice choice;
    PoolKind pool;
    std::vector<Property> properties{};

    /// Null if the system neither names the parameter nor has a default for it.
    const Property* findProperty(const QString& parameterName) const;
};

/// In the order of SystemKind.
const std::vector<System>& getSystems();
const System& getSystem(SystemKind kind);

/// The name of `parameter` in the system of `settings`, or else its translated label.
QString getParameterLabel(const Parameter& parameter, const Settings& settings);

/// The smallest `max-work` that sizing may choose. A `min-workers` that is "all" or the system's default is
/// lowered with it, and any other is a bound.
int getMaxWorkLowerBound(const Settings& settings);

} // namespace poolscope
