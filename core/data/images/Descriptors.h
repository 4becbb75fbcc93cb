#pragma once

#include "core/data/images/ImageSet.h"

namespace shiftlab {

/// Histograms of oriented gradients: the picture is resized to `cells` x `cells` squares of 8
/// pixels, each with 9 orientations, and every 2 x 2 block of them is scaled to length 1.
/// The result has 36 (cells - 1)^2 values.
RowVector gradientHistograms(const Picture &picture, int cells);

/// The square root of the share of pixels in each of 8 x 8 x 8 bins of hue, saturation and value:
/// 512 values of length 1.
RowVector colourHistogram(const Picture &picture);

} // namespace shiftlab
