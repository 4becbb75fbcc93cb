#include "core/deep/NormPool.h"

#include "core/base/Threads.h"
#include "core/platform/Processor.h"

#include <bit>

namespace shiftlab {
namespace {

using Value = NormPool::Value;
using PerChannel = NormPool::PerChannel;

constexpr float epsilon = 1e-5F;

float widened(Value value)
{
    return std::bit_cast<float>(std::uint32_t(value) << 16);
}

Value rounded(float value)
{
    return Value((std::bit_cast<std::uint32_t>(value) + 0x8000) >> 16);
}

/// One picture, and the normalisation of its channels.
struct Pass
{
    NormPool::Shape shape;
    const Value *x;
    const float *scale;
    const float *offset;
};

/// Calls body(channel, output, first input, step right, step down) for each output of a picture.
template <std::size_t Size, typename Body>
[[gnu::always_inline]] inline void forEachWindow(const NormPool::Shape &shape, Body body)
{
    const Index channels = shape.channels;
    const Index side = shape.outputSide();
    const Index line = shape.side * channels;
    for (Index place = 0; place < side * side; ++place) {
        const Index corner =
            Size == 1 ? place * channels : 2 * (place / side * line + place % side * channels);
#pragma omp simd
        for (Index c = 0; c < channels; ++c)
            body(c, place * channels + c, corner + c, channels, line);
    }
}

/// The k-th of a window's inputs, which starts at `first`.
Index inputAt(std::size_t k, Index first, Index right, Index down)
{
    return first + Index(k % 2) * right + Index(k / 2) * down;
}

/// The largest normalised value of a window, or 0, and the input that gave it.
template <std::size_t Size>
[[gnu::always_inline]] inline float largestOf(const Pass pass, Index c, Index first, Index right,
                                              Index down, float &winner)
{
    float largest = 0;
    winner = 0;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < Size; ++k) {
        const float x = widened(pass.x[inputAt(k, first, right, down)]);
        const float z = pass.scale[c] * x + pass.offset[c];
        winner = z > largest ? x : winner;
        largest = z > largest ? z : largest;
    }
    return largest;
}

template <std::size_t Size>
[[gnu::always_inline]] inline void forwardWindows(const Pass pass, Value *y)
{
    forEachWindow<Size>(pass.shape, [=](Index c, Index out, Index first, Index right, Index down) {
        float winner = 0;
        y[out] = rounded(largestOf<Size>(pass, c, first, right, down, winner));
    });
}

/// Adds g, then g x, over the outputs that the ReLU lets through.
template <std::size_t Size>
[[gnu::always_inline]] inline void sumWindows(const Pass pass, const Value *dy, float *sums)
{
    forEachWindow<Size>(pass.shape, [=](Index c, Index out, Index first, Index right, Index down) {
        float winner = 0;
        const float given = widened(dy[out]);
        const float g = largestOf<Size>(pass, c, first, right, down, winner) > 0 ? given : 0;
        sums[c] += g;
        sums[right + c] += g * winner;
    });
}

/// dx = slope x + shift, and the first winner of each window gets scale g besides.
template <std::size_t Size>
[[gnu::always_inline]] inline void
backwardWindows(const Pass pass, const Value *dy, const float *slope, const float *shift, Value *dx)
{
    forEachWindow<Size>(pass.shape, [=](Index c, Index out, Index first, Index right, Index down) {
        float winner = 0;
        const float given = pass.scale[c] * widened(dy[out]);
        float left = largestOf<Size>(pass, c, first, right, down, winner) > 0 ? given : 0;
#pragma GCC unroll 4
        for (std::size_t k = 0; k < Size; ++k) {
            const Index i = inputAt(k, first, right, down);
            const float x = widened(pass.x[i]);
            dx[i] = rounded(slope[c] * x + shift[c] + (x == winner ? left : 0));
            left = x == winner ? 0 : left;
        }
    });
}

SHIFTLAB_VECTORISED void addMoments(const Pass pass, float *sums)
{
    const Index channels = pass.shape.channels;
    for (Index place = 0; place < pass.shape.side * pass.shape.side; ++place) {
#pragma omp simd
        for (Index c = 0; c < channels; ++c) {
            const float x = widened(pass.x[place * channels + c]);
            sums[c] += x;
            sums[channels + c] += x * x;
        }
    }
}

SHIFTLAB_VECTORISED void forwardOne(const Pass pass, Value *y)
{
    pass.shape.pooled ? forwardWindows<4>(pass, y) : forwardWindows<1>(pass, y);
}

SHIFTLAB_VECTORISED void addGradients(const Pass pass, const Value *dy, float *sums)
{
    pass.shape.pooled ? sumWindows<4>(pass, dy, sums) : sumWindows<1>(pass, dy, sums);
}

SHIFTLAB_VECTORISED void backwardOne(const Pass pass, const Value *dy, const float *slope,
                                     const float *shift, Value *dx)
{
    pass.shape.pooled ? backwardWindows<4>(pass, dy, slope, shift, dx)
                      : backwardWindows<1>(pass, dy, slope, shift, dx);
}

/// Calls body(picture, its first input, its first output) for each picture.
void forEachPicture(const NormPool::Shape &shape,
                    const std::function<void(Index, Index, Index)> &body)
{
    forEachBlock(shape.pictures, 8, [&](Index first, Index size) {
        for (Index i = first; i < first + size; ++i)
            body(i, i * shape.side * shape.side * shape.channels,
                 i * shape.outputSide() * shape.outputSide() * shape.channels);
    });
}

} // namespace

