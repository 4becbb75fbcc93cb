#pragma once

#include "core/deep/Modules.h"
#include "core/deep/modules/torch/Store.h"

#include <functional>

namespace shiftlab::torch {

/// How a picture is prepared for a trunk, which is a network without its classifying head. Its
/// shorter side is resized to `resized` pixels, and a square of `side` pixels is cut out.
struct Framing
{
    int resized = 0;
    int side = 0;
    bool roundsOffsetDown = false; ///< As transformers does; torchvision rounds half to even.
    std::array<float, 3> means = pixelMeans;
    std::array<float, 3> deviations = pixelDeviations;
};

/// Resizes and crops a picture to 1 x 3 x side x side bytes, channels last. The resizing matches
/// Pillow's bicubic filter.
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

/// The trunk that the arrays' names describe: timm's or torchvision's ResNet, transformers'
/// DINOv2, or Shiftlab's small one.
Trunk buildTrunk(Store &store, Depth depth);

} // namespace shiftlab::torch
