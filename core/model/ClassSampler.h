#pragma once

#include "core/config/TrafficClass.h"
#include "core/model/Item.h"
#include "core/model/SampleBuffer.h"

#include <vector>

namespace poolscope {

/// Draws the class of each item by weight, and the work times of classes that have their own.
class ClassSampler {
public:
    ClassSampler(std::vector<TrafficClass> classes, std::uint64_t seed)
        : classes_(std::move(classes)), random_(seed, RandomStreamId::Class)
    {
        for (double sum = 0; const TrafficClass& trafficClass : classes_)
            cumulativeWeights_.push_back(sum += trafficClass.weight);
        for (std::size_t i = 0; i < guideTable_.size() && !classes_.empty(); ++i)
            guideTable_[i] = findClassIndex(static_cast<double>(i) / guideTableSize, 0);
        reseed(seed);
    }

    bool isEmpty() const { return classes_.empty(); }

    std::uint8_t drawClassIndex()
    {
        const double fraction = random_.drawUniform();
        return findClassIndex(fraction, guideTable_[static_cast<int>(fraction * guideTableSize)]);
    }

    /// Whether there are classes and each has its own `work`, so that drawWork() never returns `defaultWork`.
    bool replacesAllWork() const
    {
        return !isEmpty() && std::ranges::all_of(classes_, [](const TrafficClass& trafficClass) {
            return trafficClass.work.has_value();
        });
    }

    Duration drawWork(std::uint8_t classIndex, Duration defaultWork)
    {
        const std::optional<Distribution>& work = classes_[classIndex].work;
        return work ? workTimes_[classIndex].drawSample(*work) : defaultWork;
    }

    void reseed(std::uint64_t seed)
    {
        random_ = RandomEngine(seed, RandomStreamId::Class);
        workTimes_.clear();
        for (RandomEngine seeds(seed, RandomStreamId::ClassWork); workTimes_.size() < classes_.size();)
            workTimes_.emplace_back(seeds(), RandomStreamId::ClassWork);
    }

private:
    static constexpr int guideTableSize = 512;

    std::uint8_t findClassIndex(double fraction, std::uint8_t index) const
    {
        while (cumulativeWeights_[index] <= fraction * cumulativeWeights_.back() &&
               index + 1 < std::ssize(cumulativeWeights_))
            ++index;
        return index;
    }

    /// The first class in each of `guideTableSize` equal ranges of the uniform draw, so that a search rarely
    /// takes a step.
    std::array<std::uint8_t, guideTableSize> guideTable_{};
    std::vector<TrafficClass> classes_;
    std::vector<double> cumulativeWeights_;
    std::vector<SampleBuffer> workTimes_;
    RandomEngine random_;
};

} // namespace poolscope
