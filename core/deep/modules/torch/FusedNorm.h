#pragma once

#include "core/deep/modules/torch/Store.h"

namespace shiftlab::torch {

/// A NormPool on bfloat16 activations, with its gradients. It updates the running statistics.
Tensor fusedNorm(const Tensor &x, const Tensor &weight, const Tensor &bias,
                 const Tensor &runningMean, const Tensor &runningVariance, bool pooled);

} // namespace shiftlab::torch
