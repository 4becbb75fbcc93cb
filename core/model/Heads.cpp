#include "core/model/Heads.h"

#include "core/linalg/Neighbours.h"
#include "core/linalg/Statistics.h"
#include "core/model/LinearModels.h"

namespace shiftlab {

namespace {

bool hasRowForEach(const SharedMatrix &rows, const Labels &labels, int classCount)
{
    const auto isClass = [&](int label) { return label >= 0 && label < classCount; };
    return rows && rows->size() > 0 && rows->rows() == std::ssize(labels)
           && std::ranges::all_of(labels, isClass);
}

Neighbours nearestByCosine(const Matrix &unitRows, Matrix queries, Index count,
                           const std::stop_token &stop)
{
    normaliseRows(queries);
    return nearestNeighbours(unitRows, queries, count, stop);
}

} // namespace

bool NearestHead::isWhole(int classCount) const
{
    return hasRowForEach(rows, labels, classCount);
}

Predictions NearestHead::predict(const MatrixView &queries, int classCount,
                                 const std::stop_token &stop) const
{
    constexpr Index voters = 5;
    const auto [indices, squaredDistances] = byCosine
                                                 ? nearestByCosine(*rows, queries, voters, stop)
                                                 : nearestNeighbours(*rows, queries, voters, stop);
    Predictions predictions{Labels(queries.rows()), FloatMatrix::Zero(queries.rows(), classCount)};
    for (Index row = 0; row < queries.rows(); ++row) {
        auto probabilities = predictions.probabilities.row(row);
        for (Index k = 0; k < indices.cols(); ++k) {
            const double squared = squaredDistances(row, k);
            const double closeness = squared > 0 ? squaredDistances(row, 0) / squared : 1;
            probabilities[labels[indices(row, k)]] += float(closeness);
        }
        predictions.labels[row] = labels[indices(row, 0)];
        probabilities /= 2 * probabilities.sum();
        probabilities[predictions.labels[row]] += 0.5F;
    }
    return predictions;
}

bool LinearHead::isWhole(int classCount) const
{
    return hasRowForEach(weights, classes, classCount);
}

Predictions LinearHead::predict(const MatrixView &queries, int classCount,
                                const std::stop_token & /*stop*/) const
{
    Matrix scores = linearScores(*weights, queries);
    Predictions predictions{Labels(queries.rows()), FloatMatrix::Zero(queries.rows(), classCount)};
    for (Index row = 0; row < scores.rows(); ++row) {
        auto own = scores.row(row).array();
        Index best = 0;
        const double top = own.maxCoeff(&best);
        own = (own - top).max(-80).exp(); // Anything smaller would be a denormal float.
        predictions.labels[row] = classes[best];
        predictions.probabilities(row, classes) = (own / own.sum()).cast<float>();
    }
    return predictions;
}

} // namespace shiftlab
