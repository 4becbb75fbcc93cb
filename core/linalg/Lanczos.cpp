#include "core/linalg/Lanczos.h"

#include "core/base/Error.h"
#include "core/base/Random.h"

#include <cmath>

namespace shiftlab {
namespace {

/// Removes from v its part in the span of the basis's rows. One pass leaves rounding errors that
/// grow from step to step, so there are two.
void orthogonalise(Vector &v, const MatrixView &basis)
{
    for (int pass = 0; pass < 2; ++pass)
        v -= basis.transpose() * (basis * v);
}

Matrix tridiagonal(const Vector &diagonal, const Vector &coupling, Index size)
{
    Matrix matrix = Matrix::Zero(size, size);
    matrix.diagonal() = diagonal.head(size);
    matrix.diagonal(1) = matrix.diagonal(-1) = coupling.head(size - 1);
    return matrix;
}

} // namespace

SymmetricEigen lanczos(const LinearOperator &times, Index size, Index count, double tolerance,
                       const std::stop_token &stop)
{
    count = std::min(count, size);
    Random random(0);
    Matrix basis(0, size); // One orthonormal vector a row.
    Vector diagonal(size);
    Vector coupling(size);
    Vector next = random.normal(size, 1);
    double largest = 0;

    for (Index steps = std::min(size, 2 * count + 20);; steps = std::min(size, steps + steps / 3)) {
        const Index known = basis.rows();
        basis.conservativeResize(steps, size);
        for (Index k = known; k < steps; ++k) {
            throwIfCancelled(stop);
            basis.row(k) = next.normalized();
            next = times(basis.row(k));
            diagonal[k] = basis.row(k).dot(next);
            largest = std::max(largest, diagonal[k]);
            orthogonalise(next, basis.topRows(k + 1));
            coupling[k] = next.norm();
            if (coupling[k] <= tolerance * largest) {
                // The basis spans an invariant subspace, so go on from a random vector outside it.
                coupling[k] = 0;
                next = random.normal(size, 1);
                orthogonalise(next, basis.topRows(k + 1));
            }
        }
        const SymmetricEigen ritz = leadingEigen(tridiagonal(diagonal, coupling, steps), count);
        const double residual =
            coupling[steps - 1] * ritz.vectors.row(steps - 1).cwiseAbs().maxCoeff();
        if (steps == size || residual <= tolerance * std::abs(ritz.values[0]))
            return {ritz.values, basis.transpose() * ritz.vectors};
    }
}

} // namespace shiftlab
