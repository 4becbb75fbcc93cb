#pragma once

#include "core/deep/Network.h"

#include <ATen/core/Tensor.h>

namespace shiftlab::torch {

using at::Tensor;

/// CUDA where libtorch has it.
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
    /// What the layers that are built next will be.
    enum class Mode { Frozen, Trunk, Head };

    explicit Store(Weights &weights);

    bool has(const std::string &name) const { return m_tensors.contains(name); }
    void setMode(Mode mode) { m_mode = mode; }
    bool isLearning() const { return m_mode != Mode::Frozen; }

    /// Both throw an InputError if there is no such array. A parameter learns, unless frozen.
    Tensor constant(const std::string &name) const;
    Tensor parameter(const std::string &name);

    /// Moves each parameter by its gradient, and clears that.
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
