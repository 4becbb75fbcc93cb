#include "core/deep/modules/torch/Trunks.h"

#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/_upsample_bilinear2d_aa.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

namespace shiftlab::torch {
namespace {

template <typename Value>
void standardise(const Tensor &bytes, const Framing &framing, Tensor &pixels)
{
    std::array<std::array<Value, 256>, 3> table{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        for (std::size_t level = 0; level < 256; ++level)
            table[channel][level] =
                (float(level) / 255 - framing.means[channel]) / framing.deviations[channel];
    }
    const auto *from = bytes.const_data_ptr<std::uint8_t>();
    auto *to = pixels.mutable_data_ptr<Value>();
    for (std::int64_t i = 0, size = bytes.numel(); i < size; i += 3) {
        for (std::size_t channel = 0; channel < 3; ++channel)
            to[i + channel] = table[channel][from[i + channel]];
    }
}

} // namespace

Tensor framed(const Picture &picture, const Crop &crop, const Framing &framing)
{
    Tensor pixels = at::from_blob(const_cast<std::uint8_t *>(picture.rgb.data()),
                                  {1, picture.height, picture.width, 3}, at::kByte)
                        .permute({0, 3, 1, 2});
    const std::int64_t shorter = std::min(picture.width, picture.height);
    const std::int64_t resized = std::lround(framing.resized * crop.zoom);
    std::array<std::int64_t, 2> size{};
    for (const int axis : {2, 3}) {
        // The crop never reaches the ends of a very long picture, and enlarging them could take
        // gigabytes, so they are cut off first.
        const std::int64_t kept =
            framing.squeezes ? pixels.size(axis) : std::min(pixels.size(axis), 8 * shorter);
        pixels = pixels.narrow(axis, (pixels.size(axis) - kept) / 2, kept);
        size[axis - 2] = resized * kept / shorter;
    }
    if (framing.squeezes)
        pixels = at::_upsample_bilinear2d_aa(pixels.contiguous(at::MemoryFormat::ChannelsLast),
                                             {resized, resized}, false);
    else if (resized != shorter)
        pixels = at::_upsample_bicubic2d_aa(pixels.contiguous(at::MemoryFormat::ChannelsLast), size,
                                            false);
    for (const auto &[axis, place] : {std::pair{2, crop.y}, {3, crop.x}}) {
        const double offset = place * double(pixels.size(axis) - framing.side);
        pixels = pixels.narrow(
            axis, std::int64_t(framing.roundsOffsetDown ? offset : std::nearbyint(offset)),
            framing.side);
    }
    // A copy, since the result outlives the picture.
    return (crop.flip ? pixels.flip(3) : pixels).clone(at::MemoryFormat::ChannelsLast);
}

Tensor standardised(const Tensor &bytes, const Framing &framing, const Store &store)
{
    const Tensor packed = bytes.contiguous(at::MemoryFormat::ChannelsLast);
    if (store.hardware().onGpu) {
        const auto perChannel = [&](const std::array<float, 3> &values) {
            return store.tensorOf(255 * Eigen::RowVector3f(values.data())).view({1, 3, 1, 1});
        };
        return packed.to(store.device())
            .sub(perChannel(framing.means))
            .div_(perChannel(framing.deviations))
            .to(store.computeType());
    }
    Tensor pixels = at::empty(bytes.sizes(), store.computeType(), at::MemoryFormat::ChannelsLast);
    if (store.hardware().bfloat16)
        standardise<at::BFloat16>(packed, framing, pixels);
    else
        standardise<float>(packed, framing, pixels);
    return pixels;
}

} // namespace shiftlab::torch
