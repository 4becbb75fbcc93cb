#pragma once

#include "core/deep/modules/torch/Store.h"

// Layers of pretrained networks. Each multiplies a fixed scale into its weights and converts them
// to the store's computeType(). A frozen layer does that once, and one that learns does it in each
// pass.
namespace shiftlab::torch {

/// A convolution followed by batch normalisation with fixed statistics.
class Convolution
{
public:
    Convolution(Store &store, const std::string &name, const std::string &normName,
                std::int64_t stride);

    Tensor operator()(const Tensor &x) const;

private:
    std::pair<Tensor, Tensor> weightAndBias() const;

    at::ScalarType m_type;
    Tensor m_weight;
    Tensor m_bias;
    Tensor m_scale; ///< Undefined in a frozen layer, whose weights include it.
    Tensor m_offset;
    std::array<std::int64_t, 2> m_stride;
    std::array<std::int64_t, 2> m_padding;
};

/// x W' + b, whose outputs may be multiplied by a fixed scale each.
class Linear
{
public:
    Linear(Store &store, const std::string &name, Tensor scale = {});

    Tensor operator()(const Tensor &x) const;

private:
    std::pair<Tensor, Tensor> weightAndBias() const;

    at::ScalarType m_type;
    Tensor m_weight;
    Tensor m_bias;
    Tensor m_scale;
};

/// The largest value in each size x size window, with a stride of 2.
Tensor maxPool(const Tensor &x, std::int64_t size, std::int64_t padding);

} // namespace shiftlab::torch
