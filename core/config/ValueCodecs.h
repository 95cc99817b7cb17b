#pragma once

#include "core/config/Parameter.h"

#include <algorithm>

/// Each factory function creates a codec that binds one value type to a field of Settings.
namespace poolscope::codecs {

/// Refers to a member of Settings or of Settings::trace.
template <class Value>
class FieldAccessor {
public:
    // NOLINTBEGIN(google-explicit-constructor)
    FieldAccessor(Value Settings::* member) : settingsMember_(member) {}
    FieldAccessor(Value TraceOptions::* member) : traceMember_(member) {}
    // NOLINTEND(google-explicit-constructor)

    auto& getReference(auto& settings) const
    {
        return settingsMember_ ? settings.*settingsMember_ : settings.trace.*traceMember_;
    }

    bool storeValue(Settings& settings, const std::optional<Value>& value) const
    {
        if (value)
            getReference(settings) = *value;
        return value.has_value();
    }

private:
    Value Settings::* settingsMember_ = nullptr;
    Value TraceOptions::* traceMember_ = nullptr;
};

template <class Value>
struct ValueRange {
    Value min;
    Value max;
};

/// Accepts digit grouping, as in 10,000. Returns nullopt unless `text` is an integer within `limits`.
std::optional<int> parseIntegerInRange(const QString& text, ValueRange<int> limits);

Parameter::ValueCodec createIntegerCodec(FieldAccessor<int> field, ValueRange<int> limits);
Parameter::ValueCodec createNumberCodec(FieldAccessor<double> field, ValueRange<double> limits,
                                        ValueRange<double> sliderRange);
/// Accepts "unlimited" for the maximum.
Parameter::ValueCodec createBufferCodec();
/// Accepts "all" for a minimum that equals max-work at any size.
Parameter::ValueCodec createMinWorkersCodec();
/// Accepts an integer from 1, or "unlimited" for nullopt.
Parameter::ValueCodec createLimitCodec(FieldAccessor<std::optional<int>> field);
/// The text is a percentage, and the value a fraction.
Parameter::ValueCodec createPercentageCodec(FieldAccessor<double> field);
/// Accepts a percentage, or "off" for nullopt.
Parameter::ValueCodec createOptionalPercentageCodec(FieldAccessor<std::optional<double>> field);
Parameter::ValueCodec createClassListCodec(FieldAccessor<std::vector<TrafficClass>> field);
Parameter::ValueCodec createDurationCodec(FieldAccessor<Duration> field, ValueRange<Duration> sliderRange);
/// Accepts a positive duration, or `unsetKeyword` for nullopt.
Parameter::ValueCodec createOptionalDurationCodec(const char* unsetKeyword,
                                                  FieldAccessor<std::optional<Duration>> field,
                                                  ValueRange<Duration> sliderRange);
Parameter::ValueCodec createDistributionCodec(FieldAccessor<Distribution> field,
                                              ValueRange<Duration> sliderRange);
Parameter::ValueCodec createArrivalCodec(FieldAccessor<ArrivalProcess> field);
Parameter::ValueCodec createSeedCodec(FieldAccessor<std::uint64_t> field);
/// Its parser throws an InputError that names the line.
Parameter::ValueCodec createSchemeCodec(FieldAccessor<scheme::SchemeProgram> field);
Parameter::ValueCodec createStringCodec(FieldAccessor<QString> field);
Parameter::ValueCodec createStringListCodec(FieldAccessor<QString> field);
Parameter::ValueCodec createRecordedWorkersCodec(FieldAccessor<RecordedWorkers> field);

Parameter::ValueCodec excludeZeroFromSlider(Parameter::ValueCodec codec);

QString formatChoices(const std::vector<Parameter::Choice>& choices);

/// `choices` must be in the order of the enumerators.
template <class Enum, class Owner>
Parameter::ValueCodec createChoiceCodec(Enum Owner::* member, const std::vector<Parameter::Choice>& choices)
{
    const FieldAccessor<Enum> field(member);
    return {Parameter::Kind::Choice,
            [=](Settings& settings, const QString& text) {
                const auto match =
                    std::ranges::find_if(choices, [&](const auto& choice) { return text == choice.value; });
                return match != choices.end() &&
                       field.storeValue(settings, static_cast<Enum>(match - choices.begin()));
            },
            [=](const Settings& settings) {
                return choices[static_cast<std::size_t>(field.getReference(settings))].value;
            },
            [=] { return formatChoices(choices); }, choices};
}

} // namespace poolscope::codecs
