#pragma once

#include <array>
#include <cstddef>

namespace poolscope {

/// An array indexed by an enum whose last enumerator is `Count`.
template <class Enum, class Value>
struct EnumArray {
    std::array<Value, static_cast<std::size_t>(Enum::Count)> values{};

    constexpr Value& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
    constexpr const Value& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
    bool operator==(const EnumArray&) const = default;
};

/// The enumerators before `Count`, in order.
template <class Enum>
constexpr auto getEnumValues()
{
    std::array<Enum, static_cast<std::size_t>(Enum::Count)> enumerators{};
    for (std::size_t i = 0; i < enumerators.size(); ++i)
        enumerators[i] = static_cast<Enum>(i);
    return enumerators;
}

} // namespace poolscope
