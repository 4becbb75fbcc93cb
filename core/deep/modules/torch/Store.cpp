#include "core/deep/modules/torch/Store.h"

#include <ATen/Context.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/_fused_sgd.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/zeros_like.h>
#include <mutex>
#include <ranges>

namespace shiftlab::torch {
namespace {

Tensor copyOf(const float *values, at::IntArrayRef shape, at::Device device)
{
    const auto layout =
        shape.size() == 4 ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::Contiguous;
    return at::from_blob(const_cast<float *>(values), shape, at::kFloat)
        .to(at::device(device).dtype(at::kFloat), false, true, layout);
}

void prepareGpu()
{
    static std::once_flag once;
    std::call_once(once, [] {
        if (!at::hasCUDA())
            throw InputError("the GPU's driver is too old for this build of libtorch; update it, "
                             "or choose the CPU");
        at::globalContext().setDeterministicCuDNN(true);
        at::globalContext().setAllowTF32CuDNN(false); // Or float32 would keep only 10 bits.
    });
}

void copyInto(float *values, const Tensor &tensor)
{
    at::from_blob(values, tensor.sizes(), at::kFloat).copy_(tensor.detach());
}

} // namespace

Tensor Store::tensorOf(const FloatMatrix &matrix) const
{
    return copyOf(matrix.data(), {matrix.rows(), matrix.cols()}, device());
}

FloatMatrix matrixOf(const Tensor &rows)
{
    FloatMatrix matrix(rows.size(0), rows.size(1));
    copyInto(matrix.data(), rows);
    return matrix;
}

Store::Store(Weights &weights, Hardware hardware)
    : m_layout(trunkLayoutOf(weights)), m_hardware(hardware)
{
    if (hardware.onGpu)
        prepareGpu();
    for (auto &[name, array] : weights) {
        m_tensors[name] = copyOf(array.values.data(), array.shape, device());
        array = {};
    }
}

Tensor Store::constant(const std::string &name)
{
    if (!has(name))
        throw InputError("the network lacks the array '{}'", name);
    m_used.insert(name);
    return m_tensors.at(name);
}

Strings Store::unused() const
{
    Strings names;
    for (const std::string &name : std::views::keys(m_tensors)) {
        if (!m_used.contains(name) && !isBesideTrunk(name))
            names.push_back(name);
    }
    return names;
}

Tensor Store::parameter(const std::string &name)
{
    Tensor tensor = constant(name);
    if (isLearning()) {
        Tensor &momentum = m_tensors[std::string(optimiserPrefix) + name];
        if (!momentum.defined())
            momentum = at::zeros_like(tensor);
        m_groups[m_mode].parameters.push_back(tensor.requires_grad_());
        m_groups[m_mode].momenta.push_back(momentum);
    }
    return tensor;
}

void Store::step(const StepSize &size)
{
    constexpr double momentum = 0.9;
    const at::NoGradGuard noGradients;
    for (const auto &[mode, group] : m_groups) {
        std::vector<Tensor> gradients;
        gradients.reserve(group.parameters.size());
        for (const Tensor &parameter : group.parameters)
            gradients.push_back(std::exchange(parameter.mutable_grad(), {}));
        at::_fused_sgd_(group.parameters, gradients, group.momenta, size.decay, momentum,
                        mode == Mode::Head ? size.headRate : size.trunkRate, 0, false, false,
                        false);
    }
}

Weights Store::weights(bool optimiser) const
{
    Weights arrays;
    for (const auto &[name, tensor] : m_tensors) {
        if (!optimiser && name.starts_with(optimiserPrefix))
            continue;
        Array &array = arrays[name] = {tensor.sizes().vec(), std::vector<float>(tensor.numel())};
        copyInto(array.values.data(), tensor);
    }
    return arrays;
}

} // namespace shiftlab::torch
