#pragma once

#include "core/base/Matrix.h"
#include "core/linalg/Decompositions.h"

#include <stop_token>

// Statistics of n x d matrices with one sample a row.
namespace shiftlab {

RowVector columnMeans(const MatrixView &rows);

/// The sum over rows of (x - mean)^2, column by column.
RowVector columnScatter(const MatrixView &rows, const RowVector &mean);

/// d x d, divided by n - 1; zero for a single row.
Matrix covariance(const MatrixView &rows, const std::stop_token &stop = {});

/// Scales each row to length 1. A zero row stays zero.
void normaliseRows(Eigen::Ref<Matrix> rows);

/// classCount x d. A class with no rows has a zero mean.
Matrix classMeans(const MatrixView &rows, const Labels &labels, int classCount);

/// The rows of each class, in order. Rows with no label are in none.
std::vector<Indices> rowsByClass(const Labels &labels, int classCount);

struct PrincipalComponents
{
    RowVector mean;
    SymmetricEigen axes; ///< The covariance's leading eigenpairs, never more than its rank.
    double totalVariance = 0;

    /// n x k coordinates.
    Matrix project(const MatrixView &rows) const;
};

/// At most `count` components. With fewer rows than columns, no d x d matrix is formed.
PrincipalComponents principalComponents(const MatrixView &rows, Index count,
                                        const std::stop_token &stop = {});

} // namespace shiftlab
