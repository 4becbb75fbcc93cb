#include "core/deep/SelfTrainingLoss.h"

#include "core/model/ClassScores.h"

#include <cmath>

namespace shiftlab {
namespace {

constexpr double sureProbability = 0.9;

struct Loss
{
    double value = 0;
    Matrix gradient; ///< In the logits.
};

Matrix logarithms(const Matrix &probabilities)
{
    return probabilities.array().max(1e-12).log();
}

Loss pseudoLabelLoss(const Matrix &p)
{
    const auto count = double(p.rows());
    Loss loss{.gradient = Matrix::Zero(p.rows(), p.cols())};
    for (Index row = 0; row < p.rows(); ++row) {
        Index label = 0;
        if (const double best = p.row(row).maxCoeff(&label); best > sureProbability) {
            loss.value -= std::log(best) / count;
            loss.gradient.row(row) = (p.row(row) - RowVector::Unit(p.cols(), label)) / count;
        }
    }
    return loss;
}

Loss informationLoss(const Matrix &p, const RowVector &q)
{
    // The loss is the sum of p o G, with G = (log m - log q - log p) / n. G is also its gradient in
    // p, and the softmax turns that into p o (G - p.G) for each row.
    const RowVector logRatios = logarithms(p.colwise().mean()) - logarithms(q);
    const Matrix g = ((-logarithms(p)).rowwise() + logRatios) / double(p.rows());
    const Vector perRow = p.cwiseProduct(g).rowwise().sum();
    return {perRow.sum(), p.cwiseProduct(g.colwise() - perRow)};
}

} // namespace

std::vector<Term> addSelfTrainingLoss(const SelfTrainingWeights &weights, double ramp,
                                      const RowVector &sourceShares, const Matrix &logits,
                                      Eigen::Ref<FloatMatrix> gradient)
{
    std::vector<Term> terms;
    const auto include = [&](const char *name, double weight, const Loss &loss) {
        gradient += (ramp * weight * loss.gradient).cast<float>();
        terms.push_back({name, ramp * weight * loss.value});
    };
    const Matrix p = softmaxRows(logits);
    if (weights.pseudoLabels > 0)
        include("pseudo-labels", weights.pseudoLabels, pseudoLabelLoss(p));
    if (weights.information > 0)
        include("information", weights.information, informationLoss(p, sourceShares));
    return terms;
}

} // namespace shiftlab
