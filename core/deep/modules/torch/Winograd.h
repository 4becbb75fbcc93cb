#pragma once

#include "core/deep/modules/torch/Store.h"

namespace shiftlab::torch {

/// A frozen 3 x 3 convolution of stride 1 on the CPU, with a quarter of the multiplications. See
/// core/deep/ImageKernels.h.
class WinogradConvolution
{
public:
    static bool suits(const Tensor &weight, std::int64_t stride, at::ScalarType type);

    /// Both arrays are in float32, and `type` is that of the activations.
    WinogradConvolution(const Tensor &weight, const Tensor &bias, at::ScalarType type);

    /// max(w * x + b + added, 0). `added` may be undefined.
    Tensor rectified(const Tensor &x, const Tensor &added) const;

private:
    Tensor m_points; ///< Blocks of outputs x 36 x inputs x the block's outputs.
    Tensor m_bias;
};

/// The largest value in each 3 x 3 window of a ReLU's output, with a stride of 2.
Tensor poolRectified(const Tensor &x);

} // namespace shiftlab::torch
