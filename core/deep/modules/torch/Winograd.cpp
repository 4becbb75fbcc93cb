#include "core/deep/modules/torch/Winograd.h"

#include "core/base/Threads.h"
#include "core/deep/ImageKernels.h"

#include <ATen/native/CPUBlas.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/max_pool2d.h>

namespace shiftlab::torch {
namespace {

using kernels::channelBlock;
using kernels::tilePoints;

kernels::Values valuesOf(const Tensor &x)
{
    return {x.defined() ? x.data_ptr() : nullptr, x.defined() && x.dtype() == at::kBFloat16};
}

kernels::Maps mapsOf(const Tensor &x)
{
    return {valuesOf(x), x.size(2), x.size(3), x.size(1)};
}

Tensor channelsLast(const Tensor &x)
{
    return x.defined() ? x.contiguous(at::MemoryFormat::ChannelsLast) : x;
}

/// rows x depth times depth x channelBlock, with oneDNN's kernel for small products.
void multiply(kernels::Values left, kernels::Values right, Index rows, Index depth, float *product)
{
    const auto as = [&]<typename Value>(const Value *typedLeft) {
        at::native::cpublas::brgemm(rows, channelBlock, depth, depth, channelBlock, channelBlock,
                                    false, typedLeft, static_cast<const Value *>(right.data),
                                    product, right.bfloat16);
    };
    if (left.bfloat16)
        as(static_cast<const at::BFloat16 *>(left.data));
    else
        as(static_cast<const float *>(left.data));
}

} // namespace

bool WinogradConvolution::suits(const Tensor &weight, std::int64_t stride, at::ScalarType type)
{
    // With AMX, the products cost less than the transforms would.
    return stride == 1 && weight.size(2) == 3 && weight.size(3) == 3
           && weight.size(0) % channelBlock == 0 && weight.size(1) % channelBlock == 0
           && !at::native::cpublas::could_pack(type);
}

WinogradConvolution::WinogradConvolution(const Tensor &weight, const Tensor &bias,
                                         at::ScalarType type)
    : m_points(at::empty({weight.size(0) / channelBlock, tilePoints, weight.size(1), channelBlock},
                         type)),
      m_bias(bias.contiguous())
{
    parallelFor(m_points.size(0), [&](Index block) {
        const Tensor own = weight.narrow(0, block * channelBlock, channelBlock)
                               .permute({2, 3, 1, 0})
                               .flatten(0, 2)
                               .contiguous();
        kernels::transformWeights(own.const_data_ptr<float>(), weight.size(1),
                                  valuesOf(m_points) + block * m_points.stride(0));
    });
}

Tensor WinogradConvolution::rectified(const Tensor &x, const Tensor &added) const
{
    // This many tiles' points and products stay in the second-level cache.
    constexpr Index mostTiles = 48;
    // The 36 matrices lie this much further apart, or they would compete for the same cache lines.
    constexpr Index skew = 32;
    const Tensor input = channelsLast(x);
    const Tensor addend = channelsLast(added);
    const Index inputs = m_points.size(2);
    Tensor y = at::empty({x.size(0), m_bias.size(0), x.size(2), x.size(3)}, x.options(),
                         at::MemoryFormat::ChannelsLast);
    TORCH_CHECK(x.size(1) == inputs && (!added.defined() || added.sizes() == y.sizes()),
                "its layers do not fit each other");
    const kernels::Maps from = mapsOf(input);
    const kernels::Maps to = mapsOf(y);
    const Index tiles = x.size(0) * from.tilesPerPicture();
    const Index parts = (tiles + mostTiles - 1) / mostTiles;
    forEachBlock(tiles, (tiles + parts - 1) / parts, [&](Index first, Index count) {
        const Index pointStep = count * inputs + skew;
        const Index productStep = count * channelBlock + skew / 2;
        const Tensor pointSpace = at::empty({tilePoints * pointStep}, x.options());
        const Tensor productSpace = at::empty({tilePoints * productStep}, at::kFloat);
        const kernels::Values points = valuesOf(pointSpace);
        const kernels::Values weights = valuesOf(m_points);
        auto *products = productSpace.mutable_data_ptr<float>();
        for (Index tile = 0; tile < count; ++tile)
            kernels::transformTile(from, first + tile, points + tile * inputs, pointStep);
        for (Index block = 0; block < m_points.size(0); ++block) {
            for (Index point = 0; point < tilePoints; ++point) {
                multiply(points + point * pointStep,
                         weights + (block * tilePoints + point) * inputs * channelBlock, count,
                         inputs, products + point * productStep);
            }
            for (Index tile = 0; tile < count; ++tile) {
                kernels::finishTile(products + tile * channelBlock, productStep,
                                    m_bias.const_data_ptr<float>(), valuesOf(addend), to,
                                    first + tile, block * channelBlock);
            }
        }
    });
    return y;
}

Tensor poolRectified(const Tensor &x)
{
    if (!x.is_cpu() || x.requires_grad() || x.size(1) % channelBlock != 0)
        return at::max_pool2d(x, 3, 2, 1);
    const Tensor input = channelsLast(x);
    Tensor y = at::empty({x.size(0), x.size(1), (x.size(2) + 1) / 2, (x.size(3) + 1) / 2},
                         x.options(), at::MemoryFormat::ChannelsLast);
    parallelFor(x.size(0),
                [&](Index picture) { kernels::poolRectified(mapsOf(input), mapsOf(y), picture); });
    return y;
}

} // namespace shiftlab::torch
