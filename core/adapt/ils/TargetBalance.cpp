#include "core/adapt/ils/TargetBalance.h"

#include "core/adapt/ils/LabelSpreading.h"
#include "core/model/ClassScores.h"

#include <cmath>

namespace shiftlab {
namespace {

// Levels of imbalance(). A classifier's errors alone rarely reach them.
constexpr double suspiciousImbalance = 0.35;
constexpr double certainImbalance = 0.4;

/// Shapes are compared on at most so many rows of a domain.
constexpr Index mostCheckedRows = 1000;

/// The share of the rows that would have to change class, over what it would be on average if one
/// class took them all. That puts two classes and many on one scale.
double imbalance(const RowVector &shares, const RowVector &sourceShares)
{
    return (shares - sourceShares).lpNorm<1>() / 2 / (1 - sourceShares.squaredNorm());
}

double meanDistance(const Matrix &a, const Matrix &b)
{
    Matrix squared = -2 * a * b.transpose();
    squared.colwise() += a.rowwise().squaredNorm();
    squared.rowwise() += b.rowwise().squaredNorm().transpose();
    return squared.cwiseMax(0).cwiseSqrt().mean();
}

/// The energy distance between two samples, each about its own mean, less a term of the target's
/// alone.
double shapeMismatch(Matrix source, const Matrix &target)
{
    source.rowwise() -= columnMeans(source);
    return 2 * meanDistance(source, target) - meanDistance(source, source);
}

} // namespace

Matrix resampledTo(const RowVector &shares, const Matrix &rows, const Labels &labels, Index count)
{
    Indices chosen;
    for (Index c = 0; const Indices &members : rowsByClass(labels, int(shares.size()))) {
        const Index wanted = std::max<Index>(1, std::lround(shares[c++] * double(count)));
        for (Index i = 0; i < wanted; ++i)
            chosen.push_back(members[i % members.size()]);
    }
    return rows(chosen, Eigen::placeholders::all);
}

TargetBalance estimateBalance(const Matrix &source, const Labels &labels, int classCount,
                              const Matrix &target, const RowVector &gap,
                              const std::stop_token &stop)
{
    const auto sharesAmong = [&](Matrix rows) {
        const Matrix scores =
            LabelSpreading(std::move(rows), stop).scores(source, labels, {}, classCount);
        return labelShares(bestClasses(scores), classCount);
    };
    const RowVector sourceShares = labelShares(labels, classCount);
    const RowVector shares = sharesAmong(target.rowwise() + gap);
    if (imbalance(shares, sourceShares) < suspiciousImbalance)
        return {shares, false};

    // A plain offset also sends the rows to a few classes. Centring removes an offset, while a
    // changed balance outlasts it, or shows in the target's shape.
    if (imbalance(sharesAmong(target), sourceShares) > certainImbalance)
        return {shares, true};
    const Matrix some = target.topRows(std::min(mostCheckedRows, target.rows()));
    const auto mismatchWith = [&](const RowVector &assumed) {
        const Index count = std::min(mostCheckedRows, source.rows());
        return shapeMismatch(resampledTo(assumed, source, labels, count), some);
    };
    return {shares, mismatchWith(shares) < mismatchWith(sourceShares)};
}

} // namespace shiftlab
