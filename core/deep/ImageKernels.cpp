#include "core/deep/ImageKernels.h"

#include "core/platform/Processor.h"

#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

namespace shiftlab::kernels {
namespace {

using BFloat16 = std::uint16_t;

constexpr float root2 = std::numbers::sqrt2_v<float>;
constexpr Index pointsAcross = 6;

float widened(float value)
{
    return value;
}

float widened(BFloat16 value)
{
    return std::bit_cast<float>(std::uint32_t(value) << 16);
}

void store(float &to, float value)
{
    to = value;
}

void store(BFloat16 &to, float value)
{
    to = BFloat16((std::bit_cast<std::uint32_t>(value) + 0x8000) >> 16);
}

// G, B' and A' along one axis. The denominators of B' are part of G.

std::array<float, 6> spreadWeights(float w0, float w1, float w2)
{
    const float inner = -(w0 + w2 / 2) * (2.0F / 3);
    const float outer = (w0 + 2 * w2) * (1.0F / 6);
    const float innerOdd = w1 * (-root2 / 3);
    const float outerOdd = w1 * (root2 / 6);
    return {w0, inner + innerOdd, inner - innerOdd, outer + outerOdd, outer - outerOdd, w2};
}

std::array<float, 6> spreadInputs(const std::array<float, 6> &x)
{
    const float inner = x[4] - 2 * x[2];
    const float outer = x[4] - x[2] / 2;
    const float innerOdd = (x[3] - 2 * x[1]) * (root2 / 2);
    const float outerOdd = (x[3] - x[1] / 2) * root2;
    return {x[0] - 2.5F * x[2] + x[4], inner + innerOdd, inner - innerOdd,
            outer + outerOdd,          outer - outerOdd, x[1] - 2.5F * x[3] + x[5]};
}

std::array<float, 4> gatherOutputs(const std::array<float, 6> &p)
{
    const float inner = p[1] + p[2];
    const float outer = p[3] + p[4];
    const float innerOdd = (p[1] - p[2]) * (root2 / 2);
    const float outerOdd = (p[3] - p[4]) * root2;
    return {p[0] + inner + outer, innerOdd + outerOdd, inner / 2 + 2 * outer,
            innerOdd / 2 + 2 * outerOdd + p[5]};
}

/// {at(0), ..., at(5)}.
std::array<float, 6> six(const auto &at)
{
    return {at(0), at(1), at(2), at(3), at(4), at(5)};
}

/// Calls put(i, values[i]) for each i, with no loop in the way of the vectoriser.
template <std::size_t Count>
void putEach(const std::array<float, Count> &values, const auto &put)
{
    [&]<std::size_t... I>(std::index_sequence<I...>) {
        (put(Index(I), values[I]), ...);
    }(std::make_index_sequence<Count>());
}

/// The loop that is vectorised. Its rounds must not depend on each other.
void forEachChannel(const auto &body)
{
#pragma GCC ivdep
    for (Index channel = 0; channel < channelBlock; ++channel)
        body(channel);
}

/// The result of the first axis's transform.
template <std::size_t Rows, std::size_t Columns>
struct alignas(64) Halfway
{
    std::array<float, Rows * Columns * channelBlock> values;

    float &operator()(Index row, Index column, Index channel)
    {
        return values[(row * Columns + column) * channelBlock + channel];
    }
};

/// Fetches a block of channels of the same pixel in the next tile.
template <typename Value>
void prefetchNextTile(const Value *pixel, const Maps &maps)
{
    constexpr Index cacheLine = 64 / sizeof(Value);
    for (Index channel = 0; channel < channelBlock; channel += cacheLine)
        __builtin_prefetch(pixel + tileSide * maps.channels + channel);
}

/// Where a tile lies.
struct Place
{
    Index picture;
    Index top;
    Index left;

