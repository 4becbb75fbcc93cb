#include "core/geometry/Manifolds.h"

#include "core/linalg/Decompositions.h"
#include "core/linalg/Products.h"

#include <limits>

namespace shiftlab {
namespace {

Vector notAPoint(Index size)
{
    return Vector::Constant(size, std::numeric_limits<double>::quiet_NaN());
}

} // namespace

Vector EuclideanManifold::randomPoint(Random &random) const
{
    return flattened(random.normal(m_size, 1));
}

Vector EuclideanManifold::project(Segment /*point*/, Segment vector) const
{
    return vector;
}

Vector EuclideanManifold::retract(Segment point, Segment tangentVector) const
{
    return point + tangentVector;
}

Vector StiefelManifold::randomPoint(Random &random) const
{
    return flattened(polarFactor(random.normal(m_rows, m_columns)));
}

Vector StiefelManifold::project(Segment point, Segment vector) const
{
    const auto w = asMatrix(point, m_columns);
    const auto g = asMatrix(vector, m_columns);
    const Matrix normalPart = w * symmetrised(w.transpose() * g);
    return vector - flattened(normalPart);
}

Vector StiefelManifold::retract(Segment point, Segment tangentVector) const
{
    // Y (Y'Y)^-1/2 is well conditioned here, since Y'Y = I + V'V for a tangent V.
    const Matrix y = asMatrix(point, m_columns) + asMatrix(tangentVector, m_columns);
    Matrix products = y.transpose() * y;
    if (!products.allFinite())
        return notAPoint(ambientSize());
    const SymmetricEigen eigen = symmetricEigen(std::move(products));
    return flattened(y * eigen.withValues(eigen.values.cwiseSqrt().cwiseInverse()));
}

Vector SpdManifold::randomPoint(Random &random) const
{
    return flattened(columnProducts(random.normal(3 * m_order, m_order)) / double(3 * m_order));
}

Vector SpdManifold::project(Segment /*point*/, Segment vector) const
{
    return flattened(symmetrised(asMatrix(vector, m_order)));
}

Vector SpdManifold::retract(Segment point, Segment tangentVector) const
{
    const auto m = asMatrix(point, m_order);
    const auto a = asMatrix(tangentVector, m_order);
    const Matrix moved = m + a + columnProducts(Cholesky(m).solveLower(a)) / 2;
    return Cholesky::attempt(moved) ? flattened(moved) : notAPoint(ambientSize());
}

double SpdManifold::inner(Segment point, Segment a, Segment b) const
{
    const Cholesky m(asMatrix(point, m_order));
    return m.whitened(asMatrix(a, m_order)).cwiseProduct(m.whitened(asMatrix(b, m_order))).sum();
}

Vector SpdManifold::gradient(Segment point, Segment euclideanGradient) const
{
    const auto m = asMatrix(point, m_order);
    const Matrix halfway = m * asMatrix(euclideanGradient, m_order);
    return flattened(symmetrised(halfway * m));
}

ProductManifold::ProductManifold(Factors factors) : m_factors(std::move(factors))
{
    for (const auto &factor : m_factors)
        m_offsets.push_back(m_offsets.back() + factor->ambientSize());
}

Vector ProductManifold::randomPoint(Random &random) const
{
    Vector point(ambientSize());
    for (std::size_t i = 0; i < m_factors.size(); ++i)
        part(point, i) = m_factors[i]->randomPoint(random);
    return point;
}

Vector ProductManifold::project(Segment point, Segment vector) const
{
    return onEachFactor(&Manifold::project, point, vector);
}

Vector ProductManifold::retract(Segment point, Segment tangentVector) const
{
    return onEachFactor(&Manifold::retract, point, tangentVector);
}

double ProductManifold::inner(Segment point, Segment a, Segment b) const
{
    double sum = 0;
    for (std::size_t i = 0; i < m_factors.size(); ++i)
        sum += m_factors[i]->inner(part(point, i), part(a, i), part(b, i));
    return sum;
}

Vector ProductManifold::gradient(Segment point, Segment euclideanGradient) const
{
    return onEachFactor(&Manifold::gradient, point, euclideanGradient);
}

Vector ProductManifold::onEachFactor(Operation operation, Segment point, Segment vector) const
{
    Vector result(ambientSize());
    for (std::size_t i = 0; i < m_factors.size(); ++i)
        part(result, i) = (*m_factors[i].*operation)(part(point, i), part(vector, i));
    return result;
}

} // namespace shiftlab
