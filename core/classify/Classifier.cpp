#include "core/classify/Classifier.h"

#include "core/classify/LinearModels.h"
#include "core/linalg/Neighbours.h"
#include "core/linalg/Statistics.h"

#include <cmath>
#include <numeric>

namespace shiftlab {
namespace {

Matrix unitRows(Matrix rows)
{
    normaliseRows(rows);
    return rows;
}

/// The confidence is the share of the nearest few that agree, each weighted by its closeness.
Predictions predictNearest(const Classifier &classifier, const MatrixView &queries,
                           const std::stop_token &stop)
{
    constexpr Index voters = 5;
    const auto [indices, squaredDistances] =
        nearestNeighbours(*classifier.rows, queries, voters, stop);
    Predictions predictions;
    for (Index row = 0; row < queries.rows(); ++row) {
        const int label = classifier.labels[indices(row, 0)];
        double agreeing = 0;
        double total = 0;
        for (Index k = 0; k < indices.cols(); ++k) {
            const double squared = squaredDistances(row, k);
            const double weight = squared > 0 ? squaredDistances(row, 0) / squared : 1;
            agreeing += classifier.labels[indices(row, k)] == label ? weight : 0;
            total += weight;
        }
        predictions.labels.push_back(label);
        const float trust = classifier.trust.empty() ? 1 : classifier.trust[indices(row, 0)];
        predictions.confidence.push_back(trust * float(agreeing / total));
    }
    return predictions;
}

/// The confidence is the softmax of the scores.
Predictions predictLinear(const Classifier &classifier, const MatrixView &queries)
{
    const Matrix scores = linearScores(*classifier.rows, queries);
    Predictions predictions;
    for (const auto &row : scores.rowwise()) {
        Index best = 0;
        const double top = row.maxCoeff(&best);
        predictions.labels.push_back(classifier.labels[best]);
        predictions.confidence.push_back(float(1 / (row.array() - top).exp().sum()));
    }
    return predictions;
}

} // namespace

Predictions Classifier::predict(const MatrixView &queries, const std::stop_token &stop) const
{
    if (isLinear())
        return predictLinear(*this, queries);
    if (kind == ClassifierKind::Cosine)
        return predictNearest(*this, unitRows(queries), stop);
    return predictNearest(*this, queries, stop);
}

Classifier fitClassifier(SharedMatrix rows, Labels labels, const ClassifierOptions &options,
                         const std::stop_token &stop)
{
    const ClassifierKind kind = options.classifier;
    if (kind == ClassifierKind::Nearest)
        return {kind, std::move(rows), std::move(labels)};
    if (kind == ClassifierKind::Cosine)
        return {kind, share(unitRows(*rows)), std::move(labels)};

    Labels classes = renumber(labels);
    const LinearLoss loss =
        kind == ClassifierKind::Svm ? LinearLoss::SquaredHinge : LinearLoss::Softmax;
    return {kind, share(fitLinearModel(*rows, labels, loss, options.cost, stop)),
            std::move(classes)};
}

Classifier largestScoreClassifier(int classCount)
{
    Labels classes(classCount);
    std::ranges::iota(classes, 0);
    return {ClassifierKind::Logistic, share(Matrix::Identity(classCount, classCount + 1)), classes};
}

Labels renumber(Labels &labels)
{
    Labels classes = labels;
    std::ranges::sort(classes);
    classes.erase(std::ranges::unique(classes).begin(), classes.end());
    for (int &label : labels)
        label = int(std::ranges::lower_bound(classes, label) - classes.begin());
    return classes;
}

double agreement(const Labels &a, const Labels &b)
{
    const double equal =
        std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), std::equal_to());
    return a.empty() ? 0 : equal / double(a.size());
}

} // namespace shiftlab
