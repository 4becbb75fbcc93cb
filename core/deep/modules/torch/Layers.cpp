#include "core/deep/modules/torch/Layers.h"

#include <ATen/Context.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/gelu.h>

namespace shiftlab::torch {
namespace {

/// libtorch has no header for oneDNN's fused operators, so they are called by name.
Tensor callOneDnn(const char *name, const char *overload, std::vector<c10::IValue> arguments)
{
    c10::Dispatcher::singleton().findSchemaOrThrow(name, overload).callBoxed(arguments);
    return arguments.front().toTensor();
}

bool canFuse(const Store &store)
{
    return !store.isLearning() && !store.hardware().onGpu && at::hasMKLDNN();
}

c10::IValue noScalars()
{
    return c10::List<std::optional<at::Scalar>>();
}

} // namespace

Convolution::Convolution(Store &store, const std::string &name, const std::string &normName,
                         std::int64_t stride, Output output)
    : m_type(store.computeType()),
      m_fused(canFuse(store)),
      m_output(output),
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
    if (store.isLearning())
        return;
    if (m_fused && output == Output::Rectified
        && WinogradConvolution::suits(m_weight, stride, m_type)) {
        const auto [weight, bias] = weightAndBias(at::kFloat);
        m_winograd.emplace(weight, bias, m_type);
        return;
    }
    std::tie(m_weight, m_bias) = weightAndBias(m_type);
    m_scale.reset();
}

std::pair<Tensor, Tensor> Convolution::weightAndBias(at::ScalarType type) const
{
    if (!m_scale.defined())
        return {m_weight, m_bias};
    return {m_weight.mul(m_scale).to(type), m_bias.add(m_offset).to(type)};
}

Tensor Convolution::operator()(const Tensor &x, const Tensor &added) const
{
    if (m_winograd)
        return m_winograd->rectified(x, added);
    const bool rectifies = m_output == Output::Rectified;
    if (m_fused) {
        const std::vector<std::int64_t> dilation{1, 1};
        const char *last = rectifies ? "relu" : "none";
        if (!added.defined())
            return callOneDnn(
                "mkldnn::_convolution_pointwise", "",
                {x, m_weight, m_bias, m_padding, m_stride, dilation, 1, last, noScalars(), {}});
        return callOneDnn("mkldnn::_convolution_pointwise_", "binary",
                          {added,
                           x,
                           m_weight,
                           m_bias,
                           m_padding,
                           m_stride,
                           dilation,
                           1,
                           "add",
                           {},
                           last,
                           noScalars(),
                           {}});
    }
    const auto [weight, bias] = weightAndBias(m_type);
    Tensor y = at::conv2d(x, weight, bias, m_stride, m_padding);
    if (added.defined())
        y.add_(added);
    return rectifies ? y.relu_() : y;
}

Linear::Linear(Store &store, const std::string &name, Tensor scale)
    : m_type(store.computeType()),
      m_fused(canFuse(store)),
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
    if (m_fused)
        return callOneDnn("mkldnn::_linear_pointwise", "",
                          {x, m_weight, m_bias, "none", noScalars(), {}});
    const auto [weight, bias] = weightAndBias();
    return x.matmul(weight.t()).add_(bias); // at::linear() is slower in bfloat16.
}

Tensor Linear::plus(const Tensor &x, const Tensor &added) const
{
    if (m_fused)
        return callOneDnn("mkldnn::_linear_pointwise", "binary",
                          {x, added, m_weight, m_bias, "add"});
    return (*this)(x).add_(added);
}

Tensor Linear::gelu(const Tensor &x) const
{
    if (m_fused)
        return callOneDnn("mkldnn::_linear_pointwise", "",
                          {x, m_weight, m_bias, "gelu", noScalars(), "none"});
    return at::gelu((*this)(x));
}

} // namespace shiftlab::torch
