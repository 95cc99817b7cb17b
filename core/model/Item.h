#pragma once

#include "core/base/Duration.h"

#include <cstdint>

namespace poolscope {

/// What executes an item's work.
enum class Executor : std::uint8_t {
    /// A consumer of the two-semaphore scheme.
    Consumer,
    Worker,
    /// The producer, under overflow=caller-runs.
    Caller
};

// NOLINTBEGIN(modernize-use-equals-default,bugprone-unhandled-self-assignment)
struct Item {
    /// One word, so that copying it is one move.
    struct alignas(4) Tags {
        /// The lane of the consumer that holds the item, if activity is recorded.
        std::uint8_t lane = 0;
        std::uint8_t classIndex = 0;
        Executor executor = Executor::Consumer;
        /// Where the item's consumer resumes, while it is suspended in virtual time.
        std::uint8_t programCounter = 0;
    };

    TimePoint creationTime{};
    Duration work{};
    /// Its record in RetryTracker; 0 if it is not retried.
    std::uint32_t attemptId = 0;
    Tags tags;

    Item() = default;
    Item(TimePoint createdAt, Duration workTime, std::uint32_t attemptIndex = 0)
        : creationTime(createdAt), work(workTime), attemptId(attemptIndex)
    {
    }

    // Copied field by field. The compiler's own copy goes through the stack in wide moves, which stall on the
    // narrow stores just before them and cost virtual time a third of its speed.
    Item(const Item& other) noexcept
        : creationTime(other.creationTime), work(other.work), attemptId(other.attemptId), tags(other.tags)
    {
    }
    Item& operator=(const Item& other) noexcept
    {
        creationTime = other.creationTime;
        work = other.work;
        attemptId = other.attemptId;
        tags = other.tags;
        return *this;
    }
};
// NOLINTEND(modernize-use-equals-default,bugprone-unhandled-self-assignment)

} // namespace poolscope