NormPool::NormPool(const Shape &shape, const Value *x, const PerChannel &weight,
                   const PerChannel &bias)
    : m_shape(shape), m_x(x)
{
    // A row of sums for each picture, so that the result does not depend on the threads.
    FloatMatrix sums = FloatMatrix::Zero(shape.pictures, 2 * shape.channels);
    forEachPicture(shape, [&](Index picture, Index in, Index) {
        addMoments({shape, x + in}, sums.row(picture).data());
    });
    const RowVector moments = sums.cast<double>().colwise().sum() / double(count());
    const auto mean = moments.head(shape.channels).array();
    m_mean = mean.cast<float>();
    m_variance = (moments.tail(shape.channels).array() - mean.square()).max(0).cast<float>();
    m_scale = weight / (m_variance + epsilon).sqrt();
    m_offset = bias - m_mean * m_scale;
}

PerChannel NormPool::unbiasedVariance() const
{
    return m_variance * (count() / (count() - 1));
}

void NormPool::forward(Value *y) const
{
    forEachPicture(m_shape, [&](Index, Index in, Index out) {
        forwardOne({m_shape, m_x + in, m_scale.data(), m_offset.data()}, y + out);
    });
}

NormPool::Gradients NormPool::backward(const Value *dy, Value *dx) const
{
    const Index channels = m_shape.channels;
    const auto passAt = [&](Index in) {
        return Pass{m_shape, m_x + in, m_scale.data(), m_offset.data()};
    };
    FloatMatrix sums = FloatMatrix::Zero(m_shape.pictures, 2 * channels);
    forEachPicture(m_shape, [&](Index picture, Index in, Index out) {
        addGradients(passAt(in), dy + out, sums.row(picture).data());
    });
    const PerChannel totals = sums.colwise().sum();
    const PerChannel deviation = (m_variance + epsilon).sqrt();
    Gradients gradients{(totals.tail(channels) - m_mean * totals.head(channels)) / deviation,
                        totals.head(channels)};

    // dx = scale (g - mean(g) - z mean(g z)), where z is the standardised x.
    const PerChannel slope = -m_scale * gradients.weight / (deviation * count());
    const PerChannel shift = -m_scale * gradients.bias / count() - slope * m_mean;
    forEachPicture(m_shape, [&](Index, Index in, Index out) {
        backwardOne(passAt(in), dy + out, slope.data(), shift.data(), dx + in);
    });
    return gradients;
}

} // namespace shiftlab
