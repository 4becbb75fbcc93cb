#pragma once

#include "core/base/Matrix.h"

// Symmetric products, at half the cost of a general one.
namespace shiftlab {

/// X'X, d x d.
Matrix columnProducts(const MatrixView &x);

/// X X', n x n: the Gram matrix.
Matrix rowProducts(const MatrixView &x);

/// Adds X'X to the lower triangle of `sum`; finish with mirrorLower().
void addColumnProducts(const MatrixView &x, Matrix &sum);
void addColumnProducts(const Eigen::Ref<const FloatMatrix> &x, FloatMatrix &sum);

/// Copies the lower triangle onto the upper one.
void mirrorLower(Matrix &square);
void mirrorLower(FloatMatrix &square);

/// (A + A') / 2.
Matrix symmetrised(const Matrix &square);

} // namespace shiftlab
