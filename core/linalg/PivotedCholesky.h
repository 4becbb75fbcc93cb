#pragma once

#include "core/base/Matrix.h"

#include <functional>

namespace shiftlab {

/// A low-rank factor B with B B' close to A, for a positive semidefinite n x n matrix A. Each step
/// pivots on the largest diagonal entry of A - B B', and the steps end once that is rounding error.
struct PivotedCholesky
{
    Matrix factor;  ///< B, n x r. Its rows at the pivots form a lower triangle.
    Indices pivots; ///< The r rows that were chosen, in order.
};

/// Takes as many steps as the numerical rank of the matrix.
PivotedCholesky pivotedCholesky(Matrix symmetric);

/// Takes at most `rank` steps, in O(n rank^2) time, and never needs the whole of A. Step j calls
/// columnOf(pivot, j) for the pivot's column of A.
PivotedCholesky incompleteCholesky(Vector diagonal, Index rank,
                                   const std::function<Vector(Index, Index)> &columnOf);

} // namespace shiftlab
