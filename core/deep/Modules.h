#pragma once

#include "core/base/Files.h"
#include "core/data/images/Extractor.h"
#include "core/deep/Network.h"

// The entry points of core/deep/modules. The caller owns what they return.
extern "C" {
shiftlab::Network *shiftlabMakeNetwork(shiftlab::Weights &weights, shiftlab::Depth depth,
                                       shiftlab::Hardware hardware);
shiftlab::Extractor *shiftlabMakeOnnxExtractor(const shiftlab::Path &file);
}

namespace shiftlab {

std::unique_ptr<Extractor> makeOnnxExtractor(const Path &file);

/// The statistics of ImageNet's pixels, by which networks expect theirs to be standardised.
inline constexpr std::array<float, 3> pixelMeans{0.485F, 0.456F, 0.406F};
inline constexpr std::array<float, 3> pixelDeviations{0.229F, 0.224F, 0.225F};

} // namespace shiftlab
