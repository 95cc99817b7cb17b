#pragma once

#include "core/config/SchemeProgram.h"

#include <array>
#include <utility>

/// The semantics of a scheme's instructions. Real threads, virtual time and the checker all run this one
/// copy, through a driver:
///
///     getWaitPermits(), getWorkPermits()        semaphores with tryAcquire() and release()
///     beginWait()                               creates a waiting consumer, and does not block
///     acquirePermit(semaphore), performWork()   return false to suspend the consumer, which the driver
///     resumes
namespace poolscope::scheme {

/// The result of an instruction that has not completed.
inline constexpr ProgramCounter suspended = 253;

template <class Driver>
[[gnu::always_inline]] inline auto& getSemaphore(Driver& driver, SemaphoreId semaphore)
{
    return semaphore == SemaphoreId::Wait ? driver.getWaitPermits() : driver.getWorkPermits();
}

/// Returns the next program counter, or `suspended`.
template <class Driver>
[[gnu::always_inline]] inline ProgramCounter executeInstruction(const Instruction& instruction,
                                                                Driver& driver)
{
    switch (instruction.operation) {
    case Operation::Acquire:
        return driver.acquirePermit(instruction.semaphore) ? instruction.next : suspended;
    case Operation::TryAcquire:
        return getSemaphore(driver, instruction.semaphore).tryAcquire() ? instruction.next
                                                                        : instruction.nextOnFailure;
    case Operation::Release: getSemaphore(driver, instruction.semaphore).release(); return instruction.next;
    case Operation::BeginWait: driver.beginWait(); return instruction.next;
    case Operation::ProcessItem: return driver.performWork() ? instruction.next : suspended;
    }
    std::unreachable();
}

/// The compiled article's program as a constant. A test compares it with the compiler's output.
inline constexpr std::array<Instruction, 10> articleInstructions{{
    {Operation::Release, SemaphoreId::Wait, 1, 1, 0, true, true},
    {Operation::Acquire, SemaphoreId::Work, 2, 2, 1, true, true},
    {Operation::TryAcquire, SemaphoreId::Work, 3, 6, 2, true, true},
    {Operation::TryAcquire, SemaphoreId::Wait, 4, 5, 3, true, true},
    {Operation::BeginWait, SemaphoreId::Wait, 5, 5, 3, true, false},
    {Operation::Release, SemaphoreId::Work, 6, 6, 4, true, true},
    {Operation::ProcessItem, SemaphoreId::Wait, 7, 7, 5, true, true},
    {Operation::Release, SemaphoreId::Work, 8, 8, 6, false, true},
    {Operation::TryAcquire, SemaphoreId::Wait, 9, ended, 7, false, true},
    {Operation::BeginWait, SemaphoreId::Wait, ended, ended, 7, false, false},
}};

/// Where a consumer of the article's program starts or resumes.
inline constexpr ProgramCounter articleStart = 0;
inline constexpr ProgramCounter articleAcquire = 1;
inline constexpr ProgramCounter articleAfterWork = 7;

/// Runs a consumer of the article's program from `current` until it ends or is suspended. Control only flows
/// forward, so one unrolled pass suffices, and inlining removes every test of the program counter.
template <ProgramCounter current, class Driver>
[[gnu::always_inline]] inline void runArticleFrom(Driver& driver, ProgramCounter next = current)
{
    if constexpr (current < articleInstructions.size()) {
        static constexpr Instruction instruction = articleInstructions[current];
        runArticleFrom<current + 1>(driver, next == current ? executeInstruction(instruction, driver) : next);
    }
}

/// Creates a waiting consumer, if a wait permit is free. Every run starts with this, whatever its program.
template <class Driver>
void trySpawnWaiter(Driver& driver)
{
    if (driver.getWaitPermits().tryAcquire())
        driver.beginWait();
}

/// The one addition to the published scheme: a raised limit acts at once.
template <class Driver>
void handleLimitIncrease(Driver& driver)
{
    if (driver.getWorkPermits().getAvailableCount() > 0)
        trySpawnWaiter(driver);
}

} // namespace poolscope::scheme
