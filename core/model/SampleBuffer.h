#pragma once

#include "core/config/Distribution.h"

#include <array>

namespace poolscope {

/// Samples drawn a block at a time, which keeps the generator and its branches out of the event loop.
class SampleBuffer {
public:
    SampleBuffer(std::uint64_t seed, RandomStreamId stream) : stream_(stream), random_(seed, stream) {}

    void reseed(std::uint64_t seed)
    {
        random_ = RandomEngine(seed, stream_);
        discard();
    }

    /// `refill(random, block)` is called when the block has run out.
    template <class Refill>
    Duration takeSample(const Refill& refill)
    {
        if (nextIndex_ == block_.size()) [[unlikely]] {
            refill(random_, std::span<Duration>(block_));
            nextIndex_ = 0;
        }
        return block_[nextIndex_++];
    }

    Duration drawSample(const Distribution& distribution)
    {
        return takeSample([&](RandomEngine& random, std::span<Duration> block) {
            distribution.drawSamples(random, block);
        });
    }

    /// Discards the buffered samples, when the distribution changes.
    void discard() { nextIndex_ = block_.size(); }

private:
    std::array<Duration, 256> block_{};
    std::size_t nextIndex_ = block_.size();
    RandomStreamId stream_;
    RandomEngine random_;
};

} // namespace poolscope
