#pragma once

#include "core/deep/Modules.h"
#include "core/deep/modules/torch/Store.h"

#include <functional>

namespace shiftlab::torch {

/// Resizes and crops a picture to 1 x 3 x side x side bytes, channels last.
Tensor framed(const Picture &picture, const Crop &crop, const Framing &framing);

/// Standardises bytes, and converts them to the store's device and computeType().
Tensor standardised(const Tensor &bytes, const Framing &framing, const Store &store);

using Layer = std::function<Tensor(const Tensor &, bool training)>;

/// Standardised pictures go through `frozen`, then `learning`, and come out as rows of features.
struct Trunk
{
    Framing framing;
    std::vector<Layer> frozen;
    std::vector<Layer> learning;

    /// Appends a layer that was built from the store in its present mode.
    void add(const Store &store, Layer layer)
    {
        (store.isLearning() ? learning : frozen).push_back(std::move(layer));
    }
};

/// The trunk of the store's layout. Throws an InputError if that leaves one of its arrays unused.
Trunk buildTrunk(Store &store, Depth depth);

} // namespace shiftlab::torch
