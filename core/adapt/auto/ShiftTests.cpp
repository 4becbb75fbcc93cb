#include "core/adapt/auto/ShiftTests.h"

#include "core/linalg/Neighbours.h"
#include "core/model/ClassScores.h"

#include <cmath>
#include <ranges>

namespace shiftlab {

bool meansDiffer(const SourceModel &source, const RowVector &shares, const Matrix &embedded)
{
    constexpr double tiny = 1e-12;
    // With very many rows, a gap of a twentieth of a standard deviation still does not count.
    constexpr double leastSquaredGap = 0.002;

    // Welch's statistic for each column, with the source's rows weighted to the shares.
    const Labels &labels = source.sample.labels;
    const RowVector classWeights =
        shares.array() / labelShares(labels, source.classCount).array().max(tiny);
    const RowVector weights = unitSumRows(classWeights(labels));
    const RowVector mean = weights * source.sampleRows;
    const Moments target = columnMoments(embedded);
    const RowVector variance =
        (shares * source.classMeanSquares - (shares * source.classMeans).cwiseAbs2()
         + target.spread().cwiseAbs2())
        / 2;
    const double uncertainty = weights.squaredNorm() + 1 / double(target.count) + leastSquaredGap;
    const RowVector squaredScores =
        (target.mean - mean).array().square() / (uncertainty * variance.array().max(tiny));

    // Each is 1 on average if nothing has moved. Many columns may move a little, or a few far.
    const double usualMost = 1.3 + 4 * std::sqrt(2 / double(mean.size()));
    return squaredScores.mean() > usualMost || squaredScores.maxCoeff() > 25;
}

bool keepsToItself(const JointSpace &space, const Labels &sourceLabels, const Labels &predicted,
                   const std::stop_token &stop)
{
    const Matrix target = neighbourDirections(space.target);
    const Matrix toSource =
        nearestNeighbours(neighbourDirections(space.source), target, 1, stop).squaredDistances;
    const Matrix toTarget = nearestNeighbours(target, target, 2, stop).squaredDistances;
    const auto size = double(target.rows());
    const double observed =
        double((toTarget.rightCols(1).array() < toSource.array()).count()) / size;

    const int classCount =
        std::max(std::ranges::max(sourceLabels), std::ranges::max(predicted)) + 1;
    const RowVector inSource = labelShares(sourceLabels, classCount) * double(sourceLabels.size());
    const RowVector inTarget = labelShares(predicted, classCount) * size;
    double expected = 0;
    for (const int label : predicted)
        expected += inTarget[label] / (inTarget[label] + inSource[label]) / size;

    // Neighbours often choose each other, which doubles the variance of a plain count.
    const double standardError = std::sqrt(2 * expected * (1 - expected) / size);
    return observed - expected > std::max(3 * standardError, 0.1);
}

} // namespace shiftlab
