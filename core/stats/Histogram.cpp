#include "core/stats/Histogram.h"

#include <numeric>

namespace poolscope {

void Histogram::merge(const Histogram& other)
{
    if (other.max_ > max_)
        extendTo(other.max_);
    std::ranges::transform(other.counts_, counts_, counts_.begin(), std::plus());
    sum_ += other.sum_;
}

std::int64_t Histogram::getCount() const
{
    return std::reduce(counts_.begin(), counts_.end());
}

Duration Histogram::computePercentile(std::span<const std::int64_t> counts, std::int64_t total,
                                      double fraction)
{
    // The factor keeps 0.07 * 100 from rounding up to rank 8.
    const auto rank = std::max<std::int64_t>(
        1, std::llround(std::ceil(fraction * static_cast<double>(total) * (1 - 1e-15))));
    // The search descends, because most buckets below the median are empty.
    std::size_t bucket = counts.size() - 1;
    while ((total -= counts[bucket]) >= rank)
        --bucket;
    return getBucketValue(bucket);
}

Duration Histogram::getBucketValue(std::size_t bucket)
{
    // Any value in the bucket is within the error bound. The one with the fewest digits reports fixed work of
    // 100 ms as 100 ms.
    const Duration first{std::llround(std::ceil(getBucketStart(bucket)))};
    const Duration last{std::llround(std::ceil(getBucketStart(bucket + 1))) - 1};
    Duration roundedValue = first;
    for (Duration unit = 10ns; unit <= last / 10 && last - last % unit >= first; unit *= 10)
        roundedValue = last - last % unit;
    return roundedValue;
}

void Histogram::extendTo(Duration time)
{
    max_ = time;
    counts_.resize(getBucketIndex(static_cast<double>(time.count())) + 1);
}

} // namespace poolscope
