#pragma once

#include "core/base/Matrix.h"
#include "core/base/Random.h"

namespace shiftlab {

/// A Riemannian manifold. Points and tangent vectors are flat vectors of ambientSize() numbers
/// (matrices row by row), so that solvers can add and scale them.
///
/// Laws, for a point x, a tangent vector v and any vector g:
///     retract(x, 0) = x, and d/dt retract(x, t v) = v at t = 0
///     project(x, v) = v
///     inner(x, gradient(x, g), v) = g . v
class Manifold
{
public:
    using Segment = Eigen::Ref<const Vector>;

    virtual ~Manifold() = default;

    virtual Index ambientSize() const = 0;
    virtual Vector randomPoint(Random &random) const = 0;

    /// The tangent vector at `point` that is closest to `vector`. Solvers also use it to carry a
    /// direction from one point's tangent space to the next (vector transport).
    virtual Vector project(Segment point, Segment vector) const = 0;

    /// The point that a step along the tangent vector leads to. It is not finite if rounding takes
    /// the step off the manifold, and a line search then tries a shorter one.
    virtual Vector retract(Segment point, Segment tangentVector) const = 0;

    // The Riemannian metric, and the gradient under it. By default the metric is the dot product.
    virtual double inner(Segment point, Segment a, Segment b) const;
    virtual Vector gradient(Segment point, Segment euclideanGradient) const;

    double norm(Segment point, Segment tangentVector) const;
    Vector randomUnitTangent(Segment point, Random &random) const;
};

/// A flat vector seen as a matrix, and back.
inline Eigen::Map<const Matrix> asMatrix(const Manifold::Segment &flat, Index columns)
{
    return {flat.data(), flat.size() / columns, columns};
}

inline Vector flattened(const Matrix &matrix)
{
    return Eigen::Map<const Vector>(matrix.data(), matrix.size());
}

} // namespace shiftlab
