#pragma once

#include "core/deep/modules/torch/Store.h"

// Layers of pretrained trunks. A frozen one has its normalisation folded into its weights, and on
// the CPU runs with its activation and residual sum as one oneDNN call.
namespace shiftlab::torch {

/// A convolution followed by batch normalisation with fixed statistics.
class Convolution
{
public:
    Convolution(Store &store, const std::string &name, const std::string &normName,
                std::int64_t stride);

    Tensor operator()(const Tensor &x) const { return apply(x, false); }
    Tensor rectified(const Tensor &x) const { return apply(x, true); }

    /// relu(convolution(x) + shortcut)
    Tensor rectifiedSum(const Tensor &x, const Tensor &shortcut) const;

private:
    Tensor apply(const Tensor &x, bool rectify) const;

    Tensor m_weight;
    Tensor m_bias;
    Tensor m_scale; ///< Undefined once folded in.
    Tensor m_offset;
    std::array<std::int64_t, 2> m_stride;
    std::array<std::int64_t, 2> m_padding;
};

/// x W' + b, whose outputs may be multiplied by a fixed scale each.
class Linear
{
public:
    Linear(Store &store, const std::string &name, Tensor scale = {});

    Tensor operator()(const Tensor &x) const { return apply(x, false); }
    Tensor withGelu(const Tensor &x) const { return apply(x, true); }
    Tensor plus(const Tensor &x, const Tensor &shortcut) const;

private:
    Tensor apply(const Tensor &x, bool gelu) const;
    std::pair<Tensor, Tensor> weightAndBias() const;

    Tensor m_weight;
    Tensor m_bias;
    Tensor m_scale;
};

/// The largest value in each size x size window.
Tensor maxPool(const Tensor &x, std::int64_t size, std::int64_t padding);

} // namespace shiftlab::torch
