#pragma once

#include "core/base/Matrix.h"

// BLAS routines that Eigen does not use by itself. A symmetric product costs half a general one.
namespace shiftlab {

/// X'X, d x d.
Matrix columnProducts(const MatrixView &x);

/// X X', n x n: the Gram matrix.
Matrix rowProducts(const MatrixView &x);

/// Adds X'X to the lower triangle of the first d rows of `sum`, for X of n x d. After the last
/// addition, mirrorLower() fills in the upper triangle.
void addColumnProducts(const MatrixView &x, Matrix &sum);
void addColumnProducts(const Eigen::Ref<const FloatMatrix> &x, FloatMatrix &sum);

/// The same for X X'.
void addRowProducts(const Eigen::Ref<const FloatMatrix> &x, FloatMatrix &sum);

/// Sets result = factor X Y'. The result's memory is reused, and BLAS overwrites it in one pass.
void setRowProducts(float factor, const Eigen::Ref<const FloatMatrix> &x,
                    const Eigen::Ref<const FloatMatrix> &y, FloatMatrix &result);

/// Copies the lower triangle onto the upper one.
void mirrorLower(Matrix &square);
void mirrorLower(FloatMatrix &square);

/// (A + A') / 2.
Matrix symmetrised(const Matrix &square);

/// factor X', which BLAS copies in tiles that stay in cache.
Matrix scaledTranspose(double factor, const Matrix &matrix);

} // namespace shiftlab
