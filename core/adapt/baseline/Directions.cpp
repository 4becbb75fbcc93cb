#include "core/adapt/baseline/Directions.h"

#include "core/linalg/CovarianceOperator.h"

#include <cmath>

namespace shiftlab {

Transform principalMap(const MatrixView &rows, const std::stop_token &stop)
{
    constexpr Index mostAxes = 128;
    constexpr double constant = 2; // In a usual column's standard deviations.
    const Moments moments = columnMoments(rows);
    const double spread = std::sqrt(moments.totalVariance() / double(rows.cols()));
    const Matrix axes =
        spread > 0 ? CovarianceOperator(rows, moments, {}, stop).axes(mostAxes, stop).vectors
                   : Matrix(rows.cols(), 0);
    Matrix basis = Matrix::Zero(rows.cols(), 1 + axes.cols());
    basis.rightCols(axes.cols()) = axes / spread;
    const RowVector image = constant * RowVector::Unit(basis.cols(), 0);
    return Transform().projectAbout(moments.mean, std::move(basis), image);
}

Matrix directions(const Matrix &mapped, Index count)
{
    Matrix leading = mapped.leftCols(std::min(1 + count, mapped.cols()));
    normaliseRows(leading);
    return leading;
}

} // namespace shiftlab
