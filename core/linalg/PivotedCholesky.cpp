#include "core/linalg/PivotedCholesky.h"

#include "core/base/Error.h"

#include <complex>

#define lapack_complex_float std::complex<float>   // NOLINT: LAPACKE's own switch
#define lapack_complex_double std::complex<double> // NOLINT
#include <lapacke.h>

namespace shiftlab {
namespace {

double roundingLevel(const Vector &diagonal)
{
    if (!diagonal.allFinite())
        throw NumericalError("a Cholesky factorisation failed: its values are too large");
    return 1e-11 * diagonal.maxCoeff();
}

} // namespace

PivotedCholesky pivotedCholesky(Matrix symmetric)
{
    const int n = int(symmetric.rows());
    std::vector<int> order(n);
    Vector work(2 * n);
    int rank = 0;
    // LAPACK's 'U' is our lower triangle. Its status only says that the rank is below n.
    LAPACKE_dpstrf_work(LAPACK_COL_MAJOR, 'U', n, symmetric.data(), n, order.data(), &rank,
                        roundingLevel(symmetric.diagonal()), work.data());
    PivotedCholesky result{Matrix::Zero(n, rank)};
    for (int i = 0; i < n; ++i) {
        const int filled = std::min(i + 1, rank);
        result.factor.row(order[i] - 1).head(filled) = symmetric.row(i).head(filled);
        if (i < rank)
            result.pivots.push_back(order[i] - 1);
    }
    return result;
}

PivotedCholesky incompleteCholesky(Vector diagonal, Index rank,
                                   const std::function<Vector(Index, Index)> &columnOf)
{
    const double tolerance = roundingLevel(diagonal);
    Matrix columns(std::min(rank, diagonal.size()), diagonal.size()); // B'
    Indices pivots;
    for (Index step = 0; step < columns.rows(); ++step) {
        Index pivot = 0;
        const double unexplained = diagonal.maxCoeff(&pivot);
        if (unexplained <= tolerance)
            break;
        const Vector pivotRow = columns.col(pivot).head(step);
        Vector column = columnOf(pivot, step);
        column.noalias() -= columns.topRows(step).transpose() * pivotRow;
        column /= std::sqrt(unexplained);
        column(pivots).setZero();
        column[pivot] = std::sqrt(unexplained);
        diagonal -= column.cwiseAbs2();
        diagonal[pivot] = 0;
        columns.row(step) = column;
        pivots.push_back(pivot);
    }
    return {columns.topRows(std::ssize(pivots)).transpose(), pivots};
}

} // namespace shiftlab
