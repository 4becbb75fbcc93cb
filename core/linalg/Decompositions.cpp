#include "core/linalg/Decompositions.h"

#include "core/base/Error.h"
#include "core/linalg/Products.h"

#include <complex>

#define lapack_complex_float std::complex<float>   // NOLINT: LAPACKE's own switch
#define lapack_complex_double std::complex<double> // NOLINT
#include <lapacke.h>

// LAPACK reads our row-major storage as the transpose. For a symmetric matrix that only swaps the
// triangles: its 'U' is our lower one.
namespace shiftlab {
namespace {

void check(int status)
{
    if (status != 0)
        throw NumericalError(
            "a matrix decomposition failed: its values are too large or not finite");
}

/// Converts from LAPACK's layout, where the values ascend and each eigenvector is a row.
SymmetricEigen descending(const Vector &values, const Matrix &vectorRows)
{
    return {values.reverse(), vectorRows.colwise().reverse().transpose()};
}

Vector solveSymmetric(Matrix &symmetric, char job)
{
    const int n = int(symmetric.rows());
    Vector values(n);
    if (n > 0)
        check(LAPACKE_dsyevd(LAPACK_COL_MAJOR, job, 'L', n, symmetric.data(), n, values.data()));
    return values;
}

} // namespace

Matrix SymmetricEigen::withValues(const Vector &newValues) const
{
    return rowProducts(vectors * newValues.cwiseMax(0).cwiseSqrt().asDiagonal());
}

SymmetricEigen symmetricEigen(Matrix symmetric)
{
    const Vector values = solveSymmetric(symmetric, 'V');
    return descending(values, symmetric);
}

SymmetricEigen roughEigen(FloatMatrix symmetric)
{
    const int n = int(symmetric.rows());
    Eigen::VectorXf values(n);
    check(LAPACKE_ssyevd(LAPACK_COL_MAJOR, 'V', 'L', n, symmetric.data(), n, values.data()));
    return descending(values.cast<double>(), symmetric.cast<double>());
}

SymmetricEigen leadingEigen(Matrix symmetric, Index count)
{
    const int n = int(symmetric.rows());
    count = std::min<Index>(count, n);
    if (count == 0 || 8 * count > n) // For over an eighth of the pairs, finding all is faster.
        return symmetricEigen(std::move(symmetric)).leading(count);
    Vector values(n);
    Matrix vectorRows(count, n);
    std::vector<int> support(2 * count);
    int found = 0;
    check(LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'V', 'I', 'L', n, symmetric.data(), n, 0, 0,
                         n - int(count) + 1, n, 0, &found, values.data(), vectorRows.data(), n,
                         support.data()));
    return descending(values.head(count), vectorRows);
}

SymmetricEigen generalisedEigen(Matrix symmetric, Matrix positiveDefinite, Index count)
{
    const Cholesky factor(std::move(positiveDefinite));
    SymmetricEigen eigen = leadingEigen(factor.whitened(std::move(symmetric)), count);
    factor.lower().transpose().triangularView<Eigen::Upper>().solveInPlace(eigen.vectors);
    return eigen;
}

Vector eigenvalues(Matrix symmetric)
{
    return solveSymmetric(symmetric, 'N').reverse();
}

Index numericalRank(const Vector &values, double tolerance)
{
    return values.size() == 0 ? 0 : (values.array() > std::max(0.0, tolerance * values[0])).count();
}

SingularValues singularValues(Matrix matrix)
{
    // LAPACK factors A' = right diag(values) left'.
    const int rows = int(matrix.rows());
    const int columns = int(matrix.cols());
    const int rank = std::min(rows, columns);
    Matrix left(rows, rank);
    Vector values(rank);
    Matrix rightRows(rank, columns);
    check(LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'S', columns, rows, matrix.data(), columns,
                         values.data(), rightRows.data(), columns, left.data(), rank));
    return {std::move(left), std::move(values), rightRows.transpose()};
}

Matrix polarFactor(const Matrix &matrix)
{
    const SingularValues svd = singularValues(matrix);
    return svd.left * svd.right.transpose();
}

void orthonormalise(Matrix &columns)
{
    if (columns.size() > 0) {
        const Cholesky factor(columnProducts(columns));
        factor.lower().transpose().triangularView<Eigen::Upper>().solveInPlace<Eigen::OnTheRight>(
            columns);
    }
}

Cholesky::Cholesky(Matrix positiveDefinite)
{
    if (!factor(std::move(positiveDefinite)))
        throw NumericalError("a matrix that must be positive definite is singular");
}

std::optional<Cholesky> Cholesky::attempt(Matrix symmetric)
{
    Cholesky cholesky;
    if (!cholesky.factor(std::move(symmetric)))
        return std::nullopt;
    return cholesky;
}

bool Cholesky::factor(Matrix symmetric)
{
    m_lower = std::move(symmetric);
    const int n = int(m_lower.rows());
    const int status = LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'U', n, m_lower.data(), n);
    m_lower.triangularView<Eigen::StrictlyUpper>().setZero();
    return status == 0 && m_lower.diagonal().allFinite();
}

double Cholesky::logDeterminant() const
{
    return 2 * m_lower.diagonal().array().log().sum();
}

Matrix Cholesky::inverse() const
{
    Matrix inverse = m_lower;
    const int n = int(inverse.rows());
    check(LAPACKE_dpotri_work(LAPACK_COL_MAJOR, 'U', n, inverse.data(), n));
    mirrorLower(inverse);
    return inverse;
}

Matrix Cholesky::solve(Matrix b) const
{
    b = solveLower(std::move(b));
    m_lower.transpose().triangularView<Eigen::Upper>().solveInPlace(b);
    return b;
}

Matrix Cholesky::solveLower(Matrix b) const
{
    m_lower.triangularView<Eigen::Lower>().solveInPlace(b);
    return b;
}

Matrix Cholesky::whitened(Matrix symmetric) const
{
    return congruence(std::move(symmetric), 1);
}

Matrix Cholesky::coloured(Matrix symmetric) const
{
    return congruence(std::move(symmetric), 2);
}

Matrix Cholesky::congruence(Matrix symmetric, int lapackType) const
{
    const int n = int(m_lower.rows());
    check(LAPACKE_dsygst_work(LAPACK_COL_MAJOR, lapackType, 'U', n, symmetric.data(), n,
                              m_lower.data(), n));
    mirrorLower(symmetric);
    return symmetric;
}

} // namespace shiftlab
