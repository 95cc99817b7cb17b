#include "core/engine/CheckedThreadPool.h"

#include <atomic>
#include <cstdint>

int main()
{
    // TSan retains four accesses for each 8 bytes, so a neighboring `turn` could evict the first write.
    alignas(8) std::int64_t unguarded = 0;
    // Relaxed, so that it makes the two writes overlap without ordering them.
    std::atomic<int> turn = 0;
    const auto createWriter = [&](int current) {
        return [&, current] {
            while (turn.load(std::memory_order_relaxed) < current) {
            }
            ++unguarded;
            turn.fetch_add(1, std::memory_order_relaxed);
            while (turn.load(std::memory_order_relaxed) < 3) {
            }
        };
    };
    poolscope::CheckedThreadPool threadPool(2, 8 << 20);
    const bool hasStarted =
        threadPool.tryStartThread(createWriter(1)) && threadPool.tryStartThread(createWriter(2));
    turn.fetch_add(1, std::memory_order_relaxed);
    return hasStarted ? 0 : 1;
}
