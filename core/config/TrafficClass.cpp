#include "core/config/TrafficClass.h"

#include "core/base/Formatting.h"
#include "core/config/ValueCodecs.h"

#include <QRegularExpression>

namespace poolscope {
namespace {

bool assignClassField(TrafficClass& trafficClass, const QString& key, const QString& value)
{
    if (key == "weight") {
        trafficClass.weight = parseNumber(value).value_or(0);
        return trafficClass.weight > 0 && trafficClass.weight <= 1e12;
    }
    if (key == "work") {
        trafficClass.work = Distribution::parse(value);
        return trafficClass.work.has_value();
    }
    if (key == "max-work") {
        trafficClass.maxWork = codecs::parseIntegerInRange(value, {1, maxSimulatedConsumerCount});
        return trafficClass.maxWork.has_value();
    }
    const std::optional<int> priority = codecs::parseIntegerInRange(value, {-1000, 1000});
    trafficClass.priority = priority.value_or(0);
    return key == "priority" && priority;
}

} // namespace

std::optional<TrafficClass> TrafficClass::parse(const QString& text)
{
    // A name may contain colons, as in /items/:id, so it ends at the first one that precedes a field.
    static const QRegularExpression fieldsStart(R"(:\s*([\w-]+\s*=|$))");
    const qsizetype nameLength = text.indexOf(fieldsStart);
    TrafficClass trafficClass{text.left(nameLength).trimmed()};
    const QString fields = nameLength < 0 ? QString() : text.mid(nameLength + 1);
    for (const QString& field : fields.split(',', Qt::SkipEmptyParts)) {
        if (!assignClassField(trafficClass, field.section('=', 0, 0).trimmed(),
                              field.section('=', 1).trimmed()))
            return {};
    }
    return trafficClass.name.isEmpty() ? std::nullopt : std::optional(trafficClass);
}

QString TrafficClass::toString() const
{
    QStringList fields;
    if (weight != 1)
        fields << "weight=" + serializeValue(weight);
    if (work)
        fields << "work=" + work->toString();
    if (priority != 0)
        fields << "priority=" + QString::number(priority);
    if (maxWork)
        fields << "max-work=" + QString::number(*maxWork);
    return fields.isEmpty() ? name : name + ":" + fields.join(',');
}

} // namespace poolscope
