#pragma once

#include "core/base/Matrix.h"

#include <functional>

namespace shiftlab {

/// A = B B', nearly, for a positive semidefinite n x n matrix. Each step takes the row that is
/// least explained so far, and the steps end early when all that is left is rounding.
struct PivotedCholesky
{
    Matrix factor;  ///< B, n x r. Its rows at the pivots form a lower triangle.
    Indices pivots; ///< r
};

/// To the matrix's full numerical rank.
PivotedCholesky pivotedCholesky(Matrix symmetric);

/// At most `rank` steps, in O(n rank^2). Step j asks for one column, as columnOf(pivot, j).
PivotedCholesky incompleteCholesky(Vector diagonal, Index rank,
                                   const std::function<Vector(Index, Index)> &columnOf);

} // namespace shiftlab
