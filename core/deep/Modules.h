#pragma once

#include "core/deep/Network.h"

// The entry point of core/deep/modules/torch. The caller owns what it returns.
extern "C" {
shiftlab::Network *shiftlabMakeNetwork(shiftlab::Weights &weights, shiftlab::Depth depth,
                                       shiftlab::Hardware hardware);
}

namespace shiftlab {

/// Returns that entry point. The first call takes 200 ms, which other work can overlap.
decltype(shiftlabMakeNetwork) *loadTorch();

} // namespace shiftlab
