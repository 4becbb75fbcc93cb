#include "core/model/Heads.h"

#include "core/base/Threads.h"
#include "core/linalg/Neighbours.h"
#include "core/linalg/Statistics.h"
#include "core/model/ClassScores.h"
#include "core/model/LinearModels.h"

#include <ranges>

namespace shiftlab {

namespace {

bool allBelow(const std::vector<int> &values, Index end)
{
    return std::ranges::all_of(values, [&](int value) { return value >= 0 && value < end; });
}

bool hasRowForEach(const SharedMatrix &rows, const Labels &labels, int classCount)
{
    return rows && rows->size() > 0 && rows->rows() == std::ssize(labels)
           && allBelow(labels, classCount);
}

/// `scores` has a column for each of `classes`.
Predictions softmaxPredictions(Matrix scores, const Labels &classes, int classCount)
{
    Predictions predictions{Labels(scores.rows()), FloatMatrix::Zero(scores.rows(), classCount)};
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

Neighbours nearestByCosine(const Matrix &unitRows, Matrix queries, Index count,
                           const std::stop_token &stop)
{
    normaliseRows(queries);
    return likelyNeighbours(unitRows, queries, count, stop);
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
                                                 : likelyNeighbours(*rows, queries, voters, stop);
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
    return softmaxPredictions(linearScores(*weights, queries), classes, classCount);
}

bool KernelHead::isWhole(int classCount) const
{
    return !classes.empty() && allBelow(classes, classCount) && biases.size() == std::ssize(classes)
           && scores.isWhole(inputWidth, biases.size());
}

Predictions KernelHead::predict(const MatrixView &queries, int classCount,
                                const std::stop_token &stop) const
{
    return softmaxPredictions(scores(queries, stop).rowwise() + biases, classes, classCount);
}

bool TreesHead::isWhole(int classCount) const
{
    const std::size_t splitCount = columns.size();
    if (classes.empty() || !allBelow(classes, classCount) || outputs.size() != roots.size()
        || !allBelow(outputs, std::ssize(classes)) || !allBelow(columns, inputWidth)
        || thresholds.size() != splitCount || below.size() != splitCount
        || above.size() != splitCount)
        return false;
    const auto follows = [&](Index node, Index split) {
        return node < 0 ? -1 - node < std::ssize(leaves) : node > split && node < Index(splitCount);
    };
    const auto leadsOn = [&](Index split) {
        return follows(below[split], split) && follows(above[split], split);
    };
    return std::ranges::all_of(roots, [&](int root) { return follows(root, -1); })
           && std::ranges::all_of(std::views::iota(Index(0), Index(splitCount)), leadsOn);
}

Predictions TreesHead::predict(const MatrixView &queries, int classCount,
                               const std::stop_token &stop) const
{
    Matrix scores = Matrix::Zero(queries.rows(), std::ssize(classes));
    const auto descend = [&](Index first, Index size) {
        // The rows of a block take each step together, so that no row waits for the one before.
        std::vector<int> nodes;
        std::vector<int> moving(size);
        for (const auto [root, output] : std::views::zip(roots, outputs)) {
            nodes.assign(size, root);
            std::ranges::iota(moving, 0);
            for (Index count = root < 0 ? 0 : size; count > 0;) {
                for (const int i : std::span(moving).first(std::exchange(count, 0))) {
                    const int split = nodes[i];
                    const int goesAbove = queries(first + i, columns[split]) > thresholds[split];
                    nodes[i] = below[split] + goesAbove * (above[split] - below[split]);
                    moving[count] = i;
                    count += Index(nodes[i] >= 0);
                }
            }
            for (Index i = 0; i < size; ++i)
                scores(first + i, output) += leaves[-1 - nodes[i]];
        }
    };
    forEachBlock(queries.rows(), 64, descend, stop);
    return softmaxPredictions(std::move(scores), classes, classCount);
}

Matrix BlendHead::Member::probabilities(const MatrixView &queries, int classCount,
                                        const std::stop_token &stop) const
{
    const Predictions own =
        std::visit([&](const auto &each) { return each.predict(queries, classCount, stop); }, head);
    return calibration(own.probabilities.cast<double>());
}

Index BlendHead::width() const
{
    return std::visit([](const auto &own) { return own.width(); }, members.front().head);
}

bool BlendHead::isWhole(int classCount) const
{
    const auto fits = [&](const Member &member) {
        const auto headFits = [&](const auto &own) {
            return own.isWhole(classCount) && own.width() == width();
        };
        return std::visit(headFits, member.head) && member.calibration.isWhole()
               && member.weight > 0;
    };
    return !members.empty() && std::ranges::all_of(members, fits)
           && (classFactors.size() == 0 || classFactors.size() == classCount)
           && (!correction || correction->isWhole(width(), classCount));
}

Matrix BlendHead::probabilities(const MatrixView &queries, int classCount,
                                const std::stop_token &stop) const
{
    Matrix sum = Matrix::Zero(queries.rows(), classCount);
    for (const Member &member : members)
        sum += member.weight * member.probabilities(queries, classCount, stop);
    if (classFactors.size() > 0)
        sum.array().rowwise() *= classFactors.array();
    Matrix mean = unitSumRows(std::move(sum));
    if (!correction)
        return mean;
    // A correction may overshoot, and it never rules a class out.
    const double least = 1e-3 / classCount;
    return unitSumRows((mean + (*correction)(queries, stop)).cwiseMax(least));
}

Predictions BlendHead::predict(const MatrixView &queries, int classCount,
                               const std::stop_token &stop) const
{
    return predictionsFrom(probabilities(queries, classCount, stop));
}

} // namespace shiftlab
