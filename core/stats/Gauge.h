#pragma once

#include "core/base/Duration.h"

#include <algorithm>

namespace poolscope {

/// A count over time: its integral, and its exact extremes. Reading it changes no sum, so results do not
/// depend on how often it is sampled.
class Gauge {
public:
    struct MinMax {
        int min = 0;
        int max = 0;
    };

    [[gnu::always_inline]] void setValue(int value, TimePoint now)
    {
        if (value == value_)
            return;
        area_ = getArea(now);
        since_ = now;
        value_ = value;
        // Branches, because a new extreme is rare and a conditional move costs more instructions.
        if (value < minMax_.min) [[unlikely]]
            extendRange();
        if (value > minMax_.max) [[unlikely]]
            extendRange();
    }

    int getValue() const { return value_; }
    /// In count × nanoseconds.
    double getArea(TimePoint now) const
    {
        return area_ + value_ * static_cast<double>((now - since_).count());
    }
    int getPeak() const { return std::max(peak_, minMax_.max); }

    /// The extremes since the last call.
    MinMax takeMinMax()
    {
        const MinMax taken = minMax_;
        peak_ = getPeak();
        minMax_ = {value_, value_};
        return taken;
    }

    /// Discards the extremes so far, including those not yet taken.
    void resetPeak()
    {
        takeMinMax();
        peak_ = value_;
    }

private:
    [[gnu::cold]] void extendRange()
    {
        minMax_ = {std::min(minMax_.min, value_), std::max(minMax_.max, value_)};
    }

    int value_ = 0;
    int peak_ = 0;
    MinMax minMax_;
    TimePoint since_{};
    double area_ = 0;
};

} // namespace poolscope
