#pragma once

#include "core/base/Matrix.h"

#include <cstdint>

namespace shiftlab {

/// Batch normalisation, optional 2 x 2 max pooling and ReLU as one training step, on bfloat16
/// arrays of pictures x side x side x channels. It reads its input twice each way, where separate
/// layers take longer than the convolutions between them.
class NormPool
{
public:
    using Value = std::uint16_t; ///< The upper half of a float.
    using PerChannel = Eigen::Array<float, 1, Eigen::Dynamic>;

    struct Shape
    {
        Index pictures = 0;
        Index side = 0; ///< Even, if pooled.
        Index channels = 0;
        bool pooled = false;

        Index outputSide() const { return pooled ? side / 2 : side; }
    };

    struct Gradients
    {
        PerChannel weight;
        PerChannel bias;
    };

    /// Measures the batch x, which must outlive this object.
    NormPool(const Shape &shape, const Value *x, const PerChannel &weight, const PerChannel &bias);

    const PerChannel &mean() const { return m_mean; }
    PerChannel unbiasedVariance() const;

    void forward(Value *y) const;
    Gradients backward(const Value *dy, Value *dx) const;

private:
    float count() const { return float(m_shape.pictures * m_shape.side * m_shape.side); }

    Shape m_shape;
    const Value *m_x;
    PerChannel m_mean;
    PerChannel m_variance;
    PerChannel m_scale; ///< y = relu(max(scale x + offset))
    PerChannel m_offset;
};

} // namespace shiftlab
