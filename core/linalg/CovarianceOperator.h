#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// A covariance C that is only ever multiplied, in single precision. It keeps the n x d rows or
/// the d x d matrix, whichever makes products cheaper.
class CovarianceOperator
{
public:
    explicit CovarianceOperator(FloatMatrix centredRows, const std::stop_token &stop = {});

    Index size() const { return m_values.cols(); }

    /// C W, for W of d x k.
    Matrix times(const MatrixView &w) const;

private:
    FloatMatrix m_values;
    bool m_holdsRows;
    double m_scale;
};

} // namespace shiftlab
