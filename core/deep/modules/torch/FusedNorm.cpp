#include "core/deep/modules/torch/FusedNorm.h"

#include "core/deep/NormPool.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <torch/csrc/autograd/function.h>
#include <torch/csrc/autograd/functions/utils.h>

namespace shiftlab::torch {
namespace {

namespace autograd = ::torch::autograd;

Eigen::Map<NormPool::PerChannel> channelsOf(const Tensor &tensor)
{
    return {tensor.data_ptr<float>(), tensor.numel()};
}

NormPool::Value *valuesOf(const Tensor &tensor)
{
    return static_cast<NormPool::Value *>(tensor.data_ptr());
}

class Backward final : public autograd::Node
{
public:
    Backward(NormPool pass, Tensor x) : m_pass(std::move(pass)), m_x(std::move(x)) {}

private:
    autograd::variable_list apply(autograd::variable_list &&outputs) override
    {
        const Tensor dy = std::move(outputs).front().contiguous(at::MemoryFormat::ChannelsLast);
        const Tensor dx = at::empty_like(m_x);
        const NormPool::Gradients gradients = m_pass.backward(valuesOf(dy), valuesOf(dx));
        return {dx, tensorOf(gradients.weight.matrix()).flatten(),
                tensorOf(gradients.bias.matrix()).flatten()};
    }

    NormPool m_pass;
    Tensor m_x;
};

} // namespace

Tensor fusedNorm(const Tensor &x, const Tensor &weight, const Tensor &bias,
                 const Tensor &runningMean, const Tensor &runningVariance, bool pooled)
{
    const Tensor packed = x.detach().contiguous(at::MemoryFormat::ChannelsLast);
    const NormPool::Shape shape{x.size(0), x.size(2), x.size(1), pooled};
    NormPool pass(shape, valuesOf(packed), channelsOf(weight), channelsOf(bias));
    Tensor y = at::empty({shape.pictures, shape.channels, shape.outputSide(), shape.outputSide()},
                         packed.options(), at::MemoryFormat::ChannelsLast);
    pass.forward(valuesOf(y));

    constexpr float momentum = 0.1F;
    channelsOf(runningMean) += momentum * (pass.mean() - channelsOf(runningMean));
    channelsOf(runningVariance) +=
        momentum * (pass.unbiasedVariance() - channelsOf(runningVariance));

    const auto backward = std::make_shared<Backward>(std::move(pass), packed);
    backward->set_next_edges(autograd::collect_next_edges(x, weight, bias));
    autograd::set_history(y, backward);
    return y;
}

} // namespace shiftlab::torch
