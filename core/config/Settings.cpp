#include "core/config/Settings.h"

#include "core/config/System.h"

namespace poolscope {

Settings Settings::getDefaults() const
{
    Settings defaults;
    defaults.buffer = hasTrace() ? maxBufferCapacity : defaults.buffer;
    defaults.pool = getSystem(system).pool;
    for (const System::Property& property : getSystem(system).properties) {
        const Parameter& parameter = getParameter(property.parameterName);
        if (!property.defaultValue.isEmpty() && parameter.appliesTo(pool))
            parameter.assign(defaults, property.defaultValue);
    }
    return defaults;
}

} // namespace poolscope
