#include "core/deep/modules/torch/Layers.h"

#include <ATen/Context.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/max_pool2d.h>

namespace shiftlab::torch {
namespace {

const c10::List<std::optional<at::Scalar>> noScalars;
const std::vector<std::int64_t> noDilation{1, 1};

bool canFuse(const Store &store)
{
    return !store.isLearning() && device().is_cpu() && at::hasMKLDNN();
}

/// libtorch registers its fused oneDNN operators, but gives them no C++ function.
Tensor callOneDnn(const char *name, const char *overload, c10::Stack arguments)
{
    c10::Dispatcher::singleton().findSchemaOrThrow(name, overload).callBoxed(arguments);
    return arguments.front().toTensor();
}

} // namespace

Convolution::Convolution(Store &store, const std::string &name, const std::string &normName,
                         std::int64_t stride)
    : m_weight(store.parameter(name + ".weight")),
      m_bias(store.parameter(normName + ".bias")),
      m_stride{stride, stride},
      m_padding{m_weight.size(2) / 2, m_weight.size(3) / 2}
{
    constexpr double epsilon = 1e-5;
    const Tensor scale = store.constant(normName + ".weight")
                             .div(store.constant(normName + ".running_var").add(epsilon).sqrt());
    m_offset = store.constant(normName + ".running_mean").mul(scale).neg();
    m_scale = scale.view({-1, 1, 1, 1});
    if (!canFuse(store))
        return;
    const Tensor folded = m_weight.mul(std::exchange(m_scale, {})).to(computeType());
    m_weight = callOneDnn("mkldnn::_reorder_convolution_weight", "",
                          {folded, m_padding, m_stride, noDilation, 1, {}});
    m_bias = m_bias.add(m_offset).to(computeType());
}

Tensor Convolution::apply(const Tensor &x, bool rectify) const
{
    if (m_weight.is_mkldnn()) {
        return callOneDnn("mkldnn::_convolution_pointwise", "",
                          {x, m_weight, m_bias, m_padding, m_stride, noDilation, 1,
                           rectify ? "relu" : "none", noScalars, ""});
    }
    const Tensor y = at::conv2d(x, m_weight.mul(m_scale).to(x.dtype()),
                                m_bias.add(m_offset).to(x.dtype()), m_stride, m_padding);
    return rectify ? y.relu_() : y;
}

Tensor Convolution::rectifiedSum(const Tensor &x, const Tensor &shortcut) const
{
    if (!m_weight.is_mkldnn())
        return apply(x, false).add_(shortcut).relu_();
    // In place: nothing reads a block's input after its last convolution.
    return callOneDnn("mkldnn::_convolution_pointwise_", "binary",
                      {shortcut,
                       x,
                       m_weight,
                       m_bias,
                       m_padding,
                       m_stride,
                       noDilation,
                       1,
                       "add",
                       {},
                       "relu",
                       noScalars,
                       {}});
}

Linear::Linear(Store &store, const std::string &name, Tensor scale)
    : m_weight(store.parameter(name + ".weight")),
      m_bias(store.parameter(name + ".bias")),
      m_scale(std::move(scale))
{
    if (!canFuse(store))
        return;
    constexpr std::int64_t usualRows = 2048;
    const auto [weight, bias] = weightAndBias();
    m_weight = callOneDnn("mkldnn::_reorder_linear_weight", "", {weight.contiguous(), usualRows});
    m_bias = bias;
}

std::pair<Tensor, Tensor> Linear::weightAndBias() const
{
    const Tensor weight = m_weight.flatten(1);
    if (!m_scale.defined())
        return {weight.to(computeType()), m_bias.to(computeType())};
    return {weight.mul(m_scale.unsqueeze(1)).to(computeType()),
            m_bias.mul(m_scale).to(computeType())};
}

Tensor Linear::apply(const Tensor &x, bool gelu) const
{
    if (m_weight.is_mkldnn())
        return callOneDnn("mkldnn::_linear_pointwise", "",
                          {x, m_weight, m_bias, gelu ? "gelu" : "none", noScalars, "none"});
    const auto [weight, bias] = weightAndBias();
    const Tensor y = at::linear(x, weight, bias);
    return gelu ? at::gelu(y) : y;
}

Tensor Linear::plus(const Tensor &x, const Tensor &shortcut) const
{
    return apply(x, false).add_(shortcut);
}

Tensor maxPool(const Tensor &x, std::int64_t size, std::int64_t padding)
{
    return at::max_pool2d(x, size, 2, padding);
}

} // namespace shiftlab::torch
