#include "core/stats/TimeSeries.h"

#include <algorithm>
#include <ranges>

namespace poolscope {
namespace {

void mergeValues(MinMeanMax& current, const MinMeanMax& following, float followingWeight)
{
    if (!current.hasValue())
        current = following;
    else if (following.hasValue())
        current = {std::min(current.min, following.min),
                   current.mean + (following.mean - current.mean) * followingWeight,
                   std::max(current.max, following.max)};
}

void copyTotals(const Sample& source, Sample& destination)
{
    destination.totals = source.totals;
    for (auto [from, to] : std::views::zip(source.classes, destination.classes))
        to.totals = from.totals;
}

} // namespace

void Sample::mergeNext(const Sample& next)
{
    const auto weight = static_cast<float>(computeRatio(next.end - next.begin, next.end - begin));
    for (const SeriesId seriesId : getEnumValues<SeriesId>())
        mergeValues(series[seriesId], next.series[seriesId], weight);
    for (auto [current, following] : std::views::zip(classes, next.classes))
        mergeValues(current.meanWait, following.meanWait, weight);
    end = next.end;
    copyTotals(next, *this);
}

void TimeSeries::append(const Sample& sample)
{
    if (sample.begin == sample.end && !samples_.empty()) {
        copyTotals(sample, samples_.back());
        return;
    }
    if (samples_.size() == capacity)
        coarsen();
    samples_.push_back(sample);
}

void TimeSeries::append(const TimeSeries& later)
{
    if (!later.classNames.isEmpty())
        classNames = later.classNames;
    for (const Sample& sample : later.samples_)
        append(sample);
}

bool TimeSeries::hasSeries(SeriesId seriesId) const
{
    return std::ranges::any_of(
        samples_, [seriesId](const Sample& sample) { return sample.series[seriesId].hasValue(); });
}

std::vector<Sample> TimeSeries::resample(TimePoint from, TimePoint to, Duration width) const
{
    std::vector<Sample> buckets;
    const auto getBucketIndex = [width](const Sample& sample) { return (sample.end - 1ns) / width; };
    auto sample = std::ranges::upper_bound(samples_, from - from % width, {}, &Sample::end);
    for (; sample != samples_.end() && sample->begin < to; ++sample) {
        if (!buckets.empty() && getBucketIndex(buckets.back()) == getBucketIndex(*sample))
            buckets.back().mergeNext(*sample);
        else
            buckets.push_back(*sample);
    }
    return buckets;
}

/// Merges adjacent samples whose length is below a fraction of their age. The fraction increases until a
/// quarter of `capacity` is free.
void TimeSeries::coarsen()
{
    const TimePoint now = getEnd();
    for (double fraction = 1.0 / 4096; samples_.size() > capacity * 3 / 4; fraction *= 1.5) {
        auto output = samples_.begin();
        for (auto next = output + 1; next != samples_.end(); ++next) {
            if (next->end - output->begin <= scaleDuration(now - next->end, fraction))
                output->mergeNext(*next);
            else
                *++output = *next;
        }
        samples_.erase(output + 1, samples_.end());
    }
}

} // namespace poolscope
