#include "core/adapt/auto/Alignment.h"

#include <cmath>

namespace shiftlab {
namespace {

constexpr double leastVariance = 1e-12;

using Row = Eigen::Array<double, 1, Eigen::Dynamic>;

Row variancesOf(const MatrixView &rows)
{
    return columnMoments(rows).spread().array().square();
}

} // namespace

Transform alignment(const SourceModel &source, const RowVector &shares, const Matrix &scaled)
{
    const RowVector mean = shares * source.classMeans;
    const Row variance = (shares * source.classMeanSquares - mean.cwiseAbs2()).array().max(0);
    // A column that is nearly constant on one side is not stretched without bound.
    const double floor = 0.05 * variance.mean() + leastVariance;
    const RowVector stretch = ((variance + floor) / (variancesOf(scaled) + floor)).sqrt();
    return Transform()
        .shift(-columnMeans(scaled))
        .scale(stretch)
        .shift(mean)
        .then(outlierLimit(mean.size()));
}

double relativeGap(const SourceModel &source, const RowVector &shares, const Matrix &embedded)
{
    return (columnMeans(embedded) - shares * source.classMeans).squaredNorm()
           / (variancesOf(source.sampleRows).sum() + leastVariance);
}

double relativeClassSpread(const SourceModel &source, const Matrix &scaled)
{
    const Matrix axes =
        (source.classMeans.rowwise() - source.shares * source.classMeans).transpose();
    return variancesOf(Matrix(scaled * axes)).sum()
           / (variancesOf(Matrix(source.sampleRows * axes)).sum() + leastVariance);
}

} // namespace shiftlab
