#pragma once

#include <functional>

namespace poolscope {

/// The quantile of a non-negative variable with this distribution function and mean.
double invertCdf(const std::function<double(double)>& computeCdf, double quantile, double mean);

} // namespace poolscope
