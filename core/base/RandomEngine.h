#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

namespace poolscope {

/// Each random variable has its own stream, so that changing one parameter does not change the samples of the
/// others.
enum class RandomStreamId {
    Arrivals,
    Work,
    Fetch,
    Jitter,
    Replications,
    InitialState,
    TracePlacement,
    Barging,
    Class,
    ClassWork,
    Think
};

/// Blackman and Vigna's xoshiro256++, seeded through SplitMix64. Boost 1.74 has nothing as fast.
class RandomEngine {
public:
    using result_type = std::uint64_t;

    RandomEngine(std::uint64_t seed, RandomStreamId stream)
    {
        std::uint64_t counter = mixBits(mixBits(seed) + static_cast<std::uint64_t>(stream));
        for (auto& word : state_)
            word = mixBits(counter += 0x9e3779b97f4a7c15);
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    result_type operator()()
    {
        auto& [a, b, c, d] = state_;
        const result_type result = std::rotl(a + d, 23) + a;
        const result_type shifted = b << 17;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 45);
        return result;
    }

    /// Uniform in [0, 1).
    double drawUniform() { return static_cast<double>(static_cast<std::int64_t>((*this)() >> 11)) * 0x1p-53; }

private:
    static std::uint64_t mixBits(std::uint64_t value)
    {
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    std::array<std::uint64_t, 4> state_{};
};

} // namespace poolscope
