#include "core/adapt/auto/SelfTraining.h"

#include "core/adapt/MeanGaps.h"
#include "core/adapt/auto/ClassShares.h"
#include "core/adapt/baseline/Directions.h"
#include "core/base/Error.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"
#include "core/model/ClassScores.h"
#include "core/model/Predictions.h"

#include <cmath>

namespace shiftlab {
namespace {

/// All that discriminants need to know of some labelled rows.
struct ClassMoments : ClassSums
{
    ClassMoments(const Matrix &rows, const Labels &labels, int classCount)
        : ClassSums(rows, labels, classCount), products(columnProducts(rows))
    {
    }

    Matrix means() const { return counts.cwiseMax(1).cwiseInverse().asDiagonal() * sums; }

    ClassMoments operator+(ClassMoments other) const
    {
        other.sums += sums;
        other.counts += counts;
        other.products += products;
        return other;
    }

    /// The covariance within classes, with a share of its mean variance added to the diagonal.
    Cholesky withinClasses() const
    {
        constexpr double ridge = 0.03;
        Matrix scatter = symmetrised(products - means().transpose() * sums) / counts.sum();
        scatter.diagonal().array() += ridge * scatter.diagonal().mean() + 1e-9;
        return Cholesky(std::move(scatter));
    }

    Matrix products; ///< X'X.
};

/// The rows that are in the surest `share` of their most probable class.
ClassMoments surestRows(const Matrix &rows, const Matrix &probabilities, double share)
{
    const Labels labels = bestClasses(probabilities);
    const int classCount = int(probabilities.cols());
    Indices chosen;
    for (Indices &members : rowsByClass(labels, classCount)) {
        std::ranges::stable_sort(members, std::greater(),
                                 [&](Index row) { return probabilities(row, labels[row]); });
        members.resize(std::size_t(std::ceil(share * double(members.size()))));
        chosen.append_range(members);
    }
    return {rows(chosen, Eigen::placeholders::all), labelsAt(labels, chosen), classCount};
}

/// The last two rounds take every row.
double shareInRound(int round, int rounds)
{
    return std::min(1.0, double(round) / std::max(rounds - 1, 1));
}

/// Log-probabilities, up to a constant, for Gaussian classes of one covariance.
Matrix gaussianScores(const Matrix &rows, const Matrix &centres, const Cholesky &covariance,
                      const RowVector &shares)
{
    const Matrix weights = covariance.solve(centres.transpose());
    const RowVector biases = (shares.array() + 0.01 / double(shares.size())).log().matrix()
                             - centres.transpose().cwiseProduct(weights).colwise().sum() / 2;
    return (rows * weights).rowwise() + biases;
}

/// Whitens rows within classes, keeps the span of the class means, and scales them to length 1.
Transform discriminantDirections(const ClassMoments &moments, const RowVector &origin)
{
    const Cholesky within = moments.withinClasses();
    const Matrix means = moments.means().rowwise() - origin;
    const Matrix span = singularValues(within.solveLower(means.transpose())).left;
    // Few classes span too few dimensions for angles, so a constant one is added.
    Matrix basis = Matrix::Zero(origin.size(), span.cols() + 1);
    basis.leftCols(span.cols()) = within.solve(within.lower() * span);
    const double constant = std::sqrt(double(std::max<Index>(5 - span.cols(), 1)));
    const RowVector image = constant * RowVector::Unit(basis.cols(), span.cols());
    return Transform().projectAbout(origin, std::move(basis), image).then(StageKind::UnitLength);
}

/// A few steps of k-means on rows of length 1. Each centre also holds its anchor as one more row.
Matrix anchoredCentres(const Matrix &rows, Labels labels, const Matrix &anchors)
{
    Matrix centres;
    for (int step = 0; step < 4; ++step) {
        if (step > 0)
            labels = bestClasses(rows * centres.transpose());
        centres = ClassSums(rows, labels, int(anchors.rows())).sums + anchors;
        normaliseRows(centres);
    }
    return centres;
}

} // namespace

Matrix selfTrainBalanced(const JointSpace &space, const Labels &labels, Matrix start,
                         const RowVector &shares, Index dimensions, const std::stop_token &stop)
{
    constexpr int rounds = 8;
    constexpr double sharpness = 10;
    const Matrix target = directions(space.target, dimensions);
    const ClassMoments source(directions(space.source, dimensions), labels, int(start.cols()));
    const RowVector origin = (source.sums.colwise().sum() + target.colwise().sum())
                             / (source.counts.sum() + double(target.rows()));
    Matrix probabilities = std::move(start);
    for (int round = 1; round <= rounds; ++round) {
        throwIfCancelled(stop);
        probabilities = towardsShares(space.graph.smooth(probabilities), shares);
        const ClassMoments sure = surestRows(target, probabilities, shareInRound(round, rounds));
        const Transform embed = discriminantDirections(source + sure, origin);
        const Matrix embedded = embed(target);
        const Matrix anchors = embed(source.means());
        const Matrix centres =
            (anchoredCentres(embedded, bestClasses(probabilities), anchors) + anchors) / 2;
        probabilities = softmaxRows(sharpness * embedded * centres.transpose());
    }
    return space.graph.smooth(probabilities);
}

Matrix selfTrainFreely(const JointSpace &space, const Labels &labels, Matrix start,
                       const FreeTraining &training, const std::stop_token &stop)
{
    const auto smoothed = [&](const Matrix &values) {
        return training.smooths ? space.graph.smooth(values) : values;
    };
    const Matrix target = directions(space.target, training.dimensions);
    const ClassMoments source(directions(space.source, training.dimensions), labels,
                              int(start.cols()));
    // The source's mean of a class counts as three target rows, if it has that class.
    const Vector inSource = source.counts.cwiseMin(1);
    const Vector priorRows = 3 * inSource;
    const Vector pull = training.sourcePull * inSource;
    Matrix probabilities = std::move(start);
    for (int round = 1; round <= training.rounds; ++round) {
        throwIfCancelled(stop);
        probabilities = smoothed(probabilities);
        const ClassMoments sure =
            surestRows(target, probabilities, shareInRound(round, training.rounds));
        const Matrix own = (sure.counts + priorRows).cwiseMax(1).cwiseInverse().asDiagonal()
                           * (sure.sums + priorRows.asDiagonal() * source.means());
        const Matrix centres = own + pull.asDiagonal() * (source.means() - own);
        probabilities = softmaxRows(gaussianScores(target, centres, (source + sure).withinClasses(),
                                                   columnMeans(probabilities)));
    }
    return smoothed(probabilities);
}

double discriminantAccuracy(const JointSpace &space, const Labels &labels, int classCount)
{
    const Matrix rows = directions(space.source);
    const ClassMoments moments(rows, labels, classCount);
    const Matrix scores = gaussianScores(rows, moments.means(), moments.withinClasses(),
                                         labelShares(labels, classCount));
    return agreement(bestClasses(scores), labels);
}

} // namespace shiftlab
