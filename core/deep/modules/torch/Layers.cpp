#include "core/deep/modules/torch/Layers.h"

#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>

namespace shiftlab::torch {

Convolution::Convolution(Store &store, const std::string &name, const std::string &normName,
                         std::int64_t stride)
    : m_type(store.computeType()),
      m_weight(store.parameter(name + ".weight")),
      m_bias(store.parameter(normName + ".bias")),
      m_stride{stride, stride},
      m_padding{m_weight.size(2) / 2, m_weight.size(3) / 2}
{
    constexpr double epsilon = 1e-5;
    const Tensor scale = store.constant(normName + ".weight")
                             .div(store.constant(normName + ".running_var").add(epsilon).sqrt());
    m_offset = store.constant(normName + ".running_mean").mul(scale).neg();
    m_scale = scale.view({-1, 1, 1, 1});
    if (!store.isLearning()) {
        std::tie(m_weight, m_bias) = weightAndBias();
        m_scale.reset();
    }
}

std::pair<Tensor, Tensor> Convolution::weightAndBias() const
{
    if (!m_scale.defined())
        return {m_weight, m_bias};
    return {m_weight.mul(m_scale).to(m_type), m_bias.add(m_offset).to(m_type)};
}

Tensor Convolution::operator()(const Tensor &x) const
{
    const auto [weight, bias] = weightAndBias();
    return at::conv2d(x, weight, bias, m_stride, m_padding);
}

Linear::Linear(Store &store, const std::string &name, Tensor scale)
    : m_type(store.computeType()),
      m_weight(store.parameter(name + ".weight")),
      m_bias(store.parameter(name + ".bias")),
      m_scale(std::move(scale))
{
    if (!store.isLearning()) {
        std::tie(m_weight, m_bias) = weightAndBias();
        m_scale.reset();
    }
}

std::pair<Tensor, Tensor> Linear::weightAndBias() const
{
    const Tensor weight = m_weight.flatten(1);
    if (!m_scale.defined())
        return {weight.to(m_type), m_bias.to(m_type)};
    return {weight.mul(m_scale.unsqueeze(1)).to(m_type), m_bias.mul(m_scale).to(m_type)};
}

Tensor Linear::operator()(const Tensor &x) const
{
    const auto [weight, bias] = weightAndBias();
    return x.matmul(weight.t()).add_(bias); // at::linear() is slower in bfloat16.
}

Tensor maxPool(const Tensor &x, std::int64_t size, std::int64_t padding)
{
    return at::max_pool2d(x, size, 2, padding);
}

} // namespace shiftlab::torch
