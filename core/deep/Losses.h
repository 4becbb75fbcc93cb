#pragma once

#include "core/linalg/Decompositions.h"

// Losses with their gradients, in double precision. The networks propagate these gradients back.
namespace shiftlab {

/// The mean cross-entropy of the first labels.size() rows of logits; it writes their gradient.
double crossEntropy(const FloatMatrix &logits, const Labels &labels, FloatMatrix &gradient);

/// log(C + epsilon I) for a positive semidefinite C.
class MatrixLogarithm
{
public:
    MatrixLogarithm(const Matrix &covariance, double epsilon);

    Matrix value() const;

    /// The gradient in C, from the gradient G in the logarithm. With C + epsilon I = U diag(s) U':
    ///     U (F o (U' sym(G) U)) U',   F_ij = (log s_i - log s_j) / (s_i - s_j), or 1 / s_i
    /// Differentiating the eigendecomposition itself would give NaN at repeated eigenvalues.
    Matrix backward(const Matrix &gradient) const;

private:
    SymmetricEigen m_eigen;
};

/// A distance between one statistic of the two domains, and its gradient in each.
struct Discrepancy
{
    double value = 0;
    Matrix sourceGradient;
    Matrix targetGradient;
};

/// |Cs - Ct|^2 / (4 d^2)
Discrepancy coralLoss(const Matrix &source, const Matrix &target);

/// |log(Cs + 0.001 I) - log(Ct + 0.001 I)|^2 / (4 d^2)
Discrepancy logCoralLoss(const Matrix &source, const Matrix &target);

/// |Cs - Ct|^2 / |(Cs + Ct) / 2|^2, at most 4.
Discrepancy relativeCoralLoss(const Matrix &source, const Matrix &target);

// These two take moments of 1 x (d + 1): the mean m, then the total variance v.

/// |ms - mt|^2 / (2 d)
Discrepancy meanLoss(const Matrix &source, const Matrix &target);

/// |ms - mt|^2 / (2 V), at most 2, where V = (vs + vt) / 2 + |ms - mt|^2 / 4 is the variance of the
/// two domains pooled.
Discrepancy relativeMeanLoss(const Matrix &source, const Matrix &target);

} // namespace shiftlab
