#pragma once

#include "core/base/Matrix.h"
#include "core/linalg/Decompositions.h"

#include <stop_token>

// Statistics of n x d matrices with one sample a row.
namespace shiftlab {

struct Moments
{
    RowVector mean;
    RowVector scatter; ///< The sum over rows of (x - mean)^2, column by column.
    Index count = 0;

    /// The covariance's trace.
    double totalVariance() const { return scatter.sum() / double(std::max<Index>(count - 1, 1)); }

    /// Each column's population standard deviation, sqrt(scatter / n).
    RowVector spread() const { return (scatter / double(count)).cwiseSqrt(); }
};

/// Takes one pass over the rows. If `factors` are given, each row is first multiplied by its own.
Moments columnMoments(const MatrixView &rows, const Vector &factors = {});
RowVector columnMeans(const MatrixView &rows);

/// The sample covariance, d x d, with the divisor n - 1. It is zero for a single row.
Matrix covariance(const MatrixView &rows, const std::stop_token &stop = {});

/// Scales each row to length 1. A zero row stays zero.
void normaliseRows(Eigen::Ref<Matrix> rows);

/// The same for columns, none of which is zero.
void normaliseColumns(Matrix &columns);

/// Each class's mean as a row, classCount x d. A class with no rows has a zero mean.
Matrix classMeans(const MatrixView &rows, const Labels &labels, int classCount);

/// The rows of each class, in order. Rows with no label are in none.
std::vector<Indices> rowsByClass(const Labels &labels, int classCount);

struct PrincipalComponents
{
    RowVector mean;
    SymmetricEigen axes; ///< The covariance's leading eigenpairs, never more than its rank.
    double totalVariance = 0;

    /// The centred rows in the coordinates of the k axes, n x k.
    Matrix project(const MatrixView &rows) const;
};

/// At most `count` components. With fewer rows than columns, no d x d matrix is formed.
PrincipalComponents principalComponents(const MatrixView &rows, Index count,
                                        const std::stop_token &stop = {});

} // namespace shiftlab
