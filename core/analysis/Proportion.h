#pragma once

#include "core/base/Matrix.h"

#include <string>

namespace shiftlab {

/// A percentage with an interval around it.
struct Range
{
    double value = 0;
    double low = 0;
    double high = 0;
};

/// An accuracy in percent over so many samples, with Wilson's 95 % interval.
Range proportionOf(double percent, Index samples);

/// Below this many samples, an accuracy is shown with its interval.
inline constexpr Index fewSamples = 100;

/// "74 % (61 to 85)".
std::string formatRange(const Range &range);

} // namespace shiftlab
