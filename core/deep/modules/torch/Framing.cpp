#include "core/deep/Modules.h"
#include "core/deep/modules/torch/Trunks.h"

#include <ATen/ops/_upsample_bicubic2d_aa.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>

namespace shiftlab::torch {
namespace {

template <typename Value>
void standardise(const Tensor &bytes, Tensor &pixels)
{
    std::array<std::array<Value, 256>, 3> table{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        for (std::size_t level = 0; level < 256; ++level)
            table[channel][level] =
                (float(level) / 255 - pixelMeans[channel]) / pixelDeviations[channel];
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
        const std::int64_t kept = std::min(pixels.size(axis), 8 * shorter);
        pixels = pixels.narrow(axis, (pixels.size(axis) - kept) / 2, kept);
        size[axis - 2] = resized * kept / shorter;
    }
    if (resized != shorter)
        pixels = at::_upsample_bicubic2d_aa(pixels.contiguous(at::MemoryFormat::ChannelsLast), size,
                                            false);
    for (const auto &[axis, place] : {std::pair{2, crop.y}, {3, crop.x}}) {
        const double offset = place * double(pixels.size(axis) - framing.side);
        pixels = pixels.narrow(
            axis, std::int64_t(framing.roundsOffsetDown ? offset : std::nearbyint(offset)),
            framing.side);
    }
    return (crop.flip ? pixels.flip(3) : pixels).contiguous(at::MemoryFormat::ChannelsLast);
}

Tensor standardised(const Tensor &bytes)
{
    const Tensor packed = bytes.contiguous(at::MemoryFormat::ChannelsLast);
    Tensor pixels = at::empty(bytes.sizes(), computeType(), at::MemoryFormat::ChannelsLast);
    if (computeType() == at::kBFloat16)
        standardise<at::BFloat16>(packed, pixels);
    else
        standardise<float>(packed, pixels);
    return pixels.to(device());
}

} // namespace shiftlab::torch
