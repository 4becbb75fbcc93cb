#pragma once

#include "core/deep/Network.h"

// The entry point of core/deep/modules/torch. The caller owns what it returns.
extern "C" {
shiftlab::Network *shiftlabMakeNetwork(shiftlab::Weights &weights, shiftlab::Depth depth,
                                       shiftlab::Hardware hardware);
}
