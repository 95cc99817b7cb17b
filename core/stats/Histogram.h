#pragma once

#include "core/base/Duration.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace poolscope {

/// Counts times in buckets 1/128 of an octave wide, so that any percentile is within 0.8%.
class Histogram {
public:
    using Counts = std::vector<std::int64_t>;

    void add(Duration time)
    {
        const auto nanoseconds = static_cast<double>(time.count());
        if (time > max_) [[unlikely]]
            extendTo(time);
        ++counts_[getBucketIndex(nanoseconds)];
        sum_ += nanoseconds;
    }

    void merge(const Histogram& other);

    const Counts& getCounts() const { return counts_; }
    std::int64_t getCount() const;
    Duration getMean() const { return fromNanoseconds(sum_ / static_cast<double>(getCount())); }
    double getSumSeconds() const { return sum_ / 1e9; }
    Duration getMax() const { return max_; }
    Duration getPercentile(double fraction) const
    {
        return std::min(computePercentile(counts_, getCount(), fraction), max_);
    }

    /// The nearest-rank percentile of `total` times, which must be at least one.
    static Duration computePercentile(std::span<const std::int64_t> counts, std::int64_t total,
                                      double fraction);

    /// The value that stands for a bucket.
    static Duration getBucketValue(std::size_t bucket);

private:
    // A double's exponent and first seven bits of mantissa are the bucket number, as they stand.
    static constexpr int droppedBits = 52 - 7;
    static constexpr std::uint64_t bitsOfOne = std::bit_cast<std::uint64_t>(1.0);

    static std::size_t getBucketIndex(double nanoseconds)
    {
        return (std::bit_cast<std::uint64_t>(nanoseconds + 1) - bitsOfOne) >> droppedBits;
    }
    static double getBucketStart(std::size_t bucket)
    {
        return std::bit_cast<double>((bucket << droppedBits) + bitsOfOne) - 1;
    }

    void extendTo(Duration time);

    Counts counts_;
    double sum_ = 0;
    Duration max_ = -1ns;
};

} // namespace poolscope