    Place(const Maps &maps, Index tile)
        : picture(tile / maps.tilesPerPicture()),
          top(tile % maps.tilesPerPicture() / maps.tilesAcross() * tileSide),
          left(tile % maps.tilesAcross() * tileSide)
    {
    }

    /// Of the pixel's first channel, or -1 outside the picture.
    Index offset(const Maps &maps, Index row, Index column) const
    {
        const Index y = top + row;
        const Index x = left + column;
        const bool inside = y >= 0 && y < maps.height && x >= 0 && x < maps.width;
        return inside ? ((picture * maps.height + y) * maps.width + x) * maps.channels : -1;
    }
};

template <typename Value>
void transformWeightsAs(const float *weights, Index inputs, Value *points)
{
    constexpr Index rowsTogether = std::is_same_v<Value, BFloat16> ? 2 : 1;
    const Index step = inputs * channelBlock;
    std::array<Halfway<6, 3>, rowsTogether> halves; // NOLINT(*-member-init)
    for (Index input = 0; input < inputs; input += rowsTogether) {
        for (Index pair = 0; pair < rowsTogether; ++pair) {
            for (Index column = 0; column < 3; ++column) {
                const float *w = weights + column * step + (input + pair) * channelBlock;
                forEachChannel([&](Index c) {
                    putEach(spreadWeights(w[c], w[3 * step + c], w[6 * step + c]),
                            [&](Index row, float value) { halves[pair](row, column, c) = value; });
                });
            }
        }
        for (Index row = 0; row < pointsAcross; ++row) {
            Value *to = points + row * pointsAcross * step + input * channelBlock;
            const auto spread = [&](Index pair, Index c) {
                auto &half = halves[pair];
                putEach(spreadWeights(half(row, 0, c), half(row, 1, c), half(row, 2, c)),
                        [&](Index column, float value) {
                            store(to[column * step + c * rowsTogether + pair], value);
                        });
            };
            forEachChannel([&](Index c) {
                spread(0, c);
                if constexpr (rowsTogether == 2)
                    spread(1, c);
            });
        }
    }
}

template <typename Value>
void transformTileAs(const Maps &x, Index tile, Value *points, Index step)
{
    static constexpr std::array<Value, channelBlock> zeros{};
    const Place place(x, tile);
    const auto *values = static_cast<const Value *>(x.values.data);
    Halfway<6, 6> half; // NOLINT(*-member-init)
    for (Index first = 0; first < x.channels; first += channelBlock) {
        for (Index row = 0; row < pointsAcross; ++row) {
            std::array<const Value *, pointsAcross> pixels{};
            for (Index column = 0; column < pointsAcross; ++column) {
                const Index offset = place.offset(x, row - 1, column - 1);
                pixels[column] = offset < 0 ? zeros.data() : values + offset + first;
                prefetchNextTile(pixels[column], x);
            }
            forEachChannel([&](Index c) {
                putEach(spreadInputs(six([&](Index column) { return widened(pixels[column][c]); })),
                        [&](Index column, float value) { half(row, column, c) = value; });
            });
        }
        for (Index column = 0; column < pointsAcross; ++column) {
            Value *to = points + column * step + first;
            forEachChannel([&](Index c) {
                putEach(spreadInputs(six([&](Index row) { return half(row, column, c); })),
                        [&](Index row, float value) {
                            store(to[row * pointsAcross * step + c], value);
                        });
            });
        }
    }
}

template <typename Value>
void finishTileAs(const float *products, Index step, const float *bias, const Value *added,
                  const Maps &y, Index tile, Index first)
{
    static constexpr std::array<Value, channelBlock> zeros{};
    std::array<Value, tileSide * channelBlock> outside; // NOLINT(*-member-init)
    Halfway<4, 6> half;                                 // NOLINT(*-member-init)
    for (Index column = 0; column < pointsAcross; ++column) {
        const float *from = products + column * step;
        forEachChannel([&](Index c) {
            putEach(
                gatherOutputs(six([&](Index row) { return from[row * pointsAcross * step + c]; })),
                [&](Index row, float value) { half(row, column, c) = value; });
        });
    }
    const Place place(y, tile);
    for (Index row = 0; row < tileSide; ++row) {
        std::array<Value *, tileSide> pixels{};
        std::array<const Value *, tileSide> addends{};
        for (Index column = 0; column < tileSide; ++column) {
            const Index offset = place.offset(y, row, column);
            pixels[column] = offset < 0 ? &outside[column * channelBlock]
                                        : static_cast<Value *>(y.values.data) + offset + first;
            addends[column] = offset < 0 || !added ? zeros.data() : added + offset + first;
            prefetchNextTile(pixels[column], y);
            prefetchNextTile(addends[column], y);
        }
        forEachChannel([&](Index c) {
            putEach(gatherOutputs(six([&](Index column) { return half(row, column, c); })),
                    [&](Index column, float value) {
                        const float sum = value + bias[first + c] + widened(addends[column][c]);
                        store(pixels[column][c], sum < 0 ? 0 : sum);
                    });
        });
    }
}

/// Numbers that are not negative are in the order of their bits.
template <typename Bits>
void poolAs(const Maps &x, const Maps &y, Index picture)
{
    const auto *from =
        static_cast<const Bits *>(x.values.data) + picture * x.height * x.width * x.channels;
    auto *to = static_cast<Bits *>(y.values.data) + picture * y.height * y.width * y.channels;
    for (Index pixel = 0; pixel < y.height * y.width; ++pixel) {
        const auto at = [&](Index down, Index right) {
            const Index row = std::clamp<Index>(2 * (pixel / y.width) + down, 0, x.height - 1);
            const Index column = std::clamp<Index>(2 * (pixel % y.width) + right, 0, x.width - 1);
            return from + (row * x.width + column) * x.channels;
        };
        const std::array window{at(-1, -1), at(-1, 0), at(-1, 1), at(0, -1), at(0, 0),
                                at(0, 1),   at(1, -1), at(1, 0),  at(1, 1)};
        for (Index first = 0; first < x.channels; first += channelBlock) {
            std::array<Bits, channelBlock> largest{};
            for (const Bits *values : window)
                forEachChannel(
                    [&](Index c) { largest[c] = std::max(largest[c], values[first + c]); });
            std::ranges::copy(largest, to + pixel * y.channels + first);
        }
    }
}

} // namespace

[[gnu::flatten]] SHIFTLAB_VECTORISED void transformWeights(const float *weights, Index inputs,
                                                           Values points)
{
    if (points.bfloat16)
        transformWeightsAs(weights, inputs, static_cast<BFloat16 *>(points.data));
    else
        transformWeightsAs(weights, inputs, static_cast<float *>(points.data));
}

[[gnu::flatten]] SHIFTLAB_VECTORISED void transformTile(const Maps &x, Index tile, Values points,
                                                        Index step)
{
    if (points.bfloat16)
        transformTileAs(x, tile, static_cast<BFloat16 *>(points.data), step);
    else
        transformTileAs(x, tile, static_cast<float *>(points.data), step);
}

[[gnu::flatten]] SHIFTLAB_VECTORISED void finishTile(const float *products, Index step,
                                                     const float *bias, Values added, const Maps &y,
                                                     Index tile, Index first)
{
    if (y.values.bfloat16)
        finishTileAs(products, step, bias, static_cast<const BFloat16 *>(added.data), y, tile,
                     first);
    else
        finishTileAs(products, step, bias, static_cast<const float *>(added.data), y, tile, first);
}

[[gnu::flatten]] SHIFTLAB_VECTORISED void poolRectified(const Maps &x, const Maps &y, Index picture)
{
    if (x.values.bfloat16)
        poolAs<std::int16_t>(x, y, picture);
    else
        poolAs<std::int32_t>(x, y, picture);
}

} // namespace shiftlab::kernels
