#pragma once

#include "core/deep/Network.h"

#include <ATen/core/Tensor.h>

namespace shiftlab::torch {

using at::Tensor;

/// The GPU if libtorch was built for CUDA and finds one, and otherwise the CPU.
at::Device device();

/// What trunks compute in: bfloat16 on processors that have it, at twice the speed of float32.
/// Weights and their updates stay in float32.
at::ScalarType computeType();

Tensor tensorOf(const FloatMatrix &matrix);
FloatMatrix matrixOf(const Tensor &rows);

/// A network's arrays as tensors, and the optimiser of those that learn.
class Store
{
public:
    /// The role of the layers that are built next. Frozen layers do not learn, and the trunk and
    /// the head learn at separate rates.
    enum class Mode { Frozen, Trunk, Head };

    explicit Store(Weights &weights);

    bool has(const std::string &name) const { return m_tensors.contains(name); }
    void setMode(Mode mode) { m_mode = mode; }
    bool isLearning() const { return m_mode != Mode::Frozen; }

    /// Both throw an InputError if there is no such array. parameter() also hands the array to the
    /// optimiser, unless the mode is Frozen.
    Tensor constant(const std::string &name) const;
    Tensor parameter(const std::string &name);

    /// Takes one step of SGD with momentum, and clears the gradients.
    void step(const StepSize &size);
    Weights weights(bool optimiser) const;

private:
    struct Group
    {
        std::vector<Tensor> parameters;
        std::vector<Tensor> momenta;
    };

    std::map<std::string, Tensor> m_tensors;
    std::map<Mode, Group> m_groups;
    Mode m_mode = Mode::Frozen;
};

} // namespace shiftlab::torch
