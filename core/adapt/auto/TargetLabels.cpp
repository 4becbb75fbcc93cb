#include "core/adapt/auto/TargetLabels.h"

#include "core/adapt/auto/SelfTraining.h"
#include "core/adapt/baseline/Directions.h"
#include "core/linalg/Products.h"
#include "core/model/ClassScores.h"

namespace shiftlab {
namespace {

using Eigen::placeholders::all;

Matrix widened(const Matrix &probabilities, Index classCount)
{
    Matrix wide = Matrix::Zero(probabilities.rows(), classCount);
    wide.leftCols(probabilities.cols()) = probabilities;
    return wide;
}

/// The mean of the diagnosis's answers, each weighted by exp(-its squared error on the shots / 2).
Matrix likeliestAnswer(const Diagnosis &diagnosis, const Indices &rows, const Matrix &truth)
{
    std::vector<Matrix> answers{widened(diagnosis.probabilities, truth.cols())};
    for (const Matrix &alternative : diagnosis.alternatives)
        answers.push_back(widened(alternative, truth.cols()));
    Matrix fit(1, answers.size());
    for (Index i = 0; i < fit.cols(); ++i)
        fit(0, i) = -(answers[i](rows, all) - truth).squaredNorm() / 2;
    const Matrix weights = softmaxRows(fit);
    Matrix mean = Matrix::Zero(answers[0].rows(), truth.cols());
    for (Index i = 0; i < fit.cols(); ++i)
        mean += weights(0, i) * answers[i];
    return mean;
}

/// n x shots: exp(-the distance between two rows' directions from the target's mean).
Matrix nearness(const JointSpace &space, const Indices &rows)
{
    Matrix centred = space.target;
    centred.rightCols(centred.cols() - 1).rowwise() -=
        columnMeans(centred).tail(centred.cols() - 1);
    const FloatMatrix unit = directions(centred).cast<float>();
    return laplaceKernel(unit, unit(rows, all)).cast<double>();
}

/// n x shots: the cosine between how much of each shot reaches two rows through the graph. A row
/// that none reaches goes by its nearness.
Matrix connectedness(const JointSpace &space, const Indices &rows, const Matrix &near)
{
    Matrix reached = Matrix::Zero(near.rows(), near.cols());
    reached(rows, all) = Matrix::Identity(near.cols(), near.cols());
    reached = space.graph.smooth(reached, 0.97, 30);
    reached.array() += 1e-9 * near.array().square().square().square();
    normaliseRows(reached);
    return reached * Matrix(reached(rows, all)).transpose();
}

/// The mean of a Gaussian process that starts at `prior`. `kernel` is n x shots.
Matrix corrected(const Matrix &prior, const Matrix &kernel, double noise, const Indices &rows,
                 const Matrix &truth)
{
    Matrix system = symmetrised(kernel(rows, all));
    system.diagonal().array() += noise;
    return prior + kernel * Cholesky(std::move(system)).solve(truth - prior(rows, all));
}

} // namespace

Matrix withTargetLabels(const SourceModel &source, const Diagnosis &diagnosis,
                        const Matrix &embedded, const LabelledRows &shots, int classCount,
                        const std::stop_token &stop)
{
    // Where classes overlap, one label says little about its neighbours.
    constexpr double overlapNoise = 1;
    constexpr double clusterNoise = 0.05;
    const JointSpace &space = *diagnosis.space;
    const Indices &rows = shots.rows;
    const Matrix truth = oneHotRows(shots.labels, classCount);
    const auto settled = [&](const Matrix &scores) {
        Matrix probabilities = unitSumRows(scores.cwiseMax(1e-4));
        probabilities(rows, all) = truth;
        return probabilities;
    };

    const Matrix prior = likeliestAnswer(diagnosis, rows, truth);
    const BlendHead::Member refitted{source.linearWith(embedded(rows, all), shots.labels, stop)};
    const Matrix linear =
        source.blend.linearStanding() / 2 * refitted.probabilities(embedded, classCount, stop);
    const Matrix near = nearness(space, rows);
    if (diagnosis.shape == ClassShape::Overlapping)
        return settled(corrected(prior, near, overlapNoise, rows, truth) + linear);

    const Matrix connected = connectedness(space, rows, near);
    const Matrix alike = near.cwiseProduct(prior * Matrix(prior(rows, all)).transpose());
    const Matrix first = settled(
        corrected(prior, (near + connected + alike) / 3, clusterNoise, rows, truth) + linear);

    // The target's own classes are now known well enough to learn discriminants from.
    const Matrix trained =
        selfTrainFreely(space, source.sample.labels, first,
                        {.sourcePull = 0.1, .rounds = 2, .dimensions = 128}, stop);
    return settled(first + corrected(trained, (near + connected) / 2, clusterNoise, rows, truth));
}

} // namespace shiftlab
