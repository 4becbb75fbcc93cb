#include "core/model/KernelModels.h"

#include "core/base/Threads.h"
#include "core/linalg/Products.h"
#include "core/linalg/RowKernels.h"
#include "core/linalg/Statistics.h"
#include "core/model/ClassScores.h"
#include "core/model/Classifier.h"

namespace shiftlab {
namespace {

constexpr double ridge = 0.05;

/// Regression gives scores between 0 and 1, which a softmax needs spread out.
constexpr double scoreScale = 8;

Matrix noisyKernel(const Matrix &rows, double noise)
{
    const FloatMatrix single = rows.cast<float>();
    Matrix kernel = widened(laplaceKernel(single, single));
    kernel.diagonal().setConstant(1 + noise);
    return kernel;
}

} // namespace

KernelHead fitKernelRidge(const MatrixView &rows, const Labels &labels,
                          const RowVector &columnWeights, const std::stop_token &stop)
{
    Labels numbered = labels;
    Labels classes = renumber(numbered);
    const Index classCount = std::ssize(classes);
    const RowVector shares = labelShares(numbered, classCount);
    const Matrix targets = oneHotRows(numbered, classCount).rowwise() - shares;

    const Index count = std::min(rows.rows(), std::clamp<Index>(rows.rows() / 20, 600, 1500));
    Transform features = kernelScaleOf(rows, columnWeights);
    Matrix landmarks = features(rows.topRows(count), stop);
    const FloatMatrix singleLandmarks = landmarks.cast<float>();

    // (K'K + ridge K_landmarks) W = K'Y, for the n x m kernel K. Y'K is summed below K'K.
    const auto add = [&](Index first, Index size, Matrix &sums) {
        const FloatMatrix mapped = features.inSinglePrecision(rows.middleRows(first, size));
        const Matrix kernel = widened(laplaceKernel(mapped, singleLandmarks));
        addColumnProducts(kernel, sums);
        sums.bottomRows(classCount).noalias() +=
            targets.middleRows(first, size).transpose() * kernel;
    };
    const Matrix sums =
        sumOverBlocks(rows.rows(), 1024, Matrix::Zero(count + classCount, count), add, stop);
    Matrix system = sums.topRows(count).selfadjointView<Eigen::Lower>();
    system += ridge * noisyKernel(landmarks, 0.01); // The noise allows for repeated rows.
    const Matrix weights =
        Cholesky(std::move(system)).solve(sums.bottomRows(classCount).transpose());
    return {rows.cols(),
            {std::move(features), share(std::move(landmarks)), share(scoreScale * weights)},
            scoreScale * shares,
            std::move(classes)};
}

Transform kernelScaleOf(const MatrixView &rows, const RowVector &columnWeights)
{
    const Moments moments = columnMoments(rows);
    const double distance = std::sqrt(2) * moments.spread().cwiseProduct(columnWeights).norm();
    return Transform().shift(-moments.mean).scale(columnWeights / (distance > 0 ? distance : 1));
}

Interpolator::Interpolator(Transform features, const MatrixView &rows, double noise,
                           const std::stop_token &stop)
    : m_features(std::move(features)),
      m_landmarks(share(m_features(rows, stop))),
      m_kernel(noisyKernel(*m_landmarks, noise))
{
}

KernelExpansion Interpolator::through(const Matrix &values) const
{
    return {m_features, m_landmarks, share(m_kernel.solve(values))};
}

} // namespace shiftlab
