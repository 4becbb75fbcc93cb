#include "core/adapt/auto/Alignment.h"

#include "core/model/ClassScores.h"

#include <cmath>

namespace shiftlab {
namespace {

constexpr double tiny = 1e-12;

using Row = Eigen::Array<double, 1, Eigen::Dynamic>;

Row variancesOf(const MatrixView &rows)
{
    return columnMoments(rows).spread().array().square();
}

/// Welch's test of each column's mean, with the source's rows weighted.
bool meansDiffer(const Matrix &sourceRows, const RowVector &weights, const Matrix &targetRows)
{
    // With very many rows, a gap of a twentieth of a standard deviation still does not count.
    constexpr double leastSquaredGap = 0.002;
    const RowVector mean = weights * sourceRows;
    const Row variance =
        ((weights * sourceRows.cwiseAbs2() - mean.cwiseAbs2()).array() + variancesOf(targetRows))
        / 2;
    const double uncertainty =
        weights.squaredNorm() + 1 / double(targetRows.rows()) + leastSquaredGap;
    const Row squaredScores =
        (columnMeans(targetRows) - mean).array().square() / (uncertainty * variance.max(tiny));

    // Each is 1 on average if nothing has moved. Many columns may move a little, or a few far.
    const double usualMost = 1.3 + 4 * std::sqrt(2 / double(mean.size()));
    return squaredScores.mean() > usualMost || squaredScores.maxCoeff() > 25;
}

} // namespace

Transform alignment(const SourceModel &source, const RowVector &shares, const Matrix &scaled)
{
    const RowVector mean = shares * source.classMeans;
    const Row variance = (shares * source.classMeanSquares - mean.cwiseAbs2()).array().max(0);
    // A column that is nearly constant on one side is not stretched without bound.
    const double floor = 0.05 * variance.mean() + tiny;
    const RowVector stretch = ((variance + floor) / (variancesOf(scaled) + floor)).sqrt();
    return Transform()
        .shift(-columnMeans(scaled))
        .scale(stretch)
        .shift(mean)
        .then(outlierLimit(mean.size()));
}

bool hasShifted(const SourceModel &source, const RowVector &shares, const Matrix &embedded)
{
    const Labels &labels = source.sample.labels;
    const RowVector classWeights =
        shares.array() / labelShares(labels, source.classCount).array().max(tiny);
    const RowVector weights = unitSumRows(classWeights(labels));
    return meansDiffer(source.sampleRows, weights, embedded)
           || meansDiffer(source.sampleRows.cwiseAbs2(), weights, embedded.cwiseAbs2());
}

double relativeGap(const SourceModel &source, const RowVector &shares, const Matrix &embedded)
{
    return (columnMeans(embedded) - shares * source.classMeans).squaredNorm()
           / (variancesOf(source.sampleRows).sum() + tiny);
}

double relativeClassSpread(const SourceModel &source, const Matrix &scaled)
{
    const Matrix axes =
        (source.classMeans.rowwise() - source.shares * source.classMeans).transpose();
    return variancesOf(Matrix(scaled * axes)).sum()
           / (variancesOf(Matrix(source.sampleRows * axes)).sum() + tiny);
}

} // namespace shiftlab
