#include "core/model/LinearModels.h"

#include "core/geometry/Manifolds.h"
#include "core/geometry/Solver.h"
#include "core/linalg/Statistics.h"
#include "core/model/Classifier.h"

#include <cmath>

namespace shiftlab {
namespace {

/// The bias's column is about as long as the strongest direction of the rows, which suits L-BFGS.
constexpr double biasFeature = 0.25;

double squaredHingeLoss(Eigen::Ref<RowVector> scores, int label)
{
    scores[label] = -scores[label];
    scores = (1 + scores.array()).max(0);
    const double loss = scores.squaredNorm();
    scores *= 2;
    scores[label] = -scores[label];
    return loss;
}

Matrix solve(const LinearCost &cost, int iterations, double tolerance, const std::stop_token &stop)
{
    const SolverSummary summary =
        minimise(EuclideanManifold(cost.size()), std::cref(cost), Vector::Zero(cost.size()),
                 {.solver = SolverKind::Lbfgs, .iterations = iterations, .tolerance = tolerance},
                 [&](const SolverStep &) { throwIfCancelled(stop); });
    return cost.weightsAt(summary.point);
}

} // namespace

double softmaxLoss(Eigen::Ref<RowVector> scores, int label)
{
    scores.array() -= scores.maxCoeff();
    const double ownScore = scores[label];
    scores = scores.array().exp();
    const double sum = scores.sum();
    scores /= sum;
    scores[label] -= 1;
    return std::log(sum) - ownScore;
}

LinearCost::LinearCost(const MatrixView &rows, const Labels &labels, LinearLoss loss,
                       double relativeCost, const Vector &rowWeights)
    : m_rows(rows.rows(), rows.cols() + 1),
      m_labels(labels),
      m_loss(loss),
      m_classCount(std::ranges::max(labels) + 1),
      m_mean(columnMeans(rows))
{
    const auto n = double(rows.rows());
    const double meanSquaredLength = columnMoments(rows).scatter.sum() / n;
    m_scale = meanSquaredLength > 0 ? 1 / std::sqrt(meanSquaredLength) : 1;
    m_rows.leftCols(rows.cols()) = (rows.rowwise() - m_mean) * m_scale;
    m_rows.rightCols(1).setConstant(biasFeature);

    Vector classSizes = Vector::Zero(m_classCount);
    for (const int label : labels)
        ++classSizes[label];
    const double cost = relativeCost * (loss == LinearLoss::SquaredHinge ? 0.1 : 1);
    const Vector classCosts = cost * n / double(m_classCount) * classSizes.cwiseInverse();
    m_rowCosts = rowWeights.size() > 0 ? Vector(cost * rowWeights) : Vector(classCosts(labels));
}

LinearCost::LinearCost(const MatrixView &rows, const Matrix &members, double relativeCost)
    : LinearCost(rows, Labels(rows.rows()), LinearLoss::SquaredHinge, relativeCost)
{
    m_signs = 2 * members.array() - 1;
    m_classCount = members.cols();
}

double LinearCost::operator()(const Vector &point, Vector &gradient) const
{
    const auto weights = asMatrix(point, m_rows.cols());
    Matrix slopes = m_rows * weights.transpose();
    const auto rowLoss = m_loss == LinearLoss::Softmax ? softmaxLoss : squaredHingeLoss;
    double value = 0;
    for (Index row = 0; row < m_rows.rows(); ++row) {
        const double cost = m_rowCosts[row];
        if (m_signs.size() == 0) {
            value += cost * rowLoss(slopes.row(row), m_labels[row]);
        } else {
            const auto signs = m_signs.row(row).array();
            slopes.row(row) = -2 * signs * (1 - signs * slopes.row(row).array()).max(0);
            value += cost * slopes.row(row).squaredNorm() / 4;
        }
        slopes.row(row) *= cost;
    }
    Matrix penalised = weights;
    penalised.rightCols(1).setZero();
    gradient = flattened(penalised + slopes.transpose() * m_rows);
    return value + penalised.squaredNorm() / 2;
}

Matrix LinearCost::weightsAt(const Vector &point) const
{
    Matrix weights = asMatrix(point, m_rows.cols());
    auto slopes = weights.leftCols(m_mean.size());
    slopes *= m_scale;
    weights.rightCols(1) = biasFeature * weights.rightCols(1) - slopes * m_mean.transpose();
    return weights;
}

Matrix fitLinearModel(const MatrixView &rows, const Labels &labels, LinearLoss loss,
                      double relativeCost, const std::stop_token &stop)
{
    return fitLinearModel({rows, labels, loss, relativeCost}, stop);
}

Matrix fitLinearModel(const LinearCost &cost, const std::stop_token &stop)
{
    return solve(cost, 1000, 1e-7, stop);
}

LinearHead fitLogistic(const MatrixView &rows, Labels labels, const Vector &rowWeights,
                       const std::stop_token &stop)
{
    Labels classes = renumber(labels);
    const double cost = std::clamp(columnMoments(rows).totalVariance(), 1.0, 20.0);
    return {share(solve({rows, labels, LinearLoss::Softmax, cost, rowWeights}, 80, 1e-4, stop)),
            std::move(classes)};
}

Matrix linearScores(const Matrix &weights, const MatrixView &rows)
{
    Matrix scores = rows * weights.leftCols(rows.cols()).transpose();
    scores.rowwise() += weights.col(rows.cols()).transpose();
    return scores;
}

} // namespace shiftlab
