#include "core/deep/Losses.h"

#include "core/linalg/Products.h"
#include "core/model/LinearModels.h"

#include <cmath>

namespace shiftlab {
namespace {

/// |A - B|^2 / divisor
Discrepancy squaredDistance(const Matrix &source, const Matrix &target, double divisor)
{
    const Matrix gap = source - target;
    return {gap.squaredNorm() / divisor, 2 / divisor * gap, -2 / divisor * gap};
}

/// The quotient rule; 0 where the divisor is.
Discrepancy quotient(const Discrepancy &top, const Discrepancy &bottom)
{
    const double inverse = bottom.value > 0 ? 1 / bottom.value : 0;
    const double value = top.value * inverse;
    return {value, (top.sourceGradient - value * bottom.sourceGradient) * inverse,
            (top.targetGradient - value * bottom.targetGradient) * inverse};
}

Matrix withoutVariance(Matrix moments)
{
    moments.rightCols(1).setZero();
    return moments;
}

} // namespace

double crossEntropy(const FloatMatrix &logits, const Labels &labels, FloatMatrix &gradient)
{
    const auto count = double(labels.size());
    double loss = 0;
    RowVector chances;
    for (Index row = 0; row < std::ssize(labels); ++row) {
        chances = logits.row(row).cast<double>();
        loss += softmaxLoss(chances, labels[row]);
        gradient.row(row) = (chances / count).cast<float>();
    }
    return loss / count;
}

MatrixLogarithm::MatrixLogarithm(const Matrix &covariance, double epsilon)
    : m_eigen(symmetricEigen(covariance))
{
    // Rounding leaves the null eigenvalues of a large matrix slightly negative.
    m_eigen.values = m_eigen.values.array().max(0) + epsilon;
}

Matrix MatrixLogarithm::value() const
{
    const Matrix scaled = m_eigen.vectors * m_eigen.values.array().log().matrix().asDiagonal();
    return scaled * m_eigen.vectors.transpose();
}

Matrix MatrixLogarithm::backward(const Matrix &gradient) const
{
    const auto &[s, u] = m_eigen;
    Matrix rotated = u.transpose() * symmetrised(gradient) * u;
    for (Index i = 0; i < s.size(); ++i) {
        for (Index j = 0; j < s.size(); ++j) {
            const double gap = std::abs(s[i] - s[j]);
            const double smaller = std::min(s[i], s[j]);
            rotated(i, j) *= gap > 0 ? std::log1p(gap / smaller) / gap : 1 / smaller;
        }
    }
    return u * rotated * u.transpose();
}

Discrepancy coralLoss(const Matrix &source, const Matrix &target)
{
    return squaredDistance(source, target, 4 * double(source.size()));
}

Discrepancy logCoralLoss(const Matrix &source, const Matrix &target)
{
    constexpr double epsilon = 1e-3;
    const MatrixLogarithm sourceLog(source, epsilon);
    const MatrixLogarithm targetLog(target, epsilon);
    const Discrepancy gap = coralLoss(sourceLog.value(), targetLog.value());
    return {gap.value, sourceLog.backward(gap.sourceGradient),
            targetLog.backward(gap.targetGradient)};
}

Discrepancy relativeCoralLoss(const Matrix &source, const Matrix &target)
{
    const Matrix mean = (source + target) / 2;
    return quotient(squaredDistance(source, target, 1), {mean.squaredNorm(), mean, mean});
}

Discrepancy meanLoss(const Matrix &source, const Matrix &target)
{
    return squaredDistance(withoutVariance(source), withoutVariance(target),
                           2 * double(source.size() - 1));
}

Discrepancy relativeMeanLoss(const Matrix &source, const Matrix &target)
{
    const Index last = source.size() - 1;
    Discrepancy pooled = squaredDistance(withoutVariance(source), withoutVariance(target), 4);
    pooled.value += (source(0, last) + target(0, last)) / 2;
    pooled.sourceGradient(0, last) = pooled.targetGradient(0, last) = 0.5;
    return quotient(squaredDistance(withoutVariance(source), withoutVariance(target), 2), pooled);
}

} // namespace shiftlab
