#pragma once

#include "core/io/trace/DateTimeParser.h"

#include <chrono>
#include <optional>

namespace poolscope::trace {

/// Null if `name` is empty. Throws an InputError if it is not an IANA name.
const std::chrono::time_zone* findTimeZone(const QString& name);

/// Puts the timestamps of one file on a continuous clock, across midnight and changes of summer time.
class LocalTimeResolver {
public:
    /// `timeZone` is TraceOptions::timeZone. Throws InputError.
    explicit LocalTimeResolver(const QString& timeZone) : zone_(findTimeZone(timeZone)) {}

    /// Call for each timestamp in file order. A time with a zone is returned unchanged. A local date is
    /// converted to UTC if there is a time zone. A time with no date counts from the first row's midnight.
    TimePoint resolveTimestamp(const ParsedDateTime& date);
    /// Call at end of file. Throws an InputError that names time-zone if summer time ended in the file and no
    /// zone resolved it, or if times with no date are too unsorted to show their day.
    void checkUnambiguous() const;

private:
    /// The steps between consecutive rows in one direction of time.
    struct Steps {
        std::int64_t count = 0;
        /// Those too long for requests that were logged in order of completion.
        std::int64_t longCount = 0;
        /// The local times of the last step of about an hour.
        std::optional<std::pair<TimePoint, TimePoint>> hourStep;
    };

    TimePoint addDayOffset(TimePoint timeOfDay);
    TimePoint convertToUtc(TimePoint localTime);
    void recordStep(TimePoint time);

    const std::chrono::time_zone* zone_;
    /// The offset of `zone_` for the local times in [cacheBegin_, cacheEnd_).
    std::chrono::seconds cachedOffset_{};
    std::chrono::seconds cacheBegin_{};
    std::chrono::seconds cacheEnd_{};

    std::optional<TimePoint> previous_;
    TimePoint earliest_ = infiniteTime;
    TimePoint latest_ = -infiniteTime;
    Steps forwardSteps_;
    Steps backwardSteps_;
    Duration dayOffset_{};
    bool hasRolledOver_ = false;
    /// Hours of 24 or more show that the times are elapsed times.
    bool isElapsedTime_ = false;
    bool hasFullDates_ = true;
};

} // namespace poolscope::trace
