#pragma once

#include "core/base/Matrix.h"

#include <optional>

// The project's calls into LAPACK. Eigen's own solvers are ten times slower at these sizes.
namespace shiftlab {

/// A = vectors diag(values) vectors', with the values in descending order.
struct SymmetricEigen
{
    Vector values;  ///< k
    Matrix vectors; ///< n x k, one a column

    SymmetricEigen leading(Index count) const
    {
        return {values.head(count), vectors.leftCols(count)};
    }

    /// vectors diag(newValues) vectors', for newValues >= 0. With newValues = f(values) this is the
    /// matrix function f(A).
    Matrix withValues(const Vector &newValues) const;
};

SymmetricEigen symmetricEigen(Matrix symmetric);

/// Like symmetricEigen(), but in single precision, which takes half the time.
SymmetricEigen roughEigen(FloatMatrix symmetric);

/// The `count` largest eigenpairs.
SymmetricEigen leadingEigen(Matrix symmetric, Index count);

/// The `count` largest solutions of A v = value B v, for a positive definite B; v'B v = 1.
SymmetricEigen generalisedEigen(Matrix symmetric, Matrix positiveDefinite, Index count);

/// The eigenvalues alone, in descending order.
Vector eigenvalues(Matrix symmetric);

/// How many of these descending eigenvalues exceed `tolerance` times the first.
Index numericalRank(const Vector &values, double tolerance = 1e-11);

/// A = left diag(values) right', thin, with the values in descending order.
struct SingularValues
{
    Matrix left;
    Vector values;
    Matrix right;
};

SingularValues singularValues(Matrix matrix);

/// The matrix with orthonormal columns (or rows) that is closest to this one.
Matrix polarFactor(const Matrix &matrix);

/// Makes the columns orthonormal as Gram-Schmidt would, through the Cholesky factor of their inner
/// products. That is accurate only if they are far from linearly dependent.
void orthonormalise(Matrix &columns);

/// A = L L' for a positive definite A.
class Cholesky
{
public:
    /// Throws a NumericalError if the matrix is not positive definite.
    explicit Cholesky(Matrix positiveDefinite);
    /// Returns nothing if the matrix is not positive definite.
    static std::optional<Cholesky> attempt(Matrix symmetric);

    const Matrix &lower() const { return m_lower; }
    double logDeterminant() const;
    Matrix inverse() const;

    /// A^-1 B.
    Matrix solve(Matrix b) const;

    /// L^-1 B.
    Matrix solveLower(Matrix b) const;

    /// L^-1 S L^-T for a symmetric S: its eigenvalues are those of A^-1 S.
    Matrix whitened(Matrix symmetric) const;

    /// L' S L for a symmetric S: its eigenvalues are those of A S.
    Matrix coloured(Matrix symmetric) const;

private:
    Cholesky() = default;
    bool factor(Matrix symmetric);
    Matrix congruence(Matrix symmetric, int lapackType) const;

    Matrix m_lower;
};

} // namespace shiftlab
