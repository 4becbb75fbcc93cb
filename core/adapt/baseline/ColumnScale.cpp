#include "core/adapt/baseline/ColumnScale.h"

#include "core/linalg/Statistics.h"
#include "core/model/KernelModels.h"

namespace shiftlab {
namespace {

/// In a narrower table, columns that are never negative are more likely to be measurements.
constexpr Index leastCountColumns = 16;

ColumnScale standardised(const MatrixView &rows)
{
    const Moments moments = columnMoments(rows);
    const RowVector spread = moments.spread();
    // A spread at the level of rounding is that of a constant column.
    const auto varies = spread.array() > 1e-12 * moments.mean.array().abs();
    return {false, Transform().shift(-moments.mean).scale(varies.select(spread.cwiseInverse(), 0)),
            RowVector::Ones(rows.cols())};
}

ColumnScale standardisedRoots(const MatrixView &rows, const std::stop_token &stop)
{
    Transform roots = Transform().then(StageKind::UnitSum).then(StageKind::SquareRoot);
    const Moments moments = columnMoments(roots(rows, stop));
    // A rare count is not blown up to the size of a common one.
    const RowVector divisors =
        moments.spread().cwiseMax(std::max(moments.spread().mean() / 2, 1e-9));
    return {true, roots.shift(-moments.mean).scale(divisors.cwiseInverse()), divisors};
}

/// Of kernel ridge regression on the first rows, with a third of them held out.
double heldOutAccuracy(const ColumnScale &scale, const MatrixView &rows, const Labels &labels,
                       const std::stop_token &stop)
{
    const Index count = std::min<Index>(rows.rows(), 900);
    const Index held = count / 3;
    const Matrix scaled = scale.transform(rows.topRows(count), stop);
    const KernelHead head = fitKernelRidge(scaled.bottomRows(count - held),
                                           {labels.begin() + held, labels.begin() + count},
                                           scale.distanceWeights, stop);
    const int classCount = std::ranges::max(labels) + 1;
    return agreement(head.predict(scaled.topRows(held), classCount, stop).labels,
                     {labels.begin(), labels.begin() + held});
}

} // namespace

ColumnScale fitColumnScale(const MatrixView &rows, const Labels &labels,
                           const std::stop_token &stop)
{
    ColumnScale plain = standardised(rows);
    if (rows.cols() < leastCountColumns || rows.minCoeff() < 0)
        return plain;
    ColumnScale roots = standardisedRoots(rows, stop);
    const double heldOutRows = double(std::min<Index>(rows.rows(), 900)) / 3;
    const double allowedLoss = 1 / std::sqrt(heldOutRows);
    const double loss =
        heldOutAccuracy(plain, rows, labels, stop) - heldOutAccuracy(roots, rows, labels, stop);
    return loss > allowedLoss ? plain : roots;
}

Transform outlierLimit(Index width)
{
    // With r(x) = max(x, 0), the limited value is L - r(2 L - r(x + L)).
    const RowVector limit = RowVector::Constant(width, 6);
    const RowVector minus = -RowVector::Ones(width);
    Transform transform = Transform().shift(limit).then(StageKind::Rectify).scale(minus);
    return transform.shift(2 * limit).then(StageKind::Rectify).scale(minus).shift(limit);
}

} // namespace shiftlab
