#pragma once

#include "core/deep/Network.h"
#include "core/deep/TrunkLayout.h"

#include <ATen/core/Tensor.h>
#include <set>

namespace shiftlab::torch {

using at::Tensor;

FloatMatrix matrixOf(const Tensor &rows);

/// A network's arrays as tensors, and the optimiser of those that learn.
class Store
{
public:
    /// The role of the layers that are built next. Frozen layers do not learn, and the trunk and
    /// the head learn at separate rates.
    enum class Mode { Frozen, Trunk, Head };

    Store(Weights &weights, Hardware hardware);

    const TrunkLayout &layout() const { return m_layout; }
    Hardware hardware() const { return m_hardware; }
    at::Device device() const { return m_hardware.onGpu ? at::kCUDA : at::kCPU; }

    /// What trunks compute in.
    at::ScalarType computeType() const { return m_hardware.bfloat16 ? at::kBFloat16 : at::kFloat; }

    Tensor tensorOf(const FloatMatrix &matrix) const;

    bool has(const std::string &name) const { return m_tensors.contains(name); }
    void setMode(Mode mode) { m_mode = mode; }
    bool isLearning() const { return m_mode != Mode::Frozen; }

    /// Both throw an InputError if there is no such array. parameter() also hands the array to the
    /// optimiser, unless the mode is Frozen.
    Tensor constant(const std::string &name);
    Tensor parameter(const std::string &name);

    /// The arrays that no layer of the trunk has asked for, though one should have.
    Strings unused() const;

    /// Takes one step of SGD with momentum, and clears the gradients.
    void step(const StepSize &size);
    Weights weights(bool optimiser) const;

private:
    struct Group
    {
        std::vector<Tensor> parameters;
        std::vector<Tensor> momenta;
    };

    TrunkLayout m_layout;
    Hardware m_hardware;
    std::map<std::string, Tensor> m_tensors;
    std::set<std::string> m_used;
    std::map<Mode, Group> m_groups;
    Mode m_mode = Mode::Frozen;
};

} // namespace shiftlab::torch
