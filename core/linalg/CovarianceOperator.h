#pragma once

#include "core/linalg/Statistics.h"

namespace shiftlab {

/// A d x d covariance matrix C in single precision, which offers products and leading eigenpairs.
/// If there are far fewer rows than columns, it keeps the centred rows and never forms C.
class CovarianceOperator
{
public:
    /// The covariance of the rows. If `factors` are given, each row is first multiplied by its own.
    /// `moments` must be the columnMoments() of the same rows and factors.
    CovarianceOperator(const MatrixView &rows, const Moments &moments, const Vector &factors = {},
                       const std::stop_token &stop = {});

    /// The weighted sum a `first` + b `second` + v'v, where v is 1 x d.
    static CovarianceOperator sum(double a, const CovarianceOperator &first, double b,
                                  const CovarianceOperator &second, const RowVector &v);

    Index size() const { return m_values.cols(); }

    /// C W, for W of d x k.
    Matrix times(const MatrixView &w) const;

    /// The `count` leading eigenpairs, without those whose value single precision cannot tell from
    /// 0.
    SymmetricEigen axes(Index count, const std::stop_token &stop = {}) const;

private:
    CovarianceOperator() = default;

    FloatMatrix m_values; ///< F with C = scale F'F, or C / scale itself.
    bool m_holdsRows = false;
    double m_scale = 1;
};

/// Like principalComponents(), but faster for large inputs, which it tries in single precision. It
/// keeps that result only if the smallest variance that the caller will use is at least a
/// thousandth of the largest. That variance is the last component's plus `ridge` times the mean
/// variance, for a caller that regularises the covariance by so much.
PrincipalComponents quickComponents(const MatrixView &rows, Index count, double ridge,
                                    const std::stop_token &stop = {});

} // namespace shiftlab
