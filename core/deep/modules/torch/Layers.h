#pragma once

#include "core/deep/modules/torch/Winograd.h"

// Layers of pretrained networks. Each multiplies a fixed scale into its weights and converts them
// to the store's computeType(). A frozen layer does that once, and one that learns does it in each
// pass. On the CPU, a frozen layer is fused: it adds and activates each output while that is in a
// register. oneDNN packs the weights in each call, since the best layout depends on the batch.
namespace shiftlab::torch {

/// A convolution followed by batch normalisation with fixed statistics.
class Convolution
{
public:
    enum class Output { Linear, Rectified };

    Convolution(Store &store, const std::string &name, const std::string &normName,
                std::int64_t stride, Output output = Output::Rectified);

    /// `added` is a shortcut's output, which joins before the ReLU. A frozen layer may overwrite
    /// it.
    Tensor operator()(const Tensor &x, const Tensor &added = {}) const;

private:
    std::pair<Tensor, Tensor> weightAndBias(at::ScalarType type) const;

    at::ScalarType m_type;
    bool m_fused;
    Output m_output;
    Tensor m_weight;
    Tensor m_bias;
    Tensor m_scale; ///< Undefined in a frozen layer, whose weights include it.
    Tensor m_offset;
    std::vector<std::int64_t> m_stride;
    std::vector<std::int64_t> m_padding;
    std::optional<WinogradConvolution> m_winograd;
};

/// x W' + b, whose outputs may be multiplied by a fixed scale each.
class Linear
{
public:
    Linear(Store &store, const std::string &name, Tensor scale = {});

    Tensor operator()(const Tensor &x) const;
    Tensor plus(const Tensor &x, const Tensor &added) const;
    Tensor gelu(const Tensor &x) const;

private:
    std::pair<Tensor, Tensor> weightAndBias() const;

    at::ScalarType m_type;
    bool m_fused;
    Tensor m_weight;
    Tensor m_bias;
    Tensor m_scale;
};

} // namespace shiftlab::torch
