#pragma once

#include <chrono>
#include <cmath>

namespace poolscope {

using namespace std::chrono_literals;

/// Integer nanoseconds keep ties between events exact.
using Duration = std::chrono::nanoseconds;
/// An instant, as its offset from the start of the run.
using TimePoint = Duration;

/// The upper limit of the run duration and of every duration parameter.
inline constexpr Duration maxDuration = 100'000h;

/// Later than any event, with enough headroom that adding a duration cannot overflow.
inline constexpr Duration infiniteTime{Duration::rep{1} << 62};

/// At most `infiniteTime`.
constexpr TimePoint addSaturating(TimePoint time, Duration offset)
{
    return time + std::min(offset, infiniteTime - time);
}

constexpr double toSeconds(Duration time)
{
    return std::chrono::duration<double>(time).count();
}

/// Rounds non-negative `nanoseconds` to the nearest integer, saturating at 2 * maxDuration.
inline Duration fromNanoseconds(double nanoseconds)
{
    constexpr auto limit = static_cast<double>(2 * maxDuration.count());
    const double roundedUp = nanoseconds + 0.5;
    return Duration{static_cast<Duration::rep>(roundedUp < limit ? roundedUp : limit)};
}

inline Duration fromSeconds(double seconds)
{
    return fromNanoseconds(seconds * 1e9);
}

inline Duration scaleDuration(Duration time, double factor)
{
    return fromNanoseconds(static_cast<double>(time.count()) * factor);
}

inline double computeRatio(Duration part, Duration total)
{
    return total > 0ns ? static_cast<double>(part.count()) / static_cast<double>(total.count()) : 0.0;
}

} // namespace poolscope
