#pragma once

#include "core/linalg/Statistics.h"

namespace shiftlab {

/// A covariance C in single precision, for products and leading eigenpairs. Where rows are much
/// fewer than columns it keeps them, and no d x d matrix is formed.
class CovarianceOperator
{
public:
    /// That of the rows, each multiplied by its factor if there are any; `moments` are theirs.
    CovarianceOperator(const MatrixView &rows, const Moments &moments, const Vector &factors = {},
                       const std::stop_token &stop = {});

    /// a A + b B + v'v.
    static CovarianceOperator sum(double a, const CovarianceOperator &first, double b,
                                  const CovarianceOperator &second, const RowVector &v);

    Index size() const { return m_values.cols(); }

    /// C W, for W of d x k.
    Matrix times(const MatrixView &w) const;

    /// At most `count` leading eigenpairs: those that single precision tells from zero.
    SymmetricEigen axes(Index count, const std::stop_token &stop = {}) const;

private:
    CovarianceOperator() = default;

    FloatMatrix m_values; ///< F with C = scale F'F, or C / scale itself.
    bool m_holdsRows = false;
    double m_scale = 1;
};

/// principalComponents(), in single precision where that is faster and changes no result: where
/// the least variance that matters is a fair share of the largest. That is the last component's,
/// or `ridge` times the mean variance for a caller that adds as much to each.
PrincipalComponents quickComponents(const MatrixView &rows, Index count, double ridge,
                                    const std::stop_token &stop = {});

} // namespace shiftlab
