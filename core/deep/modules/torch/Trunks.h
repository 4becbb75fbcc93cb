#pragma once

#include "core/deep/modules/torch/Store.h"

#include <functional>

namespace shiftlab::torch {

/// How a trunk's authors prepare a picture: its shorter side is resized, and a square cut out.
struct Framing
{
    int resized = 0;
    int side = 0;
    bool roundsOffsetDown = false; ///< As transformers does; torchvision rounds half to even.
};

/// 1 x 3 x side x side bytes, channels last. The resizing is Pillow's bicubic.
Tensor framed(const Picture &picture, const Crop &crop, const Framing &framing);

/// Bytes to standardised pixels in computeType().
Tensor standardised(const Tensor &bytes);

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

/// The trunk that the arrays' names describe: timm's or torchvision's ResNet, transformers'
/// DINOv2, or Shiftlab's small one.
Trunk buildTrunk(Store &store, Depth depth);

} // namespace shiftlab::torch
