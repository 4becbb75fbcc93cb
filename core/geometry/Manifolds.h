#pragma once

#include "core/geometry/Manifold.h"

namespace shiftlab {

class EuclideanManifold final : public Manifold
{
public:
    explicit EuclideanManifold(Index size) : m_size(size) {}

    Index ambientSize() const override { return m_size; }
    Vector randomPoint(Random &random) const override;
    Vector project(Segment point, Segment vector) const override;
    Vector retract(Segment point, Segment tangentVector) const override;

private:
    Index m_size;
};

/// n x p matrices W with W'W = I. Projection G - W sym(W'G); polar retraction.
class StiefelManifold final : public Manifold
{
public:
    StiefelManifold(Index rows, Index columns) : m_rows(rows), m_columns(columns) {}

    Index ambientSize() const override { return m_rows * m_columns; }
    Vector randomPoint(Random &random) const override;
    Vector project(Segment point, Segment vector) const override;
    Vector retract(Segment point, Segment tangentVector) const override;

private:
    Index m_rows;
    Index m_columns;
};

/// Symmetric positive definite matrices M with the affine-invariant metric tr(M^-1 A M^-1 B).
/// Gradient M sym(G) M; retraction M + A + A M^-1 A / 2.
class SpdManifold final : public Manifold
{
public:
    explicit SpdManifold(Index order) : m_order(order) {}

    Index ambientSize() const override { return m_order * m_order; }
    Vector randomPoint(Random &random) const override;
    Vector project(Segment point, Segment vector) const override;
    Vector retract(Segment point, Segment tangentVector) const override;
    double inner(Segment point, Segment a, Segment b) const override;
    Vector gradient(Segment point, Segment euclideanGradient) const override;

private:
    Index m_order;
};

/// A point is its factors' points, one after the other.
class ProductManifold final : public Manifold
{
public:
    using Factors = std::vector<std::shared_ptr<const Manifold>>;

    explicit ProductManifold(Factors factors);

    /// The part of a point or tangent vector that belongs to one factor.
    template <typename Flat>
    auto part(Flat &flat, std::size_t factor) const
    {
        return flat.segment(m_offsets[factor], m_offsets[factor + 1] - m_offsets[factor]);
    }

    Index ambientSize() const override { return m_offsets.back(); }
    Vector randomPoint(Random &random) const override;
    Vector project(Segment point, Segment vector) const override;
    Vector retract(Segment point, Segment tangentVector) const override;
    double inner(Segment point, Segment a, Segment b) const override;
    Vector gradient(Segment point, Segment euclideanGradient) const override;

private:
    using Operation = Vector (Manifold::*)(Segment, Segment) const;
    Vector onEachFactor(Operation operation, Segment point, Segment vector) const;

    Factors m_factors;
    Indices m_offsets{0};
};

} // namespace shiftlab
